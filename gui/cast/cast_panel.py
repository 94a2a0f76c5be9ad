"""The felt that the tray and the verdict lie on."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QRadialGradient
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.cast.consequence import ConsequenceBar
from gui.cast.verdict import VerdictBanner
from gui.state.app_state import AppState
from gui.tray.scene import scene_of
from gui.tray.tray import DiceTray
from gui.widgets.controls import button
from gui.widgets.layout import column, row
from gui.widgets.text import Text


class Felt(QWidget):
    """The gradient is too slow to paint under every frame of a throw, so it is kept."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._kept: tuple[object, QPixmap] | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        key = (self.size(), self.devicePixelRatioF(), theme.colour("felt"))
        if not self._kept or self._kept[0] != key:
            self._kept = (key, self._draw())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._kept[1])

    def _draw(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(theme.colour("window"))
        glow = QRadialGradient(self.width() / 2, self.height() * 0.36, self.width() * 0.58)
        glow.setColorAt(0, theme.colour("felt"))
        glow.setColorAt(1, theme.colour("felt_edge"))
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("line"), 1.5, Qt.PenStyle.SolidLine))
            painter.setBrush(glow)
            box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            painter.drawRoundedRect(box, theme.px(12), theme.px(12))
        return pixmap


class CastPanel(Felt):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.title = Text(size="small", token="muted")
        self.tally = Text(size="body", token="accent", bold=True, rigid=True)
        self.tray = DiceTray(state.animator)
        self.verdict = VerdictBanner(state)
        self.consequence = ConsequenceBar(state)
        self.reveal = button("Reveal", self._reveal, "chip", "Show this cast to the players (V)")
        heading = row(self.title, self.tally, self.reveal, margins=(4, 0, 4, 0))
        self.setLayout(
            column(
                heading,
                (self.tray, 1),
                self.verdict,
                self.consequence,
                gap=2,
                margins=(10, 7, 10, 8),
            )
        )
        state.animator.changed.connect(self._refresh)
        state.plan.changed.connect(self._refresh)
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._state.animator.finish()

    def _reveal(self) -> None:
        if showing := self._state.animator.revealed:
            self._state.casting.set_secret(showing.entry, False)

    def _refresh(self) -> None:
        on_table, revealed = self._state.animator.on_table, self._state.animator.revealed
        self.title.setText("Secret · " * on_table.secret + on_table.title if on_table else "")
        self.tally.setText(revealed.tally if revealed else "")
        self.reveal.setVisible(bool(revealed and revealed.secret and revealed.is_one_cast))
        self.tray.show_scene(scene_of(self._state))
