"""The spells of the chosen cell, and a search through all of them."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from engine.campaign.caster import Spell
from engine.play.intents import ChooseSpell
from engine.wording import searchable
from gui.state.app_state import AppState
from gui.talents.feed import OddsFeed
from gui.talents.spell_dialog import SpellDialog
from gui.talents.spellbook import SpellbookDialog
from gui.widgets.controls import IconButton, SearchField
from gui.widgets.layout import column, row
from gui.widgets.rows import Row, RowList


class Listed(NamedTuple):
    spell: Spell
    is_example: bool


class SpellFinder(QWidget):
    def __init__(self, state: AppState, feed: OddsFeed) -> None:
        super().__init__()
        self._state, self._feed = state, feed
        self.search = SearchField("Find a spell", "Find a spell")
        self.list = RowList("Spells")
        add = IconButton(
            "plus", "Add a spell to this cell", lambda: SpellDialog(self, state).open()
        )
        self.edit = IconButton("edit", "Edit the chosen spell", self.edit_current)
        book = IconButton("book", "Spellbook", lambda: SpellbookDialog(self, state).open())
        self.setLayout(
            column(row((self.search, 1), add, self.edit, book, gap=2), (self.list, 1), gap=5)
        )
        self.search.textChanged.connect(self._refresh)
        self.search.installEventFilter(self)
        self.list.clicked.connect(self.choose_current)
        self.list.activated.connect(self.choose_current)
        feed.plan_changed.connect(self._refresh)
        state.records_changed.connect(self._refresh)
        self._refresh()

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def choose_current(self) -> bool:
        """False if there is nothing to choose."""
        listed: Listed | None = self.list.current_value()
        if listed is None:
            return not self.search.text()
        caster_id = self._feed.plan.caster.id
        self._state.try_intent(ChooseSpell(caster_id, listed.spell, not listed.is_example))
        self.search.clear()
        self.search.clearFocus()
        return True

    def edit_current(self) -> None:
        if listed := self.list.current_value():
            SpellDialog(self, self._state, listed.spell, listed.is_example).open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return event.type() == QEvent.Type.KeyPress and QApplication.sendEvent(self.list, event)
        return False

    def _refresh(self) -> None:
        plan = self._feed.plan
        words = searchable(self.search.text()).split()
        book = [Listed(spell, False) for spell in plan.caster.spells]
        book += (Listed(spell, True) for spell in self._state.view.settings.examples)
        if words:
            rows = [_found_row(each) for each in book if self._matches(each.spell, words)]
            # A match in the name beats one in the cell or the notes.
            rows.sort(key=lambda each: not all(word in searchable(each.text) for word in words))
            chosen = 0 if rows else None
        else:
            rows = [_row(each) for each in book if each.spell.cell(plan.rules) == plan.choices.cell]
            chosen = next(
                (at for at, each in enumerate(rows) if each.text == plan.choices.spell), None
            )
        self.list.when_empty = "No spell matches." if words else "No spells in this cell yet."
        self.list.source.show_rows(rows)
        self.list.select_row(chosen)
        self.edit.setEnabled(chosen is not None)

    def _matches(self, spell: Spell, words: list[str]) -> bool:
        text = searchable(f"{spell.name} {spell.talent} {spell.sphere} {spell.notes}")
        return all(word in text for word in words) and spell.cell(self._feed.plan.rules) is not None


def _row(listed: Listed) -> Row:
    spell = listed.spell
    if listed.is_example:
        return Row(listed, spell.name, tag="example", hint=spell.notes)
    tag = f"need {spell.need}" + (f" · {spell.pool}d" if spell.pool else "")
    return Row(listed, spell.name, tag=tag, icon="book", tone="accent", hint=spell.notes)


def _found_row(listed: Listed) -> Row:
    return _row(listed)._replace(tag=f"{listed.spell.talent} {listed.spell.sphere}")
