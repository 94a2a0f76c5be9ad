"""Corrects a logged cast, under the rules that it was made with, or adds a note to it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.campaign import play
from engine.campaign.caster import MAX_NEED
from engine.campaign.entries import Entry
from engine.campaign.matrix_cast import MatrixCast, Stage
from engine.campaign.talent_cast import TalentCast
from engine.dice import parse_dice
from engine.errors import BonecastError
from engine.exchange.logs import faces, local_time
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
        "corrected" * entry.corrected,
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
        if isinstance(entry, TalentCast):
            self.modifier = self._number(-MAX_MASTERY, MAX_MASTERY, entry.modifier)
            self.need = self._number(1, MAX_NEED, entry.need)
            rows = [("Dice", self.dice), ("Modifier", self.modifier), ("Need", self.need)]
        elif isinstance(entry, MatrixCast) and entry.stage is Stage.DONE:
            self.picked_height = self._number(1, entry.sides, entry.height)
            self.reaction = line(" ".join(map(str, entry.reaction_dice)))
            self.reaction.textChanged.connect(self._preview)
            rows = [("Dice", self.dice), ("Height", self.picked_height)]
            rows += [("Reaction dice", self.reaction)] * bool(entry.reaction_dice)
        self.note = notes(entry.note)
        self.outcome = Text(entry.headline, bold=True)
        heading = Text(f"{entry.caster} · {entry.spell}", "large", bold=True)
        fields = form(*rows, ("Result", self.outcome), ("Note", self.note))
        self.fill(column(heading, Text(circumstances(entry), "small", "muted"), fields), "Save")

    def commit(self) -> bool:
        entry = replace(self._corrected(), note=self.note.toPlainText().strip())
        if entry != self._entry:
            self._state.session.commit(play.amend(self._state.campaign, entry, "Correction"))
        return True

    def _number(self, lowest: int, highest: int, value: int) -> Number:
        field = Number(lowest, highest, value)
        field.valueChanged.connect(self._preview)
        return field

    def _corrected(self) -> Entry:
        entry = self._entry
        dice = parse_dice(self.dice.text(), entry.sides)
        if entry.dice and not dice:
            raise BonecastError("A cast needs at least one die.")
        if isinstance(entry, TalentCast):
            return entry.corrected_to(
                dice=dice, modifier=self.modifier.value(), need=self.need.value()
            )
        if isinstance(entry, MatrixCast) and entry.stage is Stage.DONE:
            reaction = parse_dice(self.reaction.text(), entry.sides)
            return entry.corrected_to(dice, self.picked_height.value(), reaction)
        return entry

    def _preview(self) -> None:
        try:
            self.outcome.setText(self._corrected().headline)
            self.show_fault("")
        except BonecastError as error:
            self.outcome.clear()
            self.show_fault(str(error))
