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
from gui.journal.log_list import LogList
from gui.journal.log_model import LogModel
from gui.journal.luck import LuckPanel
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


class _NoteField(KeyField):
    def __init__(self, state: AppState) -> None:
        super().__init__(
            placeholderText="Write a note, for you alone, and press Enter", maxLength=MAX_NOTES
        )
        self._state = state
        self.setAccessibleName("Note")

    def take_enter(self) -> bool:
        if self.text().strip() and not self._state.try_intent(WriteNote(self.text())):
            return False
        self.clear()
        return True

    def take_escape(self) -> None:
        """The text stays, since it could not be brought back."""


class LogPanel(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._following = False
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
            name: chip(name, partial(self.show_view, name), "") for name in ("Log", "Luck")
        }
        self._finding = row((self.search, 1), self.filter, self.show_all, (STRETCH, 1), gap=4)
        self._writing = row((self.note, 1), gap=6, margins=(8, 0, 0, 0))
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
        self.views["Log"].setChecked(True)

        self.search.textChanged.connect(lambda words: self._narrow(words=words))
        self.list.selectionModel().selectionChanged.connect(self._show_chosen)
        state.view_replaced.connect(self.clear_filters)
        state.records_changed.connect(self._follow_log)
        state.changed.connect(self._follow_table)
        self._narrow()

    @cached_property
    def luck(self) -> LuckPanel:
        """Its plots take a while to build, so it waits to be asked for."""
        luck = LuckPanel(self._state)
        self._pages.addWidget(luck)
        order_tabs(self.window())
        return luck

    def offer(
        self, on_entry: Iterable[tuple[str, QAction]], on_evenings: Iterable[QAction]
    ) -> None:
        for icon, action in on_entry:
            self._finding.addWidget(IconButton.for_action(icon, action))
            self.list.addAction(action)
        for action in on_evenings:
            each = button(action.text().replace("&", ""), action.trigger, hint=action.toolTip())
            each.setEnabled(action.isEnabled())
            action.enabledChanged.connect(each.setEnabled)
            self._writing.addWidget(each)

    def show_view(self, name: str, _checked: bool = True) -> None:
        self._pages.setCurrentWidget(self._log if name == "Log" else self.luck)
        self._tools.setVisible(name == "Log")
        for each, view in self.views.items():
            view.setChecked(each == name)

    def home(self) -> QWidget:
        return self.list if self.views["Log"].isChecked() else self.views["Luck"]

    def chosen_evening(self) -> Evening | None:
        """That of the chosen entry, or else the latest."""
        chapters = self._state.log.chapters
        entry = self.list.current_value()
        is_chosen = entry is not None and self.isVisible() and self.list.selectedIndexes()
        return chapters.evening_of(entry.id if is_chosen else PAST_THE_END)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_table()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.model.wanted != EVERYTHING and not event.spontaneous():
            self.clear_filters()

    def _narrow(self, **wanted: Any) -> None:
        chosen = self.model.wanted = self.model.wanted._replace(**wanted)
        self.show_all.setVisible(chosen._replace(words="") != EVERYTHING)
        self.model.reload()
        self._follow_table()

    def clear_filters(self) -> None:
        with QSignalBlocker(self.search):
            self.search.clear()
        self._narrow(**EVERYTHING._asdict())

    def _fill_filters(self, menu: QMenu) -> None:
        casters = [(caster.id, shortened(caster.name, 40)) for caster in self._state.view.casters]
        outcomes = [(verdict.value, verdict.label) for verdict in Verdict]
        outcomes += [
            ("matrix", "Spell Matrix"),
            ("event", "Checks and Endings"),
            ("roll", "Plain Rolls"),
        ]
        outcomes += [("milestone", "Advancements and Conditions"), ("note", "Notes")]
        log = self._state.log
        evenings = [
            (log.chapters.ids_of(each), shortened(each.title, 70)) for each in log.evenings()
        ]
        fights = [(log.chapters.ids_of(each), shortened(each.name, 50)) for each in log.fights()]
        groups: tuple[tuple[str, str, Sequence[tuple[object, str]]], ...] = (
            ("Evening", "ids", evenings[::-1]),
            ("Fight", "ids", fights[::-1]),
            ("Caster", "caster_id", casters),
            ("Result", "outcome", outcomes),
        )
        for heading, field, options in groups:
            submenu = menu.addMenu(heading)
            submenu.setEnabled(bool(options))
            for value, name in ((getattr(EVERYTHING, field), f"Any {heading}"), *options):
                is_chosen = getattr(self.model.wanted, field) == value
                add_option(
                    submenu, no_mnemonic(name), is_chosen, partial(self._narrow, **{field: value})
                )

    def _show_begun(self) -> None:
        """An evening with no entry yet has no row to stand over."""
        log = self._state.log
        latest = log.chapters.evening_of(PAST_THE_END)
        newest = self.model.rows[:1]
        is_empty = latest and not (newest and newest[0].value.id >= latest.first_id)
        self.begun.setVisible(bool(is_empty) and self.model.wanted == EVERYTHING)
        self.begun.setText(f"{latest.title}: nothing logged yet" if latest else "")

    def _show_chosen(self) -> None:
        if not self._following and (chosen := self.list.selectedIndexes()):
            self._state.try_intent(LookAt(self.model.rows[chosen[0].row()].value.ref))

    def _follow_log(self, event: Event) -> None:
        self._following = True
        try:
            self.model.follow(event)
        finally:
            self._following = False

    def _follow_table(self) -> None:
        usual = (
            "Casts will be listed here." if self.model.wanted == EVERYTHING else "No cast matches."
        )
        self.list.when_empty = self.model.fault or usual
        showing = self._state.view.tray.result
        if not self.isVisible():
            return
        self._show_begun()
        rows = enumerate(self.model.rows) if showing else ()
        self._following = True
        self.list.select_row(
            next((at for at, row in rows if showing and row.value.id == showing.entry.id), None)
        )
        self._following = False
