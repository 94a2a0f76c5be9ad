"""Changing what is under a caster in the roster: by a tag, the in-place editor or a dialog."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QListView

from engine.campaign.details import Fact
from engine.campaign.entries import InPlay
from engine.play.bodies import Target
from engine.play.intents import Check, EditInPlay, Resume, TakeCast
from engine.play.requests import Request
from gui.cast.condition_dialog import ConditionDialog
from gui.cast.request_dialog import RequestDialog
from gui.roster.item_editor import ItemEditor
from gui.roster.line_painter import TagHit
from gui.roster.lines import LineKind, RosterLine, TagAction
from gui.roster.roster_model import RosterModel
from gui.roster.wound_field import WoundField
from gui.state.app_state import AppState
from gui.widgets.access import order_tabs


class RosterEditing(QObject):
    """Opens, places and closes the editors of the roster's rows."""

    editor_moved = Signal()
    """The in-place editor opened, closed or went to another item, so the rows are out of date."""
    keys_returned = Signal()
    """The in-place editor closed while it had the keyboard."""

    def __init__(self, state: AppState, roster: QListView, model: RosterModel) -> None:
        super().__init__(roster)
        self._state = state
        self._roster = roster
        self._model = model
        self._editor: ItemEditor | None = None

    @property
    def editor(self) -> ItemEditor:
        """The in-place editor of things in play. It is built when it is first needed."""
        if self._editor is None:
            self._editor = ItemEditor(self._state, self._roster.viewport())
            self._editor.done.connect(self._close_editor)
            self._editor.resized.connect(self._roster.doItemsLayout)
            order_tabs(self._editor)
        return self._editor

    @cached_property
    def wound_field(self) -> WoundField:
        return WoundField(self._state, self._roster.viewport())

    @property
    def edited_key(self) -> str:
        """The key of the item whose editor is open, or ""."""
        return self._editor.key if self._editor else ""

    def edit_line(self, line: RosterLine) -> None:
        """Open whatever edits this row: the in-place editor, or a dialog."""
        if line.kind is LineKind.ITEM:
            self.edit_item(line)
        elif line.kind is LineKind.REQUEST:
            RequestDialog(self._roster, self._state, self._request_of(line)).open()
        elif line.kind is LineKind.CONDITION:
            self._edit_condition(line)
        elif line.kind is LineKind.ENCOUNTER:
            self._edit_encounter(line)

    def wound(self, line: RosterLine, targets: Sequence[Target], text: str = "") -> None:
        """Open the field for a change of hit points on a row, with any text that starts it."""
        index = self._model.index(self._model.lines.index(line))
        self._roster.scrollTo(index)
        self.wound_field.open_on(self._roster.visualRect(index), targets, text)

    def edit_item(self, line: RosterLine, fact: Fact | None = None, text: str = "") -> None:
        """Open the editor under an item's row, and start typing `text` in the field of `fact`."""
        item = self._item_in_play(line.record_id)
        assert item is not None
        if not self.editor.save():
            return
        self.editor.show_item(item)
        self.editor_moved.emit()
        self._scroll_to_editor()
        if fact is None:
            fact = "hit_points" if item.details.all_hit_points else "name"
        field = self.editor.fields[fact]
        field.setFocus()
        field.selectAll()
        if text:
            field.insert(text)

    def click_item(self, line: RosterLine, hit: TagHit) -> None:
        """Do what the clicked tag does. A click anywhere else opens or closes the editor."""
        key = line.record_id
        if hit.does is TagAction.CHECK:
            self._state.try_intent(Check(key))
        elif hit.does is TagAction.RESUME:
            self._state.try_intent(Resume(key))
        elif hit.does is TagAction.WOUND and hit.step:
            self._state.try_intent(EditInPlay(key, "hit_points", f"{hit.step:+}"))
        elif hit.does is TagAction.WOUND:
            self.edit_item(line, "hit_points")
        elif key == self.edited_key:
            self.save_and_close()
        else:
            self.edit_item(line)

    def take_request(self, line: RosterLine) -> None:
        self._state.try_intent(TakeCast(self._request_of(line).id))

    def save_and_close(self) -> None:
        """Close the in-place editor, unless what is typed in it is refused."""
        if self._editor and self._editor.save():
            self._close_editor()

    def follow_view(self) -> None:
        """Bring the open editor up to date with its item, or close it if the item is gone."""
        if not self.edited_key:
            return
        if item := self._item_in_play(self.edited_key):
            self.editor.show_item(item)
        else:
            self._close_editor()

    def place_editor(self) -> None:
        """Lay the editor over the row that makes room for it, or hide it if there is none."""
        if self._editor is None:
            return
        row = self._model.first_row_of(LineKind.EDITOR)
        self._editor.setVisible(row is not None)
        if row is not None:
            room = self._roster.visualRect(self._model.index(row))
            self._editor.setGeometry(room.adjusted(2, 1, -2, -3))

    def _close_editor(self) -> None:
        if not self.edited_key:
            return
        self.editor.key = ""
        focused = self._roster.window().focusWidget()
        if focused and self.editor.isAncestorOf(focused):
            self.keys_returned.emit()
        self.editor_moved.emit()

    def _scroll_to_editor(self) -> None:
        editor_row = self._model.first_row_of(LineKind.EDITOR) or 0
        self._roster.scrollTo(self._model.index(editor_row))
        # The item's own row comes last, so that it is the one in sight if both do not fit.
        self._roster.scrollTo(self._model.index(editor_row - 1))

    def _edit_condition(self, line: RosterLine) -> None:
        owners = [each for each in self._state.view.casters if each.id in line.owner_ids]
        condition = next(each for each in owners[0].conditions if each.id == line.record_id)
        ConditionDialog(self._roster, self._state, owners[0], condition, several=owners).open()

    def _edit_encounter(self, line: RosterLine) -> None:
        from gui.roster.encounter_dialog import EncounterDialog  # A start does not wait for it.

        EncounterDialog(self._roster, self._state, line.encounter_id).open()

    def _item_in_play(self, key: str) -> InPlay | None:
        return next((item for item in self._state.view.in_play if item.key == key), None)

    def _request_of(self, line: RosterLine) -> Request:
        return next(each for each in self._state.view.requests if each.caster_id in line.owner_ids)
