"""The GM's tray, where a drag throws the dice."""

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen

from gui import theme
from gui.state.app_state import AppState
from gui.tray.slide import ThrowDirection
from gui.tray.tray import DiceTray
from gui.widgets.text import tip

_SHORTEST_DRAG = 28
_USUAL_DRAG = 150
_SOFTEST = 0.5
_HARDEST = 1.4


class ThrowingTray(DiceTray):
    def __init__(self, state: AppState) -> None:
        super().__init__(state.animator)
        self._state = state
        self._drag: QLineF | None = None
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setToolTip(tip("Drag and let go to throw the dice that way"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # A click that skips a throw must not start the next, however the mouse slips.
        may_throw = event.button() == Qt.MouseButton.LeftButton and not self._state.animator.flight
        self._drag = QLineF(event.position(), event.position()) if may_throw else None
        self._state.land()
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag is not None:
            self._drag.setP2(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        drag = self._long_drag()
        self._drag = None
        plan = self._state.view.plan
        result = self._state.view.tray.result
        if not (drag and plan):
            return
        if result and result.entry.caster_id != plan.caster.id:
            self._state.refused.emit(
                f"Those are another's dice. Space rolls for {plan.caster.name}."
            )
        else:
            length = drag.length()
            force = min(max(length / theme.px(_USUAL_DRAG), _SOFTEST), _HARDEST)
            self._state.roll_towards(
                ThrowDirection(drag.dx() / length * force, drag.dy() / length * force)
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if drag := self._long_drag():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                pen = QPen(theme.colour("accent"), theme.px(3))
                pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                painter.setPen(pen)
                painter.drawLine(drag)
                for turn in (150, -150):
                    barb = QLineF.fromPolar(theme.px(14), drag.angle() + turn)
                    painter.drawLine(barb.translated(drag.p2()))

    def _long_drag(self) -> QLineF | None:
        """The drag under way, if it is long enough to throw the dice."""
        if self._drag is None or self._drag.length() < theme.px(_SHORTEST_DRAG):
            return None
        return self._drag
