"""The table of spells: selecting, and editing in place."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QTableView

from engine.errors import whole_number
from engine.play.intents import ChangeSpells, EditCaster
from engine.present.spell_table import Listed
from engine.talents.spells import MAX_NEED, Cell, Identity, Spell, spell_name
from engine.wording import counted
from gui import theme
from gui.plan.cell_editor import SpellCellEditor
from gui.plan.spell_model import Column, SpellModel
from gui.plan.spell_painter import Headings, SpellPainter, add_box
from gui.state.app_state import AppState
from gui.widgets.controls import ENTER, KeyOwner, set_flag
from gui.widgets.rows import Index
from gui.widgets.text import CENTRE, draw_text, no_mnemonic

_Flag = QItemSelectionModel.SelectionFlag
_DELETE = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_WIDTHS = {
    Column.MASTERY: 56,
    Column.NEED: 44,
    Column.DICE: 44,
    Column.CLEAN: 50,
    Column.WORKS: 50,
    Column.RISK: 50,
}
# The other columns share what is left.
_SHARES = {Column.SPELL: 0.46, Column.CELL: 0.37, Column.ODDS: 0.17}


class SpellTable(QTableView, KeyOwner):
    own_keys = (*ENTER, *_DELETE, Qt.Key.Key_F2)

    compared = Signal()
    """The rows have changed, or which of them are selected."""
    taken = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.spells = SpellModel(self)
        self.when_empty = ""
        self._marked: list[Identity] = []
        self._has_just_added = False
        self._cursor_row = 0
        self._cursor_column = 0
        self._renamed: dict[Identity, Identity] = {}
        self.setObjectName("planTable")
        self.setAccessibleName("Spells")
        self.setHorizontalHeader(Headings(self.spells, self))
        self.setModel(self.spells)
        self.setItemDelegate(SpellPainter(self.spells, self))
        self.verticalHeader().hide()
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.editor = SpellCellEditor(self, state)
        self.editor.setProperty("role", "compact")
        headings = self.horizontalHeader()
        headings.sectionPressed.disconnect()
        headings.sectionClicked.connect(lambda at: self.spells.sort_by(Column(at)))
        self.doubleClicked.connect(self._edit_or_take)
        self.verticalScrollBar().actionTriggered.connect(self.editor.leave)
        self.spells.modelAboutToBeReset.connect(self._remember_selection)
        self.spells.modelReset.connect(self._restore_selection)
        self.selectionModel().selectionChanged.connect(self.compared)

    def current(self) -> Listed | None:
        """The selected row that the cursor is on, or else the first."""
        index = self.currentIndex()
        if index.isValid() and self.selectionModel().isSelected(index):
            return self.spells.rows[index.row()]
        selected = self.selected()
        return selected[0] if selected else None

    def selected(self) -> list[Listed]:
        places: set[int] = set()
        for span in self.selectionModel().selection().toList():
            places.update(range(span.top(), span.bottom() + 1))
        return [self.spells.rows[at] for at in sorted(places)]

    def start_at(self, spell: Spell | None, cell: Cell | None = None) -> None:
        """Select only this spell, or else the first in this cell, or else the first."""
        self.editor.hide()
        rows = list(enumerate(self.spells.rows))
        in_cell = next((at for at, each in rows if cell and each.cell == cell), 0)
        at = next((at for at, each in rows if each.spell == spell), in_cell)
        # The view's own setter would toggle the row while Ctrl is still down from a shortcut.
        whole_row = _Flag.ClearAndSelect | _Flag.Rows
        self.selectionModel().setCurrentIndex(self.spells.index(at, Column.SPELL), whole_row)

    def change(self, rows: list[Listed], edit: Callable[[Spell], Spell]) -> bool:
        """Edit these spells, and return whether it was done. A refusal is shown in the window."""
        return self._state.attempt(partial(self._apply, rows, edit))

    def nudge_need(self, by: int) -> None:
        def nudged(spell: Spell) -> Spell:
            return replace(spell, need=min(max(spell.need + by, 1), MAX_NEED))

        self.change(self.selected(), nudged)

    def learn_selected(self) -> None:
        self._learn([each.spell for each in self.selected() if each.is_example])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        is_on_add = self._is_on_add(event)
        super().mousePressEvent(event)
        if is_on_add:
            self._learn([self.spells.rows[index.row()].spell])
        self._has_just_added = is_on_add

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click on Add only adds, and two quick clicks on two of them add both."""
        if self._is_on_add(event):
            self.mousePressEvent(event)
        elif not self._has_just_added:
            super().mouseDoubleClickEvent(event)

    def _is_on_add(self, event: QMouseEvent) -> bool:
        index = self.indexAt(event.position().toPoint())
        if index.column() != Column.SPELL or event.button() != Qt.MouseButton.LeftButton:
            return False
        is_example = self.spells.rows[index.row()].is_example
        return is_example and add_box(self.visualRect(index)).contains(event.position())

    def _learn(self, spells: list[Spell]) -> None:
        caster = self._state.plan.caster
        learning = EditCaster(caster.id, learned=tuple(spells), label="Add to Spellbook")
        if spells and self._state.try_intent(learning):
            what = spells[0].name if len(spells) == 1 else counted(len(spells), "spell")
            self._state.undoable_done.emit(f"Added {what} to {caster.name}’s spells.")

    def delete_selected(self) -> None:
        selected = self.selected()
        own = [each.spell for each in selected if not each.is_example]
        deletion = ChangeSpells(self._state.plan.caster.id, tuple((each, None) for each in own))
        if selected and not own:
            self._state.refused.emit("An example is the campaign's. Open it to delete it.")
        elif own and self._state.try_intent(deletion):
            what = own[0].name if len(own) == 1 else counted(len(own), "spell")
            self._state.undoable_done.emit(f"Deleted {what}.")

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(110))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.taken.emit()
        elif event.key() in _DELETE:
            self.delete_selected()
        elif event.key() == Qt.Key.Key_F2:
            self._edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.verticalHeader().setDefaultSectionSize(theme.px(29))
        spare = self.viewport().width() - sum(map(theme.px, _WIDTHS.values()))
        for column in Column:
            if column in _WIDTHS:
                self.setColumnWidth(column, theme.px(_WIDTHS[column]))
            else:
                self.setColumnWidth(column, int(spare * _SHARES[column]))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.spells.rows:
            with QPainter(self.viewport()) as painter:
                box = QRectF(self.viewport().rect())
                draw_text(painter, box, self.when_empty, theme.font(), "muted", CENTRE, wrap=True)

    def _apply(self, rows: list[Listed], edit: Callable[[Spell], Spell]) -> None:
        changes = []
        for row in rows:
            edited = edit(row.spell)
            if edited != row.spell:
                changes.append((row.spell, edited))
        self._renamed = {old.identity: new.identity for old, new in changes}
        caster = self._state.plan.caster
        if changes:
            self._state.intent(ChangeSpells(caster.id, tuple(changes)))
        # An example that is changed becomes the caster's own.
        adopted = len(self._state.plan.caster.spells) - len(caster.spells)
        if adopted:
            self._state.undoable_done.emit(
                f"Added {counted(adopted, 'example')} to {caster.name}’s spells."
            )

    def _edit_or_take(self, index: Index) -> None:
        if not self._edit(index):
            self.taken.emit()

    def _edit(self, index: Index) -> bool:
        """Start to edit a cell, and return whether it is one that can be edited.

        A name is one spell's. A need or a cell goes to all that are selected.
        """
        if not (index.isValid() and index.flags() & Qt.ItemFlag.ItemIsEditable):
            return False
        row = self.spells.rows[index.row()]
        column = Column(index.column())
        rows = [row] if column is Column.SPELL or row not in self.selected() else self.selected()
        self.scrollTo(index)
        if column is Column.CELL:
            self._offer_cells(rows, index)
            return True
        self.editor.store = partial(self._store, rows, column)
        self.editor.setText(self.spells.text(row, column))
        self.editor.setGeometry(self.visualRect(index))
        set_flag(self.editor, "wrong", False)
        self.editor.show()
        self.editor.selectAll()
        self.editor.setFocus()
        return True

    def _store(self, rows: list[Listed], column: Column, text: str) -> None:
        if column is Column.SPELL:
            name = spell_name(text)
            self._apply(rows, lambda spell: replace(spell, name=name))
        else:
            typed = int(text) if text.strip().isdecimal() else text
            need = whole_number("The need", typed, 1, MAX_NEED)
            self._apply(rows, lambda spell: replace(spell, need=need))

    def _offer_cells(self, rows: list[Listed], index: Index) -> None:
        rules = self._state.plan.caster.rules
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._state.view_replaced.connect(menu.close)
        for talent in rules.talents:
            spheres = menu.addMenu(no_mnemonic(talent))
            for sphere in rules.spheres:
                move = partial(replace, talent=talent, sphere=sphere)
                spheres.addAction(no_mnemonic(sphere), partial(self.change, rows, move))
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def _remember_selection(self) -> None:
        rows = self.selected()
        if current := self.current():
            # It goes first, and so gets the cursor back.
            rows.insert(0, current)
        identities = [row.spell.identity for row in rows]
        self._marked = [self._renamed.get(each, each) for each in identities]
        self._cursor_row = max(self.currentIndex().row(), 0)
        self._cursor_column = max(self.currentIndex().column(), 0)
        self._renamed = {}

    def _restore_selection(self) -> None:
        """Select the same spells again. If they have gone, the selection stays where it was."""
        model = self.spells
        if not model.rows:
            self.compared.emit()
            return
        places = self._places_of_marked() or [min(self._cursor_row, len(model.rows) - 1)]
        selection = QItemSelection()
        for first, last in _runs(places):
            selection.select(model.index(first, 0), model.index(last, len(Column) - 1))
        cursor = model.index(places[0], self._cursor_column)
        self.selectionModel().setCurrentIndex(cursor, _Flag.NoUpdate)
        self.selectionModel().select(selection, _Flag.ClearAndSelect)

    def _places_of_marked(self) -> list[int]:
        if not self._marked:
            return []
        places = {row.spell.identity: at for at, row in enumerate(self.spells.rows)}
        return [places[each] for each in self._marked if each in places]


def _runs(places: list[int]) -> list[tuple[int, int]]:
    """The first and last of each run of neighbours. Qt selects runs far faster than single rows."""
    taken = set(places)
    firsts = sorted(at for at in taken if at - 1 not in taken)
    lasts = sorted(at for at in taken if at + 1 not in taken)
    return list(zip(firsts, lasts, strict=True))
