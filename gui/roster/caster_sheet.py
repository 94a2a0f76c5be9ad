"""The dialog that adds a caster or a group, or edits a caster."""

from enum import Enum, auto
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign.caster import MAX_LEVEL, NO_MAGIC, SPELL_MATRIX, Caster, DiceColour
from engine.campaign.conditions import Condition
from engine.campaign.saved_rolls import read_saved_rolls
from engine.matrix.reading import length_of_sixes
from engine.play.intents import AddCaster, EditCaster
from engine.play.intents.casters import MAX_AT_ONCE
from engine.play.sides import is_likely_gms
from engine.play.turns import fellows
from engine.schema import MAX_NAME
from engine.talents.reserve import LARGEST_RESERVE
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Spell
from engine.wording import one_line
from gui import theme
from gui.cast.advance_dialog import AdvanceDialog
from gui.cast.condition_dialog import ConditionDialog
from gui.editors.game_menu import GameMenu
from gui.roster.game_chooser import games
from gui.roster.rank_grid import RankGrid
from gui.roster.rank_suggestions import RankSuggestions
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown, Number, line, notes
from gui.widgets.layout import STRETCH, column, holder, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text, tip, title

_NO_MAGIC_ROW = ListRow(
    NO_MAGIC, f"{NO_MAGIC}: only a name", "It takes turns and makes plain rolls."
)
# The two readings of a Matrix Length above 6, by the caster's `every_six`.
_SIXES = {False: "each further 6 adds 1", True: "every 6 adds 1"}
_DEALING_HINT = "Click their best cell, then their next best. Or drag one name onto another."


class _RankSource(Enum):
    """Where a new caster's ranks come from, if they are not copied from another caster."""

    GRID = auto()
    RANDOM = auto()


