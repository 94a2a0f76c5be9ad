"""Adding, changing, copying and deleting casters."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign import commands
from engine.campaign.caster import MAX_LEVEL, MAX_NAME, Caster, DiceColour
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from gui import theme
from gui.roster.rules_menu import MATRIX, shelf_options
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, Message, form
from gui.widgets.fields import Choice, Number, line
from gui.widgets.files import attempt


class CasterDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, caster: Caster | None = None) -> None:
        super().__init__(parent, "Edit Caster" if caster else "Add Caster")
        self._state, self._caster = state, caster
        model = caster or state.plan.caster
        self.name = line(caster.name if caster else "", longest=MAX_NAME)
        self.name.selectAll()
        self.level = Number(0, MAX_LEVEL, model.level)
        self.rules = Choice([*shelf_options(also=model.rules), (None, MATRIX)])
        self.rules.set_value(None if model.uses_matrix else model.rules)
        self.colour = Choice((each, each.capitalize()) for each in get_args(DiceColour))
        self.colour.set_value(caster.dice_colour if caster else "ivory")
        for at, each in enumerate(get_args(DiceColour)):
            self.colour.setItemData(at, theme.colour(f"die_{each}"), Qt.ItemDataRole.DecorationRole)
        self.secret = QCheckBox("Keep their casts off the player display")
        self.secret.setChecked(bool(caster and caster.secret))
        fields = form(
            ("Name", self.name),
            ("Level", self.level),
            ("Rules", self.rules),
            ("Dice colour", self.colour),
            ("Secret", self.secret),
        )
        self.fill(fields, "Save" if caster else "Add")

    def commit(self) -> bool:
        name, rules = " ".join(self.name.text().split()), self.rules.value()
        caster = (
            self._caster or Caster.new(name, rules or load_ruleset(DEFAULT_PRESET))
        ).with_system(rules)
        caster = replace(
            caster,
            name=name,
            level=self.level.value(),
            dice_colour=self.colour.value(),
            secret=self.secret.isChecked(),
        )
        if self._caster is None:
            add_caster(self._state, caster)
        elif caster != self._caster:
            self._state.session.commit(commands.put_caster(caster, "Edit Caster"))
        return True


def add_caster(state: AppState, caster: Caster) -> None:
    state.session.commit(commands.add_caster(state.campaign, caster))
    state.plan.choose_caster(caster.id)


def add_copy(parent: QWidget, state: AppState, caster: Caster) -> None:
    copy = commands.as_newcomer(state.campaign, caster)
    attempt(parent, "The caster was not added", lambda: add_caster(state, copy))


def confirm_delete(parent: QWidget, state: AppState) -> None:
    caster = state.plan.caster

    def delete() -> None:
        state.session.commit(commands.delete_caster(state.campaign, caster))

    text = f"{caster.name} and their spells will go, until you undo it. The log keeps their casts."
    choices = {"Delete": lambda: attempt(parent, "The caster was not deleted", delete)}
    Message(parent, "Delete this caster?", text, choices).open()
