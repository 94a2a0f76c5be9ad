from random import Random

import numpy as np
import pytest

from engine.dice import DIE_SIZES
from gui.tray.slide import TUMBLE_SECONDS
from gui.tray.solids import solid
from gui.tray.throw import Throw


def reading(shape, rotation):
    """What a die turned this way reads: its top face, or on a d4 its top corner."""
    up = rotation[2]
    if shape.sides == 4:
        return np.argmax(shape.vertices @ up) + 1
    top_face = shape.faces[np.argmax(shape.frames[:, 2] @ up)]
    return top_face.numerals[0].number


@pytest.mark.parametrize("sides", DIE_SIZES)
def test_every_result_ends_on_top_with_the_die_lying_flat(sides):
    faces, shape = range(1, sides + 1), solid(sides)
    for seed in range(3):
        rest = Throw(sides, faces, Random(seed)).at(TUMBLE_SECONDS)
        assert [reading(shape, rotation) for rotation in rest.rotations] == list(faces)
        for rotation in rest.rotations:
            assert np.linalg.det(rotation) == pytest.approx(1)
            assert (shape.frames[:, 2] @ rotation[2]).min() == pytest.approx(-1)
        assert not rest.hops.any()


@pytest.mark.parametrize(("sides", "corners"), [(4, 3), (6, 4), (8, 3), (10, 4), (12, 5), (20, 3)])
def test_each_die_is_the_real_solid(sides, corners):
    shape = solid(sides)
    assert [len(face.outline) for face in shape.faces] == [corners] * sides
    assert len(shape.vertices) - sides * corners // 2 + sides == 2


@pytest.mark.parametrize("sides", DIE_SIZES[1:])
def test_opposite_faces_add_up(sides):
    shape = solid(sides)
    numbers = [face.numerals[0].number for face in shape.faces]
    assert sorted(numbers) == list(range(1, sides + 1))
    for number, normal in zip(numbers, shape.frames[:, 2], strict=True):
        assert number + numbers[np.argmin(shape.frames[:, 2] @ normal)] == sides + 1


@pytest.mark.parametrize("count", [1, 5, 12, 100])
def test_dice_tumble_stay_in_the_tray_and_come_to_rest(count):
    throw = Throw(10, [7] * count, Random(count))
    moments = [throw.at(seconds) for seconds in np.linspace(0, TUMBLE_SECONDS, 58)]
    assert all((np.abs(each.places - 0.5) < 0.5 + 1e-9).all() for each in moments)
    assert len({reading(solid(10), each.rotations[0]) for each in moments}) > 1
    # No last-moment turn: the final frames hardly differ.
    assert np.abs(moments[-1].rotations - moments[-2].rotations).max() < 0.05
