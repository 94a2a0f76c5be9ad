"""How a die looks from the camera: which faces show, how they are lit, and its outline.

In space, x runs right, y up and z towards the viewer. On the screen, y runs down.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QTransform

from gui.tray.die_art import LIGHT_LEVELS, Point
from gui.tray.solids import Array, rotations, solid

_CAMERA_TILT = rotations(np.radians([-16.0, 0, 0]))
_CAMERA_DISTANCE = 7
"""In die radii."""
_TOWARDS_LIGHT = np.array([-0.3, 0.42, 0.856])
_LEAST_FACING = 0.05
"""A face whose `facing` is less than this is too thin to draw."""
_LEAST_FACING_IF_TINY = 0.24
"""The same for a crowd of tiny dice, where such a face would be a pixel wide."""
# The rows of one face in a solid's `frames`.
_RIGHT, _UP, _NORMAL, _CENTRE = range(4)


class SeenFace(NamedTuple):
    face_index: int
    facing: float
    """1 when the face is seen head-on, and 0 when it is seen edge-on."""
    light_level: int
    to_screen: QTransform
    """From the face's own plane to the screen, in radii from the die's centre."""


@lru_cache(maxsize=2)
def seen_faces(sides: int, rotation_bytes: bytes, are_tiny: bool = False) -> list[list[SeenFace]]:
    """For each die, the faces that the camera sees.

    The rotations are the bytes of an n × 3 × 3 array of floats. Bytes can be a cache's key, so
    the player display reuses the main window's answer. This runs for every frame of a throw,
    so NumPy does all the faces of all the dice at once.
    """
    shape = solid(sides)
    turned = np.frombuffer(rotation_bytes).reshape(-1, 3, 3)
    # Its shape is (dice, faces, 4, 3): each face's four rows, as the camera sees them.
    face_axes = shape.frames @ (_CAMERA_TILT @ turned).transpose(0, 2, 1)[:, None]
    normals = face_axes[:, :, _NORMAL]
    to_eye = (0, 0, _CAMERA_DISTANCE) - face_axes[:, :, _CENTRE]
    facings = (normals * to_eye).sum(axis=2) / np.linalg.norm(to_eye, axis=2)
    levels = (np.clip(normals @ _TOWARDS_LIGHT, 0, 1) * LIGHT_LEVELS).round().astype(int)
    # A point (a, b) on a face lies at a × right + b × up + centre, so those three rows map it to
    # (x, y, z). Qt wants (x, −y, w) and divides by w, which for perspective is 1 − z / distance.
    maps = face_axes[:, :, (_RIGHT, _UP, _CENTRE)] * (1, -1, -1 / _CAMERA_DISTANCE)
    maps[:, :, 2, 2] += 1  # The 1 in w.

    visible = facings > (_LEAST_FACING_IF_TINY if are_tiny else _LEAST_FACING)
    visible_faces = zip(
        np.argwhere(visible).tolist(),
        facings[visible].tolist(),
        levels[visible].tolist(),
        maps[visible].reshape(-1, 9).tolist(),
        strict=True,
    )
    faces_by_die: list[list[SeenFace]] = [[] for _ in turned]
    for (die, index), facing, level, matrix in visible_faces:
        faces_by_die[die].append(SeenFace(index, facing, level, QTransform(*matrix)))
    return faces_by_die


def silhouette(sides: int, rotation: Array) -> list[Point]:
    """The corners of a die's outline on the screen, in radii from its centre."""
    corners = solid(sides).vertices @ (_CAMERA_TILT @ rotation).T
    on_screen = corners[:, :2] * (1, -1) / (1 - corners[:, 2:] / _CAMERA_DISTANCE)
    # Their convex hull, by the monotone chain method.
    points = sorted(on_screen.tolist())
    return _half_hull(points) + _half_hull(reversed(points))


def _half_hull(sorted_points: Iterable[Point]) -> list[Point]:
    """One side of the hull, without its last point, where the other side starts."""
    chain: list[Point] = []
    for point in sorted_points:
        while len(chain) > 1 and not _turns_left(chain[-2], chain[-1], point):
            chain.pop()
        chain.append(point)
    return chain[:-1]


def _turns_left(start: Point, middle: Point, end: Point) -> bool:
    start_x, start_y = start
    middle_x, middle_y = middle
    end_x, end_y = end
    return (middle_x - start_x) * (end_y - start_y) > (middle_y - start_y) * (end_x - start_x)
