"""Setting a fight's order: at its start, anew, or for those who come late."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign.caster import Caster
from engine.dice import draw, parse_formula
from engine.errors import BonecastError
from engine.play.intents import PlaceByInitiative, SetOrder, StartFight
from engine.play.intents.fights import Initiatives
from engine.play.turns import Slot, scene, slots
from engine.schema import MAX_NAME
from engine.wording import first_few
from gui.roster.order_list import OrderList
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import line
from gui.widgets.layout import column, holder, row
from gui.widgets.rows import ListRow
from gui.widgets.text import Text, caption, title

_HOW = (
    "Drag the rows into order, or type each one's initiative and press Enter. "
    "The highest goes first."
)


class _OrderDialog(Dialog):
    """A list of slots with their initiatives, and a button that rolls those of the GM's side."""

    def __init__(
        self, parent: QWidget, state: AppState, name: str, order: OrderList, height: int
    ) -> None:
        super().__init__(parent, name, (470, height))
        self._state = state
        self.order = order
        self.dice = line("d20", longest=20)
        self.dice.setAccessibleName("Initiative roll")
        self.roll = button("&Roll for my side", lambda: self._try(self._roll_for_foes))

    def _lay_out(self, above: Sequence[QWidget], below: Sequence[QWidget], confirm: str) -> None:
        heads = row(title("Turn order"), caption("Initiative"), margins=(8, 0, 10, 0))
        rolling = holder(row(self.roll, (self.dice, 1)))
        self.fill(
            column(*above, (column(heads, (self.order, 1), gap=2), 1), rolling, *below), confirm
        )
        rolling.setVisible(any(_is_gms(each) for each in self.order.source.rows))
        self.order.typed.connect(self.note_typing)
        if self.confirm:
            self.order.finished.connect(self.confirm.setFocus)

    def _ordered_ids(self) -> tuple[str, ...]:
        self.order.sort()
        return tuple(key for each in self.order.taking_part() for key in each.value.ids)

    def _initiatives(self) -> Initiatives:
        return tuple((each.value.ids[0], number) for each, number in self.order.numbers())

    def _roll_for_foes(self) -> bool:
        """Returns False, since the dialog stays open."""
        formula = parse_formula(self.dice.text())
        if formula is None:
            raise BonecastError("Give a roll for initiative, such as d20 or 2d6+1.")
        for each in filter(_is_gms, self.order.taking_part()):
            dice = draw(formula.dice, formula.sides, self._state.game.dice)
            self.order.give_number(each, sum(dice) + formula.bonus)
        self.order.sort()
        self.show_fault("")
        if self.confirm and len(self.order.numbers()) == len(self.order.taking_part()):
            self.confirm.setFocus()
        return False


class StartFightDialog(_OrderDialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        casters = state.view.casters
        rows = [(_row_of(slot), True) for slot in scene(casters, None)]
        rows += ((_row_of(slot), False) for slot in _slots_elsewhere(casters))
        super().__init__(parent, state, "Start a Fight", OrderList(rows), 520)
        self.name = line(placeholder="The table sees this name", longest=MAX_NAME)
        how = Text(f"{_HOW} Those not ticked are elsewhere.", "small", "muted", lines=2)
        self._lay_out([holder(form(("Name", self.name))), how], [], "Start")

    def commit(self) -> bool:
        self._state.intent(StartFight(self.name.text(), self._ordered_ids(), self._initiatives()))
        return True


class NewOrderDialog(_OrderDialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        settings = state.view.settings
        fight = settings.fight
        assert fight
        numbers = dict(fight.initiatives)
        rows = [
            (_row_of(slot, numbers.get(slot.key)), True)
            for slot in scene(state.view.casters, fight)
        ]
        super().__init__(parent, state, "A New Order", OrderList(rows, has_ticks=False), 520)
        self.from_the_top = QCheckBox("&Begin this round again, with the first in the new order")
        # An encounter starts in the roster's order, before anyone has rolled.
        is_just_begun = settings.round == 1 and not (
            fight.acted or numbers or state.view.tray.result
        )
        self.from_the_top.setChecked(is_just_begun and bool(fight.encounter_id))
        self._lay_out([Text(_HOW, "small", "muted", lines=2)], [self.from_the_top], "Set the Order")
        self.order.setFocus()

    def commit(self) -> bool:
        order = self._ordered_ids()
        self._state.intent(SetOrder(order, self._initiatives(), self.from_the_top.isChecked()))
        return True


class LatecomersDialog(_OrderDialog):
    def __init__(self, parent: QWidget, state: AppState, latecomers: Sequence[Slot]) -> None:
        rows = [(_row_of(slot), True) for slot in latecomers]
        super().__init__(parent, state, "Initiative", OrderList(rows, has_ticks=False), 330)
        names = first_few([slot.name for slot in latecomers], 2)
        heading = Text(f"What initiative for {names}?", "large", bold=True)
        how = Text("Type it and press Enter. With none, they go last.", "small", "muted")
        self._lay_out([heading, how], [], "Place Them")
        self.order.finished.connect(lambda: self._try(self.commit))
        self.order.setFocus()

    def commit(self) -> bool:
        self._state.intent(PlaceByInitiative(self._initiatives()))
        return True


def _slots_elsewhere(casters: Sequence[Caster]) -> list[Slot]:
    """The party's, and then each encounter's. Those who have retired are left out."""
    away = [each for each in casters if each.is_elsewhere and not each.is_retired]
    away.sort(key=lambda each: (each.is_gms, each.place))
    return [slot for _, run in groupby(away, key=lambda each: each.place) for slot in slots(run)]


def _row_of(slot: Slot, initiative: float | None = None) -> ListRow:
    name = f"{slot.name} (hidden)" if all(each.secret for each in slot.members) else slot.name
    return ListRow(slot, name, tag="" if initiative is None else f"{initiative:g}")


def _is_gms(slot_row: ListRow) -> bool:
    slot: Slot = slot_row.value
    return slot.members[0].is_gms
