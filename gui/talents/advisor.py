"""Every pool size side by side by verdict, with the best one starred. A click picks it."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.present import glossary
from engine.present.advice import (
    describe_miscasts,
    describe_pool,
    severity_of,
    spoken_advice,
)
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
from gui.widgets.kept import LastPicture
from gui.widgets.text import CENTRE, RIGHT, draw_text, tip


class _NumberColumns(NamedTuple):
    """The width of each column of chances, and the left edge of every column."""

    width: int
    clean: int
    works: int
    risk: int
    severity: int


class PoolAdvisor(QWidget):
    """Draws one row for each pool while they fit, and for a large cap one thin column each."""

    def __init__(self, state: AppState, feed: OddsFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self.advice: Advice | None = None
        self._picture = LastPicture()
        self.setObjectName("poolAdvisor")
        self.setAccessibleName("Pool advisor")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        feed.changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(96))

    def slot(self, pool: int) -> QRectF:
        """Where a pool is drawn, and clicked."""
        count = self._pool_count()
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
        hint = ""
        if row and event.buttons() & Qt.MouseButton.LeftButton:
            self._state.choose(pool=row.pool)
        elif row:
            hint = self._hint(row)
        elif self._in_rows() and event.position().y() < self.slot(1).top():
            hint = self._meaning_of_heading(event.position().x())
        QToolTip.showText(event.globalPosition().toPoint(), tip(hint), self)

    def paintEvent(self, event: QPaintEvent) -> None:
        plan = self._feed.plan
        subject = (self.advice, self._chosen_pool(), plan.rules, plan.caster.priorities.aim)
        self._picture.paint(self, subject, self._draw)

    def _draw(self, painter: QPainter) -> None:
        small = theme.font("small")
        if not self.advice:
            draw_text(painter, self.rect(), "Counting…", small, "muted", CENTRE)
        elif not self.advice.pools:
            draw_text(painter, self.rect(), "No dice left", small, "muted", CENTRE)
        elif self._in_rows():
            self._paint_rows(painter, self.advice)
        else:
            self._paint_columns(painter, self.advice)

    def _refresh(self) -> None:
        advice = self._feed.advice(self._feed.plan.mastery)
        if advice is not self.advice:
            self.advice = advice
            plan = self._feed.plan
            spoken = spoken_advice(plan.rules, advice) if advice else ""
            self.setAccessibleDescription(spoken)
        self.update()

    def _meaning_of_heading(self, x: float) -> str:
        columns = self._number_columns()
        for left, meaning in (
            (columns.severity, glossary.of_severity(self._feed.plan.rules)),
            (columns.risk, glossary.RISK),
            (columns.works, glossary.WORKS),
            (columns.clean, glossary.OF_VERDICTS[Verdict.CLEAN]),
        ):
            if x >= left:
                return meaning
        return ""

    def _hint(self, row: PoolChances) -> str:
        lines = [
            n_dice(row.pool),
            f"Clean: {exactly(row.clean)}",
            f"Works: {exactly(row.works)}",
            f"Risk of a miscast or backfire: {exactly(row.risk)}",
        ]
        if row.risk:
            lines.append(describe_miscasts(self._feed.plan.rules, row))
        for verdict in Verdict:
            if verdict is not Verdict.CLEAN and row.rolls[verdict]:
                lines.append(f"{verdict.label}: {percent(row.chance(verdict), 1)}")
        return "\n".join(lines)

    def _severity(self, row: PoolChances) -> str:
        return severity_of(self._feed.plan.rules, row)

    def _summary(self, row: PoolChances) -> str:
        return describe_pool(self._feed.plan.rules, row)

    def _pool_count(self) -> int:
        plan = self._feed.plan
        return max(len(self.advice.pools) if self.advice else plan.cap, 1)

    def _chosen_pool(self) -> int:
        return min(self._feed.plan.choices.pool, self._pool_count())

    def _room_for_rows(self) -> int:
        return self.height() - theme.px(16)

    def _in_rows(self) -> bool:
        return self._room_for_rows() / self._pool_count() >= theme.px(14)

    def _row_at(self, position: QPointF) -> PoolChances | None:
        pools = self.advice.pools if self.advice else ()
        return next((row for row in pools if self.slot(row.pool).contains(position)), None)

    def _paint_rows(self, painter: QPainter, advice: Advice) -> None:
        px = theme.px
        columns = self._number_columns()
        stacks = Stacks()
        self._paint_headings(painter, advice, columns)
        for row in advice.pools:
            slot = self.slot(row.pool)
            if row.pool == self._chosen_pool():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colour("accent", 0.7), 1))
                painter.setBrush(theme.colour("raised"))
                painter.drawRoundedRect(slot.adjusted(0.5, 0.5, -0.5, -0.5), px(7), px(7))
            self._paint_numbers(painter, row, slot, columns, is_best=row is advice.best)
            height = slot.height()
            bar = QRectF(px(26), slot.y() + height * 0.18, columns.clean - px(41), height * 0.64)
            stacks.across(row.shares, bar)
        stacks.paint(painter)

    def _number_columns(self) -> _NumberColumns:
        px = theme.px
        width = px(40)
        severity_edge = self.width() - px(50)
        risk = severity_edge - px(4) - width
        return _NumberColumns(
            width,
            clean=risk - 2 * width,
            works=risk - width,
            risk=risk,
            severity=severity_edge + px(3),
        )

    def _paint_headings(self, painter: QPainter, advice: Advice, columns: _NumberColumns) -> None:
        px = theme.px
        aim = self._feed.plan.caster.priorities.aim
        for x, name, is_aim in (
            (columns.clean, "clean", aim is Aim.CLEAN),
            (columns.works, "works", aim is Aim.WORKS),
            (columns.risk, "risk", False),
        ):
            box = QRectF(x, 0, columns.width, px(14))
            ink = "text" if is_aim else "muted"
            draw_text(painter, box, name, theme.font("tiny", bold=is_aim), ink, RIGHT)
        if any(row.miscasts or row.backfires for row in advice.pools):
            box = QRectF(columns.severity, 0, px(47), px(14))
            draw_text(painter, box, "severity", theme.font("tiny"), "muted")

    def _paint_numbers(
        self,
        painter: QPainter,
        row: PoolChances,
        slot: QRectF,
        columns: _NumberColumns,
        is_best: bool,
    ) -> None:
        px = theme.px
        aim = self._feed.plan.caster.priorities.aim
        y = slot.y()
        height = slot.height()
        font = theme.font("small", bold=is_best)
        draw_text(painter, QRectF(px(2), y, px(22), height), str(row.pool), font, align=CENTRE)
        for x, chance, ink in (
            (columns.clean, row.clean, "text" if aim is Aim.CLEAN else "muted"),
            (columns.works, row.works, "text" if aim is Aim.WORKS else "muted"),
            (columns.risk, row.risk, "miscast" if row.risk else "muted"),
        ):
            box = QRectF(x, y, columns.width, height)
            draw_text(painter, box, percent(chance), font, ink, RIGHT)
        if row.risk:
            box = QRectF(columns.severity, y, px(47), height)
            draw_text(painter, box, self._severity(row), theme.font("tiny"), "muted")
        if is_best:
            centre = QPointF(columns.clean - px(6), slot.center().y())
            draw_icon(painter, "star", "accent", centre, px(14))

    def _paint_columns(self, painter: QPainter, advice: Advice) -> None:
        px = theme.px
        stacks = Stacks()
        for row in advice.pools:
            slot = self.slot(row.pool)
            gap = 1 if slot.width() > 6 else 0
            stacks.upward(row.shares, slot.adjusted(gap, 0, -gap, 0))
        stacks.paint(painter)
        for pool, name in number_ticks(range(1, len(advice.pools) + 1), self.width() // px(22)):
            slot = self.slot(int(pool))
            box = QRectF(slot.center().x() - px(14), slot.bottom() + 2, px(28), px(15))
            draw_text(painter, box, name, theme.font("tiny"), "muted", CENTRE)
        chosen_pool = self._chosen_pool()
        if chosen_pool:
            painter.setPen(QPen(theme.colour("text"), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.slot(chosen_pool).adjusted(-0.5, -1, 0.5, 1))
        if advice.best:
            self._paint_summaries(painter, advice, advice.best)

    def _paint_summaries(self, painter: QPainter, advice: Advice, best: PoolChances) -> None:
        """Star the best pool's column, and describe it and the chosen pool under the columns."""
        px = theme.px
        above_best = QPointF(self.slot(best.pool).center().x(), px(7))
        draw_icon(painter, "star", "accent", above_best, px(13))
        first_line = QRectF(px(18), self.height() - px(34), self.width() - px(18), px(17))
        draw_icon(painter, "star", "accent", QPointF(px(7), first_line.center().y()), px(13))
        draw_text(painter, first_line, self._summary(best), theme.font("small", bold=True))
        chosen_pool = self._chosen_pool()
        if chosen_pool:
            second_line = first_line.translated(0, px(17))
            summary = self._summary(advice.pools[chosen_pool - 1])
            draw_text(painter, second_line, summary, theme.font("small"), "muted")
