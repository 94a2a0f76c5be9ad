"""The roster's panel, at the left of every page."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from engine.play.intents import ClearSamples, Select
from gui import theme
from gui.roster.lines import LineKind
from gui.roster.roster_list import RosterList
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, button, list_only
from gui.widgets.layout import STRETCH, Panel, column, holder, row
from gui.widgets.text import Text


class _Title(Text):
    """The panel's title. A fight's long name wraps and shrinks, so the heading does not grow."""

    def __init__(self) -> None:
        super().__init__(size="title", bold=True, lines=2)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(30))


class RosterPanel(Panel):
    """A title, the roster, a link that deletes the sample casters, and a footer under them."""

    def __init__(self, state: AppState, footer: QWidget) -> None:
        super().__init__()
        self._state = state
        self.title = _Title()
        self.list = RosterList(state)
        self.menu = QMenu(self)
        self._heading = row(self.title, gap=0, margins=(8, 0, 0, 0))
        self.clear = button("Clear the samples", self.clear_samples, "link")
        self.clear.setProperty("small", True)
        self._footer = holder(column(footer))
        samples = row(self.clear, STRETCH, margins=(3, 0, 0, 0))
        self.fill(column(self._heading, (self.list, 1), samples, self._footer, gap=2), (5, 6, 5, 6))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._take_right_click)
        self.list.rows_changed.connect(self._fit_footer)
        state.changed.connect(self._refresh)
        self._refresh()

    def add_heading_buttons(self, add: QAction, groups: Sequence[Sequence[QAction]]) -> None:
        """Put two buttons in the heading: one for `add`, and a menu of the other actions."""
        self.menu.aboutToShow.connect(partial(self._list_those_that_apply, groups))
        more = IconButton("more", "Fights, and the marked casters")
        more.setMenu(self.menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        for each in (IconButton.for_action("plus", add), more):
            self._heading.addWidget(each)

    def clear_samples(self) -> None:
        if self._state.try_intent(ClearSamples()):
            self._state.undoable_done.emit("Cleared the samples.")

    def has_samples(self) -> bool:
        return any(each.is_sample for each in self._state.view.casters)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_footer()

    def _list_those_that_apply(self, groups: Sequence[Sequence[QAction]]) -> None:
        list_only(self.menu, ([each for each in group if each.isEnabled()] for group in groups))

    def _fit_footer(self) -> None:
        """In a fight, the footer has only the room that the roster's rows leave."""
        footer = self._footer
        if self._state.view.settings.fight is None:
            footer.show()
            return
        room = self.height() - self.list.y() - theme.px(12)
        footer.setVisible(self.list.height_of_rows() + footer.sizeHint().height() <= room)

    def _take_right_click(self, point: QPoint) -> None:
        """Open the editor of a row under a caster, or else the menu for that row's casters."""
        index = self.list.indexAt(point)
        if not index.isValid():
            return
        line = self.list.lines[index.row()]
        if line.is_detail_row or line.kind is LineKind.ENCOUNTER:
            self.list.editing.edit_line(line)
        elif line.caster_ids:
            plan = self._state.view.plan
            is_turned_to = plan is not None and plan.caster.id in line.caster_ids
            # With several rows marked, the menu is for them all, and the GM turns to none.
            if len(self.list.selectedIndexes()) == 1 and not is_turned_to:
                self._state.try_intent(Select(line.caster_ids[0]))
            self.menu.popup(self.list.viewport().mapToGlobal(point))

    def _refresh(self) -> None:
        fight = self._state.view.settings.fight
        self.title.setText(fight.name if fight else "Roster")
        self.clear.setVisible(self.has_samples() and fight is None)
        self._fit_footer()
