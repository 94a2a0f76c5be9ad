"""Sending a caster to a player, and taking one in."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.exchange.caster_files import counterpart, read_caster, write_caster
from engine.play.intents import AddCaster, UpdateCaster
from gui.state.app_state import AppState
from gui.widgets.dialogs import Message
from gui.widgets.files import choose_to_open, choose_to_save


def export_caster(parent: QWidget, state: AppState) -> None:
    caster = state.plan.caster
    choose_to_save(
        parent, "Export Caster", caster.name, "toml", lambda path: write_caster(path, caster)
    )


def choose_caster_file(parent: QWidget, state: AppState) -> None:
    choose_to_open(
        parent, "Import Caster", "Casters (*.toml)", partial(import_caster, parent, state)
    )


def import_caster(parent: QWidget, state: AppState, path: Path) -> None:
    caster = read_caster(path)
    present = counterpart(state.view.casters, caster)
    if present is None:
        state.intent(AddCaster(caster))
        return
    text = (
        f"{present.name} is already in this campaign. Update gives them the file's name, level, "
        "rules, ranks and spells. Add keeps both."
    )
    choices = {
        "Update": partial(state.try_intent, UpdateCaster(present.id, caster)),
        "Add": partial(state.try_intent, AddCaster(caster, as_copy=True)),
    }
    Message(parent, "Update this caster?", text, choices).open()
