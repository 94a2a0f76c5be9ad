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
from engine.talents.contents import best_face
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import MAX_MASTERY, Ruleset
from engine.talents.spells import Cell, Spell
from engine.talents.suggestions import GUIDE_STEPS
from engine.wording import n_dice, percent
from engine.work import Work

_TABLE_STYLE = 'width="100%" border="1" cellspacing="0" cellpadding="2"'
_BOOK_HEADER = ("Spell", "Cell", "Mastery", "Need", "Usual pool", "Best pool", "Notes")
_BOOK_WIDTHS = (21, 19, 9, 6, 7, 15, 23)
_NEEDS_SHOWN = 8
_MOST_SPHERES_WITH_EXAMPLES = 5
_MATRIX_POOLS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)
_MATRIX_VALUES = range(1, 10)
_VERDICTS_EXPLAINED = (
    "A spell works if it meets its need and does not fizzle. It is clean if it has no mishap. "
    "Its risk is the chance of a miscast or a backfire."
)


class BookPiece(NamedTuple):
    html: str
    has_heading: bool = False


class Sheet(NamedTuple):
    front: str
    """The first page, which should not run over."""
    spellbook: list[BookPiece]
    """The pieces of the spellbook. It may run on, and a page may break between any two."""
    running_head: str = ""
    """What stands at the top of each further page."""


class _BestPools:
    """Words a caster's best pools. The odds for each need and cap are counted only once."""

    def __init__(self, caster: Caster) -> None:
        self._rules = caster.rules
        self._priorities = caster.priorities
        self._full_reserve = caster.full_reserve or None
        self._advice: dict[tuple[int, int], dict[int, Advice]] = {}
        own = [caster.mastery(cell) for cell in caster.cells()]
        self.masteries = range(min(own), min(max(own) + 1, MAX_MASTERY) + 1)
        """From the caster's lowest to one above their highest."""

    def describe(self, mastery: int, need: int, cap: int) -> Work[str]:
        if (need, cap) not in self._advice:
            limit = PoolLimit(cap != self._rules.max_dice, dice_left=self._full_reserve)
            work = self._rules.advise(self.masteries, need, limit, self._priorities)
            self._advice[need, cap] = yield from work
        advice = self._advice[need, cap][mastery]
        aim = self._priorities.aim
        best = advice.best
        if not best:
            return aim.never
        # With a space that does not break, the figure stays beside its word.
        aside = f"risk\N{NO-BREAK SPACE}{percent(best.risk)}"
        if advice.is_over:
            aside += ", over"
        return f"<b>{n_dice(best.pool)}, {escape(percent(best.of(aim)))}</b> {escape(aside)}"


def caster_sheet(caster: Caster, settings: Settings) -> Work[Sheet]:
    """A party member's sheet is for their player, so it has no secret condition."""
    if caster.is_partys:
        caster = caster.as_players_know()
    heading = _heading(caster)
    if caster.uses_matrix:
        sheet = yield from _matrix_sheet(caster)
    else:
        sheet = yield from _talent_sheet(caster, settings)
    return sheet._replace(front=heading + sheet.front)


def _heading(caster: Caster) -> str:
    if caster.uses_matrix:
        facts = [caster.player, f"Level {caster.level}", reading.SYSTEM_NAME]
        conditions_label = "Conditions"
    else:
        facts = [caster.player, caster.rules.name]
        conditions_label = "Conditions, counted in the Mastery below"
    heading = f"<h1>{escape(caster.name)}</h1><p>{escape(' · '.join(filter(None, facts)))}</p>"
    if caster.conditions:
        conditions = escape("; ".join(each.words for each in caster.conditions))
        heading += f"<p><b>{conditions_label}:</b> {conditions}</p>"
    return heading


