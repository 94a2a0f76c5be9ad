"""Sending a caster to a player, and taking one in."""

from collections.abc import Iterable
from functools import partial
from html import escape
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.campaign.differences import differences
from engine.exchange.caster_files import (
    CasterFile,
    counterpart,
    may_be_gms,
    read_caster,
    write_caster,
)
from engine.exchange.encounter_files import is_encounter_file
from engine.play.intents import AddCaster, UpdateCaster
from gui import theme
from gui.roster.encounter_dialog import import_encounter
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, page
from gui.widgets.files import choose_to_open, choose_to_save
from gui.widgets.layout import column
from gui.widgets.text import Text, paragraph

_IN_THE_PARTY = (
    "In the party, they would get a phone link and be printed with the others, and the table "
    "would see their spells and odds."
)
_WOULD_JOIN = (
    "Update puts its sheet in the party, where the player can read it. "
    "Add as Another keeps it on your side."
)


def export_caster(parent: QWidget, state: AppState) -> None:
    # From the campaign, since the view lacks secret conditions while secrets are hidden.
    caster = state.campaign.caster(state.plan.caster.id)
    assert caster
    choose_to_save(
        parent, "Export Caster", caster.name, "toml", lambda path: write_caster(path, caster)
    )


def choose_caster_file(parent: QWidget, state: AppState) -> None:
    choose_to_open(
        parent,
        "Import a Caster or an Encounter",
        "Casters and encounters (*.toml)",
        partial(import_file, parent, state),
    )


def import_file(parent: QWidget, state: AppState, path: Path) -> None:
    if is_encounter_file(path):
        import_encounter(state, path)
    else:
        import_caster(parent, state, path)


def import_caster(parent: QWidget, state: AppState, path: Path) -> None:
    """Add the caster in a file, or offer to update them if the campaign has them already."""
    file = read_caster(path)
    if present := counterpart(state.view.casters, file.caster):
        UpdateDialog(parent, state, present, file).open()
    else:
        _add(parent, state, file)


def _add(parent: QWidget, state: AppState, file: CasterFile, as_copy: bool = False) -> None:
    if may_be_gms(state.campaign.casters, file):
        SideDialog(parent, state, file.caster, as_copy).open()
    else:
        state.intent(AddCaster(file.caster, as_copy))


class SideDialog(Dialog):
    """Asks which side an imported caster joins, when they may be one of the GM's."""

    def __init__(self, parent: QWidget, state: AppState, caster: Caster, as_copy: bool) -> None:
        super().__init__(parent, "Whose caster is this?", (560, 0))
        self._state = state
        self._caster = caster
        self._as_copy = as_copy
        heading = Text(f"{caster.name} may be one of your own", "large", bold=True)
        self.add_action("Add to the Party", lambda: self._add(is_gms=False))
        self.fill(column(heading, paragraph(_IN_THE_PARTY)), "Add to the GM's Side")
        # Space is how a GM rolls, so a stray one must not take the file.
        self.dismiss.setFocus()

    def commit(self) -> bool:
        return self._add(is_gms=True)

    def _add(self, is_gms: bool) -> bool:
        self._state.intent(AddCaster(replace(self._caster, is_gms=is_gms), self._as_copy))
        return True


class UpdateDialog(Dialog):
    """Shows what a file would change in a caster, and offers to update them or add a copy."""

    def __init__(self, parent: QWidget, state: AppState, present: Caster, file: CasterFile) -> None:
        super().__init__(parent, "Update this caster?", (620, 440))
        self._window = parent
        self._state = state
        self._file = file
        self._caster_id = present.id
        self.changes = page("What differs", _differences_html(present, file.caster))
        heading = Text(f"{present.name} is already in this campaign", "large", bold=True)
        self.add_action("Add as Another", self._add_as_another)
        self.fill(column(heading, (self.changes, 1)), "Update")
        # Space is how a GM rolls, so a stray one must not take the file.
        self.dismiss.setFocus()

    def commit(self) -> bool:
        self._state.intent(UpdateCaster(self._caster_id, self._file.caster))
        return True

    def _add_as_another(self) -> bool:
        if not may_be_gms(self._state.campaign.casters, self._file):
            self._state.intent(AddCaster(self._file.caster, as_copy=True))
            return True
        # Opened once this dialog has gone, so that the two never stack.
        self.accepted.connect(partial(_add, self._window, self._state, self._file, as_copy=True))
        return True


def _differences_html(present: Caster, incoming: Caster) -> str:
    rule_changes, other_changes = differences(present, present.updated_to(incoming))
    html = ""
    if present.is_partys and not incoming.is_partys:
        html += _warning("The file is of one of the GM's casters") + _items([_WOULD_JOIN])
    if rule_changes:
        html += _warning("The file changes the rules") + _items(rule_changes)
    if other_changes:
        heading = "Also" if html else "What differs"
        html += f"<h3>{heading}</h3>{_items(other_changes)}"
    return html or "<p>Nothing differs.</p>"


def _warning(text: str) -> str:
    return f'<h3 style="color: {theme.colour("miscast").name()}">{escape(text)}</h3>'


def _items(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f"<ul>{items}</ul>"
