"""The spell field and its list: the spells at hand, or whatever the typed words may mean."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.campaign.faults import FileError
from engine.campaign.store import StoreTable
from engine.play.game import Event
from engine.play.search import Found, Sort, offers, search
from engine.schema import MAX_NAME
from engine.talents.spells import Spell
from gui.cast.system_panels import SystemPanels
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, SearchField
from gui.widgets.layout import column, row
from gui.widgets.rows import ListRow, RowList

_MOST_MATCHES = 200
_TAGS = {Sort.EXAMPLE: "example", Sort.IMPROVISED_BEFORE: "improvised"}


class _SpellField(SearchField):
    is_for_one_turn = True

    def __init__(self, finder: "SpellFinder") -> None:
        super().__init__("Spell, cell or caster", "Type a spell, a cell or a caster")
        self._finder = self.company = finder
        self.setObjectName("spellEntry")
        self.setMaxLength(MAX_NAME)

    def take_enter(self) -> bool:
        return not self.text().strip() or self._finder.take_current()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            # Not sent as an event, which the window would route back to the field with the focus.
            self._finder.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


class _SpellList(RowList):
    def __init__(self, moved: Callable[[], object]) -> None:
        super().__init__("Spells")
        self._moved = moved

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        if self.currentIndex().row() != before:
            self._moved()


class SpellFinder(QWidget):
    def __init__(self, state: AppState, system: Callable[[], SystemPanels[Any]]) -> None:
        super().__init__()
        self._state = state
        self._system = system
        self._offers: list[Found] = []
        self._offered_for: tuple[object, ...] = ()
        self._improvised: tuple[str, list[Spell]] = ("", [])
        self.field = _SpellField(self)
        self.list = _SpellList(self._take_if_browsing)
        self._top = row((self.field, 1), gap=2)
        self.setLayout(column(self._top, (self.list, 1), gap=4))
        self.field.textChanged.connect(self.refresh)
        self.list.clicked.connect(self.take_current)
        state.records_changed.connect(self._follow_records)

    def offer(self, actions: Iterable[tuple[str, QAction]]) -> None:
        for icon, action in actions:
            self._top.addWidget(IconButton.for_action(icon, action))

    def take_current(self) -> bool:
        """False if there is no row to take, or it is refused; the text then stays."""
        found: Found | None = self.list.current_value()
        if found is None:
            return False
        is_taken = self._state.try_intent(found.intent)
        if is_taken and self.field.text():
            self.field.clear()
            self.field.clearFocus()
        return is_taken

    def refresh(self) -> None:
        view = self._state.view
        system = self._system()
        text = self.field.text()
        if view.plan is None:
            return
        if text.strip():
            found = search(text, self._offered(), view)
            # The last row stays, since it is the one that improvises.
            del found[_MOST_MATCHES:-1]
            rows = [_found_row(each, system.chance_of(each)) for each in found]
            chosen = 0 if rows else None
        else:
            rows = [_row(each) for each in self._offered() if system.has_at_hand(each)]
            names = [each.text for each in rows]
            chosen = names.index(view.plan.spell_name) if view.plan.spell_name in names else None
        self.list.when_empty = "Nothing matches." if text.strip() else system.when_no_spells
        self.list.source.show_rows(rows)
        self.list.select_row(chosen)

    def _take_if_browsing(self) -> None:
        if not self.field.text().strip():
            self.take_current()

    def _follow_records(self, event: Event) -> None:
        if event.reloaded or any(write.table is StoreTable.LOG for write in event.writes):
            self._improvised = ("", self._improvised[1])
        before = self._offers
        if self._state.view.plan and self._offered() is not before:
            self.refresh()

    def _offered(self) -> list[Found]:
        view = self._state.view
        plan = self._state.plan
        if self._improvised[0] != plan.caster.id:
            self._improvised = (plan.caster.id, [])
            # The Journal says what is wrong with a file that cannot be read.
            with suppress(FileError):
                self._improvised = (plan.caster.id, self._state.log.improvised(plan.caster.id))
        sources = (type(plan), plan.caster, view.casters, view.examples, self._improvised)
        if sources != self._offered_for:
            self._offered_for = sources
            self._offers = offers(view, self._improvised[1])
        return self._offers


def _row(found: Found) -> ListRow:
    spell = found.spell
    if spell and found.sort is Sort.OWN:
        tag = f"need {spell.need}" + (f" · {spell.pool}d" if spell.pool else "")
        return ListRow(found, found.name, tag=tag, icon="book", tone="accent", hint=found.notes)
    return ListRow(found, found.name, tag=_TAGS.get(found.sort, found.about), hint=found.notes)


def _found_row(found: Found, chance: str) -> ListRow:
    if found.sort is Sort.IMPROVISE:
        return ListRow(found, f"Improvise “{found.name}”", tag=found.about, ink="accent")
    if found.sort is Sort.ROLL:
        return ListRow(found, f"Roll {found.name}", tag=found.about, icon="die", tone="accent")
    return _row(found)._replace(tag=" · ".join(filter(None, (found.about, chance))))