def _talent_sheet(caster: Caster, settings: Settings) -> Work[Sheet]:
    rules = caster.rules
    best_pools = _BestPools(caster)
    front = _section("Mastery", _mastery_grid(caster, settings))
    if rules.reserve:
        boxes = " ".join("□" * caster.full_reserve)
        front += f"<p><b>{escape(rules.reserve.name)}:</b> <big>{boxes}</big></p>"
    for cap in (rules.max_dice, rules.ritual_dice):
        if cap:
            front += yield from _best_pools_section(caster, best_pools, cap)
    front += f"<p><b>{caster.stance.capitalize()}.</b> {caster.priorities.describe()}</p>"
    front += _guide_section(rules, settings)
    front += _rules_section([*rules.describe(), _VERDICTS_EXPLAINED])

    book = []
    for spell in caster.spells:
        row = yield from _spell_row(caster, spell, best_pools)
        book.append(BookPiece(row))
        yield
    if not book:
        return Sheet(front, [])
    head = _book_row(_BOOK_HEADER, "th")
    # The first spell is one piece with the headings, so that they are never alone at a page's foot.
    first = BookPiece(_section("Spellbook", head + book[0].html), has_heading=True)
    return Sheet(front, [first, *book[1:]], running_head=head)


def _best_pools_section(caster: Caster, best_pools: _BestPools, cap: int) -> Work[str]:
    needs = _needs(caster.rules, cap)
    rows = []
    for mastery in best_pools.masteries:
        row = [f"<b>{mastery}</b>"]
        for need in needs:
            best = yield from best_pools.describe(mastery, need, cap)
            row.append(best)
        rows.append(row)
    table = _table(["Mastery", *(f"Need {need}" for need in needs)], rows)
    aim = caster.priorities.aim
    name = "Best pool" if cap == caster.rules.max_dice else "In a ritual: best pool"
    return _section(f"{name}, and its {aim.chance}", table)


def _guide_section(rules: Ruleset, settings: Settings) -> str:
    """Returns the table of what successes achieve, or no text if the guide is blank."""
    if not any(any(steps) for steps in settings.guide(rules).values()):
        return ""
    counts = range(1, GUIDE_STEPS + 1)
    rows = []
    for talent in rules.talents:
        achievements = [escape(settings.achievement(rules, talent, count)) for count in counts]
        rows.append([f"<b>{escape(talent)}</b>", *achievements])
    table = _table(["Talent", *map(str, counts)], rows)
    return _section("What successes achieve (suggestions)", table)


def _spell_row(caster: Caster, spell: Spell, best_pools: _BestPools) -> Work[str]:
    """A spell from outside the caster's grid has no Mastery and no best pool."""
    mastery = ""
    best = ""
    if cell := spell.cell(caster.rules):
        mastery = str(caster.mastery(cell))
        best = yield from best_pools.describe(
            caster.mastery(cell), spell.need, caster.rules.max_dice
        )
    cells = [
        f"<b>{escape(spell.name)}</b>",
        escape(f"{spell.talent} {spell.sphere}"),
        mastery,
        str(spell.need),
        str(spell.pool or ""),
        best,
        escape(spell.notes),
    ]
    return _book_row(cells, "td")


def _book_row(cells: Sequence[str], tag: str) -> str:
    """Each row is a table of its own, so that a long book can be laid out a little at a time."""
    sized = zip(cells, _BOOK_WIDTHS, strict=True)
    row = "".join(f'<{tag} width="{width}%">{cell}</{tag}>' for cell, width in sized)
    return f"<table {_TABLE_STYLE}><tr>{row}</tr></table>"


