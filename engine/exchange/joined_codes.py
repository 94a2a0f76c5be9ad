"""Text that names both a Talent and a Sphere, as 'Evoke Bone', 'CrIg' or 'Mu(Re)Te 15'."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.exchange.grid_names import LONGEST_MATCHED, is_one_of, match_name
from engine.talents.spells import Grid
from engine.wording import listed, one_line

_CUTS_TRIED = 4
_SHORT_NAME = 2
_GAP = re.compile(r"[\s/×+,-]++")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
_LEVEL = re.compile(
    r"(?:(?:, ?)?(?:level|lvl)\.? ?)?(?:(?<!\d)(?P<number>\d{1,3}\+?)|gen(?:eral|\.)?)$",
    re.IGNORECASE,
)


class Code(NamedTuple):
    """The Talent and the Sphere as they were typed, and what else the code says."""

    talent: str
    sphere: str
    notes: str = ""
    is_plain: bool = False
    """Whether it is just two names with a gap between them."""


def read_code(text: str, grid: Grid) -> Code | None:
    """Returns the code, if the text is one and this grid has both of its names."""
    if len(text) > LONGEST_MATCHED:
        return None
    # The whole text is tried first, since a grid's own name may end in a number or a bracket.
    for talent, sphere in _cuts_at_gaps(text):
        if _count_known(talent, sphere, grid) == 2:
            return Code(talent, sphere, is_plain=True)
    for talent, sphere in _cuts_at_capitals(text):
        if _count_known(talent, sphere, grid) == 2:
            return Code(talent, sphere)
    names = _names_alone(text)
    for talent, sphere in (*_cuts_at_gaps(names), *_cuts_at_capitals(names), *_halves(names)):
        if _count_known(talent, sphere, grid) == 2:
            return Code(talent, sphere, _notes(text, grid))
    return None


def read_misspelt_code(text: str, grid: Grid) -> Code | None:
    """Returns a code such as 'CrXx', so that its row can be refused for the half that is wrong."""
    if len(text) > LONGEST_MATCHED:
        return None
    names = _names_alone(_BRACKETS.sub("", text))
    for talent, sphere in _cuts_at_capitals(names):
        if _count_known(talent, sphere, grid) == 1:
            return Code(talent, sphere, _notes(text, grid))
    return None


def _count_known(talent: str, sphere: str, grid: Grid) -> int:
    return is_one_of(talent, grid.talents) + is_one_of(sphere, grid.spheres)


def _cuts_at_gaps(text: str) -> Iterator[tuple[str, str]]:
    """Yields the two sides of each gap, in both orders. A name may have gaps of its own."""
    for gap in islice(_GAP.finditer(text), _CUTS_TRIED):
        left = text[: gap.start()]
        right = text[gap.end() :]
        yield left, right
        yield right, left


def _cuts_at_capitals(text: str) -> Iterator[tuple[str, str]]:
    places = (at for at in range(1, len(text)) if text[at].isupper() and text[at - 1].islower())
    for at in islice(places, _CUTS_TRIED):
        yield text[:at], text[at:]


def _halves(text: str) -> Iterator[tuple[str, str]]:
    """Cuts 'crig' or 'CRIG', but not a word such as 'Mute', which is more likely to be a name."""
    if len(text) == 2 * _SHORT_NAME and not text.istitle():
        yield text[:_SHORT_NAME], text[_SHORT_NAME:]


def _without_brackets(text: str) -> str:
    return one_line(_BRACKETS.sub(" ", text))


def _names_alone(text: str) -> str:
    return _LEVEL.sub("", _without_brackets(text)).rstrip(" -/")


def _notes(text: str, grid: Grid) -> str:
    """Words the level and the requisites, as 'Level 15. Requisite: Rego.'"""
    sentences = []
    if level := _LEVEL.search(_without_brackets(text)):
        sentences.append(_level_sentence(level))
    requisites = []
    for bracketed in _BRACKETS.findall(text):
        if names := _requisites(bracketed, grid):
            requisites += names
        elif level := _LEVEL.fullmatch(bracketed):
            sentences.append(_level_sentence(level))
        else:
            sentences.append(f"({bracketed})")
    if requisites:
        label = "Requisite" if len(requisites) == 1 else "Requisites"
        sentences.append(f"{label}: {listed(requisites)}.")
    return " ".join(sentences)


def _level_sentence(level: re.Match[str]) -> str:
    return f"Level {level['number']}." if level["number"] else "General level."


def _requisites(text: str, grid: Grid) -> list[str]:
    """Returns the full names in 'Re', 'Au, Te' or 'AuTe', or none if any is not the grid's."""
    grid_names = (*grid.talents, *grid.spheres)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text.strip())
    names = []
    for word in _GAP.split(spaced):
        at = match_name(word, grid_names)
        if at is None:
            return []
        names.append(grid_names[at])
    return names
