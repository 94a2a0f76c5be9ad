"""Starting a fight, and ending one."""

from PySide6.QtWidgets import QWidget

from engine.play.intents import EndFight, StartFight
from engine.play.turns import Slot, scene, slots
from engine.schema import MAX_NAME
from engine.wording import counted
from gui.roster.order_list import OrderList
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import line
from gui.widgets.layout import column, holder, row
from gui.widgets.rows import ListRow
from gui.widgets.text import Text, caption, title
from gui.widgets.tick_list import TickList

_MOST_ROWS_IN_SIGHT = 6


def _title(slot: Slot) -> str:
    return f"{slot.name} (hidden)" if all(each.secret for each in slot.members) else slot.name


class StartFightDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "Start a Fight", (470, 520))
        self._state = state
        casters = state.view.casters
        self.name = line(placeholder="The table sees this name", longest=MAX_NAME)
        away = slots(each for each in casters if each.is_elsewhere)
        rows = []
        for slot in (*scene(casters, None), *away):
            is_present = not slot.members[0].is_elsewhere
            rows.append((ListRow(slot.ids, _title(slot)), is_present))
        self.order = OrderList(rows)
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
        self.order.typed.connect(self.note_typing)
        if self.confirm:
            self.order.finished.connect(self.confirm.setFocus)

    def commit(self) -> bool:
        self.order.sort()
        order = tuple(key for row in self.order.ticked() for key in row.value)
        self._state.intent(StartFight(self.name.text(), order))
        return True


class EndFightDialog(Dialog):
    """Asks which foes and effects stay. All start ticked, except groups and their spells."""

    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "End the Fight", (470, 0))
        self._state = state
        view = state.view
        foes = scene((each for each in view.casters if each.is_gms), view.settings.fight)
        grouped_ids = {key for slot in foes if slot.members[0].group for key in slot.ids}
        foe_rows = [(ListRow(slot.ids, slot.name), slot.ids[0] not in grouped_ids) for slot in foes]
        effect_rows = []
        for item in view.in_play:
            effect_row = ListRow(item.key, item.label, tag=f"{item.caster} · {item.status}")
            effect_rows.append((effect_row, item.caster_id not in grouped_ids))
        self.foes = TickList("Foes that stay", foe_rows)
        self.effects = TickList("Effects that stay", effect_rows)
        body = column(Text("What is not ticked is removed, until you undo it.", "small", "muted"))
        for tick_list in (self.foes, self.effects):
            rows_in_sight = min(len(tick_list.source.rows), _MOST_ROWS_IN_SIGHT)
            if rows_in_sight:
                tick_list.setMinimumHeight(tick_list.row_height() * rows_in_sight + 2)
                titled = column(title(tick_list.accessibleName()), (tick_list, 1), gap=2)
                body.addWidget(holder(titled), rows_in_sight)
                tick_list.select_row(0)
        self.fill(body, "End")
        self.foes.source.dataChanged.connect(self._label_confirm)
        self._label_confirm()

    def commit(self) -> bool:
        foes = self._unticked_foe_ids()
        effects = tuple(row.value for row in self.effects.ticked(False))
        self._state.intent(EndFight(foes, effects))
        if foes:
            self._state.undoable_done.emit(
                f"Ended the fight, and removed {counted(len(foes), 'foe')}."
            )
        return True

    def _unticked_foe_ids(self) -> tuple[str, ...]:
        return tuple(key for row in self.foes.ticked(False) for key in row.value)

    def _label_confirm(self) -> None:
        if self.confirm:
            gone = len(self._unticked_foe_ids())
            self.confirm.setText(f"End, and Remove {counted(gone, 'Foe')}" if gone else "End")
