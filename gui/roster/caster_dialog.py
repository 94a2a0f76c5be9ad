"""Adding, changing and deleting casters."""

from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign.caster import MAX_LEVEL, MAX_NAME, Caster, DiceColour
from engine.matrix.reading import SYSTEM_NAME
from engine.play.intents import AddCaster, DeleteCaster, EditCaster
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from engine.talents.house import shelf_options
from gui import theme
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, Message, form
from gui.widgets.fields import Choice, Number, line


class CasterDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, caster: Caster | None = None) -> None:
        super().__init__(parent, "Edit Caster" if caster else "Add Caster")
        self._state, self._caster = state, caster
        model = caster or state.plan.caster
        self.name = line(caster.name if caster else "", longest=MAX_NAME)
        self.name.selectAll()
        self.level = Number(0, MAX_LEVEL, model.level)
        self.rules = Choice([*shelf_options(also=model.rules), (None, SYSTEM_NAME)])
        self.rules.set_value(model.system)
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
        facts: dict[str, Any] = {
            "name": " ".join(self.name.text().split()),
            "level": self.level.value(),
            "dice_colour": self.colour.value(),
            "secret": self.secret.isChecked(),
        }
        system = self.rules.value()
        if shown := self._caster:
            facts["system"] = system
            changed = {key: value for key, value in facts.items() if value != getattr(shown, key)}
            self._state.intent(EditCaster(shown.id, **changed))
        else:
            caster = Caster.new(facts["name"], system or load_ruleset(DEFAULT_PRESET))
            self._state.intent(AddCaster(replace(caster.with_system(system), **facts)))
        return True


def confirm_delete(parent: QWidget, state: AppState) -> None:
    caster = state.plan.caster
    text = f"{caster.name} and their spells will go, until you undo it. The log keeps their casts."
    choices = {"Delete": lambda: state.try_intent(DeleteCaster(caster.id))}
    Message(parent, "Delete this caster?", text, choices).open()
