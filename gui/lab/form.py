"""The form that edits a game's name and dice. It fills in the same schema that a file does."""

import re
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QSignalBlocker, Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from engine.dice import DIE_SIZES, MAX_DICE
from engine.errors import BonecastError, SchemaError
from engine.schema import convert
from engine.talents.ruleset import Ruleset
from engine.talents.scoring import Count, FaceTable
from engine.wording import capitalised
from gui.lab.face_values import FaceValues
from gui.widgets.dialogs import form
from gui.widgets.fields import DropDown, Number, line, show_line

_LARGEST = 999_999
_USUAL_TARGET = 4
# Far more than a face has, and few enough that the schema can quote the number.
_MOST_DIGITS = 8
_SCORINGS = (
    ("count", "Count the successes"),
    ("sum", "Add the dice"),
    ("table", "Faces with values"),
)
_MISHAPS = (
    ("faces", "Certain faces"),
    ("doubles", "Matching dice"),
    ("overreach", "Overreach"),
    ("exact", "Exact aim"),
)
_CANCELS = (
    ("face", "Sets up to its face"),
    ("set", "A set a point"),
    ("die", "A die a point"),
    ("whole-set", "A die, whole sets"),
)
_SEVERITIES = (("dice", "Dice rolled"), ("successes", "Successes"))
# The parts of a game's file that stand under a [heading] of their own.
_SECTIONS = ("scoring", "mishap", "ladder")
_NUMBER_LISTS = ("mishap.fizzle", "mishap.miscast")
# A field is in use only while another has this value.
_DEPENDS = {
    "scoring.target": ("scoring.kind", "count"),
    "scoring.step": ("scoring.kind", "sum"),
    "scoring.points": ("scoring.kind", "table"),
    "mishap.fizzle": ("mishap.kind", "faces"),
    "mishap.miscast": ("mishap.kind", "faces"),
    "mishap.cancel": ("mishap.kind", "doubles"),
    "ladder.glitch": ("ladder", True),
    "ladder.fizzle": ("ladder", True),
}

FormField = QLineEdit | QSpinBox | DropDown | FaceValues | QCheckBox


