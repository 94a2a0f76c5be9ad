"""The verdict: large, with one plain sentence of why."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.campaign.casts.base import Owed
from engine.play.in_play import due_casts, due_checks
from engine.play.intents import Check, DoWhatIsDue, Interrupt, Release, SwitchMishap, TakeCast
from engine.play.turns import scene
from engine.play.views import View
from engine.present.in_play import describe_due, describe_ended
from engine.present.sent_casts import describe_request
from engine.talents.outcomes import Mishap
from engine.wording import n_dice
from gui import theme
from gui.state.app_state import AppState
from gui.theme.icons import EMBLEMS, draw_icon
from gui.widgets.access import announce
from gui.widgets.controls import KeyField, button
from gui.widgets.key_names import key_name
from gui.widgets.layout import column, row
from gui.widgets.text import Text, tip


class _Emblem(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.icon, self.tone, self.severity = "die", "muted", 0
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

    def take_enter(self) -> bool:
        if self.text().strip() and not self._state.try_intent(Check(text=self.text())):
            return False
        self.clear()
        return True


class VerdictBanner(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.setObjectName("verdict")
        self.setAccessibleName("Verdict")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._emblem = _Emblem()
        self.headline = Text(size="huge", bold=True)
        self.why = _Sentence()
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
        on_a_cast = (self.switch, self.release, self.interrupt, self.take_request)
        buttons = row(*on_a_cast, self.check_dice, self.take_next, gap=5)
        words = column(self.headline, self.why, gap=0)
        self.setLayout(row(self._emblem, (words, 1), buttons, gap=7, margins=(9, 3, 12, 4)))
        state.changed.connect(self._refresh)
        self._refresh()

    def press_main_button(self) -> None:
        buttons = (self.switch, self.release, self.take_next)
        if main := next((each for each in buttons if each.isVisible()), None):
            main.click()

    def switch_mishap(self) -> None:
        if result := self._state.view.tray.result:
            self._state.try_intent(SwitchMishap(result.entry.ref))

    def _take_next(self) -> None:
        if self.check_dice.isVisible() and self.check_dice.text().strip():
            self.check_dice.take_enter()
        else:
            self._state.try_intent(DoWhatIsDue())

    def paintEvent(self, event: QPaintEvent) -> None:
        tone, severity = self._emblem.tone, self._emblem.severity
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
        showing, open_cast = view.tray.result, view.plan.open_cast if view.plan else None
        is_empty = not (showing or view.tray.in_air)
        due, news = describe_due(view.in_play) if is_empty else "", ""
        acting = next((seat.name for seat in view.order if seat.has_turn), "")
        request = view.requests[0] if view.requests and is_empty and not due else None
        if showing:
            self._show(*EMBLEMS[showing.mood], showing.headline, showing.why, showing.severity)
            took_fizzle = showing.mood == Mishap.FIZZLE
            self.switch.setText("Miscast instead" if took_fizzle else "Fizzle instead")
        elif view.tray.in_air:
            self._show("die", "muted", "Rolling…", "Space or a click skips to the end.")
        elif request and (sender := view.caster(request.caster_id)):
            news = f"{request.terms.spell} · {describe_request(request)}"
            self._show("hourglass", "accent", f"From {sender.name}’s phone", news)
        elif acting:
            said = " ".join(filter(None, (due, describe_ended(view.ended)))) or _when_idle(view)
            news = f"Turn: {acting}. {said}"
            self._show(
                "hourglass", "accent" if due or view.ended else "muted", f"Turn: {acting}", said
            )
        elif due:
            self._show("hourglass", "accent", f"Round {view.settings.round}", due)
        elif view.plan and not view.plan.cap:
            self._show("die", "muted", "Ready to roll", "Type a roll, and press Enter.")
        else:
            self._show(
                "die", "muted", "Ready to cast", "Press Space to roll, or type your own dice."
            )
        self.switch.setVisible(bool(showing and showing.has_choice))
        owed = open_cast.owed if open_cast and showing and showing.entry == open_cast else None
        self.release.setVisible(owed is Owed.CHANT)
        self.interrupt.setVisible(owed in (Owed.CHANT, Owed.DECLARED_ROLL, Owed.DICE))
        self.take_request.setVisible(request is not None)
        self.take_next.setVisible(bool(due))
        checks = len(due_checks(view.in_play)) if due else 0
        is_check_next = checks and (view.settings.fight or not due_casts(view.in_play))
        self.take_next.setText("Check" if is_check_next else "Go ›")
        self.check_dice.setVisible(checks > 0)
        self.check_dice.setPlaceholderText(f"F7: type {n_dice(checks)}")
        text = f"{showing.headline}. {showing.why}" if showing else news or due
        if text != self.accessibleDescription():
            self.setAccessibleDescription(text)
            if text and self.isVisible() and view.plan:
                announce(self, text)

    def _show(self, icon: str, tone: str, headline: str, why: str, severity: int = 0) -> None:
        emblem = self._emblem
        if (icon, tone, severity) != (emblem.icon, emblem.tone, emblem.severity):
            emblem.icon, emblem.tone, emblem.severity = icon, tone, severity
            self.update()
        self.headline.show_text(headline, tone)
        self.why.show_text(why, "muted" if tone == "muted" else "text")


def _when_idle(view: View) -> str:
    fight = view.settings.fight
    for number, slot in enumerate(scene(view.casters, fight), 1):
        if fight and slot.key == fight.turn and len(slot.members) > 1:
            key = f"Press {key_name(f'Ctrl+{number}')}, or click" if number < 10 else "Click"
            return f"{key} the group, for its other members."
    return "Nothing is due."


class _Sentence(Text):
    """One line at full size, or two when it has shrunk."""

    def __init__(self) -> None:
        super().__init__(lines=2)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(30))
