"""The import and export of a caster's spells."""

from PySide6.QtWidgets import QWidget

from engine.errors import BonecastError
from engine.exchange.spell_lists import write_spells
from engine.play.intents import ImportSpells
from engine.talents.spells import Incoming
from engine.wording import counted
from gui.editors.import_preview import Destination, choose_list, paste_list
from gui.state.app_state import AppState
from gui.widgets.files import choose_to_save, list_separator


def selected_caster(state: AppState) -> Destination:
    """The selected caster's spellbook, as a place to import spells to."""
    caster = state.plan.caster
    if not caster.has_grid:
        raise BonecastError("A spell list is for a Talents × Spheres caster. Pick one first.")

    def store(incoming: list[Incoming]) -> None:
        spells = tuple(each.spell for each in incoming)
        absent = tuple(each.absent for each in incoming)
        state.intent(ImportSpells(caster.id, spells, absent))
        if state.view.caster(caster.id) != caster:
            state.undoable_done.emit(f"Imported {counted(len(spells), 'spell')}.")

    return Destination(caster.name, caster.rules, caster.spells, store)


def import_spells(parent: QWidget, state: AppState) -> None:
    choose_list(parent, selected_caster(state))


def paste_spells(parent: QWidget, state: AppState) -> None:
    paste_list(parent, selected_caster(state))


def export_spells(parent: QWidget, state: AppState) -> None:
    caster = state.plan.caster
    choose_to_save(
        parent,
        "Export Spells",
        f"{caster.name} spells",
        "csv",
        lambda path: write_spells(path, caster.spells, list_separator()),
    )
