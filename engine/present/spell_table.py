"""Spells and casters side by side. None of it changes a campaign, or counts the GM's modifier."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.talents.advice import Advice, PoolChances
from engine.talents.outcomes import Verdict
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Cell, Spell
from engine.talents.stance import Aim, Priorities
from engine.wording import percent
from engine.work import Work


class Listed(NamedTuple):
    spell: Spell
    is_example: bool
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
    def shares(self) -> tuple[tuple[Verdict, float], ...]:
        return self.best.shares if self.best else ()

    def rank(self, aim: Aim) -> float:
        """To sort by: its chance of the aim, or less than any chance if it has no best pool."""
        return float(self.best.of(aim)) if self.best else -1

    @property
    def danger(self) -> float:
        """To sort by: its risk, or more than any risk if it has no best pool."""
        return float(self.best.risk) if self.best else 2


COUNTING = Figures(pool="…", clean="…", works="…", risk="…")
OUTSIDE_THE_GRID = Figures(remark="not in this grid")


def figures_of(advice: Advice, aim: Aim) -> Figures:
    best = advice.best
    if best is None:
        works = "0%" if aim is Aim.WORKS else ""
        return Figures(clean="0%", works=works, remark=aim.never, warning=advice.why_none)
    over = "Every pool is over the risk limit. This one is the least risky."
    return Figures(
        best=best,
        pool=str(best.pool),
        clean=percent(best.clean),
        works=percent(best.works),
        risk=percent(best.risk),
        warning=over if advice.is_over else "",
    )


def listed_spells(caster: Caster, examples: Iterable[Spell]) -> list[Listed]:
    """Their own spells, and then those of these examples that their grid has."""
    masteries: dict[Cell | None, int] = {cell: caster.mastery(cell) for cell in caster.cells()}
    rows = []
    for spells, is_example in ((caster.spells, False), (caster.examples_left(examples), True)):
        for spell in spells:
            cell = spell.cell(caster.rules)
            if cell or not is_example:
                rows.append(Listed(spell, is_example, cell, masteries.get(cell, 0)))
    return rows


def best_pools(
    rules: Ruleset, masteries: frozenset[int], need: int, cap: int, priorities: Priorities
) -> Work[dict[int, Advice]]:
    """Without the other pools, so that the answers for many needs can be kept."""
    advice = yield from rules.advise(masteries, need, cap, priorities)
    return {mastery: replace(each, pools=()) for mastery, each in advice.items()}


def party_beside(planner: Caster, casters: Iterable[Caster]) -> list[Caster]:
    """Those of the party who have a grid, and the planner, whoever's side they are on."""
    return [c for c in casters if c.has_grid and (not c.is_gms or c.id == planner.id)]


def best_in_party(planner: Caster, party: list[Caster]) -> dict[Cell, tuple[int, list[str]]]:
    """For each cell of the planner's grid: the highest Mastery in it, and whose that is."""
    best = {}
    for cell in planner.cells():
        spell = Spell("", *planner.cell_names(cell))
        able = [(c.mastery(own), c.name) for c in party if (own := spell.cell(c.rules))]
        most = max(mastery for mastery, _ in able)
        best[cell] = (most, [name for mastery, name in able if mastery == most])
    return best
