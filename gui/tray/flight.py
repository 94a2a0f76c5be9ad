"""Where a throw's dice are in one tray, in pixels, as they tumble and then line up.

To line up, dice whose ways cross rise to different heights, pass, and come down in their places.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from gui.tray.line_up import LineUp
from gui.tray.slide import TUMBLE_SECONDS
from gui.tray.solids import Array, rotations, solid
from gui.tray.throw import LINE_UP, Throw

_RISE = 0.16
"""The share of the line-up in which dice rise, and again in which they come down."""


_Flags = np.typing.NDArray[np.bool_]


class Poses(NamedTuple):
    """Where some dice are at one moment. Each field has a row for each die."""

    dice: list[int]
    """Which of the scene's pieces these are."""
    places: Array
    radii: Array
    heights: Array
    rotations: Array


class _Routes(NamedTuple):
    """How each die gets from where it stopped to its spot in the line-up."""

    ends: Array
    levels: Array
    """How many dice high it travels."""
    joins_pile: _Flags
    """True for every die of a pile but the lowest."""


class Flight:
    """A throw fitted to one tray."""

    def __init__(
        self, throw: Throw, sides: int, floor: QRectF, held: LineUp | None, lined: LineUp
    ) -> None:
        """Thrown dice tumble on `floor`, `held` ones wait beside it, and all end up `lined`."""
        self._throw = throw
        self._shape = solid(sides)
        self._held = held
        self._lined = lined
        scale = min(floor.width() / throw.width, floor.height() / throw.depth)
        self._radius = throw.die_radius * scale
        reach = self._radius * self._shape.reach
        self._corner = np.array([floor.x(), floor.y()]) + reach
        self._span = np.array([floor.width(), floor.height()]) - 2 * reach
        # The thrown dice are the last of the scene's pieces.
        piece_count = sum(len(spot.dice) for spot in lined.spots)
        self._thrown = list(range(piece_count - len(throw.yaws), piece_count))

    def at(self, seconds: float) -> Poses:
        """The dice that move at this time. Held dice are among them only during the line-up."""
        if seconds > TUMBLE_SECONDS:
            return self._lining_up(min((seconds - TUMBLE_SECONDS) / LINE_UP, 1))
        moment = self._throw.at(seconds)
        return Poses(
            dice=self._thrown,
            places=self._corner + moment.places * self._span,
            radii=np.full(len(self._thrown), self._radius),
            heights=moment.hops * self._radius,
            rotations=moment.rotations,
        )

    def _lining_up(self, progress: float) -> Poses:
        start = self._start
        ends, levels, joins_pile = self._routes
        rise = _eased(progress / _RISE)
        travel = _eased((progress - _RISE) / (1 - 2 * _RISE))
        fall = _eased((progress - 1 + _RISE) / _RISE)
        radii = start.radii + (self._lined.radius - start.radii) * travel
        level_height = 2 * self._shape.reach * radii.max()
        heights = levels * level_height * rise
        # A pile shows as one die under a count, so its others stay above it, and shrink away.
        shrinking_radii = np.minimum(radii, start.radii) * (1 - fall)
        return Poses(
            dice=start.dice,
            places=start.places + (ends - start.places) * travel,
            radii=np.where(joins_pile, shrinking_radii, radii),
            heights=np.where(joins_pile, heights, heights * (1 - fall)),
            rotations=self._turned_to_read(travel),
        )

    def _turned_to_read(self, travel: float) -> Array:
        """Each die's rotation, as it turns upright and tilts to be read."""
        start = self._start
        thrown = len(self._thrown)
        # Held dice, which come last, already lie upright and tilted.
        yaws = np.zeros(len(start.dice))
        yaws[:thrown] = self._throw.yaws
        tilts = np.ones(len(start.dice))
        tilts[:thrown] = travel
        upright = rotations(np.outer(-yaws * travel, (0, 0, 1)))
        tilted = rotations(np.outer(tilts, self._shape.display_tilt))
        return tilted @ upright @ start.rotations

    @cached_property
    def _start(self) -> Poses:
        """Where the line-up starts from: the thrown dice at rest, and then the held ones."""
        rest = self.at(TUMBLE_SECONDS)
        if not self._held:
            return rest
        spots = self._held.spots
        held_rotations = [self._shape.poses[spot.piece.face] for spot in spots]
        return Poses(
            dice=rest.dice + [spot.dice[0] for spot in spots],
            places=np.vstack([rest.places, [(spot.x, spot.y) for spot in spots]]),
            radii=np.append(rest.radii, [self._held.radius] * len(spots)),
            heights=np.append(rest.heights, [0] * len(spots)),
            rotations=np.vstack([rest.rotations, held_rotations]),
        )

    @cached_property
    def _routes(self) -> _Routes:
        spot_of = {die: spot for spot in self._lined.spots for die in spot.dice}
        spots = [spot_of[die] for die in self._start.dice]
        ends = np.array([(spot.x, spot.y) for spot in spots])
        levels = self._levels(ends)
        lowest_of_pile: dict[tuple[int, ...], int] = {}
        for die in np.argsort(levels).tolist():
            lowest_of_pile.setdefault(spots[die].dice, die)
        joins_pile = [lowest_of_pile[spot.dice] != die for die, spot in enumerate(spots)]
        return _Routes(ends, np.array(levels, float), np.array(joins_pile))

    def _levels(self, ends: Array) -> list[int]:
        """For each die, the lowest level that no die in its way has taken."""
        crosses = self._crossings(ends)
        distances = np.linalg.norm(ends - self._start.places, axis=1)
        levels = [-1] * len(ends)  # None has a level yet.
        # The nearest choose first, so a die with far to go hops over those that stay near.
        for die in np.argsort(distances).tolist():
            taken = {levels[other] for other in np.flatnonzero(crosses[die]).tolist()}
            levels[die] = next(level for level in range(len(ends)) if level not in taken)
        return levels

    def _crossings(self, ends: Array) -> _Flags:
        """Which pairs would touch on the way, as they move and change size at a steady rate."""
        start = self._start
        reach = self._shape.reach
        apart = start.places[:, None] - start.places
        closing = ends[:, None] - ends - apart
        touch = reach * (start.radii[:, None] + start.radii)
        growth = 2 * reach * self._lined.radius - touch
        # Distance² less touching distance² is a parabola in time. Is it ever below 0?
        bend = (closing**2).sum(axis=2) - growth**2
        slope = 2 * ((apart * closing).sum(axis=2) - touch * growth)
        at_start = (apart**2).sum(axis=2) - touch**2
        turning_time = np.clip(-slope / (2 * np.maximum(bend, 1e-9)), 0, 1)
        at_turning = at_start + turning_time * (slope + turning_time * bend)
        at_end = at_start + slope + bend
        crosses: _Flags = (at_start < 0) | (at_turning < 0) | (at_end < 0)
        return crosses


def _eased(part: float) -> float:
    """From 0 to 1, with a gentle start and end."""
    part = min(max(part, 0), 1)
    return part * part * (3 - 2 * part)
