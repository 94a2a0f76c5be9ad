"""The spell field and its list: the spells at hand, or whatever the typed words may mean."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from engine.campaign.faults import FileError
from engine.campaign.store import StoreTable
from engine.play.game import Event
from engine.play.search import Found, Sort, lexicon_for, search, ways_to_improvise
from engine.play.talent_plan import TalentPlan
from engine.present.rulings import describe_clues
from engine.schema import MAX_NAME
from engine.talents.rulings import Lexicon
from engine.talents.spells import Spell
from engine.wording import n_dice
from gui.cast.need_steps import NeedSteps
from gui.cast.searchables import Searchables
from gui.cast.system_panels import SystemPanels
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, SearchField
from gui.widgets.layout import column, row, stack
from gui.widgets.rows import ListRow, RowList

_MOST_MATCHES = 200
_TAGS = {Sort.EXAMPLE: "example", Sort.IMPROVISED_BEFORE: "improvised"}


class _SpellField(SearchField):
    is_for_one_turn = True

    def __init__(self, finder: "SpellFinder") -> None:
        super().__init__("Spell, cell or caster", "Type a spell, a cell or a caster")
        self._finder = finder
        self.company = finder
        self.setObjectName("spellEntry")
        self.setMaxLength(MAX_NAME)

    def take_enter(self) -> bool:
        if not self.text().strip():
            return True
        return self._finder.take_current()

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
        self._searchables: Searchables | None = None
        self._lexicon: Lexicon | None = None
        """It is made for the first name that is typed, and dropped with the searchables."""
        self._improvised_by: dict[str, list[Spell]] = {}
        """By caster, as far as the log has been read for them since it last changed."""
        self.marked_ids: Callable[[], Sequence[str]] = tuple
        """Gives the casters who are marked in the roster, for a wound that names nobody."""
        self.field = _SpellField(self)
        self.list = _SpellList(self._take_if_browsing)
        self._top = row((self.field, 1), gap=2)
        self.notes = column(gap=0, margins=(8, 0, 0, 0))
        """For each system's notes on the chosen spell."""
        self.steps = NeedSteps(state)
        self._lists = stack(self.list, self.steps)
        self.setLayout(column(self._top, self.notes, (self._lists, 1), gap=2))
        self.field.textChanged.connect(self.refresh)
        self.list.clicked.connect(self.take_current)
        for each in (self.field, self.list):
            each.installEventFilter(self)
        state.records_changed.connect(self._follow_records)

    def offer(self, actions: Iterable[tuple[str, QAction]]) -> None:
        """Put a button beside the field for each icon and action."""
        for icon, action in actions:
            self._top.addWidget(IconButton.for_action(icon, action))

    def take_current(self) -> bool:
        """Act on the current row. Returns False, and keeps the text, if none is taken."""
        found: Found | None = self.list.current_value()
        if found is None:
            return False
        is_taken = self._state.try_intent(found.intent)
        if is_taken and self.field.text():
            self.field.clear()
            self.field.clearFocus()
        return is_taken

    def refresh(self) -> None:
        plan = self._state.view.plan
        if plan is None:
            return
        text = self.field.text()
        if text.strip():
            self._show_matches(text)
        else:
            self._show_spells_at_hand(plan.spell_name)
        self._choose_list()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            # Qt is still moving the focus, and must not have a widget hidden meanwhile.
            QTimer.singleShot(0, self, self._choose_list)
        return False

    def _choose_list(self) -> None:
        """A chosen spell's steps of need replace the list, unless another spell is being sought."""
        is_seeking = self.field.hasFocus() or self.list.hasFocus() or self.field.text().strip()
        has_steps = self.steps.follow()
        self._lists.setCurrentWidget(self.steps if has_steps and not is_seeking else self.list)

    def _show_matches(self, text: str) -> None:
        system = self._system()
        matches = search(text, self._searched().everything, self._state.view, self.marked_ids())
        del matches[_MOST_MATCHES:]
        plan = self._state.plan
        if isinstance(plan, TalentPlan):
            matches += ways_to_improvise(text, plan, self._lexicon_for(plan))
        rows = [_found_row(found, system.chance_of(found)) for found in matches]
        self.list.when_empty = "Nothing matches."
        self.list.source.show_rows(rows)
        self.list.select_row(0 if rows else None)

    def _show_spells_at_hand(self, chosen_name: str) -> None:
        system = self._system()
        rows = [_row(found) for found in self._searched().spells if system.has_at_hand(found)]
        names = [each.text for each in rows]
        self.list.when_empty = system.when_no_spells
        self.list.source.show_rows(rows)
        self.list.select_row(names.index(chosen_name) if chosen_name in names else None)

    def _lexicon_for(self, plan: TalentPlan) -> Lexicon:
        if self._lexicon is None:
            ruled = []
            with suppress(FileError):
                ruled = self._state.log.rulings()
            self._lexicon = lexicon_for(plan.caster, self._state.view.examples, ruled)
        return self._lexicon

    def _take_if_browsing(self) -> None:
        if not self.field.text().strip():
            self.take_current()

    def _follow_records(self, event: Event) -> None:
        if event.reloaded or any(write.table is StoreTable.LOG for write in event.writes):
            self._improvised_by.clear()
            self._lexicon = None
        before = self._searchables
        if self._state.view.plan and self._searched() is not before:
            self.refresh()
        else:
            # The guide to successes may have been edited.
            self._choose_list()

    def _searched(self) -> Searchables:
        view = self._state.view
        plan = self._state.plan
        if plan.caster.id not in self._improvised_by:
            self._improvised_by[plan.caster.id] = []
            # The Journal says what is wrong with a file that cannot be read.
            with suppress(FileError):
                self._improvised_by[plan.caster.id] = self._state.log.improvised(plan.caster.id)
        improvised = self._improvised_by[plan.caster.id]
        if not (self._searchables and self._searchables.fit(view, improvised)):
            self._searchables = Searchables(view, improvised)
            self._lexicon = None
        return self._searchables


def _row(found: Found) -> ListRow:
    spell = found.spell
    if spell and found.sort in _TAGS:
        tag = f"{_TAGS[found.sort]} · need {spell.need}"
        return ListRow(found, found.name, tag=tag, hint=found.notes)
    if spell:
        tag = f"need {spell.need}"
        if spell.pool:
            tag += f" · {n_dice(spell.pool)}"
        return ListRow(found, found.name, tag=tag, icon="book", tone="accent", hint=found.notes)
    return ListRow(found, found.name, tag=found.about, hint=found.notes)


def _found_row(found: Found, chance: str) -> ListRow:
    if found.sort is Sort.IMPROVISE:
        clues = describe_clues(found.clues) or "the chosen cell"
        hint = f"Casts “{found.name}” once, in {found.about}"
        tag = " · ".join(filter(None, (clues, chance)))
        return ListRow(found, f"Improvise in {found.about}", tag=tag, ink="accent", hint=hint)
    if found.sort is Sort.ROLL:
        return ListRow(found, f"Roll {found.name}", tag=found.about, icon="die", tone="accent")
    if found.sort is Sort.WOUND:
        return ListRow(found, found.name, tag=found.about, icon="bolt", tone="backfire")
    return _row(found)._replace(tag=" · ".join(filter(None, (found.about, chance))))
