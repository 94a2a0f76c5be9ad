"""Every pool size side by side by verdict, with the best one starred. A click picks it."""

from collections import defaultdict

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.talents.advice import Advice, PoolChances
from engine.talents.outcomes import Verdict
from engine.wording import n_dice, percent
from gui import theme
from gui.charts.plot import exactly, number_ticks
from gui.state.app_state import AppState
from gui.talents.feed import OddsFeed
from gui.theme.icons import draw_icon
from gui.theme.patterns import brush
from gui.widgets.text import CENTRE, RIGHT, draw_text, tip


def _summary(row: PoolChances) -> str:
    return f"{n_dice(row.pool)}: clean {percent(row.clean)}, works {percent(row.works)}"


class PoolAdvisor(QWidget):
    """One row for each pool while they fit; for a large cap, one thin column each."""

    def __init__(self, state: AppState, feed: OddsFeed) -> None:
        super().__init__()
        self._state, self._feed = state, feed
        self.advice: Advice | None = None
        self.setObjectName("poolAdvisor")
        self.setAccessibleName("Pool advisor")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        feed.changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(110))

    def slot(self, pool: int) -> QRectF:
        """Where a pool is drawn, and clicked."""
        count, px = self._feed.plan.cap, theme.px
        if self._in_rows():
            height = min(self._room_for_rows() / count, px(46))
            return QRectF(0, px(16) + (pool - 1) * height, self.width(), height)
        width = (self.width() - px(12)) / count
        return QRectF(px(4) + (pool - 1) * width, px(16), width, self.height() - px(16 + 54))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if row := self._row_at(event.position()):
            self._state.choose(pool=row.pool)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row, lines = self._row_at(event.position()), []
        if row and event.buttons() & Qt.MouseButton.LeftButton:
            self._state.choose(pool=row.pool)
        elif row:
            lines = [
                n_dice(row.pool),
                f"Clean: {exactly(row.clean)}",
                f"Works: {exactly(row.works)}",
            ]
            lines += (
                f"{v.label}: {percent(row.chance(v), 1)}" for v in list(Verdict)[1:] if row.rolls[v]
            )
        QToolTip.showText(event.globalPosition().toPoint(), tip("\n".join(lines)), self)

    def paintEvent(self, event: QPaintEvent) -> None:
        small, px = theme.font("small"), theme.px
        with QPainter(self) as painter:
            if not self.advice:
                draw_text(painter, self.rect(), "Counting…", small, "muted", CENTRE)
                return
            if self._in_rows():
                self._paint_rows(painter, self.advice)
            else:
                self._paint_columns(painter, self.advice)
            box = QRectF(0, self.height() - px(32), self.width(), px(32))
            draw_text(painter, box, self.advice.why_none, small, "miscast", wrap=True)

    def _refresh(self) -> None:
        advice = self._feed.advice(self._feed.plan.mastery)
        if advice is not self.advice:
            self.advice, lines = advice, []
            if advice:
                lines = [f"Best is {_summary(advice.best)}" if advice.best else advice.why_none]
                lines += map(_summary, advice.pools[:12])
            self.setAccessibleDescription("; ".join(lines))
        self.update()

    def _room_for_rows(self) -> int:
        explains = self.advice is not None and self.advice.best is None
        return self.height() - theme.px(16 + 32 * explains)

    def _in_rows(self) -> bool:
        return self._room_for_rows() / self._feed.plan.cap >= theme.px(14)

    def _row_at(self, position: QPointF) -> PoolChances | None:
        pools = self.advice.pools if self.advice else ()
        return next((row for row in pools if self.slot(row.pool).contains(position)), None)

    def _paint_rows(self, painter: QPainter, advice: Advice) -> None:
        px, stacks = theme.px, _Stacks()
        wide = px(46)
        clean_x, works_x = self.width() - 2 * wide - px(7), self.width() - wide - px(7)
        for x, name in ((clean_x, "clean"), (works_x, "works")):
            draw_text(painter, QRectF(x, 0, wide, px(14)), name, theme.font("tiny"), "muted", RIGHT)
        for row in advice.pools:
            slot, best = self.slot(row.pool), row is advice.best
            if row.pool == self._feed.plan.choices.pool:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colour("accent", 0.7), 1))
                painter.setBrush(theme.colour("raised"))
                painter.drawRoundedRect(slot.adjusted(0.5, 0.5, -0.5, -0.5), px(7), px(7))
            y, height = slot.y(), slot.height()
            font = theme.font("small" if height < px(30) else "body", best)
            draw_text(painter, QRectF(px(2), y, px(22), height), str(row.pool), font, align=CENTRE)
            draw_text(
                painter, QRectF(clean_x, y, wide, height), percent(row.clean), font, align=RIGHT
            )
            draw_text(
                painter, QRectF(works_x, y, wide, height), percent(row.works), font, "muted", RIGHT
            )
            if best:
                draw_icon(
                    painter, "star", "accent", QPointF(clean_x - px(6), slot.center().y()), px(14)
                )
            stacks.across(row, QRectF(px(26), y + height * 0.18, clean_x - px(40), height * 0.64))
        stacks.paint(painter)

    def _paint_columns(self, painter: QPainter, advice: Advice) -> None:
        px, stacks, small = theme.px, _Stacks(), theme.font("small")
        for row in advice.pools:
            slot = self.slot(row.pool)
            gap = 1 if slot.width() > 6 else 0
            stacks.upward(row, slot.adjusted(gap, 0, -gap, 0))
        stacks.paint(painter)
        for pool, name in number_ticks(range(1, len(advice.pools) + 1), self.width() // px(22)):
            slot = self.slot(int(pool))
            box = QRectF(slot.center().x() - px(14), slot.bottom() + 2, px(28), px(15))
            draw_text(painter, box, name, theme.font("tiny"), "muted", CENTRE)
        pool = self._feed.plan.choices.pool
        if pool:
            painter.setPen(QPen(theme.colour("text"), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.slot(pool).adjusted(-0.5, -1, 0.5, 1))
        if best := advice.best:
            draw_icon(
                painter, "star", "accent", QPointF(self.slot(best.pool).center().x(), px(7)), px(13)
            )
            line = QRectF(px(18), self.height() - px(34), self.width() - px(18), px(17))
            draw_icon(painter, "star", "accent", QPointF(px(7), line.center().y()), px(13))
            draw_text(painter, line, _summary(best), theme.font("small", True))
            if pool:
                draw_text(
                    painter,
                    line.translated(0, px(17)),
                    _summary(advice.pools[pool - 1]),
                    small,
                    "muted",
                )


class _Stacks:
    """Gathers the segments of many bars, to paint each verdict in one call."""

    def __init__(self) -> None:
        self._boxes: defaultdict[Verdict, list[QRectF]] = defaultdict(list)

    def across(self, row: PoolChances, bar: QRectF) -> None:
        x = bar.left()
        for verdict, rolls in row.rolls.items():
            width = rolls / row.total * bar.width()
            self._boxes[verdict].append(QRectF(x, bar.top(), width, bar.height()))
            x += width

    def upward(self, row: PoolChances, bar: QRectF) -> None:
        y = bar.bottom()
        for verdict, rolls in row.rolls.items():
            height = rolls / row.total * bar.height()
            y -= height
            self._boxes[verdict].append(QRectF(bar.left(), y, bar.width(), height))

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        for verdict, boxes in self._boxes.items():
            painter.setBrush(brush(verdict, painter))
            painter.drawRects([box for box in boxes if not box.isEmpty()])
