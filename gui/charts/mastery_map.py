"""A grid of Masteries to look at, with or without the names of its rows and columns."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gui import theme
from gui.widgets.text import CENTRE, draw_text, tip

Spot = tuple[int, int]


class Square(NamedTuple):
    mastery: int
    caption: str = ""
    hint: str = ""


class MasteryMap(QWidget):
    picked = Signal(int, int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.squares: Mapping[Spot, Square] = {}
        self._outlined: Container[Spot] = ()
        self._names: tuple[Sequence[str], Sequence[str]] = ((), ())
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_squares(
        self,
        squares: Mapping[Spot, Square],
        outlined: Container[Spot],
        rows: Sequence[str] = (),
        columns: Sequence[str] = (),
    ) -> None:
        if (squares, outlined, (rows, columns)) == (self.squares, self._outlined, self._names):
            return
        self.squares = squares
        self._outlined = outlined
        self._names = (rows, columns)
        self.setAccessibleDescription(
            "; ".join(each.hint for each in squares.values() if each.hint)
        )
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(60), theme.px(60))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        under = (self.squares[at] for at, box in self._boxes().items() if box.contains(event.pos()))
        QToolTip.showText(event.globalPos(), tip(next(under, Square(0)).hint), self)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for spot, box in self._boxes().items():
            if box.contains(event.position()):
                self.picked.emit(*spot)

    def paintEvent(self, event: QPaintEvent) -> None:
        boxes = self._boxes()
        px = theme.px
        tiny = theme.font("tiny")
        strongest = max((each.mastery for each in self.squares.values()), default=0) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, name in enumerate(self._names[0]):
                box = boxes[at, 0]
                draw_text(
                    painter, QRectF(0, box.y(), box.x() - 3, box.height()), name, tiny, "muted"
                )
            for at, name in enumerate(self._names[1]):
                box = boxes[0, at]
                name = name if box.width() > px(40) else name[: 3 if box.width() > px(24) else 2]
                draw_text(
                    painter, QRectF(box.x(), 0, box.width(), box.y()), name, tiny, "muted", CENTRE
                )
            for spot, box in boxes.items():
                square = self.squares[spot]
                corner = min(px(5), box.width() / 4)
                shade = square.mastery / strongest
                painter.setBrush(
                    theme.blend(theme.colour("cell_low"), theme.colour("cell_high"), shade)
                )
                is_outlined = spot in self._outlined
                painter.setPen(
                    QPen(theme.colour("text"), 1.2) if is_outlined else Qt.PenStyle.NoPen
                )
                painter.drawRoundedRect(box, corner, corner)
                if square.caption and box.height() > px(30) and box.width() > px(44):
                    caption = box.adjusted(2, box.height() / 2, -2, -1)
                    draw_text(painter, caption, square.caption, tiny, align=CENTRE)
                    box.setBottom(caption.top() + px(2))
                if (side := min(box.width(), box.height())) >= px(11):
                    font = theme.sized_font(
                        round(min(max(side * 0.62, px(9)), px(16))), is_outlined
                    )
                    draw_text(painter, box, str(square.mastery), font, align=CENTRE)

    def _boxes(self) -> dict[Spot, QRectF]:
        if not self.squares:
            return {}
        rows, columns = (last + 1 for last in max(self.squares))
        left, top = (theme.px(66), theme.px(16)) if self._names[0] else (0, 0)
        width, height = (self.width() - left) / columns, (self.height() - top) / rows
        if not self._names[0]:
            width = height = min(width, height)
        return {
            (down, across): QRectF(
                left + across * width, top + down * height, width, height
            ).adjusted(1, 1, -1, -1)
            for down, across in self.squares
        }
