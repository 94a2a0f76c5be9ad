"""What is kept from one evening to the next: the address, the port and each caster's token."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.home import phones_file
from engine.textfile import make_folder, write_atomically

_TOKEN_BYTES = 16
_Token = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}\Z")]


class Links(Struct, frozen=True):
    address: str = ""
    """The last that phones were served on, other than one for this computer only."""
    picked_address: str = ""
    """The last that the GM chose from the list. It is used again even if it looks unlikely."""
    port: Annotated[int, Meta(ge=0, lt=2**16)] = 0
    goes_straight_through: bool = False
    tokens: dict[str, _Token] = field(default_factory=dict)
    """Each caster's token, by their id."""


def read_links() -> Links:
    """A file that cannot be read costs only the old links, which the GM can hand out again."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode(phones_file().read_bytes(), type=Links)
    return Links()


def change_links(**changes: Any) -> Links:
    """Change some fields in the file, and return all that it then holds."""
    before = read_links()
    links = replace(before, **changes)
    if links != before or not phones_file().exists():
        make_folder(phones_file().parent)
        write_atomically(phones_file(), msgspec.json.encode(links))
        with suppress(OSError):
            phones_file().chmod(0o600)
    return links


def with_new_tokens(caster_ids: Iterable[str]) -> Links:
    """Save a new token for each of these casters, and return all that the file then holds."""
    fresh = {each: secrets.token_urlsafe(_TOKEN_BYTES) for each in caster_ids}
    return change_links(tokens=read_links().tokens | fresh)
