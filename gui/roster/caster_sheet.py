"""A caster's sheet: it makes one, or a group, and edits one."""

from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign.caster import MAX_LEVEL, NO_MAGIC, SPELL_MATRIX, Caster, DiceColour
from engine.matrix.reading import length_of_sixes
from engine.play.intents import AddCaster, EditCaster
from engine.play.intents.casters import MAX_AT_ONCE
from engine.play.sides import is_likely_gms
from engine.schema import MAX_NAME
from engine.talents.ruleset import Ruleset
from engine.wording import one_line
from gui import theme
from gui.cast.advance_dialog import AdvanceDialog
from gui.cast.condition_dialog import ConditionDialog
from gui.roster.game_chooser import games
from gui.roster.rank_grid import RankGrid
from gui.roster.rank_suggestions import RankSuggestions
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown, Number, line, notes
from gui.widgets.layout import STRETCH, column, holder, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text, title

_RANDOM = "Random"
_ONLY_A_NAME = ListRow(
    NO_MAGIC, f"{NO_MAGIC}: only a name", "It takes turns and makes plain rolls."
)
_SIXES = {False: "each further 6 adds 1", True: "every 6 adds 1"}
_HOW = "Click their best cell, then their next best. Or drag one name onto another."


class CasterSheet(Dialog):
    def __init__(self, parent: QWidget, state: AppState, caster: Caster | None = None) -> None:
        super().__init__(parent, "Caster's Sheet" if caster else "Add to the Roster", (900, 530))
        self._state = state
        self._shown = caster
        self._is_side_chosen = caster is not None
        game = state.campaign.game
        self._base = base = caster or Caster.new("?", state.campaign.usual_rules).with_system(game)
        """The caster as the campaign has them now, or a blank one."""
        self.fill(
            row((self._facts(base), 4), (self._powers(base), 5), gap=22),
            "Save" if caster else "Add",
        )
        self.side.activated.connect(lambda: setattr(self, "_is_side_chosen", True))
        self.rules.currentIndexChanged.connect(self._show_ranks)
        self.ranks.currentIndexChanged.connect(self._copy_ranks)
        self.grid.dealt.connect(lambda: self.ranks.set_value(None))
        for signal in (
            self.how_many.valueChanged,
            self.rules.currentIndexChanged,
            self.secret.toggled,
            self.player.textChanged,
        ):
            signal.connect(self._follow_choices)
        state.records_changed.connect(self._follow_records)
        self._follow_choices()
        self._follow_records()

    def commit(self) -> bool:
        facts: dict[str, Any] = {
            "name": one_line(self.name.text()),
            "player": one_line(self.player.text()),
            "notes": self.notes.toPlainText().strip(),
            "level": self.level.value(),
            "every_six": self.sixes.value(),
            "dice_colour": self.colour.value(),
            "secret": self.secret.isChecked(),
            "is_gms": self.side.value(),
        }
        dealt = self.grid.caster
        system = self.rules.value()
        if self._shown is None:
            is_random = self.ranks.value() == _RANDOM
            self._state.intent(
                AddCaster(replace(dealt, **facts), False, self.how_many.value(), is_random)
            )
            return True
        facts["system"] = system
        undealt = self._base.with_system(system)
        changed = {key: value for key, value in facts.items() if value != getattr(self._shown, key)}
        for key in ("talent_ranks", "sphere_ranks"):
            if getattr(dealt, key) != getattr(undealt, key):
                changed[key] = getattr(dealt, key)
        self._state.intent(EditCaster(self._shown.id, **changed))
        return True

    def _facts(self, base: Caster) -> QWidget:
        is_new = self._shown is None
        colours = get_args(DiceColour)
        self.name = line(
            "" if is_new else base.name, "Such as Vex, Cultist or Gate guards", MAX_NAME
        )
        self.name.selectAll()
        self.how_many = Number(1, MAX_AT_ONCE)
        self.player = line(base.player, longest=MAX_NAME)
        self._systems = [_ONLY_A_NAME, *games(base.rules)]
        self.rules = DropDown((each.value, each.text) for each in self._systems)
        self.rules.set_value(base.system)
        self.about = Text(size="small", token="muted", lines=3)
        self.side = DropDown(((False, "The party"), (True, "The GM's")))
        self.side.set_value(base.is_gms)
        self.colour = DropDown((each, each.capitalize()) for each in colours)
        for at, each in enumerate(colours):
            self.colour.setItemData(at, theme.colour(f"die_{each}"), Qt.ItemDataRole.DecorationRole)
        taken = [each.dice_colour for each in self._state.view.casters]
        self.colour.set_value(min(colours, key=taken.count) if is_new else base.dice_colour)
        self.secret = QCheckBox("Hide them from the player display")
        self.secret.setChecked(base.secret)
        self.notes = notes(base.notes)
        self.notes.lines = 2
        self.notes.setPlaceholderText("They go with an exported caster")
        self._form = form(
            ("Name", self.name),
            ("How many", self.how_many),
            ("Player", self.player),
            ("System", self.rules),
            ("", self.about),
            ("Side", self.side),
            ("Dice colour", self.colour),
            ("Secret", self.secret),
            ("Notes", self.notes),
        )
        self._form.setContentsMargins(0, 0, 0, 0)
        panel = holder(self._form)
        self._form.setRowVisible(self.how_many, is_new)
        return panel

    def _powers(self, base: Caster) -> QWidget:
        state = self._state
        self.grid = RankGrid(base)
        to_copy = [(c, f"Same as {c.name}") for c in state.view.casters if c.has_grid]
        self.ranks = DropDown([(None, "As dealt here"), (_RANDOM, _RANDOM), *to_copy], "Ranks from")
        self.advance = button(
            "Advance…", lambda: AdvanceDialog(self, state, self._base).open(), "chip"
        )
        suggest = button("Suggest…", self._suggest, "chip", "The best ranks for some spells")
        heading = row((title("Ranks"), 1), (self.ranks, 2), suggest, self.advance)
        self._dealing = holder(column(heading, Text(_HOW, "small", "muted"), (self.grid, 1), gap=4))
        self.level = Number(0, MAX_LEVEL, base.level)
        self.sixes = DropDown(
            (each, f"Length {length_of_sixes(2, each)}: {how}") for each, how in _SIXES.items()
        )
        self.sixes.set_value(base.every_six)
        self._of_matrix = holder(column(form(("Level", self.level), ("Two 6s give", self.sixes))))
        self.conditions = RowList("Conditions")
        self.conditions.when_empty = "No wounds, aids or scars."
        self.conditions.clicked.connect(self._edit_condition)
        self.conditions.activated.connect(self._edit_condition)
        add = button(
            "Add Condition…", lambda: ConditionDialog(self, state, self._base).open(), "chip"
        )
        states = holder(column(row(title("Conditions"), add), self.conditions, gap=4))
        panel = holder(column((self._dealing, 100), self._of_matrix, states, STRETCH))
        self.ranks.setHidden(self._shown is not None)
        states.setHidden(self._shown is None)
        return panel

    def _suggest(self) -> None:
        def deal(caster: Caster) -> None:
            self.ranks.set_value(None)
            self.grid.show_caster(caster)

        RankSuggestions(
            self, self.grid.caster, self._state.view.settings.examples(self.grid.caster.rules), deal
        ).open()

    def _edit_condition(self) -> None:
        if not any(each.isVisible() for each in self.findChildren(ConditionDialog)):
            ConditionDialog(self, self._state, self._base, self.conditions.current_value()).open()

    def _show_ranks(self) -> None:
        self.grid.show_caster(self._base.with_system(self.rules.value()))
        self._copy_ranks()

    def _copy_ranks(self) -> None:
        if isinstance(model := self.ranks.value(), Caster):
            model = model.with_rules(self.grid.caster.rules)
            dealt = self.grid.caster
            facts = ("talent_ranks", "sphere_ranks", "has_advanced")
            self.grid.show_caster(replace(dealt, **{fact: getattr(model, fact) for fact in facts}))

    def _follow_records(self) -> None:
        """An advancement or a condition is stored at once, while the sheet stays open."""
        before = self._base
        self._base = now = self._state.view.caster(before.id) or before
        self.conditions.source.show_rows([ListRow(each, each.words) for each in now.conditions])
        if (now.talent_ranks, now.sphere_ranks, now.rules) != (
            before.talent_ranks,
            before.sphere_ranks,
            before.rules,
        ):
            self._show_ranks()
        elif now.conditions != before.conditions:
            self.grid.show_caster(replace(self.grid.caster, conditions=now.conditions))

    def _follow_choices(self) -> None:
        count = self.how_many.value()
        system = self.rules.value()
        kind = "Talents × Spheres. " if isinstance(system, Ruleset) else ""
        self.about.setText(kind + self._systems[self.rules.currentIndex()].detail)
        self._dealing.setHidden(not isinstance(system, Ruleset))
        self.advance.setHidden(self._shown is None or system != self._base.system)
        self._of_matrix.setHidden(system != SPELL_MATRIX)
        if not self._is_side_chosen:
            newcomer = replace(
                self._base,
                has_magic=system != NO_MAGIC,
                player=one_line(self.player.text()),
                secret=self.secret.isChecked(),
            )
            self.side.set_value(is_likely_gms(self._state.campaign, newcomer, count))
        if self.confirm and self._shown is None:
            self.confirm.setText(f"Add {count}, numbered" if count > 1 else "Add")