class RulesForm(QWidget):
    """Its `fields` go by their keys in a game's file, such as `scoring.target`."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.face_values = FaceValues()
        rows: dict[str, tuple[str, FormField]] = {
            "name": ("Name", line()),
            "description": ("About", line()),
            "die": ("Die", DropDown((sides, f"d{sides}") for sides in DIE_SIZES)),
            "max_dice": ("Most dice", Number(1, MAX_DICE)),
            "ritual_dice": ("In a ritual", Number(0, MAX_DICE, lowest_means="No rituals")),
            "scoring.kind": ("Scoring", DropDown(_SCORINGS)),
            "scoring.target": ("Success from", Number(1, max(DIE_SIZES), value=_USUAL_TARGET)),
            "scoring.step": ("Step", Number(1, _LARGEST, value=5)),
            "scoring.points": ("Face values", self.face_values),
            "mishap.kind": ("Mishaps", DropDown(_MISHAPS)),
            "mishap.fizzle": ("Fizzle faces", line(placeholder="None")),
            # A die that shows one of these faces runs wild, and that makes a miscast.
            "mishap.miscast": ("Wild faces", line(placeholder="None")),
            "mishap.cancel": ("Mastery cancels", DropDown(_CANCELS)),
            "ladder": ("Ladder", QCheckBox("Regrade miscasts")),
            "ladder.glitch": ("Glitch up to", Number(0, _LARGEST, value=2)),
            "ladder.fizzle": ("Fizzle up to", Number(0, _LARGEST, value=4)),
            "severity_by": ("Severity by", DropDown(_SEVERITIES)),
        }
        self._labels = {key: label for key, (label, _) in rows.items()}
        self.fields = {key: field for key, (_, field) in rows.items()}
        self._form = form(*rows.values())
        self._form.setContentsMargins(0, 0, 4, 0)
        self._form.setVerticalSpacing(4)
        self.setLayout(self._form)
        for field in self.fields.values():
            _change_signal(field).connect(self._changed)

    def show_rules(self, rules: Ruleset) -> None:
        values = _values_by_key(rules)
        with QSignalBlocker(self):
            for key in self.fields:
                if key in values:
                    self._write(key, values[key])
        self._show_rows_in_use()

    def applied_to(self, game: Ruleset) -> Ruleset:
        """That game with the form's values. Every field that the form lacks is carried over.

        While the values are not legal, it raises a BonecastError.
        """
        data = asdict(game)
        for key in self.fields:
            if "." not in key and key not in _SECTIONS:
                data[key] = self._read(key)
        # The spin box shows "No rituals" at 0, where a file has no number at all.
        data["ritual_dice"] = data["ritual_dice"] or None
        data["scoring"] = self._read_section("scoring", game.scoring)
        data["mishap"] = self._read_section("mishap", game.mishap)
        data["ladder"] = self._read_section("ladder", game.ladder) if self._read("ladder") else None
        return convert(data, type(game))

    def with_labels(self, error: BonecastError) -> str:
        """The refusal as a sentence, with the form's labels in place of the file's keys."""
        text = error.worded(self._quoted_label) if isinstance(error, SchemaError) else str(error)
        return capitalised(text)

    def _quoted_label(self, key: str) -> str:
        return f"“{self._labels.get(key, key)}”"

    def _read_section(self, section: str, before: Struct | None) -> dict[str, Any]:
        """The form's values for a section. Keys that it lacks stay, unless `kind` changed."""
        edited = {}
        for key in self.fields:
            its_section, _, name = key.rpartition(".")
            if its_section == section and self._in_use(key):
                edited[name] = self._read(key)
        carried = _section_values(before)
        if carried.get("kind") != edited.get("kind"):
            return edited
        return carried | edited

    def _changed(self) -> None:
        self._show_rows_in_use()
        self.edited.emit()

    def _show_rows_in_use(self) -> None:
        self.face_values.set_sides(self._read("die"))
        for key in _DEPENDS:
            self._form.setRowVisible(self.fields[key], self._in_use(key))

    def _in_use(self, key: str) -> bool:
        if key not in _DEPENDS:
            return True
        other_key, value = _DEPENDS[key]
        return bool(self._read(other_key) == value)

    def _read(self, key: str) -> Any:
        field = self.fields[key]
        if isinstance(field, QCheckBox):
            return field.isChecked()
        if isinstance(field, QLineEdit):
            text = field.text().strip()
            return _numbers_in(text) if key in _NUMBER_LISTS else text
        return field.value()

    def _write(self, key: str, value: Any) -> None:
        match self.fields[key]:
            case QLineEdit() as field:
                show_line(field, ", ".join(map(str, value)) if key in _NUMBER_LISTS else value)
            case QSpinBox() as field:
                field.setValue(min(value or 0, _LARGEST))
            case DropDown() as field:
                field.set_value(value)
            case FaceValues() as field:
                field.show_values(value)
            case QCheckBox() as field:
                # The only check box is the ladder's, and its value is a ladder or None.
                field.setChecked(value is not None)


def _change_signal(field: FormField) -> SignalInstance:
    match field:
        case QLineEdit():
            return field.textChanged
        case QSpinBox():
            return field.valueChanged
        case DropDown():
            return field.currentIndexChanged
        case FaceValues():
            return field.edited
        case QCheckBox():
            return field.toggled


def _section_values(record: Struct | None) -> dict[str, Any]:
    """A section's values as a file has them, or none for a section that the game lacks."""
    return {} if record is None else msgspec.to_builtins(record)


def _values_by_key(rules: Ruleset) -> dict[str, Any]:
    values = asdict(rules)
    for section in _SECTIONS:
        for name, value in _section_values(values[section]).items():
            values[f"{section}.{name}"] = value
    if not isinstance(rules.scoring, FaceTable):
        # If the GM turns to faces with values, they start as a plain count of successes.
        target = rules.scoring.target if isinstance(rules.scoring, Count) else _USUAL_TARGET
        values["scoring.points"] = [1 if face >= target else 0 for face in range(1, rules.die + 1)]
    return values


def _numbers_in(text: str) -> list[int | str]:
    """A word that is no number stays as it is, so that the schema refuses it by name."""
    words = re.findall(r"[^\s,;]+", text)
    return [int(word) if word.isdecimal() and len(word) <= _MOST_DIGITS else word for word in words]
