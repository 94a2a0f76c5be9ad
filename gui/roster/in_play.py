"""The panel of chants, declared spells and lasting effects, with whatever is due."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy, QWidget

from engine.campaign.effects import Effect
from engine.campaign.entries import Entry, InPlay
from engine.campaign.faults import FileError
from engine.errors import BonecastError
from engine.play.in_play import due_checks
from engine.play.intents import Check, Dismiss, Pin, Resume
from engine.play.intents.amending import MAX_ROUNDS
from gui import theme
from gui.state.app_state import AppState
from gui.widgets.access import order_tabs
from gui.widgets.controls import IconButton, button, set_flag
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import Number, scrolling
from gui.widgets.layout import STRETCH, Panel, column, holder, row
from gui.widgets.text import Text, title


class CheckField(QLineEdit):
    """Real dice for Potency checks. With no effect's key, it is for all that are due."""

    def __init__(self, state: AppState, key: str, name: str, fault: Text) -> None:
        super().__init__(placeholderText="Type die" if key else "Type dice")
        self._state, self._key, self._fault = state, key, fault
        self.setAccessibleName(name)
        self.setProperty("role", "compact")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(lambda: self._show_fault(""))

    def check(self) -> bool:
        """With the typed dice, or with thrown ones if there are none."""
        try:
            self._state.intent(Check(self._key, self.text()))
        except FileError as error:
            self._state.file_failed.emit(error)
            return False
        except BonecastError as error:
            self._show_fault(str(error))
            return False
        self.clear()
        return True

    def take_enter(self) -> bool:
        return not self.text().strip() or self.check()

    def _show_fault(self, text: str) -> None:
        set_flag(self, "wrong", bool(text))
        self._fault.setText(text)
        self._fault.setVisible(bool(text))


class Card(QFrame):
    def __init__(self, state: AppState, item: InPlay) -> None:
        super().__init__()
        self.item = item
        self.setProperty("role", "card")
        self.setProperty("due", item.is_due)
        name = f"{item.caster}'s {item.spell}"
        heading = row(
            Text(f"{item.spell} (secret)" if item.secret else item.spell, "small", bold=True), gap=2
        )
        if not isinstance(item, Effect):
            lines = [item.caster, item.headline]
            go = button(
                "Due ›" if item.is_due else "Go ›",
                partial(state.try_intent, Resume(item.caster_id)),
                "chip",
            )
            go.setAccessibleName(f"Turn to {name}")
            heading.addWidget(go)
        else:
            lines = [" · ".join(filter(None, (item.caster, item.detail))), *item.life]
            heading.addWidget(
                IconButton("close", f"Dismiss {name}", partial(state.try_intent, Dismiss(item.key)))
            )
        texts = [Text(line, "tiny", "muted", lines=1 + (len(line) > 32)) for line in lines]
        layout = column(heading, *texts, gap=0, margins=(8, 2, 4, 5))
        if isinstance(item, Effect) and item.is_due:
            fault = Text(size="tiny", token="error", lines=2)
            fault.hide()
            field = CheckField(state, item.key, f"Real die for {name}", fault)
            owed = f" ({item.checks_due} due)" if item.checks_due > 1 else ""
            check = button(f"Check{owed}", field.check, "chip")
            check.setAccessibleName(f"Check {name}")
            layout.addLayout(row((field, 1), check, gap=4, margins=(0, 3, 0, 0)))
            layout.addWidget(fault)
        self.setLayout(layout)
        self.setAccessibleName(name)
        self.setAccessibleDescription(". ".join([*lines, "Due now"] if item.is_due else lines))


class InPlayPanel(Panel):
    """Hidden while nothing is in play."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.cards: list[Card] = []
        self.setAccessibleName("In play")
        self.fault = Text(size="tiny", token="error", lines=2)
        self.all_dice = CheckField(state, "", "Real dice for all checks, in order", self.fault)
        self._all = holder(
            row((self.all_dice, 1), button("Check all", self.all_dice.check, "chip"), gap=4)
        )
        self._list = column(gap=4)
        self._area = scrolling(column(self._list, STRETCH, gap=0))
        heading = row(title("In play"), margins=(8, 0, 0, 0))
        self.fill(column(heading, self._all, self.fault, (self._area, 1), gap=4), (6, 9, 6, 6))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        state.records_changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        """As tall as its cards, up to a little over half of the window."""
        cards = sum(card.sizeHint().height() + 4 for card in self.cards)
        rest = theme.px(44) + (0 if self._all.isHidden() else self._all.sizeHint().height() + 4)
        return QSize(0, min(cards + rest, max(int(self.window().height() * 0.55), theme.px(200))))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A card grows when it shows a fault. Make room, and keep it in view."""
        if event.type() == QEvent.Type.Resize and isinstance(watched, Card):
            self.updateGeometry()
            if watched.isAncestorOf(self.window().focusWidget() or self):
                self._area.ensureWidgetVisible(watched, 0, 0)
        return False

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), theme.px(150)))

    def _refresh(self) -> None:
        items = list(self._state.view.in_play)
        self.fault.hide()
        if items != [card.item for card in self.cards]:
            for card in self.cards:
                card.hide()
                card.deleteLater()
            self.cards = [Card(self._state, item) for item in items]
            for card in self.cards:
                self._list.addWidget(card)
                card.installEventFilter(self)
                card.show()
            order_tabs(self.window())
            self._all.setVisible(len(due_checks(items)) > 1)
            self.updateGeometry()
        if self.parentWidget() or not items:
            self.setVisible(bool(items))


class PinDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, entry: Entry) -> None:
        super().__init__(parent, "Pin in Play")
        self._state, self._cast = state, entry.ref
        self.rounds = Number(0, MAX_ROUNDS, lowest_means="Until dismissed")
        self.rounds.selectAll()
        heading = Text(f"{entry.caster} · {entry.spell}", "large", bold=True)
        self.fill(column(heading, form(("Rounds", self.rounds))), "Pin")

    def commit(self) -> bool:
        self._state.intent(Pin(self._cast, self.rounds.value()))
        return True
