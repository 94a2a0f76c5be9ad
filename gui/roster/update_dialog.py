"""Updates a caster from their file, with a tick for each difference."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign.caster import Caster
from engine.campaign.differences import RULES, Comparison, Key, usually_takes_rules
from engine.play.intents import UpdateCaster
from gui import theme
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, bullet_page
from gui.widgets.layout import column, row
from gui.widgets.rows import ListRow
from gui.widgets.text import Text
from gui.widgets.tick_list import TickList

_WOULD_JOIN = (
    "The file is of one of the GM's casters. Update puts what you tick in the party, where the "
    "player can read it. Add as Another keeps it on your side."
)
_HOW = "Tick what to take from the file. What would lose or undo something starts unticked."


class UpdateDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        present: Caster,
        version: Caster,
        add_another: Callable[[], None],
    ) -> None:
        super().__init__(parent, "Update this caster?", (660, 520))
        self._state = state
        self._present = present
        self._version = version
        self._add_another = add_another
        self.takes_rules = QCheckBox("Take the file's rules. They change the odds of every cast.")
        self.takes_rules.setChecked(usually_takes_rules(version, state.campaign.game))
        rule_changes = self._comparison().rule_changes
        self.rule_changes = bullet_page("How the rules differ", rule_changes)
        self.rule_changes.setMaximumHeight(theme.px(110))
        self.changes = TickList("What differs", [])
        self.changes.when_empty = "Nothing else differs." if rule_changes else "Nothing differs."
        self.warning = Text(_WOULD_JOIN, token="miscast", lines=2)
        self.all = button("All", lambda: self.changes.tick_all(True), "quiet")
        self.none = button("None", lambda: self.changes.tick_all(False), "quiet")
        body = column(
            Text(f"{present.name} is already in this campaign", "large", bold=True),
            self.warning,
            self.takes_rules,
            self.rule_changes,
            row(Text(_HOW, "small", "muted"), self.all, self.none, gap=2),
            (self.changes, 1),
        )
        self.add_action("Add as Another", self._add_as_another)
        self.fill(body, "Update")
        self.warning.setVisible(present.is_partys and not version.is_partys)
        self.takes_rules.setVisible(bool(rule_changes))
        self.rule_changes.setVisible(bool(rule_changes))
        self._list_differences()
        # Ranks and spells sit in other cells under other rules.
        self.takes_rules.toggled.connect(self._list_differences)
        # Space is how a GM rolls, so a stray one must not take the file.
        self.dismiss.setFocus()

    def commit(self) -> bool:
        taken = {each.value for each in self.changes.ticked()}
        if self.takes_rules.isChecked():
            taken.add(RULES)
        self._state.intent(UpdateCaster(self._present.id, self._version, frozenset(taken)))
        return True

    def _comparison(self) -> Comparison:
        return Comparison(self._present, self._version, self.takes_rules.isChecked())

    def _list_differences(self) -> None:
        chosen: dict[Key, bool] = {
            each.value: is_ticked
            for is_ticked in (True, False)
            for each in self.changes.ticked(is_ticked)
        }
        differences = self._comparison().differences()
        self.changes.show_ticks(
            (ListRow(each.key, each.words), chosen.get(each.key, each.is_usual))
            for each in differences
        )
        self.all.setEnabled(bool(differences))
        self.none.setEnabled(bool(differences))

    def _add_as_another(self) -> bool:
        # It may ask a question, so it waits until this dialog has gone.
        self.accepted.connect(self._add_another)
        return True
