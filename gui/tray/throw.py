"""A throw, simulated once and then played back by any number of trays.

pymunk slides the dice and collides them. The tumble follows that motion, and is worked backward
from the resting pose, so the drawn face ends on top with no last-moment turn.
"""

from collections.abc import Sequence
from math import ceil, pi, sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from gui.tray.solids import Array, rotations, solid

TUMBLE = 0.95
LINE_UP = 0.3
DURATION = TUMBLE + LINE_UP

_FRAMES = 56
_ASPECT = 4.2
_AREA_PER_DIE = 8.5
_SMALLEST_AREA = 62


class Moment(NamedTuple):
    places: Array
    """Each die's centre, from 0 to 1 across and down the tray."""
    rotations: Array
    hops: Array
    """Height above the table, in die radii."""


class Throw:
    """Lengths are in die radii. `motion` shapes the throw and has no say in the result."""

    def __init__(self, sides: int, faces: Sequence[int], motion: Random | None = None) -> None:
        motion = motion or Random()
        self.depth = sqrt(max(len(faces) * _AREA_PER_DIE, _SMALLEST_AREA) / _ASPECT)
        self.width = self.depth * _ASPECT
        self._path = _slide(len(faces), self.width, self.depth, motion)
        self._bounces = np.array([motion.uniform(2.2, 3.2) for _ in faces])
        self.yaws: Array = np.array([motion.uniform(-1.3, 1.3) for _ in faces])

        # A die rolls about the axis across its path, and spins a little as it goes.
        steps = np.diff(self._path, axis=0)
        spins = np.array([motion.uniform(-0.5, 0.5) for _ in faces])
        twist = np.linalg.norm(steps, axis=2) * spins
        self._turns = 0.85 * np.stack([steps[..., 1], steps[..., 0], twist], axis=2)
        poses = np.array([solid(sides).poses[face] for face in faces])
        backward = [rotations(np.outer(self.yaws, (0, 0, 1))) @ poses]
        for unturn in rotations(-self._turns)[::-1]:
            backward.append(unturn @ backward[-1])
        self._rotations = backward[::-1]
        self._last = (0.0, self._moment(0))

    def at(self, seconds: float) -> Moment:
        """Every tray asks for the same moment, so the last one is kept."""
        if self._last[0] != seconds:
            self._last = (seconds, self._moment(seconds))
        return self._last[1]

    def _moment(self, seconds: float) -> Moment:
        progress = min(max(seconds / TUMBLE, 0), 1)
        frame = min(int(progress * _FRAMES), _FRAMES - 1)
        part = progress * _FRAMES - frame
        places = self._path[frame] * (1 - part) + self._path[frame + 1] * part
        airborne = max(1 - progress / 0.7, 0)
        return Moment(
            places / (self.width, self.depth),
            rotations(self._turns[frame] * part) @ self._rotations[frame],
            airborne**2 * np.abs(np.cos((1 - airborne) * self._bounces * pi)),
        )


def _slide(count: int, width: float, depth: float, motion: Random) -> Array:
    """The centre of each die in each frame."""
    import pymunk  # Loaded on demand, to keep it out of the start-up time.

    space = pymunk.Space()
    space.damping = 0.1
    thick = 4
    corners = [
        (-thick, -thick),
        (width + thick, -thick),
        (width + thick, depth + thick),
        (-thick, depth + thick),
    ]
    for at, corner in enumerate(corners):
        wall = pymunk.Segment(space.static_body, corners[at - 1], corner, thick)
        wall.elasticity = 0.85
        space.add(wall)

    rows = max(int(depth / 2.1), 1)
    slack = depth / rows / 2 - 1
    bodies = []
    for at in motion.sample(range(count), count):
        body = pymunk.Body(1, 1)
        across, down = divmod(at, rows)
        body.position = (
            1.1 + across * 2.1,
            (down + 0.5) * depth / rows + motion.uniform(-slack, slack),
        )
        # The leading dice fly faster, so the handful spreads out.
        lead = (across + 1) / ceil(count / rows)
        speed = width * (motion.uniform(1.1, 1.9) + 1.3 * lead) * min((8 / count) ** 0.35, 1)
        body.velocity = (speed, speed * motion.uniform(-0.3, 0.3))
        shape = pymunk.Circle(body, 1)
        shape.elasticity = 0.8
        space.add(body, shape)
        bodies.append(body)

    path = [[body.position for body in bodies]]
    for frame in range(_FRAMES):
        # Simulated time slows to a halt, so every die is at rest by the last frame.
        step = TUMBLE / _FRAMES * (1 - (frame / _FRAMES) ** 2) / 2
        space.step(step)
        space.step(step)
        path.append([body.position for body in bodies])
    return np.array(path)
