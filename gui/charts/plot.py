"""What every pyqtgraph plot here shares: the theme, fixed ranges, and exact values on hover."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsGridLayout, QToolTip

from engine.wording import one_in, percent
from gui import theme
from gui.widgets.text import CENTRE, RIGHT, draw_text, tip

Ticks = list[tuple[float, str]]


def exactly(chance: Fraction) -> str:
    """'35.000% = 7/20, 1 in 2.86'."""
    return f"{percent(chance, 3)} = {chance}, {one_in(chance)}"


def percent_ticks(top: float, most: int = 4) -> Ticks:
    steps = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5)
    step = next((each for each in steps if top / each <= most + 0.5), 0.5)
    return [(k * step, f"{k * step * 100:g}%") for k in range(int(min(top, 1) / step + 1e-9) + 1)]


def number_ticks(values: Sequence[int], most: int) -> Ticks:
    crowding = ceil(len(values) / max(most, 1))
    step = next((each for each in (1, 2, 5, 10, 20, 50, 100, 200) if each >= crowding), 500)
    return [(value, str(value)) for value in values if value % step == 0]


class _Canvas(pg.GraphicsObject):  # type: ignore[misc]
    """Paints in pixels, where patterns and text keep their size whatever the plot's range."""

    def __init__(self, draw: Callable[[QPainter, QTransform], None]) -> None:
        super().__init__()
        self._draw = draw
        self.area = QRectF()

    def boundingRect(self) -> QRectF:
        return self.area

    def paint(self, painter: QPainter, *_: object) -> None:
        to_pixels = painter.worldTransform()
        painter.save()
        painter.setWorldTransform(QTransform())
        self._draw(painter, to_pixels)
        painter.restore()


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """Labels alone. pyqtgraph's own lays each one out afresh, and slowly, for every paint."""

    labels: Sequence[tuple[float, str]] = ()

    def paint(self, painter: QPainter, *_: object) -> None:
        (low, high) = self.range
        size = self.size()
        font = theme.font("tiny")
        line = theme.px(15)
        wide = theme.px(60)
        for value, label in self.labels:
            share = (value - low) / ((high - low) or 1)
            if not 0 <= share <= 1:
                continue
            if self.orientation == "left":
                box = QRectF(0, (1 - share) * size.height() - line / 2, size.width() - 4, line)
                draw_text(painter, box, label, font, "muted", RIGHT)
            else:
                for at, text in enumerate(label.split("\n")):
                    box = QRectF(share * size.width() - wide / 2, 3 + at * line, wide, line)
                    draw_text(painter, box, text, font, "muted", CENTRE)


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """Not a PlotWidget, which builds a form of fifty controls for a menu that we never show."""

    def __init__(self, name: str, lines_below: int = 1) -> None:
        super().__init__(background=None)
        self._lines_below = lines_below
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setProperty("role", "clear")
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.disableAutoRange()
        self._axes = {side: _Axis(side, linkView=self.box) for side in ("left", "bottom")}
        whole = pg.GraphicsWidget()
        cells = QGraphicsGridLayout(whole)
        cells.setContentsMargins(0, 4, 10, 0)
        cells.setSpacing(0)
        cells.addItem(self._axes["left"], 0, 0)
        cells.addItem(self.box, 0, 1)
        cells.addItem(self._axes["bottom"], 1, 1)
        self.setCentralItem(whole)
        self.ticks: dict[str, Ticks] = {}
        self._canvas = _Canvas(self.draw)
        self.box.addItem(self._canvas, ignoreBounds=True)
        self._style: object = None
        self._restyle()

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        """Paint the data."""

    def hover_text(self, x: float, y: float) -> str:
        return ""

    def arrange(self) -> None:
        """Choose ranges and ticks for the present data and size."""

    def frame(self, area: QRectF, across: Ticks, up: Ticks) -> None:
        """Ranges are set by hand, since auto-range paints twice."""
        if area != self._canvas.area:
            self._canvas.prepareGeometryChange()
            self._canvas.area = area
            self.box.setRange(area, padding=0)
            # Left until the paint, this would ask for a second one.
            self.box.updateMatrix()
        for side, ticks in (("bottom", across), ("left", up)):
            if ticks != self.ticks.get(side):
                self.ticks[side] = ticks
                self._axes[side].labels = ticks
                self._axes[side].update()
        self._canvas.update()

    def draw_grid(self, painter: QPainter, to_pixels: QTransform) -> None:
        area = to_pixels.mapRect(self._canvas.area)
        for value, _ in self.ticks.get("left", ()):
            y = min(round(to_pixels.map(QPointF(0, value)).y()), area.bottom() - 1)
            painter.fillRect(QRectF(area.x(), y, area.width(), 1), theme.colour("line", 0.7))

    def text_at(self, position: QPointF) -> str:
        point = self.box.mapSceneToView(self.mapToScene(position.toPoint()))
        return self.hover_text(point.x(), point.y()) if self._canvas.area.contains(point) else ""

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(130))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(84))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        QToolTip.showText(
            event.globalPosition().toPoint(), tip(self.text_at(event.position())), self
        )

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self.text_at(QPointF(event.pos()))), self)
            return True
        return bool(super().viewportEvent(event))

    def resizeEvent(self, event: object) -> None:
        super().resizeEvent(event)
        if event is not None:
            self.arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and "_style" in vars(self):
            self._restyle()

    def _restyle(self) -> None:
        # Qt reports a change of style each time that a widget gets a new ancestor.
        style = (theme.colour("muted"), theme.scale())
        if style == self._style:
            return
        self._style = style
        for side in ("left", "bottom"):
            self._axes[side].setStyle(tickLength=0, hideOverlappingLabels=False)
        self._axes["left"].setWidth(theme.px(40))
        self._axes["bottom"].setHeight(theme.px(5 + 15 * self._lines_below))
        self.arrange()
