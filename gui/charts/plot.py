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
"""Values along an axis, each with its label."""

_PERCENT_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5)
_NUMBER_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_AXIS_LINE_HEIGHT = 15
_LEFT_AXIS_WIDTH = 40
_BOTTOM_LABEL_WIDTH = 60


def exactly(chance: Fraction) -> str:
    """A chance in full: '35.000% = 7/20, 1 in 2.86'."""
    return f"{percent(chance, 3)} = {chance}, {one_in(chance)}"


def percent_ticks(top: float, most: int = 4) -> Ticks:
    """Round percentages from 0 up to `top`, in at most about `most` steps."""
    wide_enough = (step for step in _PERCENT_STEPS if top / step <= most + 0.5)
    step = next(wide_enough, _PERCENT_STEPS[-1])
    # The tiny addition keeps a rounding error from dropping the last tick.
    step_count = int(min(top, 1) / step + 1e-9)
    return [(at * step, f"{at * step * 100:g}%") for at in range(step_count + 1)]


def number_ticks(values: Sequence[int], most: int) -> Ticks:
    """The round numbers among the values, of which there are at most about `most`."""
    values_per_tick = ceil(len(values) / max(most, 1))
    wide_enough = (step for step in _NUMBER_STEPS if step >= values_per_tick)
    step = next(wide_enough, _NUMBER_STEPS[-1])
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


class _Axis(pg.GraphicsWidget):  # type: ignore[misc]
    """An axis of labels alone. pyqtgraph's own is slow to paint, and to change its size."""

    def __init__(self, side: str, box: pg.ViewBox) -> None:
        super().__init__()
        self._is_upright = side == "left"
        self._box = box
        self.labels: Ticks = []

    def boundingRect(self) -> QRectF:
        """The labels at its ends stick out."""
        reach = theme.px(_BOTTOM_LABEL_WIDTH) / 2
        return QRectF(self.rect()).adjusted(-reach, -reach, reach, reach)

    def paint(self, painter: QPainter, *_: object) -> None:
        across, up = self._box.viewRange()
        low, high = up if self._is_upright else across
        size = self.size()
        font = theme.font("tiny")
        line = theme.px(_AXIS_LINE_HEIGHT)
        width = theme.px(_BOTTOM_LABEL_WIDTH)
        for value, label in self.labels:
            share = (value - low) / ((high - low) or 1)
            if not 0 <= share <= 1:
                continue
            if self._is_upright:
                box = QRectF(0, (1 - share) * size.height() - line / 2, size.width() - 4, line)
                draw_text(painter, box, label, font, "muted", RIGHT)
            else:
                for at, text in enumerate(label.split("\n")):
                    box = QRectF(share * size.width() - width / 2, 3 + at * line, width, line)
                    draw_text(painter, box, text, font, "muted", CENTRE)


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """The base of each plot. A subclass fills in `arrange`, `draw` and `hover_text`.

    It is not a PlotWidget, which builds a form of fifty controls for a menu that we never show.
    """

    _is_built = False
    """Qt can send events while `__init__` is still running."""

    def __init__(self, name: str, lines_below: int = 1) -> None:
        super().__init__(background=None)
        self._lines_below = lines_below
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setProperty("role", "clear")
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.disableAutoRange()
        self._axes = {side: _Axis(side, self.box) for side in ("left", "bottom")}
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
        self._is_built = True
        self._restyle()

    def draw(self, painter: QPainter, to_pixels: QTransform) -> None:
        """Paint the data."""

    def hover_text(self, x: float, y: float) -> str:
        """The tooltip for a point, which is given in the data's own units."""
        return ""

    def arrange(self) -> None:
        """Choose ranges and ticks for the present data and size."""

    def frame(self, area: QRectF, across: Ticks, up: Ticks) -> None:
        """Set the range that shows, and the ticks. pyqtgraph's auto-range would paint twice."""
        if area != self._canvas.area:
            self._canvas.prepareGeometryChange()
            self._canvas.area = area
            self.box.setRange(area, padding=0)
            # Left until the paint, this would ask for a second one.
            self.box.updateMatrix()
        self.ticks = {"bottom": across, "left": up}
        for side, ticks in self.ticks.items():
            self._axes[side].labels = ticks
        # Not left to the scene, which stops asking for paints once a kept picture stands in for it.
        self.viewport().update()

    def pixel_area(self, to_pixels: QTransform) -> QRectF:
        """Where the range that shows is painted."""
        return to_pixels.mapRect(self._canvas.area)

    def draw_grid(self, painter: QPainter, to_pixels: QTransform) -> None:
        area = self.pixel_area(to_pixels)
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
        text = self.text_at(event.position())
        QToolTip.showText(event.globalPosition().toPoint(), tip(text), self)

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
        if event.type() == QEvent.Type.StyleChange and self._is_built:
            self._restyle()

    def _restyle(self) -> None:
        # Qt reports a change of style each time that a widget gets a new ancestor.
        style = (theme.colour("muted"), theme.scale())
        if style == self._style:
            return
        self._style = style
        self._axes["left"].setFixedWidth(theme.px(_LEFT_AXIS_WIDTH))
        self._axes["bottom"].setFixedHeight(theme.px(5 + _AXIS_LINE_HEIGHT * self._lines_below))
        self.arrange()
