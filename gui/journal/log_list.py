"""The log's rows, with a heading over the first of each evening, fight and round."""

from collections import Counter
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QStyleOptionViewItem

from engine.campaign.chapters import Evening
from engine.campaign.faults import FileError
from engine.campaign.store import LogFilter, StoreTable
from engine.play.game import Event
from engine.present.summary import summarise
from engine.work import Work
from gui import theme
from gui.journal.log_model import LogModel
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.rows import Index, RowDelegate, RowList
from gui.widgets.text import draw_name

_TITLE = 36
_LINE = 18
_STRETCH = 26


class LogHeading(NamedTuple):
    evening: Evening | None
    stretch: str
    """The fight and the round."""

    @property
    def height(self) -> int:
        return theme.px(
            (_TITLE + 2 * _LINE if self.evening else 0) + (_STRETCH if self.stretch else 0)
        )


class LogList(RowList):
    def __init__(self, state: AppState, model: LogModel) -> None:
        super().__init__("Cast log", lines=2, model=model)
        self._state = state
        self._versions: Counter[int] = Counter()
        """Of each evening, by its first id. That of 0 counts for all of them."""
        self.slicer = Slicer(self, kept=200)
        self.setObjectName("castLog")
        self.setUniformItemSizes(False)
        self.setVerticalScrollMode(RowList.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(_LogDelegate(self))
        self.slicer.answered.connect(self.viewport().update)
        for signal in (model.rowsInserted, model.modelReset):
            signal.connect(self._ask)
        state.records_changed.connect(self._follow_records)

    def heading(self, at: int) -> LogHeading:
        chapters = self._state.log.chapters
        rows = self.source.rows
        entry = rows[at].value
        newer = rows[at - 1].value if at else None
        evening = chapters.evening_of(entry.id)
        fight = chapters.fight_of(entry.id)
        if newer is None or chapters.evening_of(newer.id) != evening:
            is_new = bool(fight) or entry.round > 1
            stretch = ""
        else:
            evening = None
            is_new = (chapters.fight_of(newer.id), newer.round) != (fight, entry.round)
            stretch = "Outside a fight" if chapters.fight_of(newer.id) else ""
        if not is_new:
            return LogHeading(evening, "")
        number = f"Round {entry.round}"
        return LogHeading(evening, f"{fight.name} · {number}" if fight else stretch or number)

    def summary(self, evening: Evening) -> list[str]:
        return self.slicer.answer(self._question(evening)) or ["Counting…"]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._ask()

    def _question(self, evening: Evening) -> Question[list[str]]:
        ids = self._state.log.chapters.ids_of(evening)
        return Question(self._summarise, (ids, self._versions[0], self._versions[evening.first_id]))

    def _summarise(self, ids: range, *_versions: int) -> Work[list[str]]:
        try:
            return (yield from summarise(self._state.log.oldest_first(LogFilter(ids=ids))))
        except FileError:
            return ["It cannot be read just now."]

    def _ask(self) -> None:
        """Only while it is in sight, so that a cast costs nothing here."""
        chapters = self._state.log.chapters
        rows = self.source.rows if self.isVisible() else ()
        evenings = dict.fromkeys(chapters.evening_of(row.value.id) for row in rows)
        self.slicer.ask(map(self._question, filter(None, evenings)))

    def _follow_records(self, event: Event) -> None:
        self._versions[0] += event.reloaded
        for table, key, _ in event.writes:
            if table is StoreTable.LOG and (
                evening := self._state.log.chapters.evening_of(int(key))
            ):
                self._versions[evening.first_id] += 1
        self._ask()
        self.scheduleDelayedItemsLayout()


class _LogDelegate(RowDelegate):
    def __init__(self, view: LogList) -> None:
        super().__init__(view)
        self._list = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, self._list.heading(index.row()).height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        heading = self._list.heading(index.row())
        px = theme.px
        box = QRectF(option.rect).adjusted(px(8), 0, -px(8), 0)

        def write(text: str, height: int, size: str, token: str, bold: bool = False) -> None:
            line = QRectF(box.x(), box.y() + px(height - _LINE) - px(3), box.width(), px(_LINE))
            draw_name(painter, line, text, theme.font(size, bold), token)
            box.setTop(box.top() + px(height))

        if heading.evening:
            counts, *notable = self._list.summary(heading.evening)
            write(heading.evening.title, _TITLE, "large", "text", bold=True)
            write(counts, _LINE, "small", "muted")
            write(" ".join(notable), _LINE, "small", "muted")
        if heading.stretch:
            write(heading.stretch, _STRETCH, "small", "accent", bold=True)
        option.rect = option.rect.adjusted(0, heading.height, 0, 0)
        super().paint(painter, option, index)
