"""Sending a caster to a player, and taking one in."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.campaign import commands
from engine.exchange.caster_files import read_caster, write_caster
from gui.roster.caster_dialog import add_caster, add_copy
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
    present = commands.counterpart(state.campaign, caster)
    if present is None:
        add_caster(state, caster)
        return

    def update() -> None:
        if state.session.run(commands.update_caster(present, caster)):
            state.plan.choose_caster(present.id)

    text = (
        f"{present.name} is already in this campaign. Update gives them the file's name, level, "
        "rules, ranks and spells. Add keeps both."
    )
    add = partial(add_copy, parent, state, caster)
    Message(parent, "Update this caster?", text, {"Update": update, "Add": add}).open()
