"""Where a throw's dice are in one tray, in pixels, as they tumble and then line up.

To line up, dice whose ways cross rise to different heights, pass, and come down in their places.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from gui.tray.line_up import LineUp
from gui.tray.slide import TUMBLE
from gui.tray.solids import Array, rotations, solid
from gui.tray.throw import LINE_UP, Throw

_RISE = 0.16
"""The share of the line-up in which dice rise, and again in which they come down."""


class Poses(NamedTuple):
    dice: list[int]
    """Which of the scene's pieces these are."""
    places: Array
    radii: Array
    heights: Array
    rotations: Array


class Flight:
    def __init__(
        self, throw: Throw, sides: int, floor: QRectF, held: LineUp | None, lined: LineUp
    ) -> None:
        """The thrown dice tumble on `floor`, and the `held` ones wait beside it."""
        self._throw = throw
        self._shape = solid(sides)
        self._held = held
        self._lined = lined
        self._radius = throw.die_radius * min(
            floor.width() / throw.width, floor.height() / throw.depth
        )
        reach = self._radius * self._shape.reach
        self._corner = np.array([floor.x(), floor.y()]) + reach
        self._span = np.array([floor.width(), floor.height()]) - 2 * reach
        pieces = sum(len(spot.dice) for spot in lined.spots)
        self._thrown = list(range(pieces - len(throw.yaws), pieces))

    def at(self, seconds: float) -> Poses:
        """Held dice are among them only once they move."""
        if seconds > TUMBLE:
            return self._lining_up(min((seconds - TUMBLE) / LINE_UP, 1))
        moment = self._throw.at(seconds)
        return Poses(
            self._thrown,
            self._corner + moment.places * self._span,
            np.full(len(self._thrown), self._radius),
            moment.hops * self._radius,
            moment.rotations,
        )

    def _lining_up(self, part: float) -> Poses:
        start = self._start
        (ends, levels, is_spare) = self._ways
        travel = _eased((part - _RISE) / (1 - 2 * _RISE))
        rise = _eased(part / _RISE)
        fall = _eased((part - 1 + _RISE) / _RISE)
        radii = start.radii + (self._lined.radius - start.radii) * travel
        storey = 2 * self._shape.reach * radii.max()
        yaws = np.zeros(len(start.dice))
        yaws[: len(self._thrown)] = self._throw.yaws
        # Held dice already lie tilted.
        tilts = np.where(np.arange(len(yaws)) < len(self._thrown), travel, 1.0)
        return Poses(
            start.dice,
            start.places + (ends - start.places) * travel,
            # A pile shows as one die under a count, so its others vanish above it.
            np.where(is_spare, np.minimum(radii, start.radii) * (1 - fall), radii),
            levels * storey * rise * (1 - fall * ~is_spare),
            rotations(np.outer(tilts, self._shape.display_tilt))
            @ rotations(np.outer(-yaws * travel, (0, 0, 1)))
            @ start.rotations,
        )

    @cached_property
    def _start(self) -> Poses:
        rest = self.at(TUMBLE)
        if not self._held:
            return rest
        spots = self._held.spots
        return Poses(
            rest.dice + [spot.dice[0] for spot in spots],
            np.vstack([rest.places, [(spot.x, spot.y) for spot in spots]]),
            np.append(rest.radii, [self._held.radius] * len(spots)),
            np.append(rest.heights, [0] * len(spots)),
            np.vstack([rest.rotations, [self._shape.poses[spot.piece.face] for spot in spots]]),
        )

    @cached_property
    def _ways(self) -> tuple[Array, Array, np.typing.NDArray[np.bool_]]:
        """For each die: where it ends, how many dice high it travels, and if it joins a pile."""
        start = self._start
        spot_of = {die: spot for spot in self._lined.spots for die in spot.dice}
        spots = [spot_of[die] for die in start.dice]
        ends = np.array([(spot.x, spot.y) for spot in spots])
        crosses = self._crossings(ends)
        levels = [-1] * len(spots)
        # A die with far to go hops over those that stay near.
        for die in np.argsort(np.linalg.norm(ends - start.places, axis=1)).tolist():
            taken = {levels[other] for other in np.flatnonzero(crosses[die]).tolist()}
            levels[die] = next(level for level in range(len(spots)) if level not in taken)
        lowest = {spots[die].dice: die for die in np.argsort(levels)[::-1].tolist()}
        is_spare = [lowest[spot.dice] != die for die, spot in enumerate(spots)]
        return ends, np.array(levels, float), np.array(is_spare)

    def _crossings(self, ends: Array) -> np.typing.NDArray[np.bool_]:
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
        gap = (apart**2).sum(axis=2) - touch**2
        turning = np.clip(-slope / (2 * np.maximum(bend, 1e-9)), 0, 1)
        least = np.minimum(gap + turning * (slope + turning * bend), gap + slope + bend)
        crosses: np.typing.NDArray[np.bool_] = np.minimum(least, gap) < 0
        return crosses


def _eased(part: float) -> float:
    part = min(max(part, 0), 1)
    return part * part * (3 - 2 * part)
