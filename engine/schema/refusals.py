"""Words msgspec's refusal of some data for someone who is editing the file."""

import re
from typing import Any

from msgspec import inspect

from engine.errors import quoted
from engine.wording import either, listed

_FAULT = re.compile(r"(?P<what>.*?)(?: - at `\$(?P<path>[^`]*)`)?", re.DOTALL)
_FIELD = re.compile(r"Object (?P<fault>contains unknown|missing required) field `(?P<key>.*)`")
_LONGEST_QUOTED = 20
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")


def explain(message: str, data: Any, schema: type) -> str:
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
