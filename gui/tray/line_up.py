"""Where dice come to lie, so that they read at a glance whether there are 2 or 100.

With room, each die has its own label. With less, neighbours that did the same share one. With
less still, identical dice pile up under a count, and the piles wrap into rows. In a shallow tray, a
die's words go abreast.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF

from engine.dice import Piece, Tag

# In radii.
_PITCH = 2.2
"""From the centre of one die to the next."""
_DIE_HEIGHT = 2.1
_TOP_TO_CENTRE = 1.03
_GAP_BETWEEN_RUNS = 0.3
"""Left only when all the dice are in one row."""
_MOST_SPARE_PER_RUN = 0.5

# In pixels.
_SMALLEST_RADIUS = 3
_GAP_ABOVE_WORDS = 4

_FEW_DICE = 7
_ROOMY = 1.3
"""A few dice try their words abreast until they are this many times the comfortable radius."""
_SHRINK_STEP = 0.96


class Spot(NamedTuple):
    """A die, or a pile of identical ones, and where its centre lies."""

    piece: Piece
    dice: tuple[int, ...]
    """Which of the scene's pieces lie here."""
    x: float
    y: float


class Label(NamedTuple):
    """The words under a die, or under a run of neighbours that did the same."""

    tags: tuple[Tag, ...]
    box: QRectF
    shared_width: float
    """The width of the dice that share the label, or 0 for a single die."""


class LineUp(NamedTuple):
    radius: float
    spots: list[Spot]
    labels: list[Label]
    piled: bool


class Measures(NamedTuple):
    """The sizes, in pixels, that a line-up must allow for."""

    line_height: float
    word_width: Callable[[str], float]
    comfortable_radius: float
    """The smallest at which dice are left loose."""
    largest_radius: float


class _Pile(NamedTuple):
    """A spot that has no place yet. A loose die is a pile of one."""

    piece: Piece
    dice: tuple[int, ...]


class _LabelledRun(NamedTuple):
    """Neighbours that share a label."""

    piles: list[_Pile]
    tags: tuple[Tag, ...]
    label_width: float


class _DiceRow(NamedTuple):
    runs: list[_LabelledRun]
    words_height: float


_Sharing = Callable[[_Pile], object]
"""Neighbours share a label when this gives the same value for them."""


def line_up(pieces: Sequence[Piece], grouped: bool, area: QRectF, measures: Measures) -> LineUp:
    """Lay the dice out loose if they can be of a comfortable size, or else as large as they can be.

    When `grouped`, matching dice lie together as sets.
    """
    # Heaps lie in order, and within a heap the highest face is first.
    order = sorted(range(len(pieces)), key=lambda at: (-pieces[at].heap, pieces[at]), reverse=True)
    comfortable = measures.comfortable_radius

    loose_options = []
    width_in_two_rows = len(pieces) / 2 * _PITCH * comfortable
    if width_in_two_rows <= area.width():
        dice = [_Pile(pieces[at], (at,)) for at in order]
        loose = _line_up_loose(dice, grouped, area, measures)
        if loose.radius >= comfortable:
            return loose
        loose_options.append(loose)

    piles = [_Pile(piece, tuple(same)) for piece, same in groupby(order, lambda at: pieces[at])]
    arrange = partial(_arrange, piles, area, measures, piled=True)
    sharings = (_by_set if grouped else _by_itself, _by_tags)
    piled_options = [arrange(rows, sharing) for sharing in sharings for rows in (1, 2, 3)]
    best = _largest(piled_options + loose_options)
    if best.radius < comfortable:
        return _largest([best, arrange(1, _by_tags, abreast=True)])
    return best


def _line_up_loose(dice: list[_Pile], grouped: bool, area: QRectF, measures: Measures) -> LineUp:
    arrange = partial(_arrange, dice, area, measures, piled=False)
    sharings = [_by_set] if grouped else [_by_itself, _by_tags]
    if len(dice) <= _FEW_DICE:
        best = arrange(1, sharings[0])
        if best.radius < _ROOMY * measures.comfortable_radius:
            shallow = [arrange(1, sharing, abreast=True) for sharing in sharings]
            best = _largest([best, *shallow])
        if best.radius >= measures.comfortable_radius:
            return best
    # A set that wrapped would read as two.
    row_counts = (1,) if grouped else (1, 2)
    return _largest(arrange(rows, sharing) for sharing in sharings for rows in row_counts)


def _largest(options: Iterable[LineUp]) -> LineUp:
    """The first of the line-ups whose dice are largest."""
    return max(options, key=lambda option: option.radius)


def _by_itself(pile: _Pile) -> object:
    return pile


def _by_tags(pile: _Pile) -> object:
    return pile.piece.tags


def _by_set(pile: _Pile) -> object:
    """Dice of the pool must match to share a label. In a heap apart, their faces do not matter."""
    piece = pile.piece
    return (piece.heap, piece.tags) if piece.heap else piece


