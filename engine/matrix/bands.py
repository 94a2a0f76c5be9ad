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


class _Line(NamedTuple):
    name: str
    lowest: int | None
    highest: int | None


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
    """A lone number is a band's highest total. The first and last bands run on without end."""
    lines = [_read(line) for line in map(one_line, text.splitlines()) if line]
    if not lines:
        raise BonecastError("A reaction needs at least one band.")
    totals = [line.lowest if line.highest is None else line.highest for line in lines]
    numbered = [each for each in totals if each is not None]
    if len(numbered) == len(lines) and all(a > b for a, b in pairwise(numbered)):
        lines.reverse()
    bands: list[Band] = []
    for line, above in pairwise(lines):
        top = line.highest
        if top is None and above.lowest is not None:
            top = above.lowest - 1
        if top is None:
            raise BonecastError(f"{quoted(line.name)} needs a range, such as 4-6.")
        floor = (bands[-1].up_to or 0) + 1 if bands else line.lowest
        starts = above.highest if above.lowest is None else above.lowest
        if floor is not None and top < floor:
            raise BonecastError(f"Bands must rise, and {quoted(line.name)} does not.")
        if starts is not None and starts <= top:
            raise BonecastError(
                f"Bands must rise with no overlap, and {quoted(line.name)} and "
                f"{quoted(above.name)} both have {starts}."
            )
        if above.lowest is not None and above.lowest > top + 1:
            raise BonecastError(f"No band has a total of {top + 1}.")
        bands.append(Band(line.name, top))
    return (*bands, Band(lines[-1].name))


def _read(line: str) -> _Line:
    # One character for each, so places in the two texts agree.
    plain = line.translate(_DASHES)
    for before, after in (("", rf"{_GAP}(?P<name>.+)"), (rf"(?P<name>\D+?){_GAP}\(?", r"\)?")):
        for form, bounds in _FORMS:
            if re.fullmatch(form, plain, re.IGNORECASE):
                raise BonecastError(f"The band {quoted(line)} needs a name.")
            if found := re.fullmatch(before + form + after, plain, re.IGNORECASE):
                name = found.re.groupindex["name"]
                numbers = [int(n) for at, n in enumerate(found.groups(), 1) if at != name]
                if max(map(abs, numbers)) >= LARGEST_NUMBER:
                    raise BonecastError(f"A band's totals must be below {LARGEST_NUMBER}.")
                return _Line(line[slice(*found.span("name"))], *bounds(*numbers))
    if re.search(r"\d", line):
        raise BonecastError(f"{quoted(line)} has no range such as 2-5, 9+ or 5 or less.")
    return _Line(line, None, None)