def _needs(rules: Ruleset, cap: int) -> range:
    """Returns 1, 2, 3 and so on or, where a die gives several successes, steps of about a die."""
    stride = max(best_face(rules) // 2, 1)
    highest = max(rules.most_successes(cap, MAX_MASTERY), stride)
    return range(stride, highest + 1, stride)[:_NEEDS_SHOWN]


def _mastery_grid(caster: Caster, settings: Settings) -> str:
    rules = caster.rules
    examples = caster.examples_left(settings.examples(rules))
    has_room = len(rules.spheres) <= _MOST_SPHERES_WITH_EXAMPLES

    def cell_text(cell: Cell) -> str:
        text = f"<big><b>{caster.mastery(cell)}</b></big>"
        names = "; ".join(each.name for each in examples if each.cell(rules) == cell)
        if names and has_room:
            text += f"<br><small>{escape(names)}</small>"
        return text

    header = [
        f"{escape(name)} {rank}"
        for name, rank in zip(rules.spheres, caster.sphere_ranks, strict=True)
    ]
    rows = []
    for talent, name in enumerate(rules.talents):
        cells = [cell_text(Cell(talent, sphere)) for sphere in range(len(rules.spheres))]
        rows.append([f"<b>{escape(name)} {caster.talent_ranks[talent]}</b>", *cells])
    return _table(["Talent + Sphere", *header], rows)


def _matrix_sheet(caster: Caster) -> Work[Sheet]:
    front = _rules_section(reading.describe(caster.every_six))
    front += yield from _chances_section(caster)
    front += _potency_section()
    spells = (_matrix_spell(spell, caster.level) for spell in caster.matrix_spells)
    return Sheet(front, [BookPiece(each, has_heading=True) for each in spells])


def _chances_section(caster: Caster) -> Work[str]:
    goals: dict[str, Goal] = {f"Length {length}+": (length, 1, 1) for length in (5, 6, 7, 8)}
    for width in (2, 3, 4):
        for height in (1, 4, 6):
            goals[f"Width {width}+ at Height {height}+"] = (1, height, width)
    rows = []
    for name, goal in goals.items():
        by_pool: dict[int, Fraction] = yield from chances(_MATRIX_POOLS, goal, (), caster.every_six)
        rows.append([f"<b>{name}</b>", *(escape(percent(each)) for each in by_pool.values())])
    return _section("The chance of each result", _table(["Dice", *map(str, _MATRIX_POOLS)], rows))


def _potency_section() -> str:
    potencies = range(1, reading.SIDES + 1)
    lasts = [percent(chance_to_last(potency)) for potency in potencies]
    checks = [f"{float(expected_checks(potency)):g}" for potency in potencies]
    rows = [
        ["<b>Lasts a check</b>", *lasts, "always"],
        ["<b>Checks on average</b>", *checks, "until dismissed"],
    ]
    return _section("Potency", _table(["X", *map(str, potencies), "7+"], rows))


def _matrix_spell(spell: MatrixSpell, level: int) -> str:
    rows = []
    remarks = [spell.notes]
    for factor, dimension in zip(spell.factors, spell.assignment, strict=True):
        name = f"<b>{escape(factor.name)}</b>: {escape(factor.formula())}"
        figures = [factor.figure(x, level) for x in _MATRIX_VALUES]
        rows.append([name, dimension.capitalize(), *figures])
        if isinstance(factor, Reaction):
            remarks.append(_bands_in_words(factor))
    body = _table(["Factor", "Usually on", *(f"X = {x}" for x in _MATRIX_VALUES)], rows)
    if text := " ".join(remarks).strip():
        body += f"<p><small>{escape(text)}</small></p>"
    return _section(f"{escape(spell.name)} ({spell.timing})", body)


def _bands_in_words(reaction: Reaction) -> str:
    bands = [
        f"{band.name} above that" if band.up_to is None else f"{band.name} up to {band.up_to}"
        for band in reaction.bands
    ]
    return f"{reaction.name}: {', '.join(bands)}."


def _rules_section(sentences: Iterable[str]) -> str:
    return _section("The rules", f"<p>{escape(' '.join(sentences))}</p>")


def _section(title: str, body: str) -> str:
    return f"<h3>{title}</h3>{body}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells must be HTML already."""
    body = "".join(_table_row(row, "td") for row in rows)
    return f"<table {_TABLE_STYLE}><thead>{_table_row(header, 'th')}</thead>{body}</table>"


def _table_row(cells: Sequence[str], tag: str) -> str:
    row = "".join(f"<{tag}>{cell}</{tag}>" for cell in cells)
    return f"<tr>{row}</tr>"
