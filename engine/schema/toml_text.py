"""Reads TOML as people type and paste it, within limits on its size."""

import re
import tomllib
from typing import Any

from engine.errors import BonecastError

MAX_TOML_LINES = 100_000
MAX_TOML_MARKUP = 1_000_000
MAX_KEY_PARTS = 16

# A closing quote is optional, so that an open one is passed over once and not again and again.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*+'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_KEY_PARTS}}}")
# Keys whose values are keywords, in which letter case and stray spaces mean nothing.
_KEYWORDS = frozenset(
    {
        "kind",
        "cancel",
        "severity_by",
        "timing",
        "assignment",
        "sphere_icons",
        "mastery",
        "gives",
        "dice",
    }
)


def parse_toml(text: str) -> dict[str, Any]:
    """The text's tables, with their keywords in lower case."""
    _check_size(text)
    try:
        return dict(_fold_case(tomllib.loads(text)))
    except (ValueError, RecursionError) as error:
        if "\u00a0" in text:
            # Mail and chat programs turn spaces into non-breaking ones.
            return parse_toml(text.replace("\u00a0", " "))
        curly = re.search(r"=\s*\[?\s*[“”‘’]", text)  # noqa: RUF001
        hint = ' Text needs straight quotes ("), not curly ones.' if curly else ""
        raise BonecastError(f"this is not valid TOML: {error}.{hint}") from None


def _check_size(text: str) -> None:
    """tomllib has no limits of its own, and its memory grows with the square of a key's parts."""
    markup = _TEXT_OR_COMMENT.sub("_", text, count=MAX_TOML_MARKUP)
    if markup.count("\n") > MAX_TOML_LINES:
        raise BonecastError(f"it is over the limit of {MAX_TOML_LINES:,} lines.")
    if len(markup) - markup.count(" ") > MAX_TOML_MARKUP:
        raise BonecastError(
            f"it is over the limit of {MAX_TOML_MARKUP:,} characters outside quotes."
        )
    if found := _LONG_KEY.search(markup):
        line = markup.count("\n", 0, found.start()) + 1
        raise BonecastError(f"the key near line {line} is over the limit of {MAX_KEY_PARTS} parts.")


def _fold_case(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _fold_case(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_fold_case(item, key) for item in value]
    if key in _KEYWORDS and isinstance(value, str):
        return value.strip().lower()
    return value
