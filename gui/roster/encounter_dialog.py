"""Preparing an encounter, and taking one in from a file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import MAX_NOTES
from engine.exchange.encounter_files import read_encounter, write_encounter
from engine.play.encounters import Prepared
from engine.play.intents import (
    AddEncounter,
    CopyEncounter,
    DeleteCasters,
    DeleteEncounter,
    EditEncounter,
    StartEncounter,
)
from engine.play.turns import Slot, slots
from engine.schema import MAX_NAME
from engine.wording import one_line
from gui.roster.caster_sheet import CasterSheet
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import line, notes
from gui.widgets.files import choose_to_save
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import title


def import_encounter(state: AppState, path: Path) -> None:
    file = read_encounter(path)
    state.intent(AddEncounter(file.name, file.notes, file.foes))
    state.undoable_done.emit(f"Prepared {file.name}.")


class EncounterDialog(Dialog):
    """Edits an encounter or, with no id, makes one. A change to its foes is stored at once."""

    def __init__(self, parent: QWidget, state: AppState, encounter_id: str | None = None) -> None:
        super().__init__(parent, "Prepare an Encounter", (640, 500))
        self._state = state
        self._id = encounter_id
        encounter = prepared.encounter if (prepared := self._prepared()) else None
        hint = "The table sees it only once the fight starts"
        self.name = line(encounter.name if encounter else "", hint, MAX_NAME)
        self.notes = notes(encounter.notes if encounter else "")
        self.notes.lines = 4
        self.notes.setPlaceholderText(f"For you alone, up to {MAX_NOTES:,} characters")
        self.foes = RowList("Foes")
        self.foes.when_empty = "No foes yet."
        self.foes.activated.connect(self._edit_foe)
        add = button("&Add Foes…", lambda: self._try(self._add_foes), "chip")
        self.edit = button("&Edit…", self._edit_foe, "chip")
        self.remove = button("&Remove", lambda: self._try(self._remove_foe), "chip")
        heading = row(title("Foes"), add, self.edit, self.remove)
        fields = form(("Name", self.name), ("Notes", self.notes))
        self.add_action("Bring &In" if state.view.settings.fight else "&Start", self._start)
        self.fill(column(fields, heading, (self.foes, 1), row(*self._tools(), STRETCH)), "Save")
        state.records_changed.connect(self._show_foes)
        state.about_to_hide.connect(self._close_for_hiding)
        self._show_foes()

    def commit(self) -> bool:
        self._stored()
        return True

    def _tools(self) -> list[QWidget]:
        return [
            button("Make a C&opy", lambda: self._try(self._copy), "chip"),
            button("Save to a &File…", lambda: self._try(self._export), "chip"),
            button("&Delete", lambda: self._try(self._delete), "chip", "With its waiting foes"),
        ]

    def _prepared(self) -> Prepared | None:
        return next((e for e in self._state.view.prepared if e.encounter.id == self._id), None)

    def _stored(self) -> Prepared:
        """Store the name and the notes, and return the encounter as it then is."""
        before = self._prepared()
        name = one_line(self.name.text())
        text = self.notes.toPlainText().strip()
        known = {each.encounter.id for each in self._state.view.prepared}
        if before is None:
            self._state.intent(AddEncounter(name, text))
        elif (name, text) != (before.encounter.name, before.encounter.notes):
            self._state.intent(EditEncounter(before.encounter.id, name, text))
        # A new encounter has its id only now. So has the one for foes who had none.
        for each in self._state.view.prepared:
            if each.encounter.id not in known:
                self._id = each.encounter.id
        self.is_typed_in = False
        self._show_foes()
        prepared = self._prepared()
        assert prepared
        return prepared

    def _add_foes(self) -> bool:
        CasterSheet(self, self._state, encounter_id=self._stored().encounter.id).open()
        return False

    def _edit_foe(self) -> None:
        if slot := self.foes.current_value():
            CasterSheet(self, self._state, slot.members[0]).open()

    def _remove_foe(self) -> bool:
        """Of a group, it removes the last."""
        if slot := self.foes.current_value():
            self._state.intent(DeleteCasters(slot.ids[-1:]))
        return False

    def _start(self) -> bool:
        self._state.intent(StartEncounter(self._stored().encounter.id))
        return True

    def _copy(self) -> bool:
        self._state.intent(CopyEncounter(self._stored().encounter.id))
        self._state.undoable_done.emit(f"Copied {self.name.text()}.")
        return True

    def _export(self) -> bool:
        encounter, foes = self._stored()
        choose_to_save(
            self,
            "Save Encounter",
            encounter.name,
            "toml",
            lambda path: write_encounter(path, encounter, foes),
        )
        return False

    def _delete(self) -> bool:
        if prepared := self._prepared():
            self._state.intent(DeleteEncounter(prepared.encounter.id))
            self._state.undoable_done.emit(f"Deleted {prepared.encounter.name}.")
        return True

    def _close_for_hiding(self) -> None:
        """Players must not see it, and what is typed is kept."""
        if self.is_typed_in:
            self.name.setText(self.name.text().strip() or "Unnamed encounter")
            self._state.attempt(self._stored)
        self.cancel()

    def _show_foes(self) -> None:
        prepared = self._prepared()
        at = max(self.foes.currentIndex().row(), 0)
        rows = [_foe_row(slot) for slot in slots(prepared.foes if prepared else ())]
        self.foes.source.show_rows(rows)
        self.foes.select_row(min(at, len(rows) - 1) if rows else None)
        for each in (self.edit, self.remove):
            each.setEnabled(bool(rows))


def _foe_row(slot: Slot) -> ListRow:
    first = slot.members[0]
    facts = ["hidden"] if first.secret else []
    if first.alias:
        facts.append(f"seen as “{first.alias}”")
    if not first.is_elsewhere:
        facts.append("in the scene")
    if mosts := sorted({each.hit_points.most for each in slot.members if each.hit_points}):
        span = f"{mosts[0]}–{mosts[-1]}" if len(mosts) > 1 else str(mosts[0])
        facts.append(f"{span} hit points")
    return ListRow(slot, slot.name, tag=" · ".join(facts))
