"""Checks data against a msgspec schema, and words the refusal for someone editing the file."""

import re
import tomllib
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect

from engine.errors import BonecastError, about, quoted
from engine.wording import either, listed

T = TypeVar("T")

MAX_TOML_LINES = 100_000
MAX_TOML_MARKUP = 1_000_000
MAX_KEY_PARTS = 16
MAX_NAME = 200
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_NAME)]

_FAULT = re.compile(r"(?P<what>.*?)(?: - at `\$(?P<path>[^`]*)`)?", re.DOTALL)
_FIELD = re.compile(r"Object (?P<fault>contains unknown|missing required) field `(?P<key>.*)`")
_LONGEST_QUOTED = 20
# A closing quote is optional, so that an open one is passed over once and not again and again.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*+'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_KEY_PARTS}}}")
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")


def from_toml(text: str, schema: type[T], source: object) -> T:
    with about(source):
        return convert(parse_toml(text), schema)


def parse_toml(text: str) -> dict[str, Any]:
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


# Keys whose values are keywords, in which letter case and stray spaces mean nothing.
_KEYWORDS = frozenset({"kind", "cancel", "severity_by", "timing", "assignment", "sphere_icons"})


def _fold_case(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _fold_case(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_fold_case(item, key) for item in value]
    return value.strip().lower() if key in _KEYWORDS and isinstance(value, str) else value


def convert(data: Mapping[str, Any], schema: type[T]) -> T:
    try:
        return msgspec.convert(data, schema)
    except msgspec.ValidationError as error:
        raise BonecastError(_explain(str(error), data, schema)) from None


def _explain(message: str, data: Any, schema: type) -> str:
    fault = _FAULT.fullmatch(message)
    assert fault  # The pattern matches any text.
    steps = [name or int(index) for name, index in _STEP.findall(fault["path"] or "")]
    field = _FIELD.match(fault["what"])
    if field:
        steps.append(field["key"])

    kind = inspect.type_info(schema)
    value = data
    key = ""
    allowed = ""
    for step in steps:
        kind = _unwrapped(kind)
        if isinstance(step, int):
            kind = getattr(kind, "item_type", kind)
            value = value[step]
            if isinstance(value, dict):
                key += f"[{step + 1}]"
            continue
        key = f"{key}.{step}" if key else step
        tables = _tables(kind)
        table = next((t for t in tables if t.tag in (None, value.get("kind"))), None)
        if table is None:
            value = value.get(step)
            allowed = either(f'"{t.tag}"' for t in tables)
            break
        fields = {each.encode_name: each.type for each in table.fields}
        if step not in fields:
            names = ["kind", *fields] if table.tag else list(fields)
            return f"unknown key `{key}`. The keys allowed there are {listed(names)}."
        kind = fields[step]
        value = value.get(step)
        allowed = _allowed(kind)
    if value is None:
        return f"`{key}` is missing. It must be {allowed}."
    if isinstance(value, list | dict) and len(value) > _LONGEST_QUOTED:
        return f"`{key}` must be {allowed}. This one has {len(value):,} items."
    in_quotes = " in quotes" if isinstance(value, str) and value.strip().isdigit() else ""
    return f"`{key}` must be {allowed}, not {quoted(value)}{in_quotes}."


def _unwrapped(kind: inspect.Type) -> inspect.Type:
    if isinstance(kind, inspect.UnionType) and not _tables(kind):
        return _unwrapped(kind.types[0])
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _tables(kind: inspect.Type) -> list[inspect.StructType]:
    options = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return [each for each in options if isinstance(each, inspect.StructType)]


def _allowed(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(extra_json_schema={"description": str(text)}):
            return text
        case inspect.UnionType() if not _tables(kind):
            return _allowed(kind.types[0])
        case inspect.LiteralType():
            return either(f'"{each}"' if isinstance(each, str) else each for each in kind.values)
        case inspect.EnumType():
            return either(f'"{each.value}"' for each in kind.cls)
        case inspect.IntType(ge=int(lowest), le=int(highest)):
            return f"a whole number from {lowest} to {highest}"
        case inspect.IntType(ge=int(lowest)):
            return f"a whole number of {lowest} or more"
        case inspect.IntType():
            return "a whole number"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType(max_length=int(longest)):
            return f"text in quotes, of {kind.min_length or 0} to {longest} characters"
        case inspect.StrType():
            return "text in quotes"
        case inspect.VarTupleType():
            return "a list"
    return "a table of its own, under a [heading]"
