"""Refusals of input, and the checks on arguments that raise them."""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from engine.wording import either

Choice = TypeVar("Choice", bound=StrEnum)

_LONGEST_QUOTE = 40


class BonecastError(Exception):
    """Input was refused. The message names the cause and is fit to show to a user."""


class SchemaKey(NamedTuple):
    """A key of a file, such as `scoring.target`."""

    path: str


class SchemaOption(NamedTuple):
    """One of the words that a key of a file may be set to, such as "faces"."""

    word: str


class SchemaError(BonecastError):
    """A refusal that names keys of a file. It carries them, so that a form can show its labels.

    >>> error = SchemaError("{key} must be above {least}.", key=SchemaKey("die"), least=3)
    >>> str(error), error.worded(str.upper)
    ('`die` must be above 3.', 'DIE must be above 3.')
    """

    def __init__(self, template: str, **values: object) -> None:
        """Users' text belongs in the values. In the template, its braces would be placeholders."""
        super().__init__(template)
        self._template = template
        self._values = values

    def __str__(self) -> str:
        return self.worded(lambda path: f"`{path}`")

    def worded(
        self, name_key: Callable[[str], str], name_option: Callable[[str], str] = '"{}"'.format
    ) -> str:
        """The message, with each key's path and each option as these two word them."""
        words = dict(self._values)
        for placeholder, value in self._values.items():
            if isinstance(value, SchemaKey):
                words[placeholder] = name_key(value.path)
            elif isinstance(value, SchemaOption):
                words[placeholder] = name_option(value.word)
        return self._template.format(**words)


class ClashError(SchemaError):
    """Each of two rules is legal, but they do not combine."""


@contextmanager
def about(source: object) -> Iterator[None]:
    """Starts the message of any refusal in the block with `source`, such as a file's name."""
    try:
        yield
    except BonecastError as error:
        raise BonecastError(f"{source}: {error}") from None


def whole_number(name: str, value: Any, lowest: int, highest: int | None = None) -> int:
    """`value` as an int, if it is a whole number within the bounds."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is not None and lowest <= number and (highest is None or number <= highest):
        return number
    bounds = f"of {lowest} or more" if highest is None else f"from {lowest} to {highest}"
    raise BonecastError(f"{name} must be a whole number {bounds}, not {quoted(value)}.")


def one_of(name: str, value: Any, choices: type[Choice]) -> Choice:
    """The member of `choices` that has this value. Any other value is refused."""
    try:
        return choices(value)
    except ValueError:
        raise BonecastError(f"{name} must be {either(choices)}, not {quoted(value)}.") from None


def quoted(value: object) -> str:
    """A user's value, cut short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 100:
        return "a number that large"
    text = str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 1] + "…"
    return f"“{text}”" if isinstance(value, str) else text


def checked_chance(what: str, value: object) -> Fraction:
    """The value as a chance from 0 to 1. Anything else is refused."""
    if (
        isinstance(value, int | float | Fraction)
        and not isinstance(value, bool)
        and 0 <= value <= 1
    ):
        # Whoever writes 0.3 means 3/10, which the float is just short of.
        return Fraction(str(value)) if isinstance(value, float) else Fraction(value)
    raise BonecastError(f"{what} must be a chance from 0 to 1, not {quoted(value)}.")
