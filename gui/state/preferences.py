"""What belongs to this user rather than to a campaign. It lives in preferences.json."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import fields, replace
from PySide6.QtCore import QObject, Signal

from engine.campaign.keeper import Rescue
from engine.errors import BonecastError
from engine.home import home
from engine.textfile import make_folder, write_atomically

_RECENT_KEPT = 10

_Path = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")]


class Values(msgspec.Struct, frozen=True):
    """The fields of preferences.json."""

    recent: tuple[_Path, ...] = ()
    theme: str = "system"
    zoom: Annotated[float, msgspec.Meta(ge=0.5, le=3)] = 1.0
    speed: Annotated[float, msgspec.Meta(ge=0, le=5)] = 1.0
    places: dict[str, str] = msgspec.field(default_factory=dict)
    """Where each window was last, by its name."""
    display_screen: str | None = None
    """The name of the screen that the player display was last on."""
    is_display_open: bool = False
    folder: str = ""
    """Where a file was last chosen."""
    rescues: tuple[Rescue, ...] = ()
    """Rescues that were made as a window closed, to be told of at the next start."""
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.6
    muted: bool = False
    hides_secrets: bool = False


class Preferences(QObject):
    """The user's preferences, which are saved as they change.

    A file that cannot be read or written costs only the preferences, so neither is an error.
    """

    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._path = home() / "preferences.json"
        self.values = self._read()

    def change(self, **values: Any) -> None:
        before = self.values
        self.values = replace(self.values, **values)
        if self.values != before:
            # Read afresh, so as not to write over what another window has changed.
            saved = replace(self._read(), **values)
            with suppress(BonecastError, UnicodeError):
                make_folder(self._path.parent)
                write_atomically(self._path, msgspec.json.format(msgspec.json.encode(saved)))
            self.changed.emit()

    def note_opened(self, campaign: Path) -> None:
        recent = dict.fromkeys((str(campaign), *self._read().recent, *self.values.recent))
        self.change(recent=tuple(recent)[:_RECENT_KEPT])

    def note_rescue(self, rescue: Rescue) -> None:
        self.change(rescues=(*self._read().rescues, rescue))

    def _read(self) -> Values:
        try:
            saved = dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError, RecursionError):
            return Values()
        valid = {}
        for field in fields(Values):
            with suppress(KeyError, msgspec.ValidationError):
                valid[field.name] = _without_bad_items(saved[field.name], field.type)
        return Values(**valid)


def _without_bad_items(value: Any, kind: Any) -> Any:
    """Convert a saved value to its type, dropping the items of a list or dict that do not fit."""
    if not _fits(value, kind):
        if isinstance(value, list):
            value = [item for item in value if _fits([item], kind)]
        elif isinstance(value, dict):
            value = {key: item for key, item in value.items() if _fits({key: item}, kind)}
    return msgspec.convert(value, kind)


def _fits(value: Any, kind: Any) -> bool:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return False
    return True
