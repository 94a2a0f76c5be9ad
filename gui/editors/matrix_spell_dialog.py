"""Makes or edits a Matrix spell from the three kinds of factor."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from engine.errors import BonecastError
from engine.matrix.bands import read_bands, write_bands
from engine.matrix.factors import LARGEST_NUMBER, Amount, Factor, Potency, Reaction
from engine.matrix.reading import Dimension
from engine.matrix.spells import MatrixSpell, Timing
from engine.play.intents import ChangeMatrixSpell
from engine.schema import MAX_NAME
from engine.wording import one_line
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown, Number, line, notes
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.text import Text

_KINDS = ((Amount, "Amount"), (Reaction, "Reaction"), (Potency, "Potency"))
_BANDS_HELP = "One band a line: its totals, such as 5 or less, 6-8 or 9+, and then its name."
_POTENCY_HELP = "From the next round on, one d6 a round ends the spell on X or more."


def _signed_number(value: int) -> Number:
    return Number(-LARGEST_NUMBER, LARGEST_NUMBER, value)


class FactorEditor(QWidget):
    """Edits one factor. It has the fields of every kind, and shows those of the chosen one."""

    def __init__(self, number: int, factor: Factor) -> None:
        super().__init__()
        amount = factor if isinstance(factor, Amount) else Amount("")
        reaction = factor if isinstance(factor, Reaction) else Reaction("")
        self.name = line(factor.name, longest=MAX_NAME)
        self.kind = DropDown(_KINDS)
        self.kind.set_value(type(factor))
        self.unit = line(amount.unit, "None", MAX_NAME)
        self.multiplier = _signed_number(amount.multiplier)
        self.offset = _signed_number(amount.offset)
        self.floor = _signed_number(amount.floor)
        self.add_level = QCheckBox("Add it")
        self.add_level.setChecked(amount.add_level)
        self.bands = notes(write_bands(reaction.bands))
        self.bands.lines = 7
        self._help = Text(size="small", token="muted", lines=3)
        amount_rows = (
            ("X times", self.multiplier),
            ("Plus", self.offset),
            ("Level", self.add_level),
            ("At least", self.floor),
            ("Unit", self.unit),
        )
        self._amount_fields = [field for _, field in amount_rows]
        self._form = form(
            (f"Factor {number}", self.name),
            ("Kind", self.kind),
            *amount_rows,
            ("Bands", self.bands),
        )
        self.setLayout(column(self._form, self._help, STRETCH, gap=4))
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self._follow_kind()

    def factor(self) -> Factor:
        name = self.name.text().strip()
        if not name:
            raise BonecastError("Each factor needs a name.")
        if self.kind.value() is Amount:
            return Amount(
                name,
                unit=self.unit.text().strip(),
                multiplier=self.multiplier.value(),
                offset=self.offset.value(),
                add_level=self.add_level.isChecked(),
                floor=self.floor.value(),
            )
        if self.kind.value() is Potency:
            return Potency(name)
        try:
            return Reaction(name, read_bands(self.bands.toPlainText()))
        except BonecastError as error:
            raise BonecastError(f"{name}: {error}") from None

    def _follow_kind(self) -> None:
        kind = self.kind.value()
        for field in self._amount_fields:
            self._form.setRowVisible(field, kind is Amount)
        self._form.setRowVisible(self.bands, kind is Reaction)
        self._help.setText(_POTENCY_HELP if kind is Potency else _BANDS_HELP)
        self._help.setVisible(kind is not Amount)


class MatrixSpellForm(Dialog):
    """Edits a Matrix spell, and calls `store` with the result, or with None to delete it."""

    def __init__(
        self,
        parent: QWidget,
        spell: MatrixSpell | None,
        can_delete: bool,
        store: Callable[[MatrixSpell | None], object],
    ) -> None:
        super().__init__(parent, "Edit Matrix Spell" if spell else "Add Matrix Spell", (900, 470))
        self._old = spell
        self._store_spell = store
        shown = spell or MatrixSpell(
            "", (Amount("Power"), Amount("Range", "feet", 10), Potency("Potency"))
        )
        self.name = line(shown.name, longest=MAX_NAME)
        self.timing = DropDown((each, each.capitalize()) for each in Timing)
        self.timing.set_value(shown.timing)
        self.notes = line(shown.notes)
        self.factors = [FactorEditor(number, each) for number, each in enumerate(shown.factors, 1)]
        if spell and can_delete:
            self.add_action("Delete", lambda: self._finish_with(None))
        heading = row(
            (form(("Name", self.name)), 2), (form(("Usual timing", self.timing)), 1), gap=16
        )
        factors = row(*((each, 1) for each in self.factors), gap=16)
        self.fill(
            column(heading, form(("Notes", self.notes)), (factors, 1), gap=10),
            "Save" if spell else "Add",
        )

    def commit(self) -> bool:
        name = one_line(self.name.text())
        if not name:
            raise BonecastError("A spell needs a name.")
        factors = tuple(each.factor() for each in self.factors)
        assignment = self._old.assignment if self._old else tuple(Dimension)
        return self._finish_with(
            MatrixSpell(name, factors, assignment, self.timing.value(), self.notes.text().strip())
        )

    def _finish_with(self, spell: MatrixSpell | None) -> bool:
        self._store_spell(spell)
        return True


class MatrixSpellDialog(MatrixSpellForm):
    """Adds or edits one of the selected caster's Matrix spells."""

    def __init__(self, parent: QWidget, state: AppState, spell: MatrixSpell | None = None) -> None:
        caster = state.plan.caster

        def store(new: MatrixSpell | None) -> None:
            state.intent(ChangeMatrixSpell(caster.id, spell, new))

        can_delete = len(caster.matrix_spells) > 1
        super().__init__(parent, spell, can_delete, store)
