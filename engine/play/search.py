"""The spell field: what some typed words may mean, and the intent for each meaning."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from engine.campaign.caster import Caster
from engine.dice import parse_formula
from engine.errors import BonecastError
from engine.play import wound_lines
from engine.play.change import Intent
from engine.play.intents import (
    ChooseCell,
    ChooseMatrixSpell,
    ChooseSpell,
    Improvise,
    RollSaved,
    Select,
    StartEncounter,
    TypeDice,
    Wound,
)
from engine.play.matrix_plan import MatrixPlan
from engine.play.talent_plan import TalentPlan
from engine.play.views import View
from engine.play.wound_lines import Victims, WoundLine
from engine.talents.rulings import Lexicon
from engine.talents.spells import Cell, Spell
from engine.wording import one_line, searchable

_MOST_LEARNED_FROM = 300
"""Of a long list of spells, so that the first letter typed is not held up."""


class Sort(IntEnum):
    """The kinds of thing that can be found, in the order that they are listed."""

    ROLL = auto()
    WOUND = auto()
    CASTER = auto()
    CELL = auto()
    OWN = auto()
    SAVED_ROLL = auto()
    IMPROVISED_BEFORE = auto()
    EXAMPLE = auto()
    ENCOUNTER = auto()
    IMPROVISE = auto()


class Found(NamedTuple):
    """One meaning of the typed words, with the intent that choosing it sends."""

    sort: Sort
    name: str
    intent: Intent
    about: str = ""
    notes: str = ""
    cell: Cell | None = None
    spell: Spell | None = None
    clues: tuple[str, ...] = ()
    """For an improvised spell, the words of its name that point to the cell."""


def offers(view: View, improvised: Sequence[Spell]) -> list[Found]:
    """All that the spell field can find: every caster, and the selected one's cells and spells."""
    found = [_of_caster(each) for each in sorted(view.casters, key=attrgetter("is_prepared"))]
    for encounter in (each.encounter for each in view.prepared if each.waiting):
        about = "bring in" if view.settings.fight else "start the fight"
        found.append(Found(Sort.ENCOUNTER, encounter.name, StartEncounter(encounter.id), about))
    if view.plan:
        caster = view.plan.caster
        for roll in caster.rolls:
            found.append(Found(Sort.SAVED_ROLL, roll.words, RollSaved(caster.id, roll), "roll"))
    if isinstance(view.plan, TalentPlan):
        found += _of_cells(view.plan.caster)
    return found + spell_offers(view, improvised)


def spell_offers(view: View, improvised: Sequence[Spell]) -> list[Found]:
    """The selected caster's spells alone."""
    found: list[Found] = []
    if isinstance(view.plan, TalentPlan):
        found += _of_talents(view, view.plan, improvised)
    elif isinstance(view.plan, MatrixPlan):
        for spell in view.plan.known_spells:
            intent = ChooseMatrixSpell(view.plan.caster.id, spell.name)
            found.append(Found(Sort.OWN, spell.name, intent, spell.timing, spell.notes))
    return found


def search(
    text: str, offered: Sequence[Found], view: View, marked_ids: Sequence[str] = ()
) -> list[Found]:
    """The offers that match, best first.

    Typing the first letters of any words finds a name: `tob` finds Old Tobias.
    """
    typed = _words(text)

    def rank(found: Found) -> tuple[bool, Sort, bool]:
        words = _words(found.name)
        return words != typed, found.sort, not set(typed) <= set(words)

    starts = [f" {word}" for word in typed]
    matches = []
    if typed:
        matches = [each for each in offered if all(start in _index(each.name) for start in starts)]
    matches.sort(key=rank)
    plan = view.plan
    name = one_line(text)
    if plan and _is_formula(text):
        matches.insert(0, Found(Sort.ROLL, name, TypeDice(plan.caster.id, text), "plain roll"))
    elif line := wound_lines.read_line(text):
        matches = _wounds(line, view, marked_ids) + matches
    return matches


