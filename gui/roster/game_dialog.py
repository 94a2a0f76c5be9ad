"""Edits this campaign's miscast chart and its guide to successes."""

from PySide6.QtWidgets import QTabWidget, QWidget

from engine.play.intents import EditSuggestions
from engine.talents.contents import chart_in, guide_in
from gui.editors.suggestions import ChartEditor, GuideEditor
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import column, row
from gui.widgets.text import Text


class SuggestionsDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "Suggestions", (780, 560))
        self._state = state
        self._shown = state.view.settings
        self._rules = state.rules_at_hand
        self.chart = ChartEditor()
        self.guide = GuideEditor()
        self.tabs = QTabWidget()
        self.chart.show_chart(self._shown.chart(self._rules), self._rules.spheres)
        self.guide.show_guide(self._shown.guide(self._rules), self._rules.talents)
        self.tabs.addTab(self.chart, "Miscast chart")
        self.tabs.addTab(self.guide, "What successes achieve")
        note = Text("Suggestions, not rules. Edits apply to this campaign alone.", "small", "muted")
        restore = button("Restore the game's own", self._restore, "link")
        self.fill(column((self.tabs, 1), row(note, restore)), "Save")

    def commit(self) -> bool:
        edit = EditSuggestions(self._rules, self._shown, self.chart.chart, self.guide.guide)
        self._state.intent(edit)
        return True

    def _restore(self) -> None:
        if self.tabs.currentWidget() is self.chart:
            self.chart.show_chart(chart_in(self._rules), self._rules.spheres)
        else:
            self.guide.show_guide(guide_in(self._rules), self._rules.talents)
