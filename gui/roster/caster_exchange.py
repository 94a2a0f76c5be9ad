"""Sending a caster to a player, and taking one in."""

from collections.abc import Iterable
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.exchange.caster_files import counterpart, read_caster, write_caster
from engine.exchange.differences import differences
from engine.play.change import Intent
from engine.play.intents import AddCaster, UpdateCaster
from gui import theme
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, page
from gui.widgets.files import choose_to_open, choose_to_save
from gui.widgets.layout import column
from gui.widgets.text import Text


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
    UpdateDialog(parent, state, present, caster).open()


class UpdateDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, present: Caster, version: Caster) -> None:
        super().__init__(parent, "Update this caster?", (620, 440))
        self._state, self._update = state, UpdateCaster(present.id, version)
        rules, others = differences(present, version)
        warning = (
            f'<h3 style="color: {theme.colour("miscast").name()}">The file changes the rules</h3>'
        )
        html = warning + _items(rules) if rules else ""
        if others:
            html += f"<h3>{'Also' if rules else 'What differs'}</h3>{_items(others)}"
        self.changes = page("What differs", html or "<p>Nothing differs.</p>")
        heading = Text(f"{present.name} is already in this campaign", "large", bold=True)
        self.add_action("Add as Another", lambda: self._send(AddCaster(version, as_copy=True)))
        self.fill(column(heading, (self.changes, 1)), "Update")
        # Space is how a GM rolls, so a stray one must not take the file.
        self.dismiss.setFocus()

    def commit(self) -> bool:
        return self._send(self._update)

    def _send(self, intent: Intent) -> bool:
        self._state.intent(intent)
        return True


def _items(lines: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"
