"""How a die looks from the camera: which faces show, how they are lit, and its outline."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QTransform

from gui.tray import die_art as art
from gui.tray.die_art import Point
from gui.tray.solids import rotations, solid

CAMERA = rotations(np.radians([-16.0, 0, 0]))
CAMERA_DISTANCE = 7
_LIGHT = np.array([-0.3, 0.42, 0.856])
_SLIVER = 0.24
"""In a crowd of tiny dice, a face seen more edge-on than this is a pixel wide, and is left out."""


class SeenFace(NamedTuple):
    face_index: int
    facing: float
    level: int
    to_screen: QTransform


@lru_cache(maxsize=2)
def seen_faces(sides: int, rotation_bytes: bytes, are_tiny: bool = False) -> list[list[SeenFace]]:
    """For each die, the faces that the camera sees. A second tray reuses the first's."""
    shape = solid(sides)
    turned = np.frombuffer(rotation_bytes).reshape(-1, 3, 3)
    frames = shape.frames @ (CAMERA @ turned).transpose(0, 2, 1)[:, None]
    normals = frames[:, :, 2]
    to_eye = (0, 0, CAMERA_DISTANCE) - frames[:, :, 3]
    facing = (normals * to_eye).sum(axis=2) / np.linalg.norm(to_eye, axis=2)
    levels = (np.clip(normals @ _LIGHT, 0, 1) * art.LIGHT_LEVELS).round().astype(int)
    # Rows right, up and centre, as a projective map from a face's plane to the screen.
    maps = frames[:, :, (0, 1, 3)] * (1, -1, -1 / CAMERA_DISTANCE)
    maps[:, :, 2, 2] += 1
    dice: list[list[SeenFace]] = [[] for _ in turned]
    visible = facing > (_SLIVER if are_tiny else 0.05)
    columns = (np.argwhere(visible), facing[visible], levels[visible], maps[visible].reshape(-1, 9))
    for (die, index), seen, level, matrix in zip(*(each.tolist() for each in columns), strict=True):
        dice[die].append(SeenFace(index, seen, level, QTransform(*matrix)))
    return dice


def hull(points: list[Point]) -> list[Point]:
    """The outline of the projected solid, by the monotone chain method."""
    points = sorted(points, key=tuple)
    outline: list[Point] = []
    for sweep in (points, points[::-1]):
        chain: list[Point] = []
        for x, y in sweep:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        outline += chain[:-1]
    return outline
