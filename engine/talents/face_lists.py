"""A list of a die's faces, as a game's file gives it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from engine.errors import SchemaError, SchemaKey, quoted
from engine.wording import either

FaceList = Annotated[tuple[int, ...], Meta(description="a list of the die's faces, such as [1]")]


def check_faces(key: str, faces: Iterable[int], sides: int) -> None:
    for face in faces:
        if not 1 <= face <= sides:
            raise SchemaError(
                "each face in {key} must be a whole number from 1 to {sides}, not {face}.",
                key=SchemaKey(key),
                sides=sides,
                face=quoted(face),
            )


def any_of(faces: Iterable[int]) -> str:
    """Such as '4, 5 or 6'."""
    return either(sorted(set(faces)))
