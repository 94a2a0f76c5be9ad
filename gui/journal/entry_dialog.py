"""Corrects a logged cast, under the rules that it was made with, or adds a note to it."""

from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.campaign.caster import MAX_NEED
from engine.campaign.entries import Entry
from engine.campaign.matrix_cast import MatrixCast, Stage
from engine.campaign.talent_cast import TalentCast
from engine.dice import parse_dice
from engine.errors import BonecastError
from engine.exchange.logs import faces, local_time
from engine.play.intents import Correct
from engine.talents.ruleset import MAX_MASTERY
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import Number, line, notes
from gui.widgets.layout import column
from gui.widgets.text import Text


def circumstances(entry: Entry) -> str:
    how = ("typed" if entry.typed else "thrown") if entry.dice else ""
    facts = (
        f"{local_time(entry):%Y-%m-%d %H:%M}",
        f"round {entry.round}",
        entry.rules_name,
        how,
        "corrected" if entry.corrected else "",
    )
    return " · ".join(filter(None, facts))


class EntryDialog(Dialog):
    """A check or an interruption takes only a note: undo is the way to change one."""

    def __init__(self, parent: QWidget, state: AppState, entry: Entry) -> None:
        super().__init__(parent, "Correct or Note", (500, 0))
        self._state, self._entry = state, entry
        self.dice = line(faces(entry))
        self.dice.selectAll()
        self.dice.textChanged.connect(self._preview)
        rows: list[tuple[str, QWidget]] = []
        self._numbers: dict[str, Number] = {}
        self._faces: dict[str, QLineEdit] = {"dice": self.dice}
        if isinstance(entry, TalentCast):
            self.modifier = self._number("modifier", -MAX_MASTERY, MAX_MASTERY)
            self.need = self._number("need", 1, MAX_NEED)
            rows = [("Dice", self.dice), ("Modifier", self.modifier), ("Need", self.need)]
        elif isinstance(entry, MatrixCast) and entry.stage is Stage.DONE:
            self.picked_height = self._number("height", 1, entry.sides)
            self.reaction = self._faces["reaction_dice"] = line(
                " ".join(map(str, entry.reaction_dice))
            )
            self.reaction.textChanged.connect(self._preview)
            rows = [("Dice", self.dice), ("Height", self.picked_height)]
            if entry.reaction_dice:
                rows.append(("Reaction dice", self.reaction))
        self.note = notes(entry.note)
        self.outcome = Text(entry.headline, bold=True)
        heading = Text(f"{entry.caster} · {entry.spell}", "large", bold=True)
        fields = form(*rows, ("Result", self.outcome), ("Note", self.note))
        self.fill(column(heading, Text(circumstances(entry), "small", "muted"), fields), "Save")

    def commit(self) -> bool:
        self._state.intent(self._correction())
        return True

    def _number(self, fact: str, lowest: int, highest: int) -> Number:
        field = self._numbers[fact] = Number(lowest, highest, getattr(self._entry, fact))
        field.valueChanged.connect(self._preview)
        return field

    def _correction(self) -> Correct:
        """Of the facts that the user changed, and no others."""
        entry = self._entry
        facts: dict[str, Any] = {name: field.value() for name, field in self._numbers.items()}
        facts |= {
            name: parse_dice(field.text(), entry.sides) for name, field in self._faces.items()
        }
        facts["note"] = self.note.toPlainText().strip()
        return Correct(entry.ref, **{k: v for k, v in facts.items() if v != getattr(entry, k)})

    def _preview(self) -> None:
        try:
            self.outcome.setText(self._correction().applied_to(self._entry).headline)
            self.show_fault("")
        except BonecastError as error:
            self.outcome.clear()
            self.show_fault(str(error))
