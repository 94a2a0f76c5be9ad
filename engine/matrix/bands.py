"""A reaction's bands as text, one a line, in the ways that people write ranges."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.errors import BonecastError, quoted
from engine.matrix.factors import LARGEST_NUMBER, Band
from engine.wording import one_line

_NUMBER = r"(-?\d{1,9})"
# Each form gives (lowest, highest) from its numbers.
_FORMS: tuple[tuple[str, Callable[..., tuple[int | None, int | None]]], ...] = (
    (rf"(?:from )?{_NUMBER} ?(?:-|to|through|\.{{2,3}}|…) ?{_NUMBER}", lambda a, b: (a, b)),
    (rf"{_NUMBER} ?\+", lambda a: (a, None)),
    (rf"{_NUMBER} (?:or|and|&) (?:more|up|above|higher|over|greater|better)", lambda a: (a, None)),
    (rf"(?:>=|≥|at least|from) ?{_NUMBER}", lambda a: (a, None)),
    (rf"(?:>|over|above|more than) ?{_NUMBER}", lambda a: (a + 1, None)),
    (rf"{_NUMBER} (?:or|and|&) (?:less|fewer|lower|under|below|down|worse)", lambda a: (None, a)),
    (rf"(?:<=|≤|up to|at most) ?{_NUMBER}", lambda a: (None, a)),
    (rf"(?:<|under|below|less than) ?{_NUMBER}", lambda a: (None, a - 1)),
    (rf"{_NUMBER}-?", lambda a: (None, a)),
)
_DASHES = str.maketrans("\u2212\u2010\u2011\u2013\u2014", "-----")
_LOWEST_TOTAL = 3
_GAP = r"(?: ?[:=.,)|] ?| - | )"
# What comes before and after the range: first for a name that follows it, then for one that leads.
_LAYOUTS = (("", rf"{_GAP}(?P<name>.+)"), (rf"(?P<name>\D+?){_GAP}\(?", r"\)?"))


class _Line(NamedTuple):
    name: str
    lowest: int | None
    highest: int | None

    @property
    def first_total(self) -> int | None:
        """The lower of the numbers that the line gives, if it gives any."""
        return self.highest if self.lowest is None else self.lowest

    @property
    def last_total(self) -> int | None:
        """The higher of the numbers that the line gives, if it gives any."""
        return self.lowest if self.highest is None else self.highest


def write_bands(bands: Sequence[Band]) -> str:
    lines = []
    lowest = None
    for band in bands:
        if band.up_to is None:
            lines.append(f"{_LOWEST_TOTAL if lowest is None else lowest} or more: {band.name}")
            continue
        span = f"{band.up_to} or less" if lowest is None else f"{lowest} to {band.up_to}"
        lines.append(f"{span}: {band.name}")
        lowest = band.up_to + 1
    return "\n".join(lines)


def read_bands(text: str) -> tuple[Band, ...]:
    """The bands in typed text, lowest first.

    A lone number is a band's highest total. The first and last bands run on without end.
    """
    lines = [_read(line) for line in map(one_line, text.splitlines()) if line]
    if not lines:
        raise BonecastError("A reaction needs at least one band.")
    if _is_falling(lines):
        lines.reverse()
    bands = []
    floor = lines[0].lowest
    for line, above in pairwise(lines):
        top = _top_of(line, above)
        if floor is not None and top < floor:
            raise BonecastError(f"Bands must rise, and {quoted(line.name)} does not.")
        _check_they_meet(line, top, above)
        bands.append(Band(line.name, top))
        floor = top + 1
    return (*bands, Band(lines[-1].name))


def _is_falling(lines: list[_Line]) -> bool:
    """Whether the bands were written from the highest down."""
    totals = [line.last_total for line in lines if line.last_total is not None]
    return len(totals) == len(lines) and all(first > second for first, second in pairwise(totals))


def _top_of(line: _Line, above: _Line) -> int:
    if line.highest is not None:
        return line.highest
    if above.lowest is not None:
        return above.lowest - 1
    raise BonecastError(f"{quoted(line.name)} needs a range, such as 4-6.")


def _check_they_meet(line: _Line, top: int, above: _Line) -> None:
    """Refuses an overlap or a gap between a band that ends at `top` and the next one."""
    if above.first_total is not None and above.first_total <= top:
        raise BonecastError(
            f"Bands must rise with no overlap, and {quoted(line.name)} and "
            f"{quoted(above.name)} both have {above.first_total}."
        )
    if above.lowest is not None and above.lowest > top + 1:
        raise BonecastError(f"No band has a total of {top + 1}.")


def _read(line: str) -> _Line:
    # One character for each, so places in the two texts agree.
    plain = line.translate(_DASHES)
    for before, after in _LAYOUTS:
        for form, bounds in _FORMS:
            if re.fullmatch(form, plain, re.IGNORECASE):
                raise BonecastError(f"The band {quoted(line)} needs a name.")
            if found := re.fullmatch(before + form + after, plain, re.IGNORECASE):
                lowest, highest = bounds(*_numbers_in(found))
                return _Line(line[found.start("name") : found.end("name")], lowest, highest)
    if re.search(r"\d", line):
        raise BonecastError(f"{quoted(line)} has no range such as 2-5, 9+ or 5 or less.")
    return _Line(line, None, None)


def _numbers_in(found: re.Match[str]) -> list[int]:
    """Every group but the name is one of the range's numbers."""
    name_group = found.re.groupindex["name"]
    numbers = [int(text) for group, text in enumerate(found.groups(), 1) if group != name_group]
    if max(map(abs, numbers)) >= LARGEST_NUMBER:
        raise BonecastError(f"A band's totals must be below {LARGEST_NUMBER}.")
    return numbers
