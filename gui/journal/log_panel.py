"""The Journal page: the whole log, with its search and filters."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from engine.campaign.caster import MAX_NOTES
from engine.campaign.chapters import PAST_THE_END, Evening
from engine.campaign.store import EVERYTHING
from engine.play.game import Event
from engine.play.intents import LookAt, WriteNote
from engine.talents.outcomes import Verdict
from engine.wording import shortened
from gui.journal.entry_rows import row_of
from gui.journal.log_list import LogList
from gui.journal.log_model import LogModel
from gui.journal.luck import LuckPanel
from gui.journal.views import JournalView
from gui.state.app_state import AppState
from gui.widgets.access import order_tabs
from gui.widgets.controls import (
    IconButton,
    KeyField,
    SearchField,
    add_option,
    button,
    chip,
    fill_on_show,
)
from gui.widgets.layout import STRETCH, Panel, column, holder, row, stack
from gui.widgets.text import Text, no_mnemonic

_OUTCOMES = (
    *((verdict.value, verdict.label) for verdict in Verdict),
    ("matrix", "Spell Matrix"),
    ("event", "Checks and Endings"),
    ("roll", "Plain Rolls"),
    ("wound", "Wounds and Healing"),
    ("milestone", "Advancements and Conditions"),
    ("note", "Notes"),
)


class _NoteField(KeyField):
    def __init__(self, state: AppState) -> None:
        super().__init__(maxLength=MAX_NOTES)
        self._state = state
        self.setAccessibleName("Note")
        self.for_players = chip(
            "For the players", self._address, "Put the next note in their recap"
        )
        self._address(False)

    def take_enter(self) -> bool:
        if not self.text().strip():
            self.clear()
            return True
        if not self._state.try_intent(WriteNote(self.text(), self.for_players.isChecked())):
            return False
        self.clear()
        # The next note must not go to the players by an oversight.
        self._address(False)
        return True

    def _address(self, is_for_players: bool) -> None:
        self.for_players.setChecked(is_for_players)
        whom = "the players" if is_for_players else "you alone"
        self.setPlaceholderText(f"Write a note, for {whom}, and press Enter")

    def take_escape(self) -> None:
        """The text stays, since it could not be brought back."""


class LogPanel(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._following = False
        """Whether the selection is being moved by the program, and not by the user."""
        self.model = LogModel(state)
        self.list = LogList(state, self.model)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.search = SearchField("Search the log", "Search")
        self.filter = IconButton("filter", "Filter the log")
        self.filter.setMenu(fill_on_show(QMenu(self), self._fill_filters))
        self.filter.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.show_all = button("Filtered: show all", self.clear_filters, "link")
        self.note = _NoteField(state)
        self.search.company = self
        self.list.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.views = {
            JournalView.LOG: chip("Log", partial(self.show_view, JournalView.LOG), ""),
            JournalView.LUCK: chip("Luck", partial(self.show_view, JournalView.LUCK), ""),
        }
        self._finding = row((self.search, 1), self.filter, self.show_all, (STRETCH, 1), gap=4)
        self._writing = row((self.note, 1), self.note.for_players, gap=6, margins=(8, 0, 0, 0))
        self.begun = Text(size="large", bold=True)
        self._log = holder(
            column(self._writing, row(self.begun, margins=(8, 4, 0, 0)), (self.list, 1), gap=2)
        )
        self._pages = stack(self._log)
        self._tools = holder(self._finding)
        self._heading = row(
            *self.views.values(),
            (self._tools, 100),
            STRETCH,
            gap=6,
            margins=(8, 0, 0, 0),
        )
        self._heading.addStrut(self.search.sizeHint().height())
        self.fill(column(self._heading, (self._pages, 1), gap=6), (6, 6, 6, 8))
        self.views[JournalView.LOG].setChecked(True)

        self.search.textChanged.connect(lambda words: self._narrow(words=words))
        self.list.selectionModel().selectionChanged.connect(self._show_chosen)
        state.view_replaced.connect(self.clear_filters)
        state.records_changed.connect(self._follow_log)
        state.changed.connect(self._follow_table)
        self._narrow()

    @cached_property
    def luck(self) -> LuckPanel:
        """The Luck view, built when it is first asked for, since its plots take a while."""
        luck = LuckPanel(self._state)
        self._pages.addWidget(luck)
        order_tabs(self.window())
        return luck

    def offer(
        self, on_entry: Iterable[tuple[str, QAction]], on_evenings: Iterable[QAction]
    ) -> None:
        """Adds buttons for the actions on the chosen entry, by icon, and for those on evenings."""
        for icon, action in on_entry:
            self._finding.addWidget(IconButton.for_action(icon, action))
            self.list.addAction(action)
        for action in on_evenings:
            each = button(action.text().replace("&", ""), action.trigger, hint=action.toolTip())
            each.setEnabled(action.isEnabled())
            action.enabledChanged.connect(each.setEnabled)
            self._writing.addWidget(each)

    def show_view(self, chosen: JournalView, _checked: bool = True) -> None:
        self._pages.setCurrentWidget(self._log if chosen is JournalView.LOG else self.luck)
        self._tools.setVisible(chosen is JournalView.LOG)
        for view, switch in self.views.items():
            switch.setChecked(view is chosen)

    def home(self) -> QWidget:
        """Returns the widget that takes the focus on this page."""
        if self.views[JournalView.LOG].isChecked():
            return self.list
        return self.views[JournalView.LUCK]

    def chosen_evening(self) -> Evening | None:
        """Returns the evening of the chosen entry, or else the latest evening."""
        chapters = self._state.log.chapters
        entry = self.list.current_value()
        if entry is not None and self.isVisible() and self.list.selectedIndexes():
            return chapters.evening_of(entry.id)
        return chapters.evening_of(PAST_THE_END)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_table()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.model.wanted != EVERYTHING and not event.spontaneous():
            self.clear_filters()

    def _narrow(self, **changes: Any) -> None:
        """Changes some fields of the filter, and reads the log again."""
        self.model.wanted = self.model.wanted._replace(**changes)
        has_filters = self.model.wanted._replace(words="") != EVERYTHING
        self.show_all.setVisible(has_filters)
        self.model.reload()
        self._follow_table()

    def clear_filters(self) -> None:
        with QSignalBlocker(self.search):
            self.search.clear()
        self._narrow(**EVERYTHING._asdict())

    def _fill_filters(self, menu: QMenu) -> None:
        log = self._state.log
        ids_of = log.chapters.ids_of
        evenings = [(ids_of(each), shortened(each.title, 70)) for each in log.evenings()]
        fights = [(ids_of(each), shortened(each.name, 50)) for each in log.fights()]
        casters = [(caster.id, shortened(caster.name, 40)) for caster in self._state.view.casters]
        self._add_filter(menu, "Evening", "ids", evenings[::-1])
        self._add_filter(menu, "Fight", "ids", fights[::-1])
        self._add_filter(menu, "Caster", "caster_id", casters)
        self._add_filter(menu, "Result", "outcome", _OUTCOMES)

    def _add_filter(
        self, menu: QMenu, heading: str, field: str, options: Sequence[tuple[object, str]]
    ) -> None:
        """Adds a submenu that sets one field of the `LogFilter`."""
        submenu = menu.addMenu(heading)
        submenu.setEnabled(bool(options))
        unfiltered = (getattr(EVERYTHING, field), f"Any {heading}")
        for value, name in (unfiltered, *options):
            is_chosen = getattr(self.model.wanted, field) == value
            choose = partial(self._narrow, **{field: value})
            add_option(submenu, no_mnemonic(name), is_chosen, choose)

    def _show_begun(self) -> None:
        """Names an evening that has no entry yet, since its heading has no row to stand over."""
        latest = self._state.log.chapters.evening_of(PAST_THE_END)
        if latest is None:
            self.begun.setVisible(False)
            self.begun.setText("")
            return
        rows = self.model.rows
        has_entry = bool(rows) and rows[0].value.id >= latest.first_id
        self.begun.setVisible(not has_entry and self.model.wanted == EVERYTHING)
        self.begun.setText(f"{latest.title}: nothing logged yet")

    def _show_chosen(self) -> None:
        if self._following:
            return
        if chosen := self.list.selectedIndexes():
            entry = self.model.rows[chosen[0].row()].value
            self._state.try_intent(LookAt(entry.ref))

    def _follow_log(self, event: Event) -> None:
        self._following = True
        try:
            self.model.follow(event)
        finally:
            self._following = False

    def _follow_table(self) -> None:
        is_narrowed = self.model.wanted != EVERYTHING
        usual = "No cast matches." if is_narrowed else "Casts will be listed here."
        self.list.when_empty = self.model.fault or usual
        if not self.isVisible():
            return
        self._show_begun()
        self._following = True
        self.list.select_row(self._row_in_tray())
        self._following = False

    def _row_in_tray(self) -> int | None:
        """Returns the row of the entry that the tray shows, if it is listed."""
        result = self._state.view.tray.result
        return row_of(result.entry, self.model.rows) if result else None
