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
_D4_NUMERAL_OFFSET = 0.4
_D10_NUMERAL_OFFSET = -0.03


class _Proportions(NamedTuple):
    reach: float
    numeral_height: float
    display_tilt: tuple[float, float]
    """In degrees, about x and y."""


_PROPORTIONS = {
    4: _Proportions(1.22, 0.4, (-44, 0)),
    6: _Proportions(1.1, 0.72, (-2, -16)),
    8: _Proportions(1.05, 0.5, (8, 0)),
    10: _Proportions(1.03, 0.47, (4, 0)),
    12: _Proportions(0.98, 0.5, (8, 0)),
    20: _Proportions(1.03, 0.35, (12, 0)),
}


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
    """The shape of one kind of die, about its centre, in radii."""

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
        return _PROPORTIONS[self.sides].reach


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
    proportions = _PROPORTIONS[sides]
    vertices = vertices * proportions.reach / np.linalg.norm(vertices, axis=1).max()
    normals = normals / np.linalg.norm(normals, axis=1)[:, None]
    faces = []
    frames = []
    poses = {}
    for normal, number in zip(normals, _numbering(normals), strict=True):
        face, frame = _face_and_frame(sides, vertices, normal, number)
        faces.append(face)
        frames.append(frame)
        poses[number] = frame[:3]
    if sides == 4:
        # A d4 is read from its top corner.
        poses = {at + 1: _corner_up(vertices[at], vertices[at - 1]) for at in range(4)}
    display_tilt = np.radians([*proportions.display_tilt, 0])
    return Solid(sides, vertices, tuple(faces), np.array(frames), poses, display_tilt)


def _face_and_frame(sides: int, vertices: Array, normal: Array, number: int) -> tuple[Face, Array]:
    """The face that has this normal, and its four rows of `Solid.frames`."""
    along_normal = vertices @ normal
    corner_ids = np.flatnonzero(along_normal > along_normal.max() - 1e-6)
    corners = vertices[corner_ids]
    centre = corners.mean(axis=0)
    up = _up(corners - centre, sides)
    right = np.cross(up, normal)
    flat_corners = [(float(corner @ right), float(corner @ up)) for corner in corners - centre]
    height = _PROPORTIONS[sides].numeral_height
    if sides == 4:
        # Each face of a d4 has the numbers of its three corners, and each points at its own.
        numerals = [
            Numeral(int(corner_id) + 1, atan2(-x, y) * 180 / pi, _D4_NUMERAL_OFFSET, height)
            for corner_id, (x, y) in zip(corner_ids, flat_corners, strict=True)
        ]
    else:
        offset = _D10_NUMERAL_OFFSET if sides == 10 else 0
        numerals = [Numeral(number, 0, offset, height)]
    outline = sorted(flat_corners, key=lambda corner: atan2(corner[1], corner[0]))
    return Face(tuple(outline), tuple(numerals)), np.array([right, up, normal, centre])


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
    """The twelve points (0, ±second, ±third), with their coordinates shifted round."""
    signs = product((-second, second), (-third, third))
    return np.array([np.roll((0.0, y, z), shift) for y, z in signs for shift in range(3)])


def _trapezohedron() -> tuple[Array, Array]:
    """The vertices and face normals of a d10."""
    # The kites are flat only when the zigzag has this height against the poles.
    zigzag = (1 - cos(radians(36))) / (1 + cos(radians(36)))
    ring = np.array([(cos(k * pi / 5), sin(k * pi / 5), zigzag * (-1) ** k) for k in range(10)])
    pole = np.array((0.0, 0.0, 1.0))
    upper = np.array([np.cross(ring[k - 2] - pole, ring[k] - pole) for k in range(0, 10, 2)])
    return np.vstack([ring, pole, -pole]), np.vstack([upper, -upper])


def _numbering(normals: Array) -> list[int]:
    """Each face's number. Opposite faces add up to the sides plus 1, and odd ones share a half."""
    sides = len(normals)
    if sides == 4:
        return [1, 2, 3, 4]
    numbers = [0] * sides
    odd = list(range(1, sides, 2))
    spread = odd[::2] + odd[1::2]
    # The halves are cut a little askew, so that no face lies on the cut.
    upper = np.flatnonzero(normals @ (0.01, 0.1, 1) > 0)
    for at, number in zip(upper, spread, strict=True):
        opposite = int(np.argmin(normals @ normals[at]))
        numbers[at] = number
        numbers[opposite] = sides + 1 - number
    return numbers


def _up(corners: Array, sides: int) -> Array:
    """Which way a face's numeral points: at the farthest corner, or on a d6 at an edge."""
    farthest = int(np.argmax(np.linalg.norm(corners, axis=1).round(6)))
    up: Array = corners[farthest]
    if sides == 6:
        neighbour = int(np.argmin(np.abs(corners @ up)))
        up = up + corners[neighbour]
    return up / float(np.linalg.norm(up))


def _corner_up(top: Array, behind: Array) -> Array:
    """The rotation that puts one corner on top, and another at the back."""
    z = top / np.linalg.norm(top)
    y = behind - (behind @ z) * z
    y /= np.linalg.norm(y)
    return np.array([np.cross(y, z), y, z])
