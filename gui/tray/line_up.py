"""Where dice come to lie, so that they read at a glance whether there are 2 or 100.

With room, each die has its own label. With less, neighbours that did the same share one. With
less still, identical dice pile up under a count, and the piles wrap into rows. In a shallow tray, a
die's words go abreast.
"""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF

from engine.dice import Piece, Tag

_PITCH = 2.2
"""From the centre of one die to the next, in radii."""
_SMALLEST = 3


class Spot(NamedTuple):
    """A die, or a pile of identical ones."""

    piece: Piece
    dice: tuple[int, ...]
    x: float
    y: float


class Label(NamedTuple):
    tags: tuple[Tag, ...]
    box: QRectF
    spans: float
    """The width of the dice that share it, or 0 for a single die."""


class LineUp(NamedTuple):
    radius: float
    spots: list[Spot]
    labels: list[Label]
    piled: bool


class Measures(NamedTuple):
    line: float
    """The height of a line of words."""
    word_width: Callable[[str], float]
    comfortable: float
    """The smallest radius at which dice are left loose."""
    largest: float


Pile = tuple[Piece, tuple[int, ...]]


def line_up(pieces: Sequence[Piece], grouped: bool, area: QRectF, measures: Measures) -> LineUp:
    order = sorted(range(len(pieces)), key=lambda at: (-pieces[at].heap, *pieces[at]), reverse=True)
    loose: list[Pile] = [(pieces[at], (at,)) for at in order]
    piles: list[Pile] = [(key, tuple(same)) for key, same in groupby(order, pieces.__getitem__)]

    def matching(pile: Pile) -> object:
        return (pile[0].heap, pile[0].tags) if pile[0].heap else pile[0]

    def own(pile: Pile) -> object:
        return matching(pile) if grouped else pile

    def shared(pile: Pile) -> object:
        return matching(pile) if grouped else pile[0].tags

    def alike(pile: Pile) -> object:
        return pile[0].tags

    def attempt(
        items: list[Pile], rows: int, key: Callable[[Pile], object], abreast: bool = False
    ) -> LineUp:
        return _arrange(items, rows, key, area, measures, items is piles, abreast)

    could_lie_loose = len(loose) / 2 * _PITCH * measures.comfortable <= area.width()
    best = attempt(loose if could_lie_loose else piles, 1, own)
    if could_lie_loose and len(loose) <= 7 and best.radius < 1.3 * measures.comfortable:
        shallow = (attempt(loose, 1, key, abreast=True) for key in (own, shared))
        best = max(best, *shallow, key=lambda each: each.radius)
    if could_lie_loose and (len(loose) > 7 or best.radius < measures.comfortable):
        # A set that wrapped would read as two.
        row_counts = (1,) if grouped else (1, 2)
        options = (attempt(loose, rows, key) for key in (own, shared) for rows in row_counts)
        best = max(options, key=lambda each: each.radius)
    if could_lie_loose and best.radius >= measures.comfortable:
        return best
    options = (attempt(piles, rows, key) for key in (own, alike) for rows in (1, 2, 3))
    best = max((*options, best), key=lambda each: each.radius)
    if best.radius < measures.comfortable:
        return max(best, attempt(piles, 1, alike, abreast=True), key=lambda each: each.radius)
    return best


def _arrange(
    items: list[Pile],
    row_count: int,
    key: Callable[[Pile], object],
    area: QRectF,
    measures: Measures,
    piled: bool,
    abreast: bool,
) -> LineUp:
    per_row = ceil(len(items) / row_count)
    rows = [
        [list(run) for _, run in groupby(items[start : start + per_row], key)]
        for start in range(0, len(items), per_row)
    ]
    counts_height = measures.line * piled
    most_words = (max(len(run[0][0].tags) for run in row) for row in rows)
    words_heights = [measures.line * (min(most, 1) if abreast else most) for most in most_words]
    text_height = sum(words_heights) + (counts_height + 4) * len(rows)

    def label_width(tags: tuple[Tag, ...]) -> float:
        each = [measures.word_width(tag.word) for tag in tags]
        return sum(each) + measures.line * (len(each) > 1) if abreast else max(each, default=0)

    label_widths = [[label_width(run[0][0].tags) for run in row] for row in rows]

    def widths(at: int, radius: float) -> list[float]:
        gap = radius * 0.3 if row_count == 1 else 0
        pairs = zip(rows[at], label_widths[at], strict=True)
        return [max(len(run) * radius * _PITCH + gap, label) for run, label in pairs]

    def overflows(radius: float) -> bool:
        return any(sum(widths(at, radius)) > area.width() for at in range(len(rows)))

    if abreast and overflows(_SMALLEST):
        return LineUp(0, [], [], piled)
    if overflows(_SMALLEST):
        # There is room only for the words' icons.
        label_widths = [
            [min(width, area.width() / per_row) for width in row] for row in label_widths
        ]
    radius = min((area.height() - text_height) / len(rows) / 2.1, measures.largest)
    radius = min(radius, area.width() / per_row / _PITCH)
    while radius > _SMALLEST and overflows(radius):
        radius *= 0.96
    radius = max(radius, _SMALLEST)

    spots: list[Spot] = []
    labels = []
    top = area.center().y() - (text_height + len(rows) * radius * 2.1) / 2
    for at, row in enumerate(rows):
        sizes = widths(at, radius)
        spare = min((area.width() - sum(sizes)) / len(row), radius * 0.5)
        left = area.center().x() - (sum(sizes) + spare * len(row)) / 2
        under = top + radius * 2.1 + counts_height + 4
        for run, size in zip(row, sizes, strict=True):
            width = size + spare
            span = len(run) * radius * _PITCH
            first = left + (width - span + radius * _PITCH) / 2
            spots += (
                Spot(piece, dice, first + step * radius * _PITCH, top + radius * 1.03)
                for step, (piece, dice) in enumerate(run)
            )
            box = QRectF(left, under, width, words_heights[at])
            labels.append(Label(run[0][0].tags, box, span * (len(run) > 1)))
            left += width
        top = under + words_heights[at]
    return LineUp(radius, spots, labels, piled)
