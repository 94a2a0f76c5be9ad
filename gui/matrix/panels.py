"""What the Spell Matrix puts on the Play page, and the actions that it answers."""

from html import escape

from PySide6.QtWidgets import QWidget

from engine.matrix.reading import SYSTEM_NAME, describe
from engine.play.intents import Release
from engine.play.matrix_plan import MatrixPlan
from engine.play.plan import Plan, Step
from gui.cast.system_panels import SystemPanels
from gui.matrix.feed import MatrixFeed
from gui.matrix.height_picker import HeightPicker
from gui.matrix.odds_panel import MatrixOddsPanel
from gui.matrix.panel import MatrixPanel
from gui.state.app_state import AppState
from gui.widgets.handler import Handler

_HINTS = (
    "<p>A wish is the least that you want of each factor. It changes no roll: it is only what "
    "the odds are counted for.</p><p>While a Height is pending, a digit picks it.</p>"
)


class MatrixPanels(SystemPanels[MatrixPlan]):
    def __init__(self, page: QWidget, state: AppState, plan: Plan) -> None:
        self._state = state
        first = plan if isinstance(plan, MatrixPlan) else MatrixPlan(plan.caster, plan.choices)
        self.feed = MatrixFeed(first, page)
        self.spell_panel = MatrixPanel(state, self.feed)
        self.odds = MatrixOddsPanel(state, self.feed)
        self.height_picker = HeightPicker(state, self.feed)
        self.left = self.spell_panel
        self.lower = (self.odds, self.height_picker)
        self.at_least = self.odds.at_least
        self.handlers = {
            "add_spell": Handler(self.spell_panel.add_spell),
            "edit_spell": Handler(self.spell_panel.edit_spell),
            "release": Handler(self._release, enabled=lambda: self.feed.plan.held),
        }

    def follow(self, plan: MatrixPlan) -> QWidget:
        self.feed.follow(plan)
        return self.height_picker if plan.step is Step.PICK_HEIGHT else self.odds

    def rest(self) -> None:
        self.feed.slicer.ask(())
        self.odds.wish.slicer.ask(())

    def take_digit(self, digit: int) -> bool:
        """While a Height is pending, a digit picks it."""
        self._state.land()
        is_pending = self.feed.plan.step is Step.PICK_HEIGHT
        if is_pending:
            self.height_picker.pick(digit)
        return is_pending

    def rules_summary(self) -> str:
        return SYSTEM_NAME

    def rules_page(self) -> str:
        lines = "".join(f"<li>{escape(line)}</li>" for line in describe(self.feed.plan.every_six))
        return f"<h3>{SYSTEM_NAME}</h3><ul>{lines}</ul>{_HINTS}"

    def spoken_odds(self) -> str:
        return f"{self.odds.wish.spoken()} {self.odds.histogram.accessibleDescription()}".strip()

    def _release(self) -> None:
        self._state.try_intent(Release(self.feed.plan.caster.id))
