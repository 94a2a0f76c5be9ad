"""The game that is being edited in the Lab."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.talents.ruleset import Ruleset


class Draft(QObject):
    """`rules` is always legal. While some field is not, it holds what was legal last."""

    changed = Signal()
    replaced = Signal()
    """It is another game. `changed` follows."""

    def __init__(self, rules: Ruleset, parent: QObject) -> None:
        super().__init__(parent)
        self.rules = self._kept = rules
        self._faults: dict[object, str] = {}

    @property
    def fault(self) -> str:
        return next(iter(self._faults.values()), "")

    @property
    def has_edits(self) -> bool:
        return self.rules != self._kept or bool(self._faults)

    def start(self, rules: Ruleset) -> None:
        self.rules = self._kept = rules
        self._faults = {}
        self.replaced.emit()
        self.changed.emit()

    def edit(self, rules: Ruleset, by: object = None) -> None:
        self.rules = rules
        self._faults.pop(by, None)
        self.changed.emit()

    def refuse(self, fault: str, by: object) -> None:
        self._faults[by] = fault
        self.changed.emit()

    def rename(self, name: str) -> None:
        """As the saved game has been."""
        self.rules = replace(self.rules, name=name)
        self._kept = replace(self._kept, name=name)
        self._faults = {}
        self.replaced.emit()
        self.changed.emit()

    def note_kept(self) -> None:
        self._kept = self.rules
        self._faults = {}
