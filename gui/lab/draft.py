"""The game that is being edited in the Lab."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.talents.ruleset import Ruleset


class Draft(QObject):
    """The game being edited. While some field is not legal, `rules` holds what was legal last."""

    changed = Signal()
    replaced = Signal()
    """The whole game was swapped, so every field must be shown afresh. `changed` follows."""

    def __init__(self, rules: Ruleset, parent: QObject) -> None:
        super().__init__(parent)
        self.rules = rules
        self._kept = rules
        self._faults: dict[object, str] = {}

    @property
    def fault(self) -> str:
        """Why some field is not legal, or an empty string if all of them are."""
        return next(iter(self._faults.values()), "")

    @property
    def has_edits(self) -> bool:
        return self.rules != self._kept or bool(self._faults)

    def start(self, rules: Ruleset) -> None:
        self.rules = rules
        self._kept = rules
        self._faults = {}
        self.replaced.emit()
        self.changed.emit()

    def edit(self, rules: Ruleset, by: object = None) -> None:
        """Takes legal rules from the editor `by`, and forgets any fault that it had reported."""
        self.rules = rules
        self._faults.pop(by, None)
        self.changed.emit()

    def report_fault(self, fault: str, by: object) -> None:
        """Notes that the editor `by` holds something illegal, until its next `edit`."""
        self._faults[by] = fault
        self.changed.emit()

    def forget_fault(self, by: object) -> None:
        """Notes that the editor `by` no longer holds anything illegal."""
        if self._faults.pop(by, None):
            self.changed.emit()

    def rename(self, name: str) -> None:
        """Follows a renaming of the saved game, which does not count as an edit."""
        self.rules = replace(self.rules, name=name)
        self._kept = replace(self._kept, name=name)
        self._faults = {}
        self.replaced.emit()
        self.changed.emit()

    def note_kept(self) -> None:
        """Counts the edits so far as settled, so that nobody is asked about them again."""
        self._kept = self.rules
        self._faults = {}
