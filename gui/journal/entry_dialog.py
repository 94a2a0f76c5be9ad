"""Corrects a logged cast, under the rules that it was made with, or adds a note to it."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.campaign.caster import Caster
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import Entry
from engine.dice import parse_dice
from engine.errors import BonecastError
from engine.play.intents import Correct
from engine.play.intents.correcting import could_have_made
from engine.schema import MAX_NAME
from engine.talents.ruleset import MAX_MASTERY
from engine.talents.spells import MAX_NEED
from gui.journal.entry_rows import circumstances
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown, Number, line, notes
from gui.widgets.layout import column
from gui.widgets.text import Text


class EntryDialog(Dialog):
    """A check or an interruption takes only a note: undo is the way to change one."""

    def __init__(self, parent: QWidget, state: AppState, entry: Entry) -> None:
        super().__init__(parent, "Correct or Note", (500, 0))
        self._state = state
        self._entry = entry
        self._casters = {each.id: each for each in state.view.casters}
        self._facts: dict[str, Callable[[], object]] = {}
        """How to read each fact from its field."""
        others = {c.id: c.name for c in state.view.casters if could_have_made(c, entry)}
        self.caster = self._choice("caster_id", (others | {entry.caster_id: entry.caster}).items())
        self._names: dict[DropDown, Callable[[Caster], Iterable[str]]] = {}
        """The choices whose options are the caster's."""
        rows: list[tuple[str, QWidget]] = []
        if isinstance(entry, TalentCast):
            rows = self._talent_fields(entry)
        elif isinstance(entry, MatrixCast) and entry.has_worked:
            rows = self._matrix_fields(entry)
        elif others:
            rows = [("Caster", self.caster)]
        self.note = notes(entry.note)
        self.note.lines = 3
        self._facts["note"] = lambda: self.note.toPlainText().strip()
        self.outcome = Text(entry.headline, bold=True)
        heading = Text(
            f"{entry.caster} · {entry.spell}" if entry.caster else entry.title, "large", bold=True
        )
        fields = form(*rows, ("Result", self.outcome), ("Note", self.note))
        self.fill(column(heading, Text(circumstances(entry), "small", "muted"), fields), "Save")
        self._offer_names()
        self.caster.currentIndexChanged.connect(self._offer_names)

    def commit(self) -> bool:
        self._state.intent(self._correction())
        return True

    def _talent_fields(self, cast: TalentCast) -> list[tuple[str, QWidget]]:
        self.dice = self._faces("dice")
        self.dice.selectAll()
        self.talent = self._name_choice("talent", lambda caster: caster.rules.talents)
        self.sphere = self._name_choice("sphere", lambda caster: caster.rules.spheres)
        plain = f"{cast.talent} {cast.sphere}"
        self.spell = line("" if cast.spell == plain else cast.spell, "No name", MAX_NAME)
        self._facts["spell"] = lambda: self.spell.text().strip() or plain
        self.modifier = self._number("modifier", -MAX_MASTERY, MAX_MASTERY)
        self.need = self._number("need", 1, MAX_NEED)
        return [
            ("Dice", self.dice),
            ("Caster", self.caster),
            ("Talent", self.talent),
            ("Sphere", self.sphere),
            ("Spell", self.spell),
            ("Modifier", self.modifier),
            ("Need", self.need),
        ]

    def _matrix_fields(self, cast: MatrixCast) -> list[tuple[str, QWidget]]:
        self.dice = self._faces("dice")
        self.reaction = self._faces("reaction_dice")
        self.dice.selectAll()
        self.reaction.setPlaceholderText("None")
        self.known_spell = self._name_choice("spell", lambda c: (s.name for s in c.matrix_spells))
        self.picked_height = self._number("height", 1, cast.sides)
        return [
            ("Dice", self.dice),
            ("Height", self.picked_height),
            ("Reaction dice", self.reaction),
            ("Caster", self.caster),
            ("Spell", self.known_spell),
        ]

    def _faces(self, fact: str) -> QLineEdit:
        field = line(" ".join(map(str, getattr(self._entry, fact))))
        field.textChanged.connect(self._preview)
        self._facts[fact] = lambda: parse_dice(field.text(), self._sides())
        return field

    def _number(self, fact: str, lowest: int, highest: int) -> Number:
        field = Number(lowest, highest, getattr(self._entry, fact))
        field.valueChanged.connect(self._preview)
        self._facts[fact] = field.value
        return field

    def _choice(self, fact: str, options: Iterable[tuple[str, str]]) -> DropDown:
        field = DropDown(options)
        field.set_value(getattr(self._entry, fact))
        field.currentIndexChanged.connect(self._preview)
        self._facts[fact] = field.value
        return field

    def _name_choice(self, fact: str, names: Callable[[Caster], Iterable[str]]) -> DropDown:
        was = getattr(self._entry, fact)
        field = self._choice(fact, [(was, was)])
        self._names[field] = lambda caster: dict.fromkeys((*names(caster), was))
        return field

    def _offer_names(self) -> None:
        if caster := self._casters.get(self.caster.value()):
            for field, names in self._names.items():
                field.offer((name, name) for name in names(caster))

    def _sides(self) -> int:
        is_moved = (
            isinstance(self._entry, TalentCast) and self.caster.value() != self._entry.caster_id
        )
        return self._casters[self.caster.value()].rules.die if is_moved else self._entry.sides

    def _find(self, caster_id: str) -> Caster:
        if caster_id not in self._casters:
            raise BonecastError("That caster is no longer in the campaign.")
        return self._casters[caster_id]

    def _correction(self) -> Correct:
        """Of the facts that the user changed, and no others."""
        facts: dict[str, Any] = {name: read() for name, read in self._facts.items()}
        return Correct(
            self._entry.ref, **{k: v for k, v in facts.items() if v != getattr(self._entry, k)}
        )

    def _preview(self) -> None:
        try:
            self.outcome.setText(self._correction().applied_to(self._entry, self._find).headline)
            self.show_fault("")
        except BonecastError as error:
            self.outcome.clear()
            self.show_fault(str(error))
