"""A caster's printed sheet as simple HTML, with all that a player needs to plan from paper."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from typing import NamedTuple

from engine.campaign.caster import Caster
from engine.campaign.settings import Settings
from engine.matrix import reading
from engine.matrix.factors import Reaction, chance_to_last, expected_checks
from engine.matrix.goals import Goal, chances
from engine.matrix.spells import MatrixSpell
from engine.talents.advice import Advice
from engine.talents.ruleset import MAX_MASTERY, Ruleset
from engine.talents.spells import Cell
from engine.talents.stance import Aim
from engine.talents.suggestions import GUIDE_STEPS
from engine.wording import percent
from engine.work import Work

_TABLE_STYLE = 'width="100%" border="1" cellspacing="0" cellpadding="2"'
_BOOK_WIDTHS = (21, 19, 9, 6, 7, 15, 23)
_NEEDS_SHOWN = 8
_MATRIX_POOLS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)
_MATRIX_VALUES = range(1, 10)


class Sheet(NamedTuple):
    front: str
    """It should fit on one page."""
    spellbook: list[str]
    """It may run on, and a page may break between any two of these."""
    running_head: str = ""
    """For the top of each further page."""


def caster_sheet(caster: Caster, settings: Settings) -> Work[Sheet]:
    if caster.is_partys:
        caster = caster.as_players_know()
    system = reading.SYSTEM_NAME if caster.uses_matrix else caster.rules.name
    facts = (caster.player, f"Level {caster.level}" if caster.uses_matrix else "", system)
    heading = f"<h1>{escape(caster.name)}</h1><p>{escape(' · '.join(filter(None, facts)))}</p>"
    if caster.conditions:
        conditions = escape("; ".join(each.words for each in caster.conditions))
        counted = "" if caster.uses_matrix else ", counted in the Mastery below"
        heading += f"<p><b>Conditions{counted}:</b> {conditions}</p>"
    sheet = yield from (_matrix(caster) if caster.uses_matrix else _talents(caster, settings))
    return sheet._replace(front=heading + sheet.front)


def _talents(caster: Caster, settings: Settings) -> Work[Sheet]:
    rules = caster.rules
    known = dict[tuple[int, int], dict[int, Advice]]()
    priorities = caster.priorities
    sums = set(map(caster.mastery, caster.cells()))
    masteries = range(min(sums), min(max(sums) + 1, MAX_MASTERY) + 1)

    def best(mastery: int, need: int, cap: int) -> Work[str]:
        if (need, cap) not in known:
            known[need, cap] = yield from rules.advise(masteries, need, cap, priorities)
        advice = known[need, cap][mastery]
        if not (row := advice.best):
            return priorities.aim.never
        aside = percent(row.works if priorities.aim is Aim.CLEAN else row.risk)
        aside += ", over" if advice.is_over else ""
        return f"<b>{row.pool}d {escape(percent(row.of(priorities.aim)))}</b> ({escape(aside)})"

    front = _section("Mastery", _grid(caster, settings))
    for cap in filter(None, (rules.max_dice, rules.ritual_dice)):
        needs = _needs(rules, cap)
        rows = []
        for mastery in masteries:
            rows.append([f"<b>{mastery}</b>"])
            for need in needs:
                rows[-1].append((yield from best(mastery, need, cap)))
        name = "Best pool" if cap == rules.max_dice else "In a ritual: best pool"
        table = _table(["Mastery", *(f"Need {need}" for need in needs)], rows)
        aside = (
            "the chance that the spell works at all" if priorities.aim is Aim.CLEAN else "its risk"
        )
        front += _section(f"{name}, its {priorities.aim.chance} (and {aside})", table)
    front += f"<p><b>{caster.stance.capitalize()}.</b> {priorities.describe()}</p>"

    steps = range(1, GUIDE_STEPS + 1)
    guide = (
        [
            f"<b>{escape(talent)}</b>",
            *(escape(settings.achievement(rules, talent, n)) for n in steps),
        ]
        for talent in rules.talents
    )
    if any(map(any, settings.guide(rules).values())):
        table = _table(["Talent", *map(str, steps)], guide)
        front += _section("What successes achieve (suggestions)", table)
    verdicts = (
        "A spell works if it meets its need and does not fizzle. It is clean if it has no mishap. "
        "Its risk is the chance of a miscast or a backfire."
    )
    front += _section("The rules", f"<p>{escape(' '.join([*rules.describe(), verdicts]))}</p>")

    book = []
    for spell in caster.spells:
        cell = spell.cell(rules)
        odds = (yield from best(caster.mastery(cell), spell.need, rules.max_dice)) if cell else ""
        facts = (
            f"{spell.talent} {spell.sphere}",
            caster.mastery(cell) if cell else "",
            spell.need,
            spell.pool or "",
        )
        yield
        name = f"<b>{escape(spell.name)}</b>"
        shown = (escape(str(each)) for each in facts)
        book.append(_book_row([name, *shown, odds, escape(spell.notes)], "td"))
    header = ["Spell", "Cell", "Mastery", "Need", "Usual pool", "Best pool", "Notes"]
    if not book:
        return Sheet(front, [])
    head = _book_row(header, "th")
    return Sheet(front, [_section("Spellbook", head), *book], head)


def _book_row(cells: Sequence[str], tag: str) -> str:
    """Each row is a table of its own, so that a long book can be laid out a little at a time."""
    sized = zip(cells, _BOOK_WIDTHS, strict=True)
    row = "".join(f'<{tag} width="{width}%">{cell}</{tag}>' for cell, width in sized)
    return f"<table {_TABLE_STYLE}><tr>{row}</tr></table>"


def _needs(rules: Ruleset, cap: int) -> range:
    """1, 2, 3 and so on; or, where one die gives several successes, steps of about one die."""
    stride = max(rules.most_successes(1) // 2, 1)
    return range(stride, max(rules.most_successes(cap), stride) + 1, stride)[:_NEEDS_SHOWN]


def _grid(caster: Caster, settings: Settings) -> str:
    rules = caster.rules
    left = caster.examples_left(settings.examples(caster.rules))

    def cell(at: Cell) -> str:
        examples = "; ".join(each.name for each in left if each.cell(rules) == at)
        has_room = examples and len(rules.spheres) <= 5
        return f"<big><b>{caster.mastery(at)}</b></big>" + (
            f"<br><small>{escape(examples)}</small>" if has_room else ""
        )

    header = [
        f"{escape(name)} {rank}"
        for name, rank in zip(rules.spheres, caster.sphere_ranks, strict=True)
    ]
    rows = (
        [
            f"<b>{escape(name)} {caster.talent_ranks[talent]}</b>",
            *(cell(Cell(talent, s)) for s in range(len(header))),
        ]
        for talent, name in enumerate(rules.talents)
    )
    return _table(["Talent + Sphere", *header], rows)


def _matrix(caster: Caster) -> Work[Sheet]:
    goals: dict[str, Goal] = {f"Length {n}+": (n, 1, 1) for n in (5, 6, 7, 8)}
    goals |= {f"Width {w}+ at Height {h}+": (1, h, w) for w in (2, 3, 4) for h in (1, 4, 6)}
    rows = []
    for name, goal in goals.items():
        by_pool: dict[int, Fraction] = yield from chances(_MATRIX_POOLS, goal, (), caster.every_six)
        rows.append([f"<b>{name}</b>", *(escape(percent(each)) for each in by_pool.values())])
    potencies = range(1, reading.SIDES + 1)
    life = [
        ["<b>Lasts a check</b>", *(percent(chance_to_last(x)) for x in potencies), "always"],
        [
            "<b>Checks on average</b>",
            *(f"{float(expected_checks(x)):g}" for x in potencies),
            "until dismissed",
        ],
    ]
    front = (
        _section("The rules", f"<p>{escape(' '.join(reading.describe(caster.every_six)))}</p>")
        + _section("The chance of each result", _table(["Dice", *map(str, _MATRIX_POOLS)], rows))
        + _section("Potency", _table(["X", *map(str, potencies), "7+"], life))
    )
    return Sheet(front, [_matrix_spell(spell, caster.level) for spell in caster.matrix_spells])


def _matrix_spell(spell: MatrixSpell, level: int) -> str:
    rows = []
    remarks = [spell.notes]
    for factor, dimension in zip(spell.factors, spell.assignment, strict=True):
        name = f"<b>{escape(factor.name)}</b>: {escape(factor.formula())}"
        rows.append(
            [name, dimension.capitalize(), *(factor.figure(x, level) for x in _MATRIX_VALUES)]
        )
        if isinstance(factor, Reaction):
            bands = (
                f"{b.name} above that" if b.up_to is None else f"{b.name} up to {b.up_to}"
                for b in factor.bands
            )
            remarks.append(f"{factor.name}: {', '.join(bands)}.")
    table = _table(["Factor", "Usually on", *(f"X = {x}" for x in _MATRIX_VALUES)], rows)
    text = escape(" ".join(remarks).strip())
    return _section(
        f"{escape(spell.name)} ({spell.timing})",
        f"{table}<p><small>{text}</small></p>" if text else table,
    )


def _section(title: str, body: str) -> str:
    return f"<h3>{title}</h3>{body}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{cell}</th>" for cell in header)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table {_TABLE_STYLE}><thead><tr>{head}</tr></thead>{body}</table>"
