"""Names an evening."""

from PySide6.QtWidgets import QWidget

from engine.campaign.chapters import Evening
from engine.play.intents import NameEvening
from engine.schema import MAX_NAME
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import line
from gui.widgets.layout import column
from gui.widgets.text import Text


class EveningDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, evening: Evening) -> None:
        super().__init__(parent, "Name the Evening")
        self._state = state
        self._first_id = evening.first_id
        self.name = line(evening.name, "The players' recap has it too", MAX_NAME)
        self.name.selectAll()
        self.fill(column(Text(evening.day, "large", bold=True), form(("Name", self.name))), "Save")

    def commit(self) -> bool:
        self._state.intent(NameEvening(self._first_id, self.name.text()))
        return True
