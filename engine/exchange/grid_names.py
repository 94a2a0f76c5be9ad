"""Finds the Talent or Sphere that a cell's text stands for."""

from functools import lru_cache

from engine.schema import MAX_NAME
from engine.wording import find, searchable

LONGEST_MATCHED = 2 * MAX_NAME
_SHORTEST_START = 2


def match_name(text: str, names: tuple[str, ...]) -> int | None:
    """Returns the place of the name that the text spells, or else of the only name it starts.

    A start needs two letters or more.
    """
    if not 0 < len(text) <= LONGEST_MATCHED:
        return None
    return _cached_match(text, names)


def is_one_of(text: str, names: tuple[str, ...]) -> bool:
    return match_name(text, names) is not None


@lru_cache(maxsize=4096)
def _cached_match(text: str, names: tuple[str, ...]) -> int | None:
    exact = find(text, names)
    if exact is not None:
        return exact
    start = searchable(text).rstrip(".")
    if len(start) < _SHORTEST_START:
        return None
    found = [at for at, name in enumerate(names) if searchable(name).startswith(start)]
    return found[0] if len(found) == 1 else None
