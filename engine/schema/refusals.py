"""Words msgspec's refusal of some data for someone who is editing the file."""

import re
from typing import Any

import msgspec
from msgspec import inspect

from engine.errors import SchemaError, SchemaKey, quoted
from engine.wording import either, listed

_FAULT = re.compile(r"(?P<what>.*?)(?: - at `\$(?P<path>[^`]*)`)?", re.DOTALL)
_FIELD = re.compile(r"Object (?:contains unknown|missing required) field `(?P<key>.*)`")
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")

_MOST_ITEMS_QUOTED = 20


def explain(error: msgspec.ValidationError, data: Any, schema: type) -> SchemaError:
    """Follows the path to the fault through both data and schema, and says what belongs there."""
    kind = inspect.type_info(schema)
    value = data
    key = ""
    allowed = ""
    for step in _path_to_fault(error):
        kind = _unwrapped(kind)
        if isinstance(step, int):
            kind = getattr(kind, "item_type", kind)
            value = value[step]
            # A table in a list is numbered. For any other item, the whole list is named.
            if isinstance(value, dict):
                key += f"[{step + 1}]"
            continue
        key = f"{key}.{step}" if key else step
        table = _table_that_fits(kind, value)
        value = value.get(step)
        if table is None:
            kinds = either(f'"{each.tag}"' for each in _tables(kind))
            return _wrong_value(SchemaKey(key), value, kinds)
        fields = {each.encode_name: each.type for each in table.fields}
        if step not in fields:
            return _unknown_key(SchemaKey(key), table)
        kind = fields[step]
        allowed = _allowed(kind)
    return _wrong_value(SchemaKey(key), value, allowed)


def _path_to_fault(error: msgspec.ValidationError) -> list[str | int]:
    """The keys and list positions that lead to the fault.

    msgspec gives them only in its message, so this is the one place that reads a message.
    """
    fault = _FAULT.fullmatch(str(error))
    assert fault  # The pattern matches any text.
    steps = [name or int(index) for name, index in _STEP.findall(fault["path"] or "")]
    if field := _FIELD.match(fault["what"]):
        steps.append(field["key"])
    return steps


def _unknown_key(key: SchemaKey, table: inspect.StructType) -> SchemaError:
    names = [each.encode_name for each in table.fields]
    if table.tag:
        names.insert(0, "kind")
    return SchemaError(
        "unknown key {key}. The keys allowed there are {names}.", key=key, names=listed(names)
    )


def _wrong_value(key: SchemaKey, value: Any, allowed: str) -> SchemaError:
    if value is None:
        return SchemaError("{key} is missing. It must be {allowed}.", key=key, allowed=allowed)
    if isinstance(value, list | dict) and len(value) > _MOST_ITEMS_QUOTED:
        return SchemaError(
            "{key} must be {allowed}. This one has {items:,} items.",
            key=key,
            allowed=allowed,
            items=len(value),
        )
    found = quoted(value)
    if isinstance(value, str) and value.strip().isdigit():
        found += " in quotes"
    return SchemaError(
        "{key} must be {allowed}, not {found}.", key=key, allowed=allowed, found=found
    )


def _table_that_fits(kind: inspect.Type, value: Any) -> inspect.StructType | None:
    """The struct that `value` is meant as, or None if its "kind" names none of them."""
    for table in _tables(kind):
        if table.tag in (None, value.get("kind")):
            return table
    return None


def _unwrapped(kind: inspect.Type) -> inspect.Type:
    """The type without its description, and without the None of an optional value."""
    if isinstance(kind, inspect.UnionType) and not _tables(kind):
        return _unwrapped(kind.types[0])
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _tables(kind: inspect.Type) -> list[inspect.StructType]:
    """The structs that a value of this type may be."""
    options = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return [each for each in options if isinstance(each, inspect.StructType)]


def _allowed(kind: inspect.Type) -> str:
    """What a value of this type must be, in words."""
    match kind:
        case inspect.Metadata(extra_json_schema={"description": str(text)}):
            return text
        case inspect.UnionType() if not _tables(kind):
            return _allowed(kind.types[0])
        case inspect.LiteralType():
            return either(f'"{each}"' if isinstance(each, str) else each for each in kind.values)
        case inspect.EnumType():
            return either(f'"{each.value}"' for each in kind.cls)
        case inspect.IntType():
            return _allowed_numbers(kind)
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType(max_length=int(longest)):
            return f"text in quotes, of {kind.min_length or 0} to {longest} characters"
        case inspect.StrType():
            return "text in quotes"
        case inspect.VarTupleType():
            return "a list"
    return "a table of its own, under a [heading]"


def _allowed_numbers(kind: inspect.IntType) -> str:
    if kind.ge is None:
        return "a whole number"
    if kind.le is None:
        return f"a whole number of {kind.ge} or more"
    return f"a whole number from {kind.ge} to {kind.le}"
