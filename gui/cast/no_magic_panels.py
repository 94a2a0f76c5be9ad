"""What a caster with no magic, who is only a name, puts on the Play page."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.campaign.caster import NO_MAGIC
from engine.play.no_magic_plan import NoMagicPlan
from engine.play.plan import Plan
from gui.cast.system_panels import SystemPanels
from gui.state.app_state import AppState
from gui.widgets.layout import STRETCH, Panel, column, holder
from gui.widgets.text import CENTRE, Text

_HOW = "Type a plain roll, such as d20 or 2d6+1, or the name of a caster to turn to."


class NoMagicPanels(SystemPanels[NoMagicPlan]):
    def __init__(self, page: QWidget, state: AppState, plan: Plan) -> None:
        self._name = Text(size="huge", bold=True, lines=2, align=CENTRE)
        how = Text(f"{NO_MAGIC}. {_HOW}", token="muted", lines=3, align=CENTRE)
        self.left = holder(column(STRETCH, self._name, how, STRETCH))
        self.home = self.left
        self.left.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.left.setAccessibleName(NO_MAGIC)
        note = Text("With no spell, there are no odds to show.", token="muted", align=CENTRE)
        self._no_odds = Panel(column(note))
        self.lower = (self._no_odds,)
        self.handlers = {}

    def follow(self, plan: NoMagicPlan) -> QWidget:
        self._name.setText(plan.caster.name)
        return self._no_odds

    def rules_summary(self) -> str:
        return NO_MAGIC

    def rules_page(self) -> str:
        return f"<h3>{NO_MAGIC}</h3><p>{_HOW}</p>"

    def spoken_odds(self) -> str:
        return "There are no odds."
