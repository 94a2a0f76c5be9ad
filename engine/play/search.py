"""The spell field: what some typed words may mean, and the intent for each meaning."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from engine.dice import parse_formula
from engine.errors import BonecastError
from engine.play.change import Intent
from engine.play.intents import (
    ChooseCell,
    ChooseMatrixSpell,
    ChooseSpell,
    Improvise,
    Select,
    TypeDice,
)
from engine.play.matrix_plan import MatrixPlan
from engine.play.talent_plan import TalentPlan
from engine.play.views import View
from engine.talents.spells import Cell, Spell
from engine.wording import one_line, searchable


class Sort(IntEnum):
    """In the order that they are listed."""

    ROLL = 0
    CASTER = 1
    CELL = 2
    OWN = 3
    IMPROVISED_BEFORE = 4
    EXAMPLE = 5
    IMPROVISE = 6


class Found(NamedTuple):
    sort: Sort
    name: str
    intent: Intent
    about: str = ""
    notes: str = ""
    cell: Cell | None = None
    spell: Spell | None = None


def offers(view: View, improvised: Sequence[Spell]) -> list[Found]:
    """Every caster, and the selected one's cells and spells."""
    casters = [
        Found(
            Sort.CASTER, each.name, Select(each.id), "elsewhere" if each.is_elsewhere else "caster"
        )
        for each in view.casters
    ]
    if isinstance(view.plan, TalentPlan):
        return [*casters, *_of_talents(view, view.plan, improvised)]
    if isinstance(view.plan, MatrixPlan):
        caster_id = view.plan.caster.id
        spells = view.plan.known_spells
        casters += (
            Found(
                Sort.OWN,
                each.name,
                ChooseMatrixSpell(caster_id, each.name),
                each.timing,
                each.notes,
            )
            for each in spells
        )
    return casters


def search(text: str, offered: Sequence[Found], view: View) -> list[Found]:
    """Each typed word must start a word of the name. A name that is typed whole comes first."""
    typed = _words(text)

    def rank(found: Found) -> tuple[bool, Sort, bool]:
        words = _words(found.name)
        return words != typed, found.sort, not set(typed) <= set(words)

    starts = [f" {word}" for word in typed]
    matches = [f for f in offered if typed and all(start in _index(f.name) for start in starts)]
    matches.sort(key=rank)
    plan = view.plan
    name = one_line(text)
    if plan and _is_formula(text):
        matches.insert(0, Found(Sort.ROLL, name, TypeDice(plan.caster.id, text), "plain roll"))
    if isinstance(plan, TalentPlan):
        about = f"in {' '.join(plan.caster.cell_names(plan.choices.cell))}"
        matches.append(Found(Sort.IMPROVISE, name, Improvise(plan.caster.id, name), about))
    return matches


def _of_talents(view: View, plan: TalentPlan, improvised: Sequence[Spell]) -> Iterator[Found]:
    caster = plan.caster
    for cell in caster.cells():
        name = " ".join(caster.cell_names(cell))
        yield Found(Sort.CELL, name, ChooseCell(caster.id, cell), "cell", cell=cell)
    known = {
        each.identity
        for each in (*caster.spells, *view.settings.examples(caster.rules))
        if improvised
    }
    made_up = [each for each in improvised if each.identity not in known]
    for sort, spells in (
        (Sort.OWN, caster.spells),
        (Sort.IMPROVISED_BEFORE, made_up),
        (Sort.EXAMPLE, caster.examples_left(view.settings.examples(caster.rules))),
    ):
        for spell in spells:
            if at := spell.cell(caster.rules):
                choice = ChooseSpell(
                    caster.id, spell, sort is Sort.OWN, sort is Sort.IMPROVISED_BEFORE
                )
                about = f"{spell.talent} {spell.sphere}"
                yield Found(sort, spell.name, choice, about, spell.notes, at, spell)


def _is_formula(text: str) -> bool:
    """One with a die that we lack counts too, so that choosing it says why it cannot be rolled."""
    try:
        return parse_formula(text) is not None
    except BonecastError:
        return True


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", searchable(text).replace("'", ""))


@lru_cache(maxsize=8192)
def _index(name: str) -> str:
    """Its words, each after a space. Both "lombre" and "ombre" start a word of "l'ombre"."""
    return " ".join(("", *_words(name), *re.findall(r"(?<=')\w{2,}", searchable(name))))
