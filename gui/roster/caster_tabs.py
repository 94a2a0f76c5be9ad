"""One pill for each caster. Names share the room that there is, and the chosen one gets more."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from engine.campaign.caster import Caster
from engine.play.intents import Select
from gui import theme
from gui.state.app_state import AppState
from gui.widgets.text import CENTRE, draw_text, fit, no_mnemonic, text_width, tip


class CasterPill(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.name = ""
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def nextCheckState(self) -> None:
        """The plan decides which pill is checked."""

    def sizeHint(self) -> QSize:
        width = text_width(self.name, theme.font(bold=True)) + theme.px(36)
        return QSize(min(width, theme.px(320)), theme.px(32))

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, box = self.isChecked(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = "text" if self.hasFocus() else "accent" if chosen else "panel_edge"
            painter.setPen(QPen(theme.colour(edge), 1.5))
            painter.setBrush(theme.colour("raised" if chosen or self.underMouse() else "panel"))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            box.adjust(theme.px(6), 0, -theme.px(6), 0)
            squeezed = self.width() < self.sizeHint().width()
            font = theme.font("small" if squeezed else "body", chosen)
            name = self.name
            if len(fit(name, font.pixelSize(), chosen, int(box.width())).text) < min(len(name), 4):
                name = "".join(word[0] for word in name.split()[:2])
            draw_text(painter, box, name, font, "text" if chosen else "muted", CENTRE)


class CasterTabs(QWidget):
    menu_wanted = Signal(QPoint)

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._casters: list[Caster] = []
        self._all_pills: list[CasterPill] = []
        self.setAccessibleName("Casters")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        state.changed.connect(self._refresh)
        self._refresh()

    @property
    def pills(self) -> list[CasterPill]:
        return self._all_pills[: len(self._casters)]

    def sizeHint(self) -> QSize:
        return QSize(sum(pill.sizeHint().width() + 4 for pill in self.pills), theme.px(32))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(32))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if isinstance(pill := self.childAt(event.pos()), CasterPill):
            pill.click()
        self.menu_wanted.emit(event.globalPos())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        self._share_room()

    def _refresh(self) -> None:
        view = self._state.view
        self._casters = list(view.casters)
        doing = {key: f" · {cast.doing}" for key, cast in view.open_casts.items()}
        before = [(pill.name, pill.isChecked(), pill.isHidden()) for pill in self._all_pills]
        while len(self._all_pills) < len(self._casters):
            pill = CasterPill(self)
            pill.clicked.connect(partial(self._choose, len(self._all_pills)))
            if self._all_pills:
                self.setTabOrder(self._all_pills[-1], pill)
            self._all_pills.append(pill)
        for at, pill in enumerate(self._all_pills):
            pill.setHidden(at >= len(self._casters))
        for at, (pill, caster) in enumerate(zip(self.pills, self._casters, strict=True)):
            pill.name = caster.name + doing.get(caster.id, " · secret" if caster.secret else "")
            pill.setText(no_mnemonic(pill.name))
            pill.setToolTip(tip(pill.name + (f" (Ctrl+{at + 1})" if at < 9 else "")))
            pill.setChecked(view.plan is not None and caster.id == view.plan.caster.id)
        if before != [(pill.name, pill.isChecked(), pill.isHidden()) for pill in self._all_pills]:
            self.updateGeometry()
            self._share_room()

    def _choose(self, at: int, _checked: bool = False) -> None:
        self._state.try_intent(Select(self._casters[at].id))

    def _share_room(self) -> None:
        room, widths = self.width() - 4 * len(self.pills), {}
        order = sorted(self.pills, key=lambda pill: (not pill.isChecked(), pill.sizeHint().width()))
        for done, pill in enumerate(order):
            share = room // (len(order) - done)
            if self.width() >= self.sizeHint().width():
                share = room
            elif pill.isChecked():
                share = max(share, min(theme.px(150), room // 4))
            widths[pill] = min(pill.sizeHint().width(), share)
            room -= widths[pill]
        x = 0
        for pill in self.pills:
            pill.setGeometry(x, 0, widths[pill], self.height())
            x += widths[pill] + 4
