"""The dice as convex solids: their faces, their numbering, and the pose that shows a result.

The table is the x-y plane, and z points up from it.
"""

from functools import cache
from itertools import product
from math import atan2, cos, pi, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_GOLDEN = (1 + 5**0.5) / 2


class Numeral(NamedTuple):
    """A number on a face, in the face's own plane."""

    number: int
    turn: float
    """Degrees anticlockwise about the face's centre."""
    offset: float
    """From the centre, along the numeral's own up."""
    height: float


class Face(NamedTuple):
    outline: tuple[tuple[float, float], ...]
    numerals: tuple[Numeral, ...]


class Solid(NamedTuple):
    sides: int
    vertices: Array
    faces: tuple[Face, ...]
    frames: Array
    """For each face, four rows: its right, its up, its normal and its centre."""
    poses: dict[int, Array]
    """For each result, the rotation that rests the die with that result on top, upright."""
    display_tilt: Array
    """A further rotation (axis × angle) that shows a lined-up die at its most readable."""

    @property
    def reach(self) -> float:
        """From the centre to the farthest corner."""
        return _reach(self.sides)

    def result(self, rotation: Array) -> int:
        """What a die turned this way reads: its top face, or on a d4 its top corner."""
        if self.sides == 4:
            return int(np.argmax(self.vertices @ rotation[2])) + 1
        return self.faces[int(np.argmax(self.frames[:, 2] @ rotation[2]))].numerals[0].number


@cache
def _reach(sides: int) -> float:
    return float(np.linalg.norm(solid(sides).vertices, axis=1).max())


def rotations(turns: Array) -> Array:
    """Rotation matrices from vectors of axis × angle, by Rodrigues' formula."""
    angle = np.linalg.norm(turns, axis=-1)[..., None, None]
    cross = np.cross(np.eye(3), turns[..., None, :])
    result: Array = (
        np.eye(3) + np.sinc(angle / pi) * cross + np.sinc(angle / (2 * pi)) ** 2 / 2 * cross @ cross
    )
    return result


@cache
def solid(sides: int) -> Solid:
    vertices, normals = _shape(sides)
    size, numeral_height, tilt = _PROPORTIONS[sides]
    vertices = vertices * size / np.linalg.norm(vertices, axis=1).max()
    normals = normals / np.linalg.norm(normals, axis=1)[:, None]
    faces = []
    frames = []
    poses = {}
    for normal, number in zip(normals, _numbering(normals), strict=True):
        reach = vertices @ normal
        corner_ids = np.flatnonzero(reach > reach.max() - 1e-6)
        corners = vertices[corner_ids]
        centre = corners.mean(axis=0)
        up = _up(corners - centre, sides)
        right = np.cross(up, normal)
        flat = [(float(c @ right), float(c @ up)) for c in corners - centre]
        numerals = [Numeral(number, 0, -0.03 if sides == 10 else 0, numeral_height)]
        poses[number] = np.array([right, up, normal])
        if sides == 4:
            numerals = [
                Numeral(int(corner) + 1, atan2(-x, y) * 180 / pi, 0.4, numeral_height)
                for corner, (x, y) in zip(corner_ids, flat, strict=True)
            ]
        faces.append(Face(tuple(sorted(flat, key=lambda p: atan2(p[1], p[0]))), tuple(numerals)))
        frames.append([right, up, normal, centre])
    if sides == 4:
        poses = {at + 1: _corner_up(vertices[at], vertices[at - 1]) for at in range(4)}
    return Solid(sides, vertices, tuple(faces), np.array(frames), poses, np.radians([*tilt, 0]))


# Radius, numeral height, and display tilt in degrees about x and y.
_PROPORTIONS = {
    4: (1.22, 0.4, (-44, 0)),
    6: (1.1, 0.72, (-2, -16)),
    8: (1.05, 0.5, (8, 0)),
    10: (1.03, 0.47, (4, 0)),
    12: (0.98, 0.5, (8, 0)),
    20: (1.03, 0.35, (12, 0)),
}


def _shape(sides: int) -> tuple[Array, Array]:
    """Vertices and face normals. A regular solid's normals are the vertices of its dual."""
    if sides == 10:
        return _trapezohedron()
    cube = np.array(list(product((-1.0, 1.0), repeat=3)))
    tetrahedron = cube[cube.prod(axis=1) > 0]
    octahedron = np.vstack([np.eye(3), -np.eye(3)])
    icosahedron = _cycled(1, _GOLDEN)
    dodecahedron = np.vstack([cube, _cycled(_GOLDEN, 1 / _GOLDEN)])
    return {
        4: (tetrahedron, -tetrahedron),
        6: (cube, octahedron),
        8: (octahedron, cube),
        12: (dodecahedron, icosahedron),
        20: (icosahedron, dodecahedron),
    }[sides]


def _cycled(second: float, third: float) -> Array:
    signs = product((-second, second), (-third, third))
    return np.array([np.roll((0.0, y, z), shift) for y, z in signs for shift in range(3)])


def _trapezohedron() -> tuple[Array, Array]:
    # The kites are flat only when the zigzag has this height against the poles.
    zigzag = (1 - cos(radians(36))) / (1 + cos(radians(36)))
    ring = np.array([(cos(k * pi / 5), sin(k * pi / 5), zigzag * (-1) ** k) for k in range(10)])
    pole = np.array((0.0, 0.0, 1.0))
    upper = np.array([np.cross(ring[k - 2] - pole, ring[k] - pole) for k in range(0, 10, 2)])
    return np.vstack([ring, pole, -pole]), np.vstack([upper, -upper])


def _numbering(normals: Array) -> list[int]:
    """Opposite faces add up to one more than the sides, and odd numbers share a half."""
    sides = len(normals)
    if sides == 4:
        return [1, 2, 3, 4]
    numbers = [0] * sides
    odd = list(range(1, sides, 2))
    spread = odd[::2] + odd[1::2]
    upper = np.flatnonzero(normals @ (0.01, 0.1, 1) > 0)
    for at, number in zip(upper, spread, strict=True):
        numbers[at] = number
        numbers[int(np.argmin(normals @ normals[at]))] = sides + 1 - number
    return numbers


def _up(corners: Array, sides: int) -> Array:
    """Numerals point at the farthest corner, or on a d6 at an edge."""
    up: Array = corners[int(np.argmax(np.linalg.norm(corners, axis=1).round(6)))]
    if sides == 6:
        up = up + corners[int(np.argmin(np.abs(corners @ up)))]
    return up / float(np.linalg.norm(up))


def _corner_up(top: Array, behind: Array) -> Array:
    z = top / np.linalg.norm(top)
    y = behind - (behind @ z) * z
    y /= np.linalg.norm(y)
    return np.array([np.cross(y, z), y, z])
