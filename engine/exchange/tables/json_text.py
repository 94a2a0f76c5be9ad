"""JSON, parsed with every number kept as the text that it was typed as."""

import json
import re

from engine.errors import BonecastError, quoted

DEEPEST = 32
TOO_DEEP = f"The JSON is over the limit of {DEEPEST} levels of nesting."

_START = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")


def looks_like_json(text: str) -> bool:
    """Whether the text starts with an object, or with a list of them."""
    return _START.match(text) is not None


def parse_json(text: str) -> object:
    try:
        return json.loads(
            text,
            object_pairs_hook=_without_repeated_keys,
            # A cell is text, and a number of a million digits then costs nothing.
            parse_int=str,
            parse_float=str,
            parse_constant=str,
            # A list typed by hand may have line breaks within its quotes.
            strict=False,
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise BonecastError(f"The JSON is broken at {place}. {cause}.") from None
    except RecursionError:
        raise BonecastError(TOO_DEEP) from None


def whole_text(text: str) -> str:
    """JSON can spell half of a character. That is refused, as it cannot be printed or saved."""
    if half := _HALF_A_CHARACTER.search(text):
        raise BonecastError(f"The JSON holds \\u{ord(half[0]):x}, which is half of a character.")
    return text


def _without_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Left to itself, the parser would drop the earlier value without a word."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise BonecastError(
                f"The JSON has the key {quoted(whole_text(key))} twice in one object."
            )
        fields[key] = value
    return fields
