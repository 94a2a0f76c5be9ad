"""Sending a caster to a player, and taking one in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.campaign.rule_differences import rule_differences
from engine.exchange.caster_files import (
    CasterFile,
    counterpart,
    may_be_gms,
    read_caster,
    write_caster,
)
from engine.exchange.encounter_files import is_encounter_file
from engine.play.intents import AddCaster
from engine.talents.ruleset import Ruleset
from gui.roster.encounter_dialog import import_encounter
from gui.roster.update_dialog import UpdateDialog
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, bullet_page
from gui.widgets.files import choose_to_open, choose_to_save
from gui.widgets.layout import column
from gui.widgets.text import Text, paragraph

_IN_THE_PARTY = (
    "In the party, they would get a phone link and be printed with the others, and the table "
    "would see their spells and odds."
)
_WHOSE_RULES = (
    "Under the campaign's rules they keep every spell, and their ranks keep their order. "
    "If this is your own caster, sent by your GM, keep their rules."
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
        add_another = partial(_add, parent, state, file, as_copy=True)
        UpdateDialog(parent, state, present, file.caster, add_another).open()
    else:
        _add(parent, state, file)


def _add(parent: QWidget, state: AppState, file: CasterFile, as_copy: bool = False) -> None:
    """Add the file's caster, after asking about their rules and their side if need be."""

    def add(caster: Caster) -> None:
        if may_be_gms(state.campaign.casters, file):
            SideDialog(parent, state, caster, as_copy).open()
        else:
            state.try_intent(AddCaster(caster, as_copy))

    game = state.campaign.game
    if file.caster.has_grid and isinstance(game, Ruleset) and file.caster.rules != game:
        RulesDialog(parent, file.caster, game, add).open()
    else:
        add(file.caster)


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


class RulesDialog(Dialog):
    """Offers the campaign's rules to a caster who was made under others."""

    def __init__(
        self, parent: QWidget, caster: Caster, game: Ruleset, add: Callable[[Caster], None]
    ) -> None:
        super().__init__(parent, "Whose rules?", (620, 400))
        self._caster = caster
        self._converted = caster.with_rules(game)
        self._chosen = self._converted
        heading = Text(f"{caster.name} was made under other rules", "large", bold=True)
        changes = rule_differences(caster, self._converted)
        self.changes = bullet_page("What the campaign's rules change", changes)
        body = column(heading, paragraph(_WHOSE_RULES), (self.changes, 1))
        self.add_action("Keep Their Rules", self._keep_their_rules)
        self.fill(body, "Use the Campaign's Rules")
        self.accepted.connect(lambda: add(self._chosen))
        # Space is how a GM rolls, so a stray one must not take the file.
        self.dismiss.setFocus()

    def _keep_their_rules(self) -> bool:
        self._chosen = self._caster
        return True
