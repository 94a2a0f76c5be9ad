"""Shows how a spell list was read, and lets the user put that right before it is imported."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from engine.errors import BonecastError, about
from engine.exchange.kinds import SPELL_SUFFIXES
from engine.exchange.spell_columns import FACTS
from engine.exchange.spell_lists import read_source
from engine.exchange.spell_sources import (
    ENCODINGS,
    SourceTable,
    SpellSource,
    source_of_file,
    source_of_text,
)
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Incoming, Spell
from engine.wording import counted, one_line, shortened
from gui import theme
from gui.editors.import_model import COLUMNS, ImportModel
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog
from gui.widgets.fields import DropDown
from gui.widgets.files import attempt, choose_to_open
from gui.widgets.layout import column, holder, row
from gui.widgets.text import Text, caption

_WIDTHS = (78, 220, 110, 110, 56, 56)


class Destination(NamedTuple):
    name: str
    rules: Ruleset
    known: Sequence[Spell]
    store: Callable[[list[Incoming]], object]


class ImportPreview(Dialog):
    def __init__(
        self, parent: QWidget, to: Destination, source: SpellSource, path: Path | None
    ) -> None:
        # A list past a limit is refused before any window opens for it.
        read_source(source, to.rules)
        super().__init__(parent, "Import Spells", (980, 560))
        self._to = to
        self._path = path
        self.model = ImportModel(to.rules, self)
        self.heading = Text(size="large", bold=True)
        self.remarks = Text(size="small", token="miscast", lines=3)
        self.part = DropDown(name="Sheet or table")
        self.encoding = DropDown(name="Encoding")
        self._part = holder(
            row(caption("Sheet" if source.is_workbook else "Columns of"), (self.part, 1))
        )
        encoding = holder(row(caption("Encoding"), (self.encoding, 1)))
        self.columns = {
            fact: DropDown(name=f"The column that holds the {fact}") for fact in COLUMNS[1:]
        }
        self.leave_out = button("", self.model.leave_out_wrong_rows, "link")
        self.table = self._make_table()
        pickers = (
            (column(Text(f"{fact.capitalize()} from", "small", "muted"), choice, gap=1), 1)
            for fact, choice in self.columns.items()
        )
        how = Text("Double-click a cell to fix it. Untick a row to leave it out.", "small", "muted")
        top = row((self.heading, 4), (self._part, 3), (encoding, 4), gap=14)
        self.fill(
            column(
                top,
                row(*pickers, gap=6),
                (self.table, 1),
                row(how, self.leave_out),
                self.remarks,
                gap=6,
            ),
            "Import",
        )
        encoding.setHidden(not source.encoding)
        others = {name: f"{script} ({name})" for name, script in ENCODINGS.items()}
        self.encoding.offer(
            (
                others if source.encoding in others else {source.encoding: source.encoding} | others
            ).items()
        )
        self.encoding.set_value(source.encoding)
        self.encoding.activated.connect(self._decode_again)
        self.part.activated.connect(self._turn_to_part)
        for fact, choice in self.columns.items():
            choice.activated.connect(partial(self._set_column, fact))
        self.model.reread.connect(self._refresh)
        self._show_source(source)

    def commit(self) -> bool:
        if self.model.found.faults:
            self._go_to_fault()
            raise BonecastError(self.model.found.faults[0])
        self._to.store(self.model.found.incoming)
        return True

    def _make_table(self) -> QTableView:
        table = QTableView(showGrid=False, wordWrap=False)
        table.setTabKeyNavigation(False)
        table.setAccessibleName("Spells to import")
        table.setProperty("role", "sheet")
        table.setModel(self.model)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(theme.px(27))
        table.horizontalHeader().setStretchLastSection(True)
        table.horizontalHeader().setSectionsClickable(False)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        return table

    def _show_source(self, source: SpellSource) -> None:
        parts = source.parts
        self.part.offer((at, each.table.name or f"Table {at + 1}") for at, each in enumerate(parts))
        self.part.set_value(next(at for at, each in enumerate(parts) if each.is_used))
        self._part.setHidden(len(parts) < 2)
        self.model.show_source(source)
        for at, width in enumerate(_WIDTHS):
            self.table.setColumnWidth(at, theme.px(width))
        self._go_to_fault()

    def _go_to_fault(self) -> None:
        for at in self.model.wrong_rows()[:1]:
            self.table.setCurrentIndex(self.model.wrong_cell(at))

    def _decode_again(self) -> None:
        try:
            if self._path:
                source = source_of_file(self._path, self._to.rules, self.encoding.value())
                self._show_source(source)
        except BonecastError:
            self.show_fault(f"The file is not {self.encoding.currentText()} text.")
            self.encoding.set_value(self.model.source.encoding)

    def _turn_to_part(self) -> None:
        source = self.model.source
        if source.is_workbook:
            parts = [
                p._replace(is_used=at == self.part.value()) for at, p in enumerate(source.parts)
            ]
            source = source._replace(parts=parts)
        self.model.show_source(source)

    def _set_column(self, fact: str, _index: int) -> None:
        source = self.model.source
        chosen = self.columns[fact].value()
        parts = list(source.parts)
        part = source.parts[self.part.value()]
        columns = {f: at for f, at in part.layout.columns.items() if f != fact and at != chosen}
        columns |= {} if chosen is None else {fact: chosen}
        layout = part.layout._replace(
            columns={f: columns[f] for f in FACTS if f in columns}, fault=""
        )
        # A table that is given no name column is left out, if there are others.
        is_used = source.is_workbook or len(parts) == 1 or "name" in columns
        parts[self.part.value()] = part._replace(layout=layout, is_used=is_used)
        self.model.show_source(source._replace(parts=parts))

    def _refresh(self) -> None:
        found = self.model.found
        part = self.model.source.parts[self.part.value()]
        self.is_typed_in = bool(self.model.fixes)
        self.heading.setText(f"{counted(len(found.incoming), 'spell')} for {self._to.name}")
        options = _column_names(part)
        for fact, choice in self.columns.items():
            with QSignalBlocker(choice):
                choice.offer([(None, "The grid" if part.is_grid else "None"), *options])
                choice.set_value(part.layout.columns.get(fact))
            choice.setEnabled(not part.is_grid)
        remarks = list(found.remarks)
        if known := {s.identity for s in self._to.known} & {s.identity for s in found.spells}:
            remarks.append(
                f"{counted(len(known), 'spell')} of the same name and cell will be updated."
            )
        self.remarks.setText(" ".join(remarks))
        wrong = len(self.model.wrong_rows())
        self.leave_out.setText(f"Leave out {counted(wrong, 'wrong row')}")
        self.leave_out.setVisible(wrong > 0)
        self.show_fault(found.faults[0] if found.faults else "")


def _column_names(part: SourceTable) -> list[tuple[int, str]]:
    """By their headings or, with no header, by what the first row holds."""
    if part.is_grid:
        return []
    rows = [row for row in part.table.rows[:200] if row.number >= part.layout.first_row]
    named = part.layout.header or max(rows[:5], key=lambda row: len(row.cells))
    width = max(len(row.cells) for row in (named, *rows))
    return [(at, f"{at + 1}: {shortened(one_line(named.at(at)[:99]), 30)}") for at in range(width)]


def preview_file(parent: QWidget, to: Destination, path: Path) -> None:
    source = source_of_file(path, to.rules)
    with about(path):
        ImportPreview(parent, to, source, path).open()


def choose_list(parent: QWidget, to: Destination) -> None:
    kinds = f"Spell lists ({' '.join(f'*{suffix}' for suffix in SPELL_SUFFIXES)})"
    choose_to_open(parent, "Import Spells", kinds, partial(preview_file, parent, to))


def paste_list(parent: QWidget, to: Destination) -> None:
    """Copied rows, or a copied file."""

    def preview() -> None:
        copied = QApplication.clipboard().mimeData()
        if files := [
            url.toLocalFile() for url in (copied.urls() if copied else ()) if url.isLocalFile()
        ]:
            preview_file(parent, to, Path(files[0]))
            return
        source = source_of_text(QApplication.clipboard().text(), to.rules)
        if all(len(row.cells) < 2 for part in source.parts for row in part.table.rows):
            read_source(source, to.rules).checked()
        ImportPreview(parent, to, source, None).open()

    attempt(parent, "No spells were pasted", preview)
