"""Corrects a logged cast, under the rules that it was made with, or adds a note to it."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.campaign.caster import MAX_NOTES, Caster
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.journal_entries import FightEnd, Note
from engine.dice import parse_dice
from engine.errors import BonecastError
from engine.play.intents import Correct
from engine.play.intents.correcting import could_have_made
from engine.schema import MAX_NAME
from engine.talents.ruleset import MAX_MASTERY
from engine.talents.spells import MAX_NEED
from engine.wording import one_line
from gui.journal.entry_rows import circumstances, full_title
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown, Number, line, notes
from gui.widgets.layout import column
from gui.widgets.text import Text


def _matrix_spell_names(caster: Caster) -> list[str]:
    return [spell.name for spell in caster.matrix_spells]


class EntryDialog(Dialog):
    """Has a field for each fact of an entry that can be corrected, and one for its note.

    A check or an interruption takes only a note: undo is the way to change one.
    """

    def __init__(self, parent: QWidget, state: AppState, entry: Entry) -> None:
        super().__init__(parent, "Correct or Note", (500, 0))
        self._state = state
        self._entry = entry
        self._casters = {each.id: each for each in state.view.casters}
        self._readers: dict[str, Callable[[], object]] = {}
        """How to read each fact from its field."""
        self._as_logged: dict[str, Any] = {}
        """Any fact that a correction takes in another form than the entry has it."""
        able = {each.id: each.name for each in state.view.casters if could_have_made(each, entry)}
        caster_names = able | {entry.caster_id: entry.caster}
        self.caster = self._choice_field("caster_id", caster_names.items())
        self._name_listers: dict[DropDown, Callable[[Caster], Iterable[str]]] = {}
        """For each field whose options depend on the caster, how to list them."""
        rows: list[tuple[str, QWidget]] = []
        if isinstance(entry, TalentCast):
            rows = self._talent_fields(entry)
        elif isinstance(entry, MatrixCast) and entry.has_worked:
            rows = self._matrix_fields(entry)
        elif able:
            rows = [("Caster", self.caster)]
        rows += self._word_fields(entry)
        self.note = notes(entry.note)
        self.note.lines = 3
        self._readers["note"] = lambda: self.note.toPlainText().strip()
        self.outcome = Text(entry.headline, bold=True)
        heading = Text(full_title(entry), "large", bold=True)
        fields = form(*rows, ("Result", self.outcome), ("Note", self.note))
        self.fill(column(heading, Text(circumstances(entry), "small", "muted"), fields), "Save")
        self._offer_names()
        self.caster.currentIndexChanged.connect(self._offer_names)

    def commit(self) -> bool:
        self._state.intent(self._correction())
        return True

    def _word_fields(self, entry: Entry) -> list[tuple[str, QWidget]]:
        """Those for facts that change nothing in how it is judged."""
        if isinstance(entry, AnyCast):
            self.target = line(entry.target, "For the recap", MAX_NAME)
            self._readers["target"] = lambda: one_line(self.target.text())
            return [("Target", self.target)]
        if isinstance(entry, Note | FightEnd) and entry.told.is_whole:
            self.text = line(entry.text, longest=MAX_NOTES)
            self._readers["text"] = lambda: self.text.text().strip()
            return [("For the players", self.text)]
        return []

    def _talent_fields(self, cast: TalentCast) -> list[tuple[str, QWidget]]:
        self._as_logged["dice"] = cast.pool_dice
        self.dice = self._dice_field("dice")
        self.dice.selectAll()
        dice_rows: list[tuple[str, QWidget]] = [("Dice", self.dice)]
        everyones_rules = (cast.rules, *(each.rules for each in self._casters.values()))
        if any(each.scoring.again for each in everyones_rules):
            self.added = self._dice_field("added")
            self.added.setPlaceholderText("None")
            dice_rows.append(("Added dice", self.added))
        self.talent = self._name_field("talent", lambda caster: caster.rules.talents)
        self.sphere = self._name_field("sphere", lambda caster: caster.rules.spheres)
        plain = f"{cast.talent} {cast.sphere}"
        self.spell = line("" if cast.spell == plain else cast.spell, "No name", MAX_NAME)
        self._readers["spell"] = lambda: self.spell.text().strip() or plain
        self.modifier = self._number_field("modifier", -MAX_MASTERY, MAX_MASTERY)
        self.need = self._number_field("need", 1, MAX_NEED)
        return [
            *dice_rows,
            ("Caster", self.caster),
            ("Talent", self.talent),
            ("Sphere", self.sphere),
            ("Spell", self.spell),
            ("Modifier", self.modifier),
            ("Need", self.need),
        ]

    def _matrix_fields(self, cast: MatrixCast) -> list[tuple[str, QWidget]]:
        self.dice = self._dice_field("dice")
        self.reaction = self._dice_field("reaction_dice")
        self.dice.selectAll()
        self.reaction.setPlaceholderText("None")
        self.known_spell = self._name_field("spell", _matrix_spell_names)
        self.picked_height = self._number_field("height", 1, cast.sides)
        return [
            ("Dice", self.dice),
            ("Height", self.picked_height),
            ("Reaction dice", self.reaction),
            ("Caster", self.caster),
            ("Spell", self.known_spell),
        ]

    def _logged(self, fact: str) -> Any:
        return self._as_logged.get(fact, getattr(self._entry, fact))

    def _dice_field(self, fact: str) -> QLineEdit:
        field = line(" ".join(map(str, self._logged(fact))))
        field.textChanged.connect(self._preview)
        self._readers[fact] = lambda: parse_dice(field.text(), self._sides())
        return field

    def _number_field(self, fact: str, lowest: int, highest: int) -> Number:
        field = Number(lowest, highest, getattr(self._entry, fact))
        field.valueChanged.connect(self._preview)
        self._readers[fact] = field.value
        return field

    def _choice_field(self, fact: str, options: Iterable[tuple[str, str]]) -> DropDown:
        field = DropDown(options)
        field.set_value(getattr(self._entry, fact))
        field.currentIndexChanged.connect(self._preview)
        self._readers[fact] = field.value
        return field

    def _name_field(self, fact: str, names: Callable[[Caster], Iterable[str]]) -> DropDown:
        """Returns a choice among the chosen caster's names, and the name that was logged."""
        logged = getattr(self._entry, fact)
        field = self._choice_field(fact, [(logged, logged)])
        self._name_listers[field] = lambda caster: dict.fromkeys((*names(caster), logged))
        return field

    def _offer_names(self) -> None:
        if caster := self._casters.get(self.caster.value()):
            for field, names in self._name_listers.items():
                field.offer((name, name) for name in names(caster))

    def _sides(self) -> int:
        """A cast that is moved to another caster is read with that caster's die."""
        caster_id = self.caster.value()
        if isinstance(self._entry, TalentCast) and caster_id != self._entry.caster_id:
            return self._casters[caster_id].rules.die
        return self._entry.sides

    def _find_caster(self, caster_id: str) -> Caster:
        if caster_id not in self._casters:
            raise BonecastError("That caster is no longer in the campaign.")
        return self._casters[caster_id]

    def _correction(self) -> Correct:
        """Returns a correction of the facts that the user changed, and no others."""
        changes: dict[str, Any] = {}
        for fact, read in self._readers.items():
            value = read()
            if value != self._logged(fact):
                changes[fact] = value
        return Correct(self._entry.ref, **changes)

    def _preview(self) -> None:
        try:
            corrected = self._correction().applied_to(self._entry, self._find_caster)
            self.outcome.setText(corrected.headline)
            self.show_fault("")
        except BonecastError as error:
            self.outcome.clear()
            self.show_fault(str(error))
