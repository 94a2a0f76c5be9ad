"""Finds the Talent or Sphere that a cell's text stands for."""

from functools import lru_cache

from engine.schema import MAX_NAME
from engine.wording import find, searchable


@lru_cache(maxsize=4096)
def _match(text: str, names: tuple[str, ...]) -> int | None:
    if (at := find(text, names)) is not None:
        return at
    start = searchable(text).rstrip(".")
    found = [at for at, name in enumerate(names) if searchable(name).startswith(start)]
    return found[0] if len(found) == 1 and len(start) >= 2 else None


def match_name(text: str, names: tuple[str, ...]) -> int | None:
    """The name that this is, or that it alone starts with two letters or more."""
    return _match(text, names) if 0 < len(text) <= 2 * MAX_NAME else None
