"""The one place for a campaign's game, its example spells and its suggestions."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget, QWidget

from engine.play.intents import ChooseGame, EditSuggestions
from engine.talents.contents import chart_in, examples_of, guide_in
from engine.talents.ruleset import Ruleset
from engine.wording import shortened
from gui.editors.examples import ExamplesEditor
from gui.editors.suggestions import ChartEditor, GuideEditor
from gui.roster.game_chooser import GameChooser
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import column, row
from gui.widgets.text import Text, tip

_ON_CHOOSING = "New casters take this game, and those who play the present one change with it."
_ON_EDITING = "Suggestions for {game}, not rules. Your edits apply to this campaign alone."
_ON_THE_LAB = "Save, and open the game with your edits. There you can change its dice, or share it."


class GameDialog(Dialog):
    def __init__(
        self, parent: QWidget, state: AppState, show_in_lab: Callable[[Ruleset], object]
    ) -> None:
        super().__init__(parent, "The Campaign's Game", (780, 560))
        self._state = state
        self._show_in_lab = show_in_lab
        self._shown = state.view.settings
        self._first_game = state.campaign.game
        self._rules = state.rules_at_hand
        """The game that the editors are for: the selected caster's, until one is picked."""
        self._edits: dict[Ruleset, EditSuggestions] = {}
        self.game = GameChooser(self._first_game)
        self.examples = ExamplesEditor(self._rules)
        self.chart = ChartEditor()
        self.guide = GuideEditor()
        self.tabs = QTabWidget()
        self.tabs.addTab(self.game, "Game")
        self.tabs.addTab(self.examples, "Example spells")
        self.tabs.addTab(self.chart, "Miscast chart")
        self.tabs.addTab(self.guide, "What successes achieve")
        self.note = Text(size="small", token="muted")
        self.restore = button("Restore the game's own", self._restore, "link")
        self.lab = self.add_action("Open in the Rules Lab", self._go_to_lab)
        self.lab.setToolTip(tip(_ON_THE_LAB))
        self.fill(column((self.tabs, 1), row(self.note, self.restore)), "Save")
        self._show_suggestions()
        self.tabs.currentChanged.connect(self._show_note)
        self.game.list.selectionModel().currentChanged.connect(self._follow_game)
        for editor in (self.examples, self.chart, self.guide):
            editor.edited.connect(self._keep_edit)

    def commit(self) -> bool:
        edits = tuple(self._edits.values())
        game = self.game.value()
        if game == self._first_game:
            for edit in edits:
                self._state.intent(edit)
        else:
            self._state.intent(ChooseGame(game, edits))
        return True

    def _go_to_lab(self) -> bool:
        rules = self._rules
        show_in_lab = self._show_in_lab
        self.commit()
        self.accepted.connect(lambda: show_in_lab(rules))
        return True

    def _follow_game(self) -> None:
        game = self.game.value()
        if isinstance(game, Ruleset):
            self._rules = game
            self._show_suggestions()

    def _show_suggestions(self) -> None:
        rules = self._rules
        edit = self._edits.get(rules)
        settings = edit.made_to(self._shown) if edit else self._shown
        self.examples.show_examples(rules, settings.examples(rules))
        self.chart.show_chart(settings.chart(rules), rules.spheres)
        self.guide.show_guide(settings.guide(rules), rules.talents)
        self._show_note()

    def _show_note(self) -> None:
        is_choosing = self.tabs.currentWidget() is self.game
        on_editing = _ON_EDITING.format(game=shortened(self._rules.name, 24))
        self.note.setText(_ON_CHOOSING if is_choosing else on_editing)
        self.restore.setVisible(not is_choosing)

    def _keep_edit(self) -> None:
        self.is_typed_in = True
        self._edits[self._rules] = EditSuggestions(
            self._rules, self._shown, self.chart.chart, self.guide.guide, self.examples.examples
        )

    def _restore(self) -> None:
        """Put back what the game itself has, in the tab that shows."""
        rules = self._rules
        if self.tabs.currentWidget() is self.examples:
            self.examples.show_examples(rules, examples_of(rules))
        elif self.tabs.currentWidget() is self.chart:
            self.chart.show_chart(chart_in(rules), rules.spheres)
        else:
            self.guide.show_guide(guide_in(rules), rules.talents)
        self._keep_edit()
