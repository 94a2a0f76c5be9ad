"""What belongs to this user rather than to a campaign. It lives in preferences.json."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.errors import BonecastError
from engine.home import home
from engine.textfile import make_folder, write_atomically

_RECENT_KEPT = 10


class Values(msgspec.Struct, frozen=True):
    recent: tuple[str, ...] = ()
    theme: str = "system"
    zoom: Annotated[float, msgspec.Meta(ge=0.5, le=3)] = 1.0
    speed: Annotated[float, msgspec.Meta(ge=0, le=5)] = 1.0
    places: dict[str, str] = msgspec.field(default_factory=dict)


class Preferences(QObject):
    """A file that cannot be read or written costs only the preferences, so neither is an error."""

    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._path = home() / "preferences.json"
        self.values = Values()
        with suppress(OSError, ValueError, msgspec.DecodeError):
            self.values = msgspec.json.decode(self._path.read_bytes(), type=Values)

    def change(self, **values: Any) -> None:
        before, self.values = self.values, replace(self.values, **values)
        if self.values != before:
            with suppress(BonecastError, UnicodeError):
                make_folder(self._path.parent)
                write_atomically(self._path, msgspec.json.format(msgspec.json.encode(self.values)))
            self.changed.emit()

    def note_opened(self, campaign: Path) -> None:
        recent = dict.fromkeys((str(campaign), *self.values.recent))
        self.change(recent=tuple(recent)[:_RECENT_KEPT])
