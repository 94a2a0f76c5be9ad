"""Starting a fight, and ending one."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from engine.play.intents import EndFight, StartFight
from engine.play.turns import Slot, scene, slots
from engine.schema import MAX_NAME
from engine.wording import counted
from gui import theme
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import line
from gui.widgets.layout import column, holder, row
from gui.widgets.rows import Index, ListRow
from gui.widgets.text import Text, caption, title
from gui.widgets.tick_list import TickList

_LONGEST_NUMBER = 6
_KEYPAD = Qt.KeyboardModifier.KeypadModifier


class OrderList(TickList):
    """Each row's tag is its initiative."""

    finished = Signal()
    typed = Signal(str)

    def __init__(self, rows: list[tuple[ListRow, bool]]) -> None:
        super().__init__("Turn order", rows)
        self._is_unsorted = False
        self._typing_at = -1
        self._pressed_at = 0.0
        self.dropped.connect(self._move)
        self.select_row(0)

    def can_drag(self, row: int) -> bool:
        return True

    def sort(self) -> None:
        """Highest first, if a number was typed since the last move. Ties keep their order."""
        if self._is_unsorted:
            self._is_unsorted = False
            self._typing_at = -1
            at = self.currentIndex().row()
            self.source.show_rows(sorted(self.source.rows, key=_initiative, reverse=True))
            self.select_row(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self.currentIndex().row()
        key = event.key()
        text = event.text()
        way = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 2}.get(Qt.Key(key))
        if way and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._move(at, min(max(at + way, 0), len(self.source.rows)))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.modifiers() & ~_KEYPAD:
            self._next_row(at)
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._set_number(
                at, self.source.rows[at].tag[:-1] if key == Qt.Key.Key_Backspace else ""
            )
        elif text and (text.isdecimal() or text in "-.,"):
            typed = self.source.rows[at].tag if at == self._typing_at else ""
            self._set_number(at, (typed + text.replace(",", "."))[:_LONGEST_NUMBER])
            self.tick(at, True)
        else:
            self._typing_at = -1
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().x()
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.sort()
        super().focusOutEvent(event)

    def _click(self, index: Index) -> None:
        """Only the box ticks, since a click on the row is the start of typing its number."""
        self._typing_at = -1
        if self._pressed_at < theme.px(32):
            super()._click(index)

    def _set_number(self, at: int, text: str) -> None:
        self._is_unsorted = True
        self._typing_at = at
        self.typed.emit(text)
        self.set_row(at, self.source.rows[at]._replace(tag=text))

    def _next_row(self, at: int) -> None:
        later = (row for row in self.source.rows[at + 1 :] if row in self.ticked())
        if following := next(later, None):
            self.select_row(self.source.rows.index(following))
        else:
            self.finished.emit()

    def _move(self, row: int, before: int) -> None:
        rows = list(self.source.rows)
        to = before - (before > row)
        rows.insert(to, rows.pop(row))
        self._is_unsorted = False
        self._typing_at = -1
        self.source.show_rows(rows)
        self.select_row(to)


def _title(slot: Slot) -> str:
    return f"{slot.name} (hidden)" if all(each.secret for each in slot.members) else slot.name


def _initiative(row: ListRow) -> float:
    try:
        return float(row.tag)
    except ValueError:
        return float("-inf")


class StartFightDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "Start a Fight", (470, 520))
        self._state = state
        casters = state.view.casters
        self.name = line(placeholder="The table sees this name", longest=MAX_NAME)
        away = slots(each for each in casters if each.is_elsewhere)
        self.order = OrderList(
            [
                (ListRow(slot.ids, _title(slot)), not slot.members[0].is_elsewhere)
                for slot in (*scene(casters, None), *away)
            ]
        )
        how = (
            "Drag the rows into order, or type each one's initiative and press Enter. "
            "The highest goes first. Those not ticked are elsewhere."
        )
        heads = row(title("Turn order"), caption("Initiative"), margins=(8, 0, 10, 0))
        listed = column(heads, (self.order, 1), gap=2)
        self.fill(
            column(form(("Name", self.name)), Text(how, "small", "muted", lines=2), (listed, 1)),
            "Start",
        )
        self.order.typed.connect(self._note_typing)
        if self.confirm:
            self.order.finished.connect(self.confirm.setFocus)

    def commit(self) -> bool:
        self.order.sort()
        order = tuple(key for row in self.order.ticked() for key in row.value)
        self._state.intent(StartFight(self.name.text(), order))
        return True


class EndFightDialog(Dialog):
    """A group and its spells go unless they are ticked. All else stays unless it is not."""

    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "End the Fight", (470, 0))
        self._state = state
        view = state.view
        foes = scene((each for each in view.casters if each.is_gms), view.settings.fight)
        extras = {key for slot in foes if slot.members[0].group for key in slot.ids}
        self.foes = TickList(
            "Foes that stay", [(ListRow(s.ids, s.name), s.ids[0] not in extras) for s in foes]
        )
        self.effects = TickList(
            "Effects that stay",
            [
                (ListRow(e.key, e.label, tag=f"{e.caster} · {e.status}"), e.caster_id not in extras)
                for e in view.in_play
            ],
        )
        body = column(Text("What is not ticked is removed, until you undo it.", "small", "muted"))
        for each in (self.foes, self.effects):
            if rows := len(each.source.rows):
                each.setMinimumHeight(each.row_height() * min(rows, 6) + 2)
                body.addWidget(
                    holder(column(title(each.accessibleName()), (each, 1), gap=2)), min(rows, 6)
                )
                each.select_row(0)
        self.fill(body, "End")
        self.foes.source.dataChanged.connect(self._count)
        self._count()

    def commit(self) -> bool:
        foes = self._gone()
        self._state.intent(EndFight(foes, tuple(row.value for row in self.effects.ticked(False))))
        if foes:
            self._state.did.emit(f"Ended the fight, and removed {counted(len(foes), 'foe')}.")
        return True

    def _gone(self) -> tuple[str, ...]:
        return tuple(key for row in self.foes.ticked(False) for key in row.value)

    def _count(self) -> None:
        if self.confirm:
            gone = len(self._gone())
            self.confirm.setText(f"End, and Remove {counted(gone, 'Foe')}" if gone else "End")
