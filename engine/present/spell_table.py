"""Spells and casters side by side. None of it changes a campaign, or counts the GM's modifier."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.play.talent_plan import TalentPlan
from engine.talents.advice import Advice, PoolChances
from engine.talents.outcomes import Verdict
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Cell, Spell
from engine.talents.stance import Aim, Priorities
from engine.wording import n_dice, percent, searchable
from engine.work import Work


class Listed(NamedTuple):
    """One row of a table of spells."""

    spell: Spell
    is_example: bool
    """It is not in the caster's spellbook."""
    cell: Cell | None
    """None for a spell from outside the caster's grid, which has no odds."""
    mastery: int

    @property
    def place(self) -> str:
        return f"{self.spell.talent} {self.spell.sphere}"


class Figures(NamedTuple):
    """A spell's odds at its best pool. With no best pool, `remark` says why."""

    best: PoolChances | None = None
    pool: str = ""
    clean: str = ""
    works: str = ""
    risk: str = ""
    remark: str = ""
    warning: str = ""

    @property
    def is_over_limit(self) -> bool:
        """Whether even its best pool is riskier than the caster allows."""
        return self.best is not None and bool(self.warning)

    @property
    def shares(self) -> tuple[tuple[Verdict, float], ...]:
        return self.best.shares if self.best else ()

    def rank(self, aim: Aim) -> float:
        """A number to sort by: its chance of the aim, or -1 if it has no best pool."""
        return float(self.best.of(aim)) if self.best else -1

    @property
    def danger(self) -> float:
        """A number to sort by: its risk, or 2 if it has no best pool."""
        return float(self.best.risk) if self.best else 2


COUNTING = Figures(pool="…", clean="…", works="…", risk="…")
OUTSIDE_THE_GRID = Figures(remark="not in this grid")


def figures_of(advice: Advice, aim: Aim) -> Figures:
    best = advice.best
    if best is None:
        works = "0%" if aim is Aim.WORKS else ""
        remark = "no dice left" if advice.is_out_of_dice else aim.never
        return Figures(clean="0%", works=works, remark=remark, warning=advice.why_none)
    over = "This many dice is safest, but over your limit on risk."
    return Figures(
        best=best,
        pool=str(best.pool),
        clean=percent(best.clean),
        works=percent(best.works),
        risk=percent(best.risk),
        warning=over if advice.is_over else "",
    )


def listed_spells(caster: Caster, examples: Iterable[Spell]) -> list[Listed]:
    """A caster's own spells, and then those of these examples that their grid has."""
    masteries = {cell: caster.mastery(cell) for cell in caster.cells()}
    rows = []
    for spell in caster.spells:
        cell = spell.cell(caster.rules)
        rows.append(Listed(spell, False, cell, masteries[cell] if cell else 0))
    for spell in caster.examples_left(examples):
        if cell := spell.cell(caster.rules):
            rows.append(Listed(spell, True, cell, masteries[cell]))
    return rows


def describe_assumptions(plan: TalentPlan) -> str:
    """The stance and the ritual that a table of spells is counted for, as a sentence."""
    stance = plan.caster.stance.capitalize()
    most = n_dice(plan.limit.at_most(plan.rules))
    if plan.choices.ritual:
        return f"Each at its best pool for the {stance} stance, as a ritual of up to {most}."
    if plan.rules.ritual_dice:
        return f"Each at its best pool for the {stance} stance, with no ritual: up to {most}."
    return f"Each at its best pool for the {stance} stance, with up to {most}."


def matching(rows: list[Listed], text: str) -> list[Listed]:
    """The rows that have every word of the text in their spell's name, cell or notes."""
    for word in dict.fromkeys(searchable(text).split()):
        rows = [row for row in rows if word in searched_text(row.spell)]
    return rows


@lru_cache(maxsize=6000)
def searched_text(spell: Spell) -> str:
    """The text in which a filter looks. It starts with the name, so it sorts by name too."""
    return searchable(f"{spell.name}\n{spell.talent} {spell.sphere}\n{spell.notes}")


def best_pools(
    rules: Ruleset, masteries: frozenset[int], need: int, limit: PoolLimit, priorities: Priorities
) -> Work[dict[int, Advice]]:
    """The advice for each Mastery, with only its best pool, so that many needs' can be kept."""
    advice = yield from rules.advise(masteries, need, limit, priorities)
    return {mastery: replace(each, pools=()) for mastery, each in advice.items()}


def party_beside(planner: Caster, casters: Iterable[Caster]) -> list[Caster]:
    """Those of the party who have a grid, and the planner, whoever's side they are on."""
    with_grids = (each for each in casters if each.has_grid)
    return [each for each in with_grids if each.is_in_party or each.id == planner.id]


def best_in_party(planner: Caster, party: list[Caster]) -> dict[Cell, tuple[int, list[str]]]:
    """For each cell of the planner's grid: the highest Mastery in it, and whose that is."""
    best = {}
    for cell in planner.cells():
        spell = Spell("", *planner.cell_names(cell))
        able = []
        for caster in party:
            if own_cell := spell.cell(caster.rules):
                able.append((caster.mastery(own_cell), caster.name))
        most = max(mastery for mastery, _ in able)
        best[cell] = (most, [name for mastery, name in able if mastery == most])
    return best
