"""The Lab's page for a game's grid and its example spells."""

from collections import Counter
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.talents.contents import examples_of
from engine.talents.spells import Cell, Incoming, Spell, merged
from engine.wording import counted
from gui.charts.mastery_map import MasteryMap, Square
from gui.editors.import_preview import Destination, choose_list, paste_list
from gui.editors.spell_dialog import SpellForm
from gui.lab.draft import Draft
from gui.lab.heading_list import HeadingList
from gui.widgets.controls import button
from gui.widgets.layout import Panel, column, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text, title


class GridPage(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._cell = Cell(0, 0)
        self.talents = HeadingList(draft, "talent")
        self.spheres = HeadingList(draft, "sphere")
        self.grid = MasteryMap("The grid")
        self.list = RowList("Example spells")
        self.list.when_empty = "No example spells yet. Click a cell and add one, or import a list."
        self.add = button("Add…", self._add, "chip")
        self.edit = button("Edit…", self._edit, "chip")
        load = button("Import…", lambda: choose_list(self, self._destination()), "chip")
        paste = button("Paste", lambda: paste_list(self, self._destination()), "chip")
        key = Text(
            "Mastery, with the ranks as they are listed. Click a cell for its spells.",
            "small",
            "muted",
        )
        grid = Panel(column(title("The grid"), key, (self.grid, 1), gap=2))
        tools = row(title("Example spells"), self.add, self.edit, load, paste, gap=4)
        spells = Panel(column(tools, (self.list, 1), gap=3))
        self.setLayout(
            row(
                (self.talents, 23),
                (self.spheres, 31),
                (column((grid, 3), (spells, 2), gap=7), 46),
                gap=7,
            )
        )
        self.grid.picked.connect(self._pick_cell)
        self.list.activated.connect(self._edit)
        self.list.selectionModel().currentChanged.connect(self._follow_list)
        draft.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        rules = self._draft.rules
        spells = sorted(examples_of(rules), key=lambda each: each.cell(rules) or ())
        self.list.source.show_rows(
            [ListRow(spell, spell.name, tag=f"{spell.talent} {spell.sphere}") for spell in spells]
        )
        self._show_grid()

    def _show_grid(self) -> None:
        rules = self._draft.rules
        squares = {}
        counts = Counter(each.cell(rules) for each in examples_of(rules))
        for talent, talent_name in enumerate(rules.talents):
            for sphere, sphere_name in enumerate(rules.spheres):
                count = counts[Cell(talent, sphere)]
                spells = counted(count, "spell") if count else ""
                hint = f"{talent_name} {sphere_name}: {spells or 'no spells'}"
                mastery = rules.ranks[talent] + rules.ranks_of_spheres[sphere]
                squares[talent, sphere] = Square(mastery, spells, hint)
        if self._cell not in squares:
            self._cell = Cell(0, 0)
        self.grid.show_squares(squares, [self._cell], rules.talents, rules.spheres)
        self.edit.setEnabled(self.list.current_value() is not None)

    def _pick_cell(self, talent: int, sphere: int) -> None:
        self._cell = Cell(talent, sphere)
        rules = self._draft.rules
        cells = [each.value.cell(rules) for each in self.list.source.rows]
        self.list.select_row(cells.index(self._cell) if self._cell in cells else None)
        self._show_grid()

    def _follow_list(self) -> None:
        if spell := self.list.current_value():
            self._cell = spell.cell(self._draft.rules) or self._cell
        self._show_grid()

    def _add(self) -> None:
        rules = self._draft.rules
        blank = Spell("", rules.talents[self._cell.talent], rules.spheres[self._cell.sphere])
        SpellForm(self, rules, blank, True, partial(self._change, None)).open()

    def _edit(self) -> None:
        if spell := self.list.current_value():
            SpellForm(self, self._draft.rules, spell, True, partial(self._change, spell)).open()

    def _change(self, old: Spell | None, new: Spell | None) -> None:
        """Puts `new` in the place of `old`. Without `old` it adds, and without `new` it deletes."""
        self._store([Incoming(new)] if new else [], without=old)

    def _store(self, incoming: list[Incoming], without: Spell | None = None) -> None:
        rules = self._draft.rules
        kept = (each for each in examples_of(rules) if each != without)
        self._draft.edit(replace(rules, examples=merged(kept, incoming)))

    def _destination(self) -> Destination:
        rules = self._draft.rules
        return Destination(rules.name, rules, examples_of(rules), self._store)
