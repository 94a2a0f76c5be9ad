"""The grid's headers: each Talent or Sphere with its rank."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHeaderView, QWidget

from gui import theme
from gui.talents.grid_model import GridModel, axis_of
from gui.theme.icons import draw_icon, sphere_icon
from gui.widgets.kept import LastPicture
from gui.widgets.text import CENTRE, draw_text, text_width

_MOST_UPRIGHT_NAMES = 5
"""With more Spheres than this, their names are turned on their side."""
_MOST_TWO_LINE_NAMES = 7
"""With more Talents than this, each rank is beside its name instead of under it."""


class RankHeader(QHeaderView):
    picked = Signal(int)

    def __init__(self, orientation: Qt.Orientation, model: GridModel, parent: QWidget) -> None:
        super().__init__(orientation, parent)
        self._model = model
        self._axis = axis_of(orientation)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setAccessibleName(f"{self._axis.capitalize()} ranks")
        self._hovered = -1
        self._picture = LastPicture()
        model.dataChanged.connect(self._follow_ranks)
        self.viewport().setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        section = self.logicalIndexAt(event.position().toPoint())
        if section >= 0:
            self.picked.emit(section)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.logicalIndexAt(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def sizeHint(self) -> QSize:
        names = self._model.caster.names(self._axis)
        px = theme.px
        if self._axis == "talent":
            widest = max(text_width(name, theme.font("small", True)) for name in names)
            room_for_rank = px(16) if len(names) > _MOST_TWO_LINE_NAMES else 0
            return QSize(min(max(widest, px(50)), px(84)) + px(5) + room_for_rank, 0)
        if len(names) <= _MOST_UPRIGHT_NAMES:
            return QSize(0, px(42))
        widest = max(text_width(name, theme.font("small")) for name in names)
        room_under_name = px(39 if self._model.caster.rules.sphere_icons else 22)
        return QSize(0, min(widest, px(64)) + room_under_name)

    def paintEvent(self, event: QPaintEvent) -> None:
        caster = self._model.caster
        places = (self.offset(), self.defaultSectionSize())
        subject = (caster.rules, caster.ranks(self._axis), self._hovered, places)
        self._picture.paint(self.viewport(), subject, self._draw)

    def _draw(self, painter: QPainter) -> None:
        for section in range(self.count()):
            start = self.sectionViewportPosition(section)
            length = self.sectionSize(section)
            painter.save()
            if self._axis == "talent":
                self._paint_talent(painter, QRectF(0, start, self.width(), length), section)
            else:
                self._paint_sphere(painter, QRectF(start, 0, length, self.height()), section)
            painter.restore()

    def _paint_talent(self, painter: QPainter, box: QRectF, section: int) -> None:
        px = theme.px
        names = self._model.caster.rules.talents
        name = names[section]
        rank = self._model.caster.talent_ranks[section]
        bold = theme.font("small", bold=True)
        y = box.center().y()
        if len(names) > _MOST_TWO_LINE_NAMES:
            draw_text(painter, box.adjusted(0, 0, -px(19), 0), name, bold)
            chip = QRectF(box.right() - px(19), y - px(7), px(17), px(14))
            self._paint_chip(painter, chip, section, str(rank))
        else:
            draw_text(painter, QRectF(0, y - px(16), box.width() - 2, px(16)), name, bold)
            self._paint_chip(painter, QRectF(1, y + 1, px(52), px(17)), section, f"rank {rank}")

    def _paint_sphere(self, painter: QPainter, box: QRectF, section: int) -> None:
        px = theme.px
        rules = self._model.caster.rules
        name = rules.spheres[section]
        rank = self._model.caster.sphere_ranks[section]
        x = box.center().x()
        if len(rules.spheres) <= _MOST_UPRIGHT_NAMES:
            draw_icon(painter, self._icon(section), "text", QPointF(x - px(13), px(11)), px(19))
            self._paint_chip(painter, QRectF(x, px(2), px(23), px(18)), section, str(rank))
            bold = theme.font("small", bold=True)
            draw_text(painter, box.adjusted(1, px(22), -1, -px(2)), name, bold, align=CENTRE)
        else:
            under = box.adjusted(0, box.height() - px(17), 0, 0)
            self._paint_chip(painter, under.adjusted(1, 1, -1, 0), section, str(rank))
            if rules.sphere_icons:
                under.translate(0, -px(17))
                draw_icon(painter, self._icon(section), "text", under.center(), px(15))
            painter.translate(x, under.top() - 1)
            painter.rotate(-90)
            name_box = QRectF(0, -px(9), under.top() - 1, px(18))
            draw_text(painter, name_box, name, theme.font("small"))

    def _icon(self, section: int) -> str:
        """The icon that the rules give a Sphere, or else the one that goes with its name."""
        rules = self._model.caster.rules
        given = rules.sphere_icons[section] if rules.sphere_icons else ""
        return sphere_icon(given or rules.spheres[section])

    def _follow_ranks(self) -> None:
        self.viewport().update()

    def _hover(self, section: int) -> None:
        if section != self._hovered:
            self._hovered = section
            self.viewport().update()

    def _paint_chip(self, painter: QPainter, box: QRectF, section: int, text: str) -> None:
        """A rank looks like a button, since a click changes it."""
        is_hovered = section == self._hovered
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("accent" if is_hovered else "line"), 1))
        painter.setBrush(theme.colour("hover" if is_hovered else "raised"))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), theme.px(6), theme.px(6))
        draw_text(painter, box, text, theme.font("small"), "accent", CENTRE)
