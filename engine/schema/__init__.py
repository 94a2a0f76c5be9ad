"""Checks data against a msgspec schema, and words the refusal for someone editing the file."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec

from engine.errors import about
from engine.schema.refusals import explain
from engine.schema.toml_text import parse_toml

__all__ = ["MAX_NAME", "Name", "convert", "from_toml", "parse_toml"]

T = TypeVar("T")

MAX_NAME = 200
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_NAME)]


def from_toml(text: str, schema: type[T], source: object) -> T:
    """The record that this TOML text holds. A refusal starts with `source`."""
    with about(source):
        return convert(parse_toml(text), schema)


def convert(data: Mapping[str, Any], schema: type[T]) -> T:
    """The data as a record of this schema. Data that does not fit is refused."""
    try:
        return msgspec.convert(data, schema)
    except msgspec.ValidationError as error:
        raise explain(error, data, schema) from None
