"""The log of casts, newest first."""

from PySide6.QtCore import QModelIndex

from engine.campaign.entries import Entry
from engine.campaign.store import EVERYTHING
from gui.state.desk import Desk
from gui.theme.icons import TONE_ICONS
from gui.widgets.layout import Panel, column, row
from gui.widgets.rows import ROOT, Index, Row, RowList, RowModel
from gui.widgets.text import title

_PAGE = 40


def _row(entry: Entry) -> Row:
    dice = " ".join(map(str, sorted(entry.dice, reverse=True)))
    return Row(
        entry,
        f"{entry.caster} · {entry.spell}",
        f"{entry.verdict.label}, {entry.successes} · {dice}",
        icon=TONE_ICONS[entry.verdict],
        tone=entry.verdict,
    )


class LogModel(RowModel):
    """Reads a page at a time, so the length of the log costs nothing."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._has_more = False
        self.wanted = EVERYTHING

    def reload(self) -> None:
        entries = self._desk.campaign.store.entries(_PAGE, self.wanted)
        self._has_more = len(entries) == _PAGE
        self.show_rows(list(map(_row, entries)))

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self._has_more

    def fetchMore(self, parent: Index = ROOT) -> None:
        entries = self._desk.campaign.store.entries(_PAGE, self.wanted, self.rows[-1].value.id)
        self._has_more = len(entries) == _PAGE
        if entries:
            self.beginInsertRows(QModelIndex(), len(self.rows), len(self.rows) + len(entries) - 1)
            self.rows += map(_row, entries)
            self.endInsertRows()


class LogPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.model = LogModel(desk)
        self.list = RowList("Cast log", lines=2, model=self.model)
        self.list.setObjectName("castLog")
        self.list.when_empty = "Casts will be listed here."
        self.fill(
            column(row(title("Log"), margins=(8, 0, 0, 0)), (self.list, 1), gap=5), (6, 10, 6, 8)
        )
        self.list.clicked.connect(lambda: desk.presenter.show_entry(self.list.current_value()))
        desk.session.changed.connect(self.model.reload)
        self.model.reload()
