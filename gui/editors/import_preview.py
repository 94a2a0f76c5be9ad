"""Shows how a spell list was read, and lets the user put that right before it is imported."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from engine.errors import BonecastError, about
from engine.exchange.kinds import SPELL_SUFFIXES
from engine.exchange.source_tables import SourceTable
from engine.exchange.spell_columns import FACTS, Columns
from engine.exchange.spell_lists import read_source
from engine.exchange.spell_sources import (
    ENCODINGS,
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
    """Whom or what the spells are imported for, with the spells that are there already."""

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
        part_caption = caption("Sheet" if source.is_workbook else "Columns of")
        self._part_holder = holder(row(part_caption, (self.part, 1)))
        self._encoding_holder = holder(row(caption("Encoding"), (self.encoding, 1)))
        self.columns = {
            fact: DropDown(name=f"The column that holds the {fact}") for fact in COLUMNS[1:]
        }
        self.leave_out = button("", self.model.leave_out_wrong_rows, "link")
        self.table = self._make_table()
        self._lay_out()
        self._offer_encodings(source.encoding)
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

    def _lay_out(self) -> None:
        pickers = []
        for fact, choice in self.columns.items():
            label = Text(f"{fact.capitalize()} from", "small", "muted")
            pickers.append((column(label, choice, gap=1), 1))
        how = Text("Double-click a cell to fix it. Untick a row to leave it out.", "small", "muted")
        body = column(
            row((self.heading, 4), (self._part_holder, 3), (self._encoding_holder, 4), gap=14),
            row(*pickers, gap=6),
            (self.table, 1),
            row(how, self.leave_out),
            self.remarks,
            gap=6,
        )
        self.fill(body, "Import")

    def _offer_encodings(self, guessed: str) -> None:
        self._encoding_holder.setHidden(not guessed)
        options = [(name, f"{script} ({name})") for name, script in ENCODINGS.items()]
        if guessed not in ENCODINGS:
            options.insert(0, (guessed, guessed))
        self.encoding.offer(options)
        self.encoding.set_value(guessed)

    def _show_source(self, source: SpellSource) -> None:
        parts = source.parts
        self.part.offer((at, part.table.name or f"Table {at + 1}") for at, part in enumerate(parts))
        self.part.set_value(next(at for at, part in enumerate(parts) if part.is_used))
        self._part_holder.setHidden(len(parts) < 2)
        self.model.show_source(source)
        for at, width in enumerate(_WIDTHS):
            self.table.setColumnWidth(at, theme.px(width))
        self._go_to_fault()

    def _go_to_fault(self) -> None:
        if wrong_rows := self.model.wrong_rows():
            self.table.setCurrentIndex(self.model.wrong_cell(wrong_rows[0]))

    def _decode_again(self) -> None:
        if self._path is None:
            return
        try:
            source = source_of_file(self._path, self._to.rules, self.encoding.value())
            self._show_source(source)
        except BonecastError:
            self.show_fault(f"The file is not {self.encoding.currentText()} text.")
            self.encoding.set_value(self.model.source.encoding)

    def _turn_to_part(self) -> None:
        source = self.model.source
        if source.is_workbook:
            chosen = self.part.value()
            parts = [part._replace(is_used=at == chosen) for at, part in enumerate(source.parts)]
            source = source._replace(parts=parts)
        self.model.show_source(source)

    def _set_column(self, fact: str, _index: int) -> None:
        source = self.model.source
        parts = list(source.parts)
        part = parts[self.part.value()]
        columns = _with_column(part.layout.columns, fact, self.columns[fact].value())
        layout = part.layout._replace(columns=columns, fault="")
        # A table that is given no name column is left out, if there are others.
        is_used = source.is_workbook or len(parts) == 1 or "name" in columns
        parts[self.part.value()] = part._replace(layout=layout, is_used=is_used)
        self.model.show_source(source._replace(parts=parts))

    def _refresh(self) -> None:
        found = self.model.found
        self.is_typed_in = bool(self.model.fixes)
        self.heading.setText(f"{counted(len(found.incoming), 'spell')} for {self._to.name}")
        self._show_columns()
        self._show_remarks()
        wrong_count = len(self.model.wrong_rows())
        self.leave_out.setText(f"Leave out {counted(wrong_count, 'wrong row')}")
        self.leave_out.setVisible(wrong_count > 0)
        self.show_fault(found.faults[0] if found.faults else "")

    def _show_columns(self) -> None:
        part = self.model.source.parts[self.part.value()]
        options = [(None, "The grid")] if part.is_grid else [(None, "None"), *_column_names(part)]
        for fact, choice in self.columns.items():
            with QSignalBlocker(choice):
                choice.offer(options)
                choice.set_value(part.layout.columns.get(fact))
            choice.setEnabled(not part.is_grid)

    def _show_remarks(self) -> None:
        remarks = list(self.model.found.remarks)
        known = {spell.identity for spell in self._to.known}
        updated = sum(spell.identity in known for spell in self.model.found.spells)
        if updated:
            spells = counted(updated, "spell")
            remarks.append(f"{spells} of the same name and cell will be updated.")
        self.remarks.setText(" ".join(remarks))


def _with_column(columns: Columns, fact: str, chosen: int | None) -> Columns:
    """Gives a fact the chosen column, or none. Any other fact that had that column loses it."""
    changed = {other: at for other, at in columns.items() if other != fact and at != chosen}
    if chosen is not None:
        changed[fact] = chosen
    return {each: changed[each] for each in FACTS if each in changed}


def _column_names(part: SourceTable) -> list[tuple[int, str]]:
    """Names each column by its heading or, if it has none, by its first text."""
    texts = part.first_values()
    if header := part.layout.header:
        texts |= {at: heading for at, heading in enumerate(header.cells) if heading}
    names = []
    for at in range(max(texts, default=0) + 1):
        text = one_line(texts.get(at, "")[:99])
        names.append((at, f"{part.column_number(at)}: {shortened(text, 30)}"))
    return names


def preview_file(parent: QWidget, to: Destination, path: Path) -> None:
    source = source_of_file(path, to.rules)
    with about(path):
        ImportPreview(parent, to, source, path).open()


def choose_list(parent: QWidget, to: Destination) -> None:
    """Asks for a file of spells, and previews it."""
    patterns = " ".join(f"*{suffix}" for suffix in SPELL_SUFFIXES)
    kinds = f"Spell lists ({patterns})"
    choose_to_open(parent, "Import Spells", kinds, partial(preview_file, parent, to))


def paste_list(parent: QWidget, to: Destination) -> None:
    """Previews the rows, or the file, that the user has copied."""
    attempt(parent, "No spells were pasted", partial(_preview_clipboard, parent, to))


def _preview_clipboard(parent: QWidget, to: Destination) -> None:
    if path := _copied_file():
        preview_file(parent, to, path)
        return
    source = source_of_text(QApplication.clipboard().text(), to.rules)
    has_columns = any(len(each.cells) > 1 for part in source.parts for each in part.table.rows)
    if not has_columns:
        # The preview could not put such text right, so it is refused at once.
        read_source(source, to.rules).checked()
    ImportPreview(parent, to, source, None).open()


def _copied_file() -> Path | None:
    copied = QApplication.clipboard().mimeData()
    if not copied:
        return None
    for url in copied.urls():
        if url.isLocalFile():
            return Path(url.toLocalFile())
    return None
