"""Corrects a logged cast, under the rules that it was made with, or adds a note to it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.campaign import commands
from engine.campaign.caster import MAX_NEED
from engine.campaign.entries import Entry
from engine.dice import parse_dice
from engine.errors import BonecastError
from engine.exchange.logs import faces, local_time
from engine.talents.ruleset import MAX_MASTERY
from gui.state.desk import Desk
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
    def __init__(self, parent: QWidget, desk: Desk, entry: Entry) -> None:
        super().__init__(parent, "Correct or Note", (500, 0))
        self._desk, self._entry = desk, entry
        self.dice = line(faces(entry))
        self.modifier = Number(-MAX_MASTERY, MAX_MASTERY, entry.modifier)
        self.need = Number(1, MAX_NEED, entry.need)
        self.note = notes(entry.note)
        self.outcome = Text(bold=True)
        fields = form(
            ("Dice", self.dice),
            ("Modifier", self.modifier),
            ("Need", self.need),
            ("Result", self.outcome),
            ("Note", self.note),
        )
        heading = Text(f"{entry.caster} · {entry.spell}", "large", bold=True)
        self.fill(column(heading, Text(circumstances(entry), "small", "muted"), fields), "Save")
        for signal in (self.dice.textChanged, self.modifier.valueChanged, self.need.valueChanged):
            signal.connect(self._preview)
        self._preview()

    def commit(self) -> bool:
        entry = replace(self._corrected(), note=self.note.toPlainText().strip())
        if entry != self._entry:
            self._desk.session.commit(commands.put_entry(entry, "Correction"))
        return True

    def _corrected(self) -> Entry:
        dice = parse_dice(self.dice.text(), self._entry.sides)
        if not dice:
            raise BonecastError("A cast needs at least one die.")
        return self._entry.corrected_to(
            dice=dice, modifier=self.modifier.value(), need=self.need.value()
        )

    def _preview(self) -> None:
        try:
            self.outcome.setText(self._corrected().headline)
            self.show_fault("")
        except BonecastError as error:
            self.outcome.clear()
            self.show_fault(str(error))
