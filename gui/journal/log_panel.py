"""The Journal page: the whole log, with its search and filters."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QToolButton

from engine.campaign.store import EVERYTHING
from engine.play.game import Event
from engine.play.intents import Look
from engine.talents.outcomes import Verdict
from gui.journal.log_model import LogModel
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, SearchField, add_option, button, fill_on_show
from gui.widgets.layout import STRETCH, Panel, column, row
from gui.widgets.rows import RowList
from gui.widgets.text import no_mnemonic, shortened, title


class LogPanel(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._following = False
        self.model = LogModel(state)
        self.list = RowList("Cast log", lines=2, model=self.model)
        self.list.setObjectName("castLog")
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.search = SearchField("Search the log", "Search")
        self.filter = IconButton("filter", "Filter the log")
        self.filter.setMenu(fill_on_show(QMenu(self), self._fill_filters))
        self.filter.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.show_all = button("Filtered: show all", self.clear_filters, "link")
        self._heading = row(
            title("Journal", rigid=True),
            (self.search, 1),
            self.filter,
            self.show_all,
            (STRETCH, 1),
            gap=6,
            margins=(8, 0, 0, 0),
        )
        self.search.company = self
        self.list.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.fill(column(self._heading, (self.list, 1), gap=6), (6, 6, 6, 8))

        self.search.textChanged.connect(lambda words: self._narrow(words=words))
        self.list.selectionModel().selectionChanged.connect(self._show_chosen)
        state.view_replaced.connect(self.clear_filters)
        state.records_changed.connect(self._follow_log)
        state.changed.connect(self._follow_table)
        self._narrow()

    def offer(self, actions: Iterable[tuple[str, QAction]]) -> None:
        """What can be done with the chosen entry, each with its icon."""
        for icon, action in actions:
            self._heading.addWidget(IconButton.for_action(icon, action))
            self.list.addAction(action)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_table()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.model.wanted != EVERYTHING and not event.spontaneous():
            self.clear_filters()

    def _narrow(self, **wanted: Any) -> None:
        chosen = self.model.wanted = self.model.wanted._replace(**wanted)
        self.show_all.setVisible(bool(chosen.caster_id or chosen.outcome))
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
        for field, options in (
            ("caster_id", [("", "Any Caster"), *casters]),
            ("outcome", [("", "Any Result"), *outcomes]),
        ):
            for value, name in options:
                is_chosen = getattr(self.model.wanted, field) == value
                add_option(
                    menu, no_mnemonic(name), is_chosen, partial(self._narrow, **{field: value})
                )
            menu.addSeparator()

    def _show_chosen(self) -> None:
        if not self._following and (chosen := self.list.selectedIndexes()):
            self._state.try_intent(Look(self.model.rows[chosen[0].row()].value.ref))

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
        rows = enumerate(self.model.rows) if showing else ()
        self._following = True
        self.list.select_row(
            next((at for at, row in rows if showing and row.value.id == showing.entry.id), None)
        )
        self._following = False
