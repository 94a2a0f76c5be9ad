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

_TITLE_HEIGHT = 36
_LINE_HEIGHT = 18
_STRETCH_HEIGHT = 26


class LogHeading(NamedTuple):
    """What stands over a row. Most rows have neither part."""

    evening: Evening | None
    stretch: str
    """The fight and the round."""

    @property
    def height(self) -> int:
        height = 0
        if self.evening:
            height += _TITLE_HEIGHT + 2 * _LINE_HEIGHT
        if self.stretch:
            height += _STRETCH_HEIGHT
        return theme.px(height)


class LogList(RowList):
    def __init__(self, state: AppState, model: LogModel) -> None:
        super().__init__("Cast log", lines=2, model=model)
        self._state = state
        # Both counts are part of a summary's question, so that a stale answer is never found.
        self._reloads = 0
        self._writes_by_evening: Counter[int] = Counter()
        """By each evening's first id."""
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
        """Returns the heading over a row, which names what differs from the row above."""
        chapters = self._state.log.chapters
        rows = self.source.rows
        entry = rows[at].value
        above = rows[at - 1].value if at > 0 else None
        evening = chapters.evening_of(entry.id)
        fight = chapters.fight_of(entry.id)
        stretch = f"{fight.name} · Round {entry.round}" if fight else f"Round {entry.round}"
        if above is None or chapters.evening_of(above.id) != evening:
            is_worth_saying = fight is not None or entry.round > 1
            return LogHeading(evening, stretch if is_worth_saying else "")
        fight_above = chapters.fight_of(above.id)
        if fight_above == fight and above.round == entry.round:
            return LogHeading(None, "")
        if fight_above and not fight:
            return LogHeading(None, "Outside a fight")
        return LogHeading(None, stretch)

    def summary(self, evening: Evening) -> list[str]:
        return self.slicer.answer(self._question(evening)) or ["Counting…"]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._ask()

    def _question(self, evening: Evening) -> Question[list[str]]:
        ids = self._state.log.chapters.ids_of(evening)
        writes = self._writes_by_evening[evening.first_id]
        return Question(self._summarise, (ids, self._reloads, writes))

    def _summarise(self, ids: range, *_versions: int) -> Work[list[str]]:
        try:
            return (yield from summarise(self._state.log.oldest_first(LogFilter(ids=ids))))
        except FileError:
            return ["It cannot be read just now."]

    def _ask(self) -> None:
        """Asks for summaries only while the list is in sight, so that a cast costs nothing here."""
        chapters = self._state.log.chapters
        rows = self.source.rows if self.isVisible() else ()
        evenings = dict.fromkeys(chapters.evening_of(row.value.id) for row in rows)
        self.slicer.ask(self._question(evening) for evening in evenings if evening)

    def _follow_records(self, event: Event) -> None:
        if event.reloaded:
            self._reloads += 1
        for table, key, _ in event.writes:
            if table is not StoreTable.LOG:
                continue
            if evening := self._state.log.chapters.evening_of(int(key)):
                self._writes_by_evening[evening.first_id] += 1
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
            line = QRectF(
                box.x(), box.y() + px(height - _LINE_HEIGHT) - px(3), box.width(), px(_LINE_HEIGHT)
            )
            draw_name(painter, line, text, theme.font(size, bold), token)
            box.setTop(box.top() + px(height))

        if heading.evening:
            counts, *notable = self._list.summary(heading.evening)
            write(heading.evening.title, _TITLE_HEIGHT, "large", "text", bold=True)
            write(counts, _LINE_HEIGHT, "small", "muted")
            write(" ".join(notable), _LINE_HEIGHT, "small", "muted")
        if heading.stretch:
            write(heading.stretch, _STRETCH_HEIGHT, "small", "accent", bold=True)
        option.rect = option.rect.adjusted(0, heading.height, 0, 0)
        super().paint(painter, option, index)
