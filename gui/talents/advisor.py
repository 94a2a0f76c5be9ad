"""Every pool size side by side by verdict, with the best one starred. A click picks it."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.present.advice import describe_pool, pool_warning, severity_of, spoken_advice
from engine.talents.advice import Advice, PoolChances
from engine.talents.outcomes import Verdict
from engine.talents.stance import Aim
from engine.wording import n_dice, percent
from gui import theme
from gui.charts.plot import exactly, number_ticks
from gui.charts.stacks import Stacks
from gui.state.app_state import AppState
from gui.talents.feed import OddsFeed
from gui.theme.icons import draw_icon
from gui.widgets.text import CENTRE, RIGHT, draw_text, tip


class PoolAdvisor(QWidget):
    """One row for each pool while they fit; for a large cap, one thin column each."""

    def __init__(self, state: AppState, feed: OddsFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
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
        count = self._feed.plan.cap
        px = theme.px
        if self._in_rows():
            height = min(self._room_for_rows() / count, px(46))
            return QRectF(0, px(16) + (pool - 1) * height, self.width(), height)
        width = (self.width() - px(12)) / count
        return QRectF(px(4) + (pool - 1) * width, px(16), width, self.height() - px(16 + 54))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if row := self._row_at(event.position()):
            self._state.choose(pool=row.pool)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(event.position())
        lines = []
        if row and event.buttons() & Qt.MouseButton.LeftButton:
            self._state.choose(pool=row.pool)
        elif row:
            lines = [
                n_dice(row.pool),
                f"Clean: {exactly(row.clean)}",
                f"Works: {exactly(row.works)}",
                f"Risk of a miscast or backfire: {exactly(row.risk)}",
            ]
            if row.risk:
                lines.append(f"A miscast would be {self._severity(row).replace('≤', 'at worst')}")
            lines += (
                f"{v.label}: {percent(row.chance(v), 1)}" for v in list(Verdict)[1:] if row.rolls[v]
            )
        QToolTip.showText(event.globalPosition().toPoint(), tip("\n".join(lines)), self)

    def paintEvent(self, event: QPaintEvent) -> None:
        small = theme.font("small")
        px = theme.px
        with QPainter(self) as painter:
            if not self.advice:
                draw_text(painter, self.rect(), "Counting…", small, "muted", CENTRE)
                return
            if self._in_rows():
                self._paint_rows(painter, self.advice)
            else:
                self._paint_columns(painter, self.advice)
            height = px(self._warning_height())
            box = QRectF(0, self.height() - height, self.width(), height)
            draw_text(painter, box, self._warning(), small, "miscast", wrap=True)

    def _refresh(self) -> None:
        advice = self._feed.advice(self._feed.plan.mastery)
        if advice is not self.advice:
            self.advice = advice
            plan = self._feed.plan
            spoken = spoken_advice(plan.rules, advice, plan.caster.risk_limit) if advice else ""
            self.setAccessibleDescription(spoken)
        self.update()

    def _severity(self, row: PoolChances) -> str:
        return severity_of(self._feed.plan.rules, row)

    def _summary(self, row: PoolChances) -> str:
        return describe_pool(self._feed.plan.rules, row)

    def _warning(self) -> str:
        return pool_warning(self.advice, self._feed.plan.caster.risk_limit) if self.advice else ""

    def _warning_height(self) -> int:
        return 0 if not self._warning() else 17 if self.advice and self.advice.best else 32

    def _room_for_rows(self) -> int:
        return self.height() - theme.px(16 + self._warning_height())

    def _in_rows(self) -> bool:
        return self._room_for_rows() / self._feed.plan.cap >= theme.px(14)

    def _row_at(self, position: QPointF) -> PoolChances | None:
        pools = self.advice.pools if self.advice else ()
        return next((row for row in pools if self.slot(row.pool).contains(position)), None)

    def _paint_rows(self, painter: QPainter, advice: Advice) -> None:
        px = theme.px
        stacks = Stacks()
        aim = self._feed.plan.caster.priorities.aim
        tiny = theme.font("tiny")
        wide = px(40)
        tier_x = self.width() - px(50)
        clean_x, works_x, risk_x = (tier_x - px(4) - place * wide for place in (3, 2, 1))
        for x, name in ((clean_x, "clean"), (works_x, "works"), (risk_x, "risk")):
            head = theme.font("tiny", name == aim)
            ink = "text" if name == aim else "muted"
            draw_text(painter, QRectF(x, 0, wide, px(14)), name, head, ink, RIGHT)
        if any(row.miscasts or row.backfires for row in advice.pools):
            draw_text(painter, QRectF(tier_x + px(3), 0, px(47), px(14)), "severity", tiny, "muted")
        for row in advice.pools:
            slot = self.slot(row.pool)
            best = row is advice.best
            if row.pool == self._feed.plan.choices.pool:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colour("accent", 0.7), 1))
                painter.setBrush(theme.colour("raised"))
                painter.drawRoundedRect(slot.adjusted(0.5, 0.5, -0.5, -0.5), px(7), px(7))
            y = slot.y()
            height = slot.height()
            font = theme.font("small", best)
            draw_text(painter, QRectF(px(2), y, px(22), height), str(row.pool), font, align=CENTRE)
            for x, chance, ink in (
                (clean_x, row.clean, "text" if aim is Aim.CLEAN else "muted"),
                (works_x, row.works, "text" if aim is Aim.WORKS else "muted"),
                (risk_x, row.risk, "miscast" if row.risk else "muted"),
            ):
                draw_text(painter, QRectF(x, y, wide, height), percent(chance), font, ink, RIGHT)
            if row.risk:
                box = QRectF(tier_x + px(3), y, px(47), height)
                draw_text(painter, box, self._severity(row), tiny, "muted")
            if best:
                draw_icon(
                    painter, "star", "accent", QPointF(clean_x - px(6), slot.center().y()), px(14)
                )
            bar = QRectF(px(26), y + height * 0.18, clean_x - px(41), height * 0.64)
            stacks.across(row.shares, bar)
        stacks.paint(painter)

    def _paint_columns(self, painter: QPainter, advice: Advice) -> None:
        px = theme.px
        stacks = Stacks()
        small = theme.font("small")
        for row in advice.pools:
            slot = self.slot(row.pool)
            gap = 1 if slot.width() > 6 else 0
            stacks.upward(row.shares, slot.adjusted(gap, 0, -gap, 0))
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
            draw_text(painter, line, self._summary(best), theme.font("small", True))
            if pool and not advice.is_over:
                draw_text(
                    painter,
                    line.translated(0, px(17)),
                    self._summary(advice.pools[pool - 1]),
                    small,
                    "muted",
                )