def ways_to_improvise(text: str, plan: TalentPlan, lexicon: Lexicon) -> list[Found]:
    """The likeliest cells for a name, and the chosen one: first if it was picked, and else last."""
    name = one_line(text)
    chosen = plan.choices.cell
    clues = {each.cell: each.words for each in lexicon.rulings(name, chosen)}
    cells = [chosen, *clues] if plan.choices.is_cell_picked else [*clues, chosen]
    found = []
    for cell in dict.fromkeys(cells):
        intent = Improvise(plan.caster.id, name, cell)
        about = " ".join(plan.caster.cell_names(cell))
        found.append(
            Found(Sort.IMPROVISE, name, intent, about, cell=cell, clues=clues.get(cell, ()))
        )
    return found


def lexicon_for(caster: Caster, examples: Iterable[Spell], ruled: Iterable[Spell]) -> Lexicon:
    """What words mean in a caster's game, from its examples, their spells and these rulings."""
    known = (islice(each, _MOST_LEARNED_FROM) for each in (examples, caster.spells))
    return Lexicon(caster.rules, chain(*known), ruled)


def _wounds(line: WoundLine, view: View, marked_ids: Sequence[str]) -> list[Found]:
    """An offer for each whom the line may mean. A whole word fits better than its first letters."""
    typed = _words(line.who)

    def fits(name: str) -> bool:
        return all(f" {word}" in _index(name) for word in typed)

    def rank(victims: Victims) -> tuple[bool, bool, bool]:
        names = [_words(name) for name in victims.found_by]
        has_each_word = any(set(typed) <= set(words) for words in names)
        return victims.is_elsewhere, typed not in names, not has_each_word

    if typed:
        fitting = (each for each in wound_lines.everyone_in(view) if any(map(fits, each.found_by)))
        candidates = sorted(fitting, key=rank)
    else:
        candidates = wound_lines.at_hand(view, marked_ids)
    found = []
    for victims in candidates:
        name, about = wound_lines.describe(victims, line.change)
        intent = Wound(tuple(each.target for each in victims.bodies), line.change)
        found.append(Found(Sort.WOUND, name, intent, about))
    return found


def _of_caster(caster: Caster) -> Found:
    about = "elsewhere" if caster.is_elsewhere else "caster"
    return Found(Sort.CASTER, caster.name, Select(caster.id), about)


def _of_cells(caster: Caster) -> Iterator[Found]:
    for cell in caster.cells():
        name = " ".join(caster.cell_names(cell))
        yield Found(Sort.CELL, name, ChooseCell(caster.id, cell), "cell", cell=cell)


def _of_talents(view: View, plan: TalentPlan, improvised: Sequence[Spell]) -> Iterator[Found]:
    caster = plan.caster
    examples = view.settings.examples(caster.rules)
    yield from _of_spells(caster, Sort.OWN, caster.spells)
    if improvised:
        known = {each.identity for each in (*caster.spells, *examples)}
        made_up = [each for each in improvised if each.identity not in known]
        yield from _of_spells(caster, Sort.IMPROVISED_BEFORE, made_up)
    yield from _of_spells(caster, Sort.EXAMPLE, caster.examples_left(examples))


def _of_spells(caster: Caster, sort: Sort, spells: Sequence[Spell]) -> Iterator[Found]:
    """Those of the spells that are in the caster's grid."""
    is_improvised = sort is Sort.IMPROVISED_BEFORE
    for spell in spells:
        if cell := spell.cell(caster.rules):
            intent = ChooseSpell(caster.id, spell, is_improvised)
            about = f"{spell.talent} {spell.sphere}"
            yield Found(sort, spell.name, intent, about, spell.notes, cell, spell)


def _is_formula(text: str) -> bool:
    """Whether it reads as a roll. `d7` does, so that choosing it can say what is wrong."""
    try:
        return parse_formula(text) is not None
    except BonecastError:
        return True


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", searchable(text).replace("'", ""))


@lru_cache(maxsize=8192)
def _index(name: str) -> str:
    """A name's words, each after a space. Both "lombre" and "ombre" find "l'ombre"."""
    return " ".join(("", *_words(name), *re.findall(r"(?<=')\w{2,}", searchable(name))))
