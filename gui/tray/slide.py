"""Dice as discs of radius 1, slid across the tray and collided by pymunk."""

from enum import Enum, auto
from math import ceil, hypot
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gui.tray.solids import Array

if TYPE_CHECKING:
    import pymunk

TUMBLE_SECONDS = 0.95
"""Seconds from the throw until the dice are at rest."""
FRAMES = 56

_SPACING = 2.1
"""From the centre of one die to the next, as they leave the hand."""
_WALL_RADIUS = 4
_SPEED_LEFT_AFTER_A_SECOND = 0.1
_LARGE_HANDFUL = 30
_FULL_SPEED_HANDFUL = 8
"""More dice than this are thrown more slowly."""
_HARDEST = 45
"""The closing speed, in radii a second, that counts as a hit of full strength."""

_Vector = tuple[float, float]


class ThrowDirection(NamedTuple):
    """Which way the dice leave the hand. A length of 1 is a usual throw."""

    across: float = 1
    down: float = 0


class Surface(Enum):
    """What a die can hit."""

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
    space.damping = _SPEED_LEFT_AFTER_A_SECOND
    _add_rim(space, width, depth)
    handful = _handful(count, width, depth, aim, motion)
    bodies = [_add_die(space, place, velocity) for place, velocity in handful]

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
    steps = 10 if count <= _LARGE_HANDFUL else 4
    path = [[body.position for body in bodies]]
    for frame in range(FRAMES):
        # Simulated time slows to a halt, so every die is at rest by the last frame.
        pace = 1 - (frame / FRAMES) ** 2
        for step in range(steps):
            now = (frame + (step + 0.5) / steps) * TUMBLE_SECONDS / FRAMES
            space.step(TUMBLE_SECONDS / FRAMES * pace / steps)
        path.append([body.position for body in bodies])
    return np.array(path), hits


def _add_rim(space: "pymunk.Space", width: float, depth: float) -> None:
    import pymunk

    left = -_WALL_RADIUS
    top = -_WALL_RADIUS
    right = width + _WALL_RADIUS
    bottom = depth + _WALL_RADIUS
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    for at, corner in enumerate(corners):
        wall = pymunk.Segment(space.static_body, corners[at - 1], corner, _WALL_RADIUS)
        wall.elasticity = 0.85
        space.add(wall)


def _add_die(space: "pymunk.Space", place: _Vector, velocity: _Vector) -> "pymunk.Body":
    import pymunk

    body = pymunk.Body(mass=1, moment=1)
    body.position = place
    body.velocity = velocity
    disc = pymunk.Circle(body, radius=1)
    disc.elasticity = 0.8
    space.add(body, disc)
    return body


def _handful(
    count: int, width: float, depth: float, aim: ThrowDirection, motion: Random
) -> list[tuple[_Vector, _Vector]]:
    """Where each die starts, on the side that it is thrown from, and its velocity."""
    rows = max(int(depth / _SPACING), 1)
    columns = ceil(count / rows)
    slack_in_row = depth / rows / 2 - 1
    spare_width = width - 0.1 - columns * _SPACING
    rightward = aim.across / hypot(*aim)
    left = 1.1 + spare_width * (1 - rightward) / 2
    slowing = min((_FULL_SPEED_HANDFUL / count) ** 0.35, 1)
    dice = []
    for at in motion.sample(range(count), count):
        column, row = divmod(at, rows)
        x = left + column * _SPACING
        y = (row + 0.5) * depth / rows + motion.uniform(-slack_in_row, slack_in_row)
        # The leading dice fly faster, so the handful spreads out.
        columns_from_back = column + 1 if aim.across >= 0 else columns - column
        lead = columns_from_back / columns
        speed = width * (motion.uniform(1.1, 1.9) + 1.3 * lead) * slowing
        stray = motion.uniform(-0.3, 0.3)
        across = speed * (aim.across - aim.down * stray)
        down = speed * (aim.down + aim.across * stray)
        dice.append(((x, y), (across, down)))
    return dice
