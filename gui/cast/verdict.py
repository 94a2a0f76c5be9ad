"""The verdict: large, with one plain sentence of why."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.play.intents import Check, DoWhatIsDue, Interrupt, Release, SwitchMishap, TakeCast
from engine.present.verdict import Notice, Offers, banner, offers
from engine.wording import n_dice
from gui import theme
from gui.state.app_state import AppState
from gui.theme.icons import EMBLEMS, draw_icon
from gui.widgets.access import announce
from gui.widgets.controls import KeyField, button
from gui.widgets.key_names import key_name
from gui.widgets.layout import column, row
from gui.widgets.text import Text, tip

_EMBLEMS_OF_NOTICES = {
    Notice.READY: ("die", "muted"),
    Notice.QUIET_TURN: ("hourglass", "muted"),
    Notice.WAITING: ("hourglass", "accent"),
}


class _Emblem(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.icon = "die"
        self.tone = "muted"
        self.severity = 0
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(44), theme.px(34))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            centre = QPointF(self.width() / 2, self.height() / 2)
            draw_icon(painter, self.icon, self.tone, centre, theme.px(32 + 4 * self.severity))


class _CheckField(KeyField):
    is_for_one_turn = True

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.setProperty("role", "raised")
        self.setAccessibleName("Real dice for the checks")
        self.setToolTip(tip("One real die for each check, the oldest spell first (F7)"))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(134), super().sizeHint().height())

    def ask_for(self, count: int) -> None:
        """A count of three figures leaves no room for the verb."""
        verb = "type " if count < 100 else ""
        self.setPlaceholderText(f"F7: {verb}{n_dice(count)}")

    def take_enter(self) -> bool:
        if self.text().strip() and not self._state.try_intent(Check(text=self.text())):
            return False
        self.clear()
        return True


class VerdictBanner(QWidget):
    """Says how the cast went, or what is awaited, with buttons for what can be done next."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.setObjectName("verdict")
        self.setAccessibleName("Verdict")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._emblem = _Emblem()
        self.headline = Text(size="huge", bold=True)
        self.why = _Reason()
        self.switch = button("", self.switch_mishap, hint="Spend Mastery the other way (Enter)")
        self.release = button(
            "Release",
            lambda: state.try_intent(Release(state.plan.caster.id)),
            hint="End the chant and cast (Enter)",
        )
        self.interrupt = button(
            "Interrupt",
            lambda: state.try_intent(Interrupt(state.plan.caster.id)),
            hint="Lose the spell",
        )
        self.take_next = button(
            "Go ›",
            self._take_next,
            hint="Do what is due (Enter)",
        )
        self.take_request = button(
            "Take it",
            lambda: state.try_intent(TakeCast(state.view.requests[0].id)),
            hint="Make the cast that they sent (F8)",
        )
        self.check_dice = _CheckField(state)
        self.counter = button("Counter…")
        self.delay = button("Delay…")
        on_a_cast = (self.switch, self.counter, self.release, self.interrupt, self.take_request)
        buttons = row(*on_a_cast, self.delay, self.check_dice, self.take_next, gap=5)
        words = column(self.headline, self.why, gap=0)
        self.setLayout(row(self._emblem, (words, 1), buttons, gap=7, margins=(9, 3, 12, 4)))
        state.changed.connect(self._refresh)
        self._refresh()

    def offer(self, counter: QAction, delay: QAction) -> None:
        """Give two of its buttons the window's actions, which ask who."""
        for each, action in ((self.counter, counter), (self.delay, delay)):
            each.clicked.connect(action.trigger)
            each.setToolTip(action.toolTip())

    def press_main_button(self) -> None:
        """Press the first visible one of the buttons that Enter stands for."""
        for candidate in (self.switch, self.release, self.take_next):
            if candidate.isVisible():
                candidate.click()
                return

    def switch_mishap(self) -> None:
        if result := self._state.view.tray.result:
            self._state.try_intent(SwitchMishap(result.entry.ref))

    def _take_next(self) -> None:
        if self.check_dice.isVisible() and self.check_dice.text().strip():
            self.check_dice.take_enter()
        else:
            self._state.try_intent(DoWhatIsDue())

    def paintEvent(self, event: QPaintEvent) -> None:
        tone = self._emblem.tone
        severity = self._emblem.severity
        edge = 1.3 + 0.8 * severity
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("line" if tone == "muted" else tone), edge))
            painter.setBrush(
                theme.blend(theme.colour("field"), theme.colour(tone), 0.04 * severity)
            )
            box = QRectF(self.rect()).adjusted(edge / 2, edge / 2, -edge / 2, -edge / 2)
            painter.drawRoundedRect(box, theme.px(10), theme.px(10))

    def _refresh(self) -> None:
        view = self._state.view
        said = banner(view, key_name)
        if result := view.tray.result:
            icon, tone = EMBLEMS[result.mood]
            self._show_emblem(icon, tone, result.severity)
        else:
            icon, tone = _EMBLEMS_OF_NOTICES[said.notice]
            self._show_emblem(icon, tone, severity=0)
        self.headline.show_text(said.headline, tone)
        self.headline.setToolTip(tip(said.meaning))
        self.why.show_text(said.why, "muted" if tone == "muted" else "text")
        self.take_request.setVisible(said.is_request)
        self._show_offers(offers(view))
        # With no plan, a notice covers the banner, so it has nothing to say.
        spoken = said.spoken if view.plan else ""
        if spoken != self.accessibleDescription():
            self.setAccessibleDescription(spoken)
            if spoken and self.isVisible():
                announce(self, spoken)

    def _show_offers(self, offered: Offers) -> None:
        for each, label in ((self.switch, offered.switch), (self.take_next, offered.next_step)):
            each.setVisible(bool(label))
            if label:
                each.setText(label)
        self.counter.setVisible(offered.can_counter)
        self.delay.setVisible(offered.can_delay)
        self.release.setVisible(offered.can_release)
        self.interrupt.setVisible(offered.can_interrupt)
        self.check_dice.setVisible(offered.checks > 0)
        self.check_dice.ask_for(offered.checks)

    def _show_emblem(self, icon: str, tone: str, severity: int) -> None:
        emblem = self._emblem
        if (icon, tone, severity) != (emblem.icon, emblem.tone, emblem.severity):
            emblem.icon = icon
            emblem.tone = tone
            emblem.severity = severity
            self.update()


class _Reason(Text):
    """Text that takes one line at full size, or two when it has shrunk."""

    def __init__(self) -> None:
        super().__init__(lines=2)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(30))
