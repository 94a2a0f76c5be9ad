"""A list of a game's example spells, with the buttons that edit it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.talents.ruleset import Ruleset
from engine.talents.spells import Cell, Incoming, Spell, merged
from gui.editors.import_preview import Destination, choose_list, paste_list
from gui.editors.spell_dialog import SpellForm
from gui.widgets.controls import button
from gui.widgets.layout import column, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import title


class ExamplesEditor(QWidget):
    edited = Signal()
    cell_changed = Signal()

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self._rules = rules
        self.examples: tuple[Spell, ...] = ()
        self.cell = Cell(0, 0)
        """Where a new example starts: the cell of the last that was picked."""
        self.list = RowList("Example spells")
        self.list.when_empty = "No example spells yet. Add one, or import a list."
        self.add = button("Add…", self._add, "chip")
        self.edit = button("Edit…", self._edit, "chip")
        load = button("Import…", lambda: choose_list(self, self._destination()), "chip")
        paste = button("Paste", lambda: paste_list(self, self._destination()), "chip")
        tools = row(title("Example spells"), self.add, self.edit, load, paste, gap=4)
        self.setLayout(column(tools, (self.list, 1), gap=3))
        self.list.activated.connect(self._edit)
        self.list.selectionModel().currentChanged.connect(self._follow_list)

    def show_examples(self, rules: Ruleset, examples: Sequence[Spell]) -> None:
        self._rules = rules
        self.examples = tuple(examples)
        if self.cell.talent >= len(rules.talents) or self.cell.sphere >= len(rules.spheres):
            self.cell = Cell(0, 0)
        by_cell = sorted(examples, key=lambda each: each.cell(rules) or ())
        self.list.source.show_rows(
            [ListRow(spell, spell.name, tag=f"{spell.talent} {spell.sphere}") for spell in by_cell]
        )
        self._follow_list()

    def pick_cell(self, talent: int, sphere: int) -> None:
        """Turn to the first example in a cell."""
        self.cell = Cell(talent, sphere)
        cells = [each.value.cell(self._rules) for each in self.list.source.rows]
        self.list.select_row(cells.index(self.cell) if self.cell in cells else None)
        self._follow_list()

    def _follow_list(self) -> None:
        spell = self.list.current_value()
        if spell:
            self.cell = spell.cell(self._rules) or self.cell
        self.edit.setEnabled(spell is not None)
        self.cell_changed.emit()

    def _add(self) -> None:
        rules = self._rules
        blank = Spell("", rules.talents[self.cell.talent], rules.spheres[self.cell.sphere])
        SpellForm(self, rules, blank, True, partial(self._change, None)).open()

    def _edit(self) -> None:
        if spell := self.list.current_value():
            SpellForm(self, self._rules, spell, True, partial(self._change, spell)).open()

    def _change(self, old: Spell | None, new: Spell | None) -> None:
        """Puts `new` in the place of `old`. Without `old` it adds, and without `new` it deletes."""
        self._store([Incoming(new)] if new else [], without=old)

    def _store(self, incoming: list[Incoming], without: Spell | None = None) -> None:
        kept = (each for each in self.examples if each != without)
        self.show_examples(self._rules, merged(kept, incoming))
        self.edited.emit()

    def _destination(self) -> Destination:
        return Destination(self._rules.name, self._rules, self.examples, self._store)
