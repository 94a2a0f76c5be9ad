"""A throw, simulated once and then played back by any number of trays.

The tumble follows the dice's slide, and is worked backward from the resting pose, so the drawn
face ends on top with no last-moment turn.
"""

from collections.abc import Sequence
from math import pi, sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from gui.tray.slide import FRAMES, TUMBLE_SECONDS, Hit, Surface, ThrowDirection, slide
from gui.tray.solids import Array, rotations, solid

LINE_UP = 0.35
"""Seconds that the dice take to line up, once they have tumbled."""
THROW_SECONDS = TUMBLE_SECONDS + LINE_UP

_ASPECT = 4.2
"""The width of the simulated tray, over its depth."""
_AREA_PER_DIE = 8.5
_SMALLEST_AREA = 62
_BOUNCING = 0.7
"""The share of the tumble in which dice still leave the felt."""
_ROLL_RATE = 0.85
"""Radians that a die turns for each radius that it slides."""


class Moment(NamedTuple):
    """All the dice of a throw at one time, whatever the size of the tray."""

    places: Array
    """Each die's centre: 0 where it touches the left or top rim, and 1 the right or bottom."""
    rotations: Array
    hops: Array
    """Height above the table, in die radii."""


class Throw:
    """Dice that tumble and stop on the given faces. `motion` and `aim` only shape the way there."""

    def __init__(
        self,
        sides: int,
        faces: Sequence[int],
        motion: Random | None = None,
        aim: ThrowDirection | None = None,
    ) -> None:
        motion = motion or Random()
        self.depth = sqrt(max(len(faces) * _AREA_PER_DIE, _SMALLEST_AREA) / _ASPECT)
        self.width = self.depth * _ASPECT
        path, hits = slide(len(faces), self.width, self.depth, aim or ThrowDirection(), motion)
        # The simulation lets a die sink a little way into the rim.
        self._path = path.clip(1, (self.width - 1, self.depth - 1))
        self.die_radius = min(_closest_pass(self._path) / 2, 1) / solid(sides).reach
        """As large as it can be with no corner inside another die. A disc of the slide is 1."""
        self._bounces = np.array([motion.uniform(2.2, 3.2) for _ in faces])
        self.hits = sorted(hits + self._hits_on_felt(), key=lambda hit: hit.seconds)
        self.yaws: Array = np.array([motion.uniform(-1.3, 1.3) for _ in faces])
        """How far from upright each die comes to rest, in radians."""
        spins = np.array([motion.uniform(-0.5, 0.5) for _ in faces])
        self._turns = _turns_along(self._path, spins)
        upright = np.array([solid(sides).poses[face] for face in faces])
        at_rest = rotations(np.outer(self.yaws, (0, 0, 1))) @ upright
        self._rotations = _rotations_ending_in(at_rest, self._turns)
        self._kept_seconds = 0.0
        self._kept_moment = self._moment(0)

    def at(self, seconds: float) -> Moment:
        """The dice at this time. Every tray asks for the same moment, so the last one is kept."""
        if seconds != self._kept_seconds:
            self._kept_moment = self._moment(seconds)
            self._kept_seconds = seconds
        return self._kept_moment

    def _moment(self, seconds: float) -> Moment:
        progress = min(max(seconds / TUMBLE_SECONDS, 0), 1)
        frame = min(int(progress * FRAMES), FRAMES - 1)
        into_frame = progress * FRAMES - frame
        places = self._path[frame] * (1 - into_frame) + self._path[frame + 1] * into_frame
        bounce_left = max(1 - progress / _BOUNCING, 0)
        return Moment(
            places=(places - 1) / (self.width - 2, self.depth - 2),
            rotations=rotations(self._turns[frame] * into_frame) @ self._rotations[frame],
            hops=bounce_left**2 * np.abs(np.cos((1 - bounce_left) * self._bounces * pi)),
        )

    def _hits_on_felt(self) -> list[Hit]:
        """A hit for each time that a hop comes down to 0."""
        hits = []
        for bounces in self._bounces.tolist():
            for landing in range(round(bounces)):
                share = (landing + 0.5) / bounces
                hits.append(Hit(share * _BOUNCING * TUMBLE_SECONDS, Surface.FELT, (1 - share) ** 2))
        return hits


def _turns_along(path: Array, spins: Array) -> Array:
    """How each die turns in each frame, as axis × angle.

    A die rolls about the axis across its path, and spins a little as it goes.
    """
    steps = np.diff(path, axis=0)
    twist = np.linalg.norm(steps, axis=2) * spins
    return _ROLL_RATE * np.stack([steps[..., 1], steps[..., 0], twist], axis=2)


def _rotations_ending_in(at_rest: Array, turns: Array) -> list[Array]:
    """The dice's rotations in each frame, found by undoing their turns from the last one back."""
    backward = [at_rest]
    for unturn in rotations(-turns)[::-1]:
        backward.append(unturn @ backward[-1])
    return backward[::-1]


def _closest_pass(path: Array) -> float:
    """The least distance between two dice, between frames too."""
    # Points are small complex numbers for speed: 100 dice make 4,950 pairs in every frame.
    points = (path[..., 0] + 1j * path[..., 1]).astype(np.complex64)
    first, second = np.triu_indices(path.shape[1], 1)
    apart = points[:, first] - points[:, second]
    start = apart[:-1]
    step = np.diff(apart, axis=0)
    nearest = np.clip(-(start * step.conj()).real / (np.abs(step) ** 2 + 1e-12), 0, 1)
    return float(np.abs(start + step * nearest).min(initial=np.inf))
