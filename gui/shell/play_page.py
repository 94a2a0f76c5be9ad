"""The Play page's panels, and which of them show."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.campaign.caster import SPELL_MATRIX, Caster
from engine.play.choices import Choices
from engine.play.matrix_plan import MatrixPlan
from engine.play.no_magic_plan import NoMagicPlan
from engine.play.plan import Plan, Step
from engine.play.talent_plan import TalentPlan
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from engine.talents.spells import Cell
from gui.cast.cast_panel import CastPanel
from gui.cast.consequence import ConsequenceBar
from gui.cast.controls import CastControls
from gui.cast.no_magic_panels import NoMagicPanels
from gui.cast.spell_finder import SpellFinder
from gui.cast.system_panels import SystemPanels
from gui.shell.sent_odds import SentOdds
from gui.state.app_state import AppState
from gui.talents.panels import TalentPanels
from gui.widgets.access import order_tabs
from gui.widgets.controls import button
from gui.widgets.flexible_column import FlexibleColumn
from gui.widgets.key_names import key_name
from gui.widgets.layout import STRETCH, Panel, column, holder, row, stack
from gui.widgets.text import CENTRE, Text


def _matrix_panels(page: QWidget, state: AppState, plan: Plan) -> SystemPanels[Any]:
    from gui.matrix.panels import MatrixPanels

    return MatrixPanels(page, state, plan)


# Of the left panel's height, against 7 for the list of spells.
_GRID_SHARE = 12
_ONE_ROW_SHARE = 4
_GAP_UNDER_CONSEQUENCE = 5

_PANELS: dict[type[Plan], Callable[[QWidget, AppState, Plan], SystemPanels[Any]]] = {
    TalentPlan: TalentPanels,
    MatrixPlan: _matrix_panels,
    NoMagicPlan: NoMagicPanels,
}


class _UnderControls(QWidget):
    """The odds, which give up room to a consequence, so that the dice and Roll never have to."""

    def __init__(self, consequence: QWidget, odds: QStackedWidget) -> None:
        super().__init__()
        self._consequence = consequence
        self._odds = odds
        # A stack would ask for the room of its tallest page, even one that is out of sight.
        odds.setMinimumHeight(1)
        self.beside_consequence: QWidget = odds
        """The odds of the system that has consequences."""
        self.setLayout(column(consequence, (odds, 1), gap=_GAP_UNDER_CONSEQUENCE))

    def minimumSizeHint(self) -> QSize:
        beside = self.beside_consequence
        if not self._consequence.isHidden():
            beside = self._odds.currentWidget() or beside
        both = (self._consequence, beside)
        height = sum(each.minimumSizeHint().height() for each in both) + _GAP_UNDER_CONSEQUENCE
        alone = self._odds.minimumSizeHint()
        return super().minimumSizeHint().expandedTo(alone).expandedTo(QSize(0, height))


class PlayPage(QWidget):
    home_changed = Signal()
    caster_wanted = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.systems: dict[type[Plan], SystemPanels[Any]] = {}
        """Each system's panels. Plots take a while to build, so they wait for a first caster."""
        self.cast_panel = CastPanel(state)
        self.controls = CastControls(state)
        self.consequence = ConsequenceBar(state)
        self.finder = SpellFinder(state, lambda: self.system)
        self.hidden_notice = _hidden_notice(state)
        self.add_first = button("Add the first caster", self.caster_wanted.emit, "primary")
        self.empty = _empty_notice(self.add_first)

        self._left = stack()
        self._lower = stack()
        left = Panel()
        self._left_column = column((self._left, _GRID_SHARE), (self.finder, 7), gap=3)
        left.fill(self._left_column, (14, 10, 14, 6))
        lower = _UnderControls(self.consequence, self._lower)
        middle = column((self.cast_panel, 11), self.controls, (lower, 10), gap=7)
        casting = row(
            (FlexibleColumn(column(left), 335), 32), (FlexibleColumn(middle, 570), 50), gap=9
        )
        self._casting = holder(casting)
        self._main = stack(self._casting, self.hidden_notice, self.empty)
        self.setLayout(column(self._main))
        self.system = self._panels_of(TalentPlan, state.view.plan or _stand_in())
        self._planned_odds = self.system.lower[0]
        lower.beside_consequence = self._planned_odds
        self.sent_odds: SentOdds | None = None
        """It is built for the first cast from a phone."""
        state.plan_changed.connect(self._follow_plan)
        state.changed.connect(self._follow_sent_cast)
        state.records_changed.connect(self._prepare_for_fight)
        self._follow_plan()

    def home(self) -> QWidget:
        """Where the keyboard rests."""
        if self._state.view.is_empty:
            return self.add_first
        if self._state.view.plan is None:
            return self.hidden_notice
        return self.system.home or self.finder.list

    def spoken_odds(self) -> str:
        if self.sent_odds and self.sent_odds.isVisible():
            return self.sent_odds.spoken()
        return self.system.spoken_odds()

    def _follow_sent_cast(self) -> None:
        """Show a sent cast's odds, unless the plan's are the same or a Height is to be picked."""
        plan = self._state.view.plan
        forecast = self._state.view.tray.forecast
        if plan is None:
            return
        if forecast in (None, plan.terms.forecast) or plan.step is Step.PICK_HEIGHT:
            self._lower.setCurrentWidget(self._planned_odds)
            return
        if self.sent_odds is None:
            self.sent_odds = SentOdds(self._state, self)
            self._lower.addWidget(self.sent_odds)
        self.sent_odds.refresh()
        self._lower.setCurrentWidget(self.sent_odds)

    def _panels_of(self, system: type[Plan], plan: Plan) -> SystemPanels[Any]:
        if system not in self.systems:
            panels = _PANELS[system](self, self._state, plan)
            self.systems[system] = panels
            self._left.addWidget(panels.left)
            if panels.about:
                self.finder.notes.addWidget(panels.about)
            for each in panels.lower:
                self._lower.addWidget(each)
            order_tabs(self.window())
        return self.systems[system]

    def _prepare_for_fight(self) -> None:
        """Build the Matrix's panels as its first caster joins a fight, and not on their turn."""
        view = self._state.view
        if MatrixPlan in self.systems or not (view.settings.fight and view.plan):
            return
        in_scene = (each for each in view.casters if not each.is_elsewhere)
        if any(each.system == SPELL_MATRIX for each in in_scene):
            panels = self._panels_of(MatrixPlan, view.plan)
            for each in (panels.left, *panels.lower):
                each.ensurePolished()

    def _follow_plan(self) -> None:
        view = self._state.view
        pages: dict[QStackedWidget, QWidget]
        if view.plan:
            self._follow_system(view.plan)
            pages = {self._left: self.system.left}
            # A sent cast's odds stay until `_follow_sent_cast`, which runs next, puts them away.
            if self._lower.currentWidget() is not self.sent_odds:
                pages[self._lower] = self._planned_odds
            pages[self._main] = self._casting
        elif view.is_empty:
            pages = {self._main: self.empty}
        else:
            pages = {self._main: self.hidden_notice}
        self.finder.refresh()
        self._turn_stacks(pages)

    def _follow_system(self, plan: Plan) -> None:
        before = self.system
        self.system = self._panels_of(type(plan), plan)
        if before is not self.system:
            before.rest()
        self._planned_odds = self.system.follow(plan)
        is_one_row = isinstance(plan, TalentPlan) and len(plan.rules.talents) == 1
        self._left_column.setStretch(0, _ONE_ROW_SHARE if is_one_row else _GRID_SHARE)

    def _turn_stacks(self, pages: dict[QStackedWidget, QWidget]) -> None:
        """Turn each stack to its page. If the focus was on this page, it stays on it."""
        if all(stacked.currentWidget() is page for stacked, page in pages.items()):
            return
        has_keys = self.isAncestorOf(self.window().focusWidget() or self)
        for stacked, page in pages.items():
            stacked.setCurrentWidget(page)
        self.home_changed.emit()
        if has_keys:
            target = self._half_typed_field() or self.home()
            target.setFocus()

    def _half_typed_field(self) -> QWidget | None:
        """Typing that Hide Secrets interrupted goes on when they are shown again."""
        fields = (self.finder.field, self.controls.entry, self.cast_panel.verdict.check_dice)
        return next((each for each in fields if each.isVisible() and each.text()), None)


def _hidden_notice(state: AppState) -> Panel:
    show = button(f"Show secrets ({key_name('Ctrl+Shift+H')})", state.toggle_hiding)
    heading = Text("Secrets are hidden", "huge", "muted", bold=True, align=CENTRE)
    notice = Panel(column(STRETCH, heading, row(STRETCH, show, STRETCH), STRETCH))
    notice.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    notice.setAccessibleName(heading.text())
    return notice


def _empty_notice(add_first: QWidget) -> Panel:
    heading = Text("No casters yet", "huge", bold=True, align=CENTRE)
    how = Text(
        "Add one here, or drop a player's caster file on this window.", token="muted", align=CENTRE
    )
    return Panel(column(STRETCH, heading, how, row(STRETCH, add_first, STRETCH), STRETCH))


def _stand_in() -> Plan:
    """A plan with which to build the grid of a campaign that has no caster yet."""
    return TalentPlan(Caster.new("Nobody", load_ruleset(DEFAULT_PRESET)), Choices(Cell(0, 0)))
