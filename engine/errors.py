"""The one kind of refusal, and the checks on arguments that raise it."""

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, TypeVar

from engine.wording import either

Choice = TypeVar("Choice", bound=StrEnum)


class BonecastError(Exception):
    """Input was refused. The message names the cause and is fit to show to a user."""


@contextmanager
def about(source: object) -> Iterator[None]:
    """A refusal inside starts with the name of this file."""
    try:
        yield
    except BonecastError as error:
        raise BonecastError(f"{source}: {error}") from None


def whole_number(name: str, value: Any, lowest: int, highest: int | None = None) -> int:
    """`value` as an int, if it is a whole number within the bounds."""
    try:
        number = None if value is True or value is False else operator.index(value)
    except TypeError:
        number = None
    if number is not None and lowest <= number and (highest is None or number <= highest):
        return number
    bounds = f"of {lowest} or more" if highest is None else f"from {lowest} to {highest}"
    raise BonecastError(f"{name} must be a whole number {bounds}, not {quoted(value)}.")


def one_of(name: str, value: Any, choices: type[Choice]) -> Choice:
    try:
        return choices(value)
    except ValueError:
        raise BonecastError(f"{name} must be {either(choices)}, not {quoted(value)}.") from None


def quoted(value: object) -> str:
    """A user's value, cut short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 100:
        return "a number that large"
    text = str(value)
    text = text if len(text) <= 40 else text[:39] + "…"
    return f"“{text}”" if isinstance(value, str) else text