class CasterSheet(Dialog):
    """Edits the caster that it is given or, with none, adds one or a group.

    It holds three versions of the caster: as they were at opening, as they are stored now, and
    `grid.caster`, the draft whose ranks are being dealt. A new caster is made from that draft.
    """

    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        caster: Caster | None = None,
        encounter_id: str | None = None,
    ) -> None:
        """A newcomer waits in the encounter that is named, if one is."""
        super().__init__(parent, "Caster's Sheet" if caster else "Add to the Roster", (900, 560))
        self._state = state
        self._at_opening = caster
        """The caster as they were when the sheet opened, or None for a new one."""
        self._encounter_id = encounter_id
        self._learned: list[Spell] = []
        """The spells that were ticked in Suggest, which join the spellbook with the sheet."""
        self._is_side_chosen = caster is not None or encounter_id is not None
        """Until the user picks a side, the form keeps suggesting one."""
        campaign = state.campaign
        self._stored = caster or Caster.new("?", campaign.usual_rules).with_system(campaign.game)
        """The caster as the campaign has them now, or a blank one."""
        halves = row((self._build_facts(), 4), (self._build_powers(), 5), gap=22)
        self.fill(halves, "Save" if caster else "Add")
        self.side.activated.connect(self._note_side_chosen)
        self.system_choice.currentIndexChanged.connect(self._show_ranks)
        self.rank_source.currentIndexChanged.connect(self._copy_ranks)
        self.grid.dealt.connect(lambda: self.rank_source.set_value(_RankSource.GRID))
        for signal in (
            self.how_many.valueChanged,
            self.system_choice.currentIndexChanged,
            self.secret.toggled,
            self.side.currentIndexChanged,
            self.player.textChanged,
        ):
            signal.connect(self._update_form)
        state.records_changed.connect(self._follow_records)
        self._update_form()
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
            "alias": one_line(self.alias.text()),
            "rolls": read_saved_rolls(self.rolls.text()),
            "reserve_size": self._reserve_size(),
        }
        if self._at_opening is None:
            self._add(facts)
        else:
            self._edit(self._at_opening, facts)
        return True

    def _reserve_size(self) -> int | None:
        """None if it is the game's own, so that it follows a change of the game."""
        reserve = self.grid.caster.rules.reserve
        is_own = reserve is not None and self.reserve.value() != reserve.size
        return self.reserve.value() if is_own else None

    def _show_reserve(self) -> None:
        draft = self.grid.caster
        self._extras.setRowVisible(self.reserve, draft.full_reserve > 0)
        self.reserve.setValue(draft.full_reserve)

    def _add(self, facts: dict[str, Any]) -> None:
        newcomer = replace(self._draft(), **facts)
        if self._encounter_id is not None:
            newcomer = replace(newcomer, is_elsewhere=True, encounter_id=self._encounter_id)
        is_random = self.rank_source.value() is _RankSource.RANDOM
        self._state.intent(
            AddCaster(
                newcomer,
                how_many=self.how_many.value(),
                random_ranks=is_random,
                hit_points=self.hit_points.text(),
                strength=self.strength.value() if newcomer.has_grid else 0,
            )
        )

    def _edit(self, original: Caster, facts: dict[str, Any]) -> None:
        """Send only what was changed on the sheet."""
        system = self.system_choice.value()
        changed = {fact: value for fact, value in facts.items() if value != getattr(original, fact)}
        if system != original.system:
            changed["system"] = system
            # A new game resets it, so it is sent even if the number is the same.
            changed["reserve_size"] = facts["reserve_size"]
        dealt = self.grid.caster
        # Ranks are compared with those stored now, since Advance may have changed one meanwhile.
        undealt = self._stored.with_system(system)
        if dealt.talent_ranks != undealt.talent_ranks:
            changed["talent_ranks"] = dealt.talent_ranks
        if dealt.sphere_ranks != undealt.sphere_ranks:
            changed["sphere_ranks"] = dealt.sphere_ranks
        if self.hit_points.isModified() or self.hit_points.text() != _most_hit_points(original):
            changed["most_hit_points"] = self.hit_points.text()
        changed["learned"] = self._learned_in_grid()
        is_for_group = self.for_group.isChecked()
        self._state.intent(EditCaster(original.id, is_for_group=is_for_group, **changed))

    def _build_facts(self) -> QWidget:
        """The sheet's left half: who the caster is."""
        base = self._stored
        is_new = self._at_opening is None
        self.name = line(
            "" if is_new else base.name, "Such as Vex, Cultist or Gate guards", MAX_NAME
        )
        self.name.selectAll()
        self.how_many = Number(1, MAX_AT_ONCE)
        self.player = line(base.player, longest=MAX_NAME)
        self._systems = [_NO_MAGIC_ROW, *games(base.rules)]
        self.system_choice = GameMenu()
        self.system_choice.offer((each.value, each.text) for each in self._systems)
        self.system_choice.set_value(base.system)
        self.about = Text(size="small", token="muted", lines=2)
        # Its value is the caster's `is_gms`.
        self.side = DropDown(((False, "The party"), (True, "The GM's")))
        self.side.set_value(base.is_gms or self._encounter_id is not None)
        self.colour = self._build_colours()
        self.secret = QCheckBox("Hide them from the player display")
        self.secret.setChecked(base.secret)
        self.notes = notes(base.notes)
        self.notes.lines = 2
        self.notes.setPlaceholderText("They go with an exported caster")
        self._build_fight_fields()
        self._form = form(
            ("Name", self.name),
            ("How many", self.how_many),
            ("Hit points", self.hit_points),
            ("Player", self.player),
            ("Players see", self.alias),
            ("System", self.system_choice),
            ("", self.about),
            ("Side", self.side),
            ("Dice colour", self.colour),
            ("Secret", self.secret),
            ("Notes", self.notes),
            ("Group", self.for_group),
        )
        self._form.setContentsMargins(0, 0, 0, 0)
        panel = holder(self._form)
        self._form.setRowVisible(self.how_many, is_new)
        self._form.setRowVisible(self.for_group, self.for_group.isChecked())
        for field in (self.side, self.player):
            self._form.setRowVisible(field, self._encounter_id is None)
        return panel

    def _build_fight_fields(self) -> None:
        base = self._stored
        self.hit_points = line(_most_hit_points(base), "None, a number, or a roll such as 2d8", 40)
        self.alias = line(base.alias, "Their own name", MAX_NAME)
        rolls = ", ".join(each.words for each in base.rolls)
        self.rolls = line(rolls, "Such as Spear d20+3, Damage d6+1")
        others = len(fellows(self._state.campaign, base))
        self.for_group = QCheckBox("Make these changes to all of the group")
        self.for_group.setToolTip(tip("All but the name, the player, the system and the ranks"))
        self.for_group.setChecked(others > 0)

    def _build_colours(self) -> DropDown:
        """The choice of dice colour. A new caster starts with the one that is least used."""
        colours = get_args(DiceColour)
        choice = DropDown((colour, colour.capitalize()) for colour in colours)
        for at, colour in enumerate(colours):
            choice.setItemData(at, theme.colour(f"die_{colour}"), Qt.ItemDataRole.DecorationRole)
        if self._at_opening is None:
            taken = [caster.dice_colour for caster in self._state.view.casters]
            choice.set_value(min(colours, key=taken.count))
        else:
            choice.set_value(self._stored.dice_colour)
        return choice

    def _build_powers(self) -> QWidget:
        """The sheet's right half: ranks or a level, and conditions."""
        self._dealing = self._build_dealing()
        self._matrix_fields = self._build_matrix_fields()
        conditions = self._build_conditions()
        self.reserve = Number(1, LARGEST_RESERVE)
        self._extras = form(("Size of the reserve", self.reserve), ("Saved rolls", self.rolls))
        panel = holder(
            column((self._dealing, 100), self._matrix_fields, self._extras, conditions, STRETCH)
        )
        self._show_reserve()
        self.strength.setHidden(self._at_opening is not None)
        self.rank_source.setHidden(self._at_opening is not None)
        conditions.setHidden(self._at_opening is None)
        return panel

    def _build_dealing(self) -> QWidget:
        self.grid = RankGrid(self._stored)
        sources: list[tuple[_RankSource | Caster, str]] = [
            (_RankSource.GRID, "As dealt here"),
            (_RankSource.RANDOM, "Random"),
        ]
        for caster in self._state.view.casters:
            if caster.has_grid:
                sources.append((caster, f"Same as {caster.name}"))
        self.rank_source = DropDown(sources, "Ranks from")
        self.strength = DropDown(((-1, "Weak"), (0, "Usual"), (1, "Strong")), "Strength")
        self.strength.setToolTip(tip("Weak is every rank one lower, and Strong one higher"))
        self.strength.set_value(0)
        self.advance = button("Advance…", self._advance, "chip")
        suggest = button(
            "Suggest…", self._suggest, "chip", "Pick spells, and get the best ranks for them"
        )
        heading = row(
            (title("Ranks"), 1), (self.rank_source, 2), self.strength, suggest, self.advance
        )
        return holder(column(heading, Text(_DEALING_HINT, "small", "muted"), (self.grid, 1), gap=4))

    def _build_matrix_fields(self) -> QWidget:
        self.level = Number(0, MAX_LEVEL, self._stored.level)
        self.sixes = DropDown(
            (every_six, f"Length {length_of_sixes(2, every_six)}: {how}")
            for every_six, how in _SIXES.items()
        )
        self.sixes.set_value(self._stored.every_six)
        return holder(column(form(("Level", self.level), ("Two 6s give", self.sixes))))

    def _build_conditions(self) -> QWidget:
        self.conditions = RowList("Conditions")
        self.conditions.when_empty = "No wounds, aids or scars."
        self.conditions.clicked.connect(self._edit_condition)
        self.conditions.activated.connect(self._edit_condition)
        add = button("Add Condition…", self._add_condition, "chip")
        return holder(column(row(title("Conditions"), add), self.conditions, gap=4))

    def _note_side_chosen(self) -> None:
        self._is_side_chosen = True

    def _advance(self) -> None:
        AdvanceDialog(self, self._state, self._stored).open()

    def _suggest(self) -> None:
        caster = self._draft()
        examples = self._state.view.settings.examples(caster.rules)
        RankSuggestions(self, caster, examples, self._use_suggested).open()

    def _use_suggested(self, dealt: Caster, spells: list[Spell]) -> None:
        self._learned = [each for each in spells if each not in self.grid.caster.spells]
        self.rank_source.set_value(_RankSource.GRID)
        self.grid.show_caster(replace(dealt, spells=self.grid.caster.spells))
        self.note_typing(self._learned)

    def _learned_in_grid(self) -> tuple[Spell, ...]:
        """Those that were ticked under another game are dropped."""
        return tuple(each for each in self._learned if each.cell(self.grid.caster.rules))

    def _draft(self) -> Caster:
        return self.grid.caster.with_spells(self._learned_in_grid())

    def _add_condition(self) -> None:
        ConditionDialog(self, self._state, self._stored).open()

    def _edit_condition(self) -> None:
        # A double click sends both `clicked` and `activated`, and must open only one dialog.
        if not any(each.isVisible() for each in self.findChildren(ConditionDialog)):
            ConditionDialog(self, self._state, self._stored, self.conditions.current_value()).open()

    def _show_ranks(self) -> None:
        self.grid.show_caster(self._stored.with_system(self.system_choice.value()))
        self._copy_ranks()
        self._show_reserve()

    def _copy_ranks(self) -> None:
        source = self.rank_source.value()
        if not isinstance(source, Caster):
            return
        source = source.with_rules(self.grid.caster.rules)
        copy = replace(
            self.grid.caster,
            talent_ranks=source.talent_ranks,
            sphere_ranks=source.sphere_ranks,
            has_advanced=source.has_advanced,
        )
        self.grid.show_caster(copy)

    def _follow_records(self) -> None:
        """An advancement or a condition is stored at once, while the sheet stays open."""
        before = self._stored
        now = self._state.view.caster(before.id) or before
        self._stored = now
        self.conditions.source.show_rows([_condition_row(each) for each in now.conditions])
        if (
            now.talent_ranks != before.talent_ranks
            or now.sphere_ranks != before.sphere_ranks
            or now.rules != before.rules
        ):
            self._show_ranks()
        elif now.conditions != before.conditions:
            self.grid.show_caster(replace(self.grid.caster, conditions=now.conditions))

    def _update_form(self) -> None:
        count = self.how_many.value()
        system = self.system_choice.value()
        kind = "Talents × Spheres. " if isinstance(system, Ruleset) else ""
        self.about.setText(
            kind + next(each.detail for each in self._systems if each.value == system)
        )
        self._dealing.setHidden(not isinstance(system, Ruleset))
        self.advance.setHidden(self._at_opening is None or system != self._stored.system)
        self._matrix_fields.setHidden(system != SPELL_MATRIX)
        if not self._is_side_chosen:
            self._suggest_side()
        is_gms = self.side.value()
        self._form.setRowVisible(self.alias, is_gms or bool(self.alias.text()))
        if self.confirm and self._at_opening is None:
            self.confirm.setText(f"Add {count}, numbered" if count > 1 else "Add")

    def _suggest_side(self) -> None:
        newcomer = replace(
            self._stored,
            has_magic=self.system_choice.value() != NO_MAGIC,
            player=one_line(self.player.text()),
            secret=self.secret.isChecked(),
        )
        self.side.set_value(is_likely_gms(self._state.campaign, newcomer, self.how_many.value()))


def _most_hit_points(caster: Caster) -> str:
    return str(caster.hit_points.most) if caster.hit_points else ""


def _condition_row(condition: Condition) -> ListRow:
    return ListRow(condition, condition.words, tag="secret" if condition.secret else "")
