"""A cache for what is worked out from large records."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def cached_by_identity(most: int) -> Callable[[Function], Function]:
    """Like `lru_cache`, for a function that first takes a tuple of records.

    An answer is used again only for the very same records. Those of a campaign that was opened
    again are equal to the old ones, but finding that out means comparing every spell.
    """

    def decorate(work: Function) -> Function:
        # The cache holds on to the records, so no others can come to have their ids.
        @lru_cache(maxsize=most)
        def cached(_ids: tuple[int, ...], *arguments: Hashable, **named: Hashable) -> object:
            return work(*arguments, **named)

        @wraps(work)
        def lookup(records: tuple[Hashable, ...], *others: Hashable, **named: Hashable) -> object:
            return cached(tuple(map(id, records)), records, *others, **named)

        return cast(Function, lookup)

    return decorate
