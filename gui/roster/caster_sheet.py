"""Adding casters, one or a group at a time, and changing one."""

from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign.caster import MAX_LEVEL, MAX_NAME, NO_MAGIC, Caster, DiceColour
from engine.matrix.reading import SYSTEM_NAME
from engine.play.intents import AddCaster, EditCaster
from engine.play.intents.casters import MAX_AT_ONCE
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from engine.talents.house import shelf_options
from engine.talents.ruleset import Ruleset
from gui import theme
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import Choice, Number, line

_RANDOM = "Random"


class CasterDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, caster: Caster | None = None) -> None:
        super().__init__(parent, "Edit Caster" if caster else "Add to the Roster")
        self._state, self._caster = state, caster
        model = caster or state.plan.caster
        self.name = line(
            caster.name if caster else "", "Such as Vex, Cultist or Gate guards", MAX_NAME
        )
        self.name.selectAll()
        self.how_many = Number(1, MAX_AT_ONCE)
        self.side = Choice(((False, "The party"), (True, "The GM's")))
        self.side.set_value(caster.is_gms if caster else state.view.settings.fight is not None)
        self.level = Number(0, MAX_LEVEL, model.level)
        systems = [(NO_MAGIC, f"{NO_MAGIC}: only a name"), (None, SYSTEM_NAME)]
        self.rules = Choice([*systems, *shelf_options(also=model.rules)])
        self.rules.set_value(model.system if caster or model.has_magic else model.rules)
        to_copy = [(c, f"Same as {c.name}") for c in state.view.casters if c.system == c.rules]
        self.ranks = Choice([(None, "In rising order"), (_RANDOM, _RANDOM), *to_copy])
        self.colour = Choice((each, each.capitalize()) for each in get_args(DiceColour))
        self.colour.set_value(caster.dice_colour if caster else "ivory")
        for at, each in enumerate(get_args(DiceColour)):
            self.colour.setItemData(at, theme.colour(f"die_{each}"), Qt.ItemDataRole.DecorationRole)
        self.secret = QCheckBox("Hide them from the player display")
        self.secret.setChecked(bool(caster and caster.secret))
        self._form = form(
            ("Name", self.name),
            ("How many", self.how_many),
            ("Rules", self.rules),
            ("Ranks", self.ranks),
            ("Level", self.level),
            ("Side", self.side),
            ("Dice colour", self.colour),
            ("Secret", self.secret),
        )
        self.fill(self._form, "Save" if caster else "Add")
        for field in (self.how_many, self.ranks):
            self._form.setRowVisible(field, caster is None)
        if caster is None:
            self._is_side_chosen = False
            self.side.activated.connect(lambda: setattr(self, "_is_side_chosen", True))
            for signal in (
                self.how_many.valueChanged,
                self.rules.currentIndexChanged,
                self.secret.toggled,
            ):
                signal.connect(self._follow_choices)
            self._follow_choices()

    def commit(self) -> bool:
        facts: dict[str, Any] = {
            "name": " ".join(self.name.text().split()),
            "level": self.level.value(),
            "dice_colour": self.colour.value(),
            "secret": self.secret.isChecked(),
            "is_gms": self.side.value(),
        }
        system, ranks = self.rules.value(), self.ranks.value()
        if shown := self._caster:
            facts["system"] = system
            changed = {key: value for key, value in facts.items() if value != getattr(shown, key)}
            self._state.intent(EditCaster(shown.id, **changed))
            return True
        caster = Caster.new(
            facts["name"], system if isinstance(system, Ruleset) else load_ruleset(DEFAULT_PRESET)
        )
        if isinstance(ranks, Caster):
            copied = ranks.with_rules(caster.rules)
            facts |= {"talent_ranks": copied.talent_ranks, "sphere_ranks": copied.sphere_ranks}
        caster = replace(caster.with_system(system), **facts)
        self._state.intent(AddCaster(caster, False, self.how_many.value(), ranks == _RANDOM))
        return True

    def _follow_choices(self) -> None:
        """A group, a plain name or a secret is the GM's, unless the user has said otherwise."""
        count, system = self.how_many.value(), self.rules.value()
        self.ranks.setEnabled(isinstance(system, Ruleset))
        self.level.setEnabled(system != NO_MAGIC)
        if not self._is_side_chosen:
            is_foe = count > 1 or system == NO_MAGIC or self.secret.isChecked()
            self.side.set_value(is_foe or self._state.view.settings.fight is not None)
        if self.confirm:
            self.confirm.setText(f"Add {count}, numbered" if count > 1 else "Add")
