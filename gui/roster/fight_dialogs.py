"""Ending a fight."""

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import MAX_NOTES
from engine.play.intents import EndFight
from engine.play.turns import Slot, scene
from engine.wording import counted
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import line
from gui.widgets.layout import column, holder
from gui.widgets.rows import ListRow
from gui.widgets.text import Text, title
from gui.widgets.tick_list import TickList

_MOST_ROWS_IN_SIGHT = 6


class EndFightDialog(Dialog):
    """Asks what happened, and what stays. All but groups and the down start ticked."""

    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "End the Fight", (470, 0))
        self._state = state
        view = state.view
        foes = scene((each for each in view.casters if each.is_gms), view.settings.fight)
        foe_rows = [each for slot in foes for each in _rows_of(slot)]
        leaving_ids = {key for each, stays in foe_rows if not stays for key in each.value}
        effect_rows = []
        for item in view.in_play:
            effect_row = ListRow(item.key, item.label, tag=f"{item.caster} · {item.status}")
            effect_rows.append((effect_row, item.caster_id not in leaving_ids))
        self.foes = TickList("Foes that stay", foe_rows)
        self.effects = TickList("Effects that stay", effect_rows)
        self.happened = line(placeholder="A line for the players' recap", longest=MAX_NOTES)
        note = "What is not ticked is removed, until you undo it."
        if view.settings.fight and view.settings.fight.encounter_id:
            note += " So is the encounter, if none of its foes stays."
        body = column(form(("What happened", self.happened)), Text(note, "small", "muted", lines=2))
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
        self._state.intent(EndFight(foes, effects, self.happened.text()))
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


def _rows_of(slot: Slot) -> list[tuple[ListRow, bool]]:
    """A row for those who stand and one for those who are down, each with whether it stays."""
    standing = Slot(slot.key, slot.standing)
    down = Slot(slot.key, tuple(each for each in slot.members if each.is_down))
    rows = []
    if standing.members:
        rows.append((ListRow(standing.ids, standing.name), not standing.members[0].group))
    if down.members:
        rows.append((ListRow(down.ids, down.name, tag="down"), False))
    return rows