def _arrange(
    piles: list[_Pile],
    area: QRectF,
    measures: Measures,
    row_count: int,
    sharing: _Sharing,
    *,
    piled: bool,
    abreast: bool = False,
) -> LineUp:
    """One way to lay the piles out, with the largest dice that fit. A radius of 0 rules it out."""
    per_row = ceil(len(piles) / row_count)
    rows = [
        _row_of(piles[start : start + per_row], sharing, measures, abreast)
        for start in range(0, len(piles), per_row)
    ]
    gap = _GAP_BETWEEN_RUNS if row_count == 1 else 0
    if _overflows(rows, _SMALLEST_RADIUS, gap, area):
        if abreast:
            return LineUp(0, [], [], piled)
        # There is room only for the words' icons.
        rows = [_with_narrow_labels(row, area.width() / per_row) for row in rows]

    counts_height = measures.line_height if piled else 0
    words_height = sum(row.words_height for row in rows)
    text_height = words_height + (counts_height + _GAP_ABOVE_WORDS) * len(rows)
    radius = min(
        (area.height() - text_height) / len(rows) / _DIE_HEIGHT,
        area.width() / per_row / _PITCH,
        measures.largest_radius,
    )
    while radius > _SMALLEST_RADIUS and _overflows(rows, radius, gap, area):
        radius *= _SHRINK_STEP
    radius = max(radius, _SMALLEST_RADIUS)

    spots: list[Spot] = []
    labels: list[Label] = []
    top = area.center().y() - (text_height + len(rows) * radius * _DIE_HEIGHT) / 2
    for row in rows:
        words_top = top + radius * _DIE_HEIGHT + counts_height + _GAP_ABOVE_WORDS
        boxes = _label_boxes(row, radius, gap, area, words_top)
        for run, box in zip(row.runs, boxes, strict=True):
            spots += _spots_above(box, run, radius, top + radius * _TOP_TO_CENTRE)
            shared_width = _dice_width(run, radius) if len(run.piles) > 1 else 0
            labels.append(Label(run.tags, box, shared_width))
        top = words_top + row.words_height
    return LineUp(radius, spots, labels, piled)


def _row_of(piles: list[_Pile], sharing: _Sharing, measures: Measures, abreast: bool) -> _DiceRow:
    runs = []
    for _, group in groupby(piles, sharing):
        neighbours = list(group)
        tags = neighbours[0].piece.tags
        runs.append(_LabelledRun(neighbours, tags, _label_width(tags, measures, abreast)))
    most_words = max(len(run.tags) for run in runs)
    lines = min(most_words, 1) if abreast else most_words
    return _DiceRow(runs, measures.line_height * lines)


def _label_width(tags: tuple[Tag, ...], measures: Measures, abreast: bool) -> float:
    widths = [measures.word_width(tag.word) for tag in tags]
    if abreast and len(widths) > 1:
        # The extra room keeps one die's words apart from the next die's.
        return sum(widths) + measures.line_height
    return max(widths, default=0)


def _with_narrow_labels(row: _DiceRow, widest: float) -> _DiceRow:
    runs = [run._replace(label_width=min(run.label_width, widest)) for run in row.runs]
    return row._replace(runs=runs)


def _dice_width(run: _LabelledRun, radius: float) -> float:
    return len(run.piles) * radius * _PITCH


def _run_widths(row: _DiceRow, radius: float, gap: float) -> list[float]:
    """The width that each run needs, for its dice or for its label. The gap is in radii."""
    return [max(_dice_width(run, radius) + radius * gap, run.label_width) for run in row.runs]


def _overflows(rows: list[_DiceRow], radius: float, gap: float, area: QRectF) -> bool:
    return any(sum(_run_widths(row, radius, gap)) > area.width() for row in rows)


def _label_boxes(
    row: _DiceRow, radius: float, gap: float, area: QRectF, top: float
) -> list[QRectF]:
    """A box for each run's words, side by side in the middle of the area."""
    widths = _run_widths(row, radius, gap)
    spare = min((area.width() - sum(widths)) / len(widths), radius * _MOST_SPARE_PER_RUN)
    left = area.center().x() - (sum(widths) + spare * len(widths)) / 2
    boxes = []
    for width in widths:
        boxes.append(QRectF(left, top, width + spare, row.words_height))
        left += width + spare
    return boxes


def _spots_above(label_box: QRectF, run: _LabelledRun, radius: float, y: float) -> list[Spot]:
    """The run's dice, centred over its label."""
    first_x = (
        label_box.left() + (label_box.width() - _dice_width(run, radius) + radius * _PITCH) / 2
    )
    return [
        Spot(pile.piece, pile.dice, first_x + at * radius * _PITCH, y)
        for at, pile in enumerate(run.piles)
    ]
