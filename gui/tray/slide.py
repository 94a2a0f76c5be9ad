"""Dice as discs of radius 1, slid across the tray and collided by pymunk."""

from enum import Enum, auto
from math import ceil, hypot
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gui.tray.solids import Array

if TYPE_CHECKING:
    import pymunk

TUMBLE = 0.95
FRAMES = 56

_SPACING = 2.1
_WALL = 4
_HARDEST = 45
"""The closing speed, in radii a second, that counts as a hit of full strength."""


class ThrowDirection(NamedTuple):
    """Which way the dice leave the hand. A length of 1 is a usual throw."""

    across: float = 1
    down: float = 0


class Surface(Enum):
    DIE = auto()
    RIM = auto()
    FELT = auto()


class Hit(NamedTuple):
    seconds: float
    surface: Surface
    strength: float
    """From 0 to 1."""


def slide(
    count: int, width: float, depth: float, aim: ThrowDirection, motion: Random
) -> tuple[Array, list[Hit]]:
    """The centre of each die in each frame, and every hit on a die or the rim."""
    import pymunk  # Loaded on demand, to keep it out of the start-up time.

    space = pymunk.Space()
    space.damping = 0.1
    left = -_WALL
    top = -_WALL
    right = width + _WALL
    bottom = depth + _WALL
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    for at, corner in enumerate(corners):
        wall = pymunk.Segment(space.static_body, corners[at - 1], corner, _WALL)
        wall.elasticity = 0.85
        space.add(wall)
    bodies = []
    for place, velocity in _handful(count, width, depth, aim, motion):
        body = pymunk.Body(1, 1)
        body.position = place
        body.velocity = velocity
        shape = pymunk.Circle(body, 1)
        shape.elasticity = 0.8
        space.add(body, shape)
        bodies.append(body)

    hits: list[Hit] = []
    now = 0.0
    pace = 1.0
    rim = space.static_body

    def note_hit(arbiter: "pymunk.Arbiter", *_: object) -> None:
        first, second = arbiter.bodies
        speed = abs((first.velocity - second.velocity).dot(arbiter.normal)) * pace
        surface = Surface.RIM if rim in (first, second) else Surface.DIE
        hits.append(Hit(now, surface, min(speed / _HARDEST, 1)))

    space.on_collision(begin=note_hit)
    # A large handful moves slowly, so it needs fewer steps to keep its dice apart.
    steps = 10 if count <= 30 else 4
    path = [[body.position for body in bodies]]
    for frame in range(FRAMES):
        # Simulated time slows to a halt, so every die is at rest by the last frame.
        pace = 1 - (frame / FRAMES) ** 2
        for step in range(steps):
            now = (frame + (step + 0.5) / steps) * TUMBLE / FRAMES
            space.step(TUMBLE / FRAMES * pace / steps)
        path.append([body.position for body in bodies])
    return np.array(path), hits


def _handful(
    count: int, width: float, depth: float, aim: ThrowDirection, motion: Random
) -> list[tuple[tuple[float, float], tuple[float, float]]]:
    """Where each die starts, on the side that it is thrown from, and its velocity."""
    rows = max(int(depth / _SPACING), 1)
    columns = ceil(count / rows)
    slack = depth / rows / 2 - 1
    room = width - 0.1 - columns * _SPACING
    left = 1.1 + room * (1 - aim.across / hypot(*aim)) / 2
    dice = []
    for at in motion.sample(range(count), count):
        column, row = divmod(at, rows)
        place = (
            left + column * _SPACING,
            (row + 0.5) * depth / rows + motion.uniform(-slack, slack),
        )
        # The leading dice fly faster, so the handful spreads out.
        lead = (column + 1 if aim.across >= 0 else columns - column) / columns
        speed = width * (motion.uniform(1.1, 1.9) + 1.3 * lead) * min((8 / count) ** 0.35, 1)
        stray = motion.uniform(-0.3, 0.3)
        velocity = (aim.across - aim.down * stray, aim.down + aim.across * stray)
        dice.append((place, (speed * velocity[0], speed * velocity[1])))
    return dice
