"""No two dice are ever in the same space, as solids, in the frames that a tray draws."""

from random import Random

import numpy as np
import pytest

from engine.dice import DIE_SIZES, Piece, Role, Tag
from gui.tray.clock import ThrowClock
from gui.tray.scene import Scene
from gui.tray.slide import TUMBLE_SECONDS, ThrowDirection
from gui.tray.solids import solid
from gui.tray.throw import THROW_SECONDS, Throw
from gui.tray.tray import DiceTray

FRAMES = [*np.arange(0, THROW_SECONDS, 1 / 60).tolist(), THROW_SECONDS]
SIZES = [(590, 135), (1766, 464), (380, 84)]
SUCCESS = Tag(Role.SUCCESS)
TAGS = [(), (Tag(Role.MISS),), (SUCCESS,), (SUCCESS, Tag(Role.MADE_SAFE))]


def collisions(sides, poses):
    """Pairs of dice with no plane between them."""
    shape = solid(sides)
    # The table is seen with y running down, and the solids have it running up.
    centres = np.column_stack([poses.places * (1, -1), poses.heights])
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    near = apart < shape.reach * (poses.radii[:, None] + poses.radii) - 1e-3
    found = []
    for pair in np.argwhere(np.triu(near, 1)):
        if poses.radii[pair].min() > 0:
            axes = np.vstack([shape.frames[:, 2] @ poses.rotations[die].T for die in pair])
            axes = np.vstack([axes, np.eye(3), np.diff(centres[pair], axis=0)])
            first, second = (
                (shape.vertices @ poses.rotations[die].T * poses.radii[die] + centres[die]) @ axes.T
                for die in pair
            )
            if not ((first.max(0) <= second.min(0)) | (second.max(0) <= first.min(0))).any():
                found.append(tuple(pair))
    return found


def flight(sides, count, size, held=0, aim=None):
    random = Random(sides * 1000 + count)
    pieces = tuple(
        Piece(random.randint(1, sides), random.choice(TAGS)) for _ in range(count + held)
    )
    throw = Throw(sides, [piece.face for piece in pieces[held:]], random, aim)
    tray = DiceTray(ThrowClock())
    tray.resize(*size)
    tray.show_scene(Scene(sides, pieces, bool(held), throw=throw, held=pieces[:held]))
    return tray.flight(throw), tray.floor()


@pytest.mark.parametrize("sides", DIE_SIZES)
def test_no_two_dice_share_space_in_any_frame(qapp, sides):
    for count in range(1, 31):
        aim = (None, ThrowDirection(-1.4, 0), ThrowDirection(0.3, 1.3), None)[count % 4]
        dice, _ = flight(sides, count, SIZES[count % 3], held=3 * (count % 5 == 0), aim=aim)
        for seconds in FRAMES:
            assert collisions(sides, dice.at(seconds)) == [], (count, seconds)


def test_the_check_finds_dice_that_do_share_space(qapp):
    poses = flight(6, 2, SIZES[0])[0].at(THROW_SECONDS)
    poses.places[1] = poses.places[0] + (poses.radii[0], 0)
    assert collisions(6, poses) == [(0, 1)]


@pytest.mark.parametrize("size", SIZES)
def test_dice_bounce_from_the_rim_itself_in_a_tray_of_any_shape(qapp, size):
    dice, floor = flight(10, 8, size)
    frames = [dice.at(seconds) for seconds in np.linspace(0, TUMBLE_SECONDS, 400)]
    reach = frames[0].radii[0] * solid(10).reach
    farthest = np.vstack([each.places for each in frames]).max(axis=0) + reach
    assert (farthest <= (floor.right() + 0.01, floor.bottom() + 0.01)).all()
    assert farthest == pytest.approx((floor.right(), floor.bottom()), abs=reach / 3)


@pytest.mark.parametrize("sides", DIE_SIZES)
def test_keeping_apart_does_not_shrink_the_dice_much(sides):
    for count in (2, 12, 30, 100):
        assert Throw(sides, [1] * count, Random(count)).die_radius * solid(sides).reach > 0.85
