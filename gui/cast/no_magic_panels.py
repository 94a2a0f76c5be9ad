"""What a caster with no magic, who is only a name, puts on the Play page."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.campaign.caster import NO_MAGIC
from engine.play.intents import RollSaved
from engine.play.no_magic_plan import NoMagicPlan
from engine.play.plan import Plan
from gui.cast.system_panels import SystemPanels
from gui.state.app_state import AppState
from gui.widgets.fields import notes
from gui.widgets.layout import Panel, column, holder, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import RIGHT, Text, title

_HOW = "Type a plain roll, such as d20 or 2d6+1, or the name of a caster to turn to."
_NO_NOTES = "The notes on their sheet (F2) show here."
_NOTES_HIDDEN = "Their notes are hidden with the secrets."


class NoMagicPanels(SystemPanels[NoMagicPlan]):
    """Their notes stand where a grid would, and their saved rolls where the odds would."""

    def __init__(self, page: QWidget, state: AppState, plan: Plan) -> None:
        self._state = state
        self._name = Text(size="large", bold=True)
        self._how = Text(f"{NO_MAGIC}. {_HOW}", "small", "muted", lines=2)
        self.notes = notes("")
        self.notes.setReadOnly(True)
        self.notes.setAccessibleName("Notes")
        self.notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.left = holder(column(self._name, self._how, (self.notes, 1), gap=4))
        self.home = self.left
        self.left.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.left.setAccessibleName(NO_MAGIC)
        self.rolls = RowList("Saved rolls")
        self.rolls.when_empty = "Save rolls such as Spear d20+3 on their sheet (F2)."
        self.rolls.clicked.connect(self._roll)
        hint = Text("Click one, or type its name", "small", "muted", align=RIGHT)
        self._rolls_panel = Panel(column(row(title("Saved rolls"), hint), (self.rolls, 1)))
        self.lower = (self._rolls_panel,)
        self.handlers = {}

    def follow(self, plan: NoMagicPlan) -> QWidget:
        caster = plan.caster
        is_hiding = self._state.is_hiding
        self._name.setText(caster.name)
        text = "" if is_hiding else caster.notes
        if text != self.notes.toPlainText():
            self.notes.setPlainText(text)
        self.notes.setPlaceholderText(_NOTES_HIDDEN if is_hiding else _NO_NOTES)
        rows = [
            ListRow(each, each.name or "Roll", tag=each.dice, icon="die", tone="accent")
            for each in caster.rolls
        ]
        self.rolls.source.show_rows(rows)
        return self._rolls_panel

    def _roll(self) -> None:
        self._state.try_intent(RollSaved(self._state.plan.caster.id, self.rolls.current_value()))

    def rules_summary(self) -> str:
        return NO_MAGIC

    def rules_page(self) -> str:
        return f"<h3>{NO_MAGIC}</h3><p>{_HOW}</p>"

    def spoken_odds(self) -> str:
        return "There are no odds."
