"""A list of faces, as it is typed in the Lab."""

import re
from collections.abc import Iterable

# Far more than a face has, and few enough that the schema can quote the number.
_MOST_DIGITS = 8


def read_faces(text: str) -> list[int | str]:
    """A word that is no number stays as it is, so that the schema refuses it by name."""
    words = re.findall(r"[^\s,;]+", text)
    return [int(word) if word.isdecimal() and len(word) <= _MOST_DIGITS else word for word in words]


def write_faces(faces: Iterable[int] | None) -> str:
    return ", ".join(map(str, faces or ()))
