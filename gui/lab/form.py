"""The form that edits a game's name and dice. It fills in the same schema that a file does."""

import re
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QSignalBlocker, Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from engine.dice import DIE_SIZES, MAX_DICE
from engine.errors import BonecastError, ClashError, SchemaError
from engine.schema import MAX_NAME, convert
from engine.talents.reserve import LARGEST_RESERVE
from engine.talents.ruleset import Ruleset
from engine.talents.scoring import Count, FaceTable
from engine.wording import capitalised
from gui.lab.face_lists import read_faces, write_faces
from gui.lab.face_values import FaceValues
from gui.lab.state import dice_of
from gui.lab.trigger_list import TriggerList
from gui.widgets.dialogs import form
from gui.widgets.fields import DropDown, Number, line, show_line
from gui.widgets.text import tip

_LARGEST = 999_999
_USUAL_TARGET = 4
_SCORINGS = (
    ("count", "Count the successes"),
    ("sum", "Add the dice"),
    ("table", "Faces with values"),
)
_MISHAPS = (
    ("faces", "Certain faces"),
    ("doubles", "High and low sets"),
    ("overreach", "Overreach"),
    ("exact", "Exact aim"),
    ("triggers", "Triggers"),
)
_MASTERIES = (
    ("cancels", "Cancels mishaps"),
    ("adds", "Adds to the dice"),
    ("caps", "Caps the pool"),
)
_CANCELS = (
    ("face", "Sets up to its face"),
    ("set", "A set a point"),
    ("die", "A die a point"),
    ("whole-set", "A die, whole sets"),
)
_SEVERITIES = (("dice", "Dice rolled"), ("successes", "Successes"))
# The parts of a game's file that stand under a [heading] of their own.
_SECTIONS = ("scoring", "mishap", "ladder", "reserve")
_NUMBER_LISTS = ("mishap.fizzle", "mishap.miscast", "scoring.again", "reserve.spent")
_MENUS = {
    "scoring.kind": _SCORINGS,
    "mishap.kind": _MISHAPS,
    "mastery": _MASTERIES,
    "severity_by": _SEVERITIES,
}
"""The menus whose options may clash with other rules."""
_SWITCHES = {"ladder": True, "scoring.again": [1]}
"""The other fields that may clash, each with a value that turns its rule on."""
_UNSET = {"scoring.again": (), "reserve.name": "Magic dice", "reserve.size": 4, "reserve.spent": ()}
"""What these fields show for a game that leaves them out."""
# A field is in use only while another has this value.
_DEPENDS = {
    "scoring.target": ("scoring.kind", "count"),
    "scoring.step": ("scoring.kind", "sum"),
    "scoring.points": ("scoring.kind", "table"),
    "mishap.fizzle": ("mishap.kind", "faces"),
    "mishap.miscast": ("mishap.kind", "faces"),
    "mishap.cancel": ("mishap.kind", "doubles"),
    "mishap.when": ("mishap.kind", "triggers"),
    "reserve.name": ("reserve", True),
    "reserve.size": ("reserve", True),
    "reserve.spent": ("reserve", True),
    "ladder.glitch": ("ladder", True),
    "ladder.fizzle": ("ladder", True),
}

FormField = QLineEdit | QSpinBox | DropDown | FaceValues | QCheckBox | TriggerList


class RulesForm(QWidget):
    """Its `fields` go by their keys in a game's file, such as `scoring.target`."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.face_values = FaceValues()
        self.triggers = TriggerList()
        rows: dict[str, tuple[str, FormField]] = {
            "name": ("Name", line()),
            "description": ("About", line()),
            "die": ("Die", DropDown((sides, f"d{sides}") for sides in DIE_SIZES)),
            "max_dice": ("Most dice", Number(1, MAX_DICE)),
            "ritual_dice": ("In a ritual", Number(0, MAX_DICE, lowest_means="No rituals")),
            "scoring.kind": ("Scoring", DropDown(_SCORINGS)),
            "scoring.target": ("Success from", Number(1, max(DIE_SIZES), value=_USUAL_TARGET)),
            "scoring.step": ("Sum per success", Number(1, _LARGEST, value=5)),
            "scoring.points": ("Face values", self.face_values),
            "scoring.again": ("Roll again on", line(placeholder="No face")),
            "mastery": ("Mastery", DropDown(_MASTERIES)),
            "mishap.kind": ("Mishaps", DropDown(_MISHAPS)),
            "mishap.when": ("Triggers", self.triggers),
            "mishap.fizzle": ("Fizzle faces", line(placeholder="None")),
            # A die that shows one of these faces runs wild, and that makes a miscast.
            "mishap.miscast": ("Wild faces", line(placeholder="None")),
            "mishap.cancel": ("Mastery cancels", DropDown(_CANCELS)),
            "ladder": ("Ladder", QCheckBox("Regrade miscasts")),
            "ladder.glitch": ("Glitch up to", Number(0, _LARGEST, value=2)),
            "ladder.fizzle": ("Fizzle up to", Number(0, _LARGEST, value=4)),
            "severity_by": ("Severity by", DropDown(_SEVERITIES)),
            "reserve": ("Reserve", QCheckBox("Dice are spent")),
            "reserve.name": ("It is called", line(longest=MAX_NAME)),
            "reserve.size": ("Its size", Number(1, LARGEST_RESERVE)),
            "reserve.spent": ("Spent on", line(placeholder="Every face")),
        }
        self._labels = {key: label for key, (label, _) in rows.items()}
        self.fields = {key: field for key, (_, field) in rows.items()}
        self._form = form(*(each for key, each in rows.items() if key != "mishap.when"))
        # It needs the whole width.
        self._form.insertRow(list(rows).index("mishap.when"), self.triggers)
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
        self.grey_what_clashes(rules)

    def grey_what_clashes(self, game: Ruleset) -> None:
        """Grey each choice that would not combine with the others, with the schema's reason."""
        for key, options in _MENUS.items():
            menu = self.fields[key]
            assert isinstance(menu, DropDown)
            others = (value for value, _ in options if value != menu.value())
            reasons = {value: self._clash(game, key, value) for value in others}
            menu.rule_out({value: reason for value, reason in reasons.items() if reason})
        for key, value in _SWITCHES.items():
            reason = "" if self._read(key) else self._clash(game, key, value)
            self.fields[key].setEnabled(not reason)
            self.fields[key].setToolTip(tip(reason))

    def _clash(self, game: Ruleset, key: str, value: Any) -> str:
        """Why the game could not have this value. Any other fault can be mended afterwards."""
        try:
            # Its text has no bearing, and checking 5,000 examples would be slow.
            self._with_values(dice_of(game), self._values() | {key: value})
        except ClashError as error:
            return self.with_labels(error)
        except BonecastError:
            pass
        return ""

    def applied_to(self, game: Ruleset) -> Ruleset:
        """That game with the form's values. Every field that the form lacks is carried over.

        While the values are not legal, it raises a BonecastError.
        """
        return self._with_values(game, self._values())

    def with_labels(self, error: BonecastError) -> str:
        """The refusal as a sentence, with the form's own words in place of the file's."""
        if not isinstance(error, SchemaError):
            return capitalised(str(error))
        names = {value: name for options in _MENUS.values() for value, name in options}
        return capitalised(error.worded(self._quoted_label, lambda word: f"“{names[word]}”"))

    def _quoted_label(self, key: str) -> str:
        if trigger := re.fullmatch(r"mishap\.when\[(\d)\]\.(\w+)", key):
            return f"trigger {trigger[1]}'s {trigger[2]}"
        return f"“{self._labels.get('mishap.kind' if key == 'mishap' else key, key)}”"

    def _values(self) -> dict[str, Any]:
        return {key: self._read(key) for key in self.fields}

    def _with_values(self, game: Ruleset, values: dict[str, Any]) -> Ruleset:
        data = asdict(game)
        for key, value in values.items():
            if "." not in key and key not in _SECTIONS:
                data[key] = value
        # The form shows "No rituals" at 0, and "Every face" for none. A file leaves those out.
        data["ritual_dice"] = data["ritual_dice"] or None
        values = values | {"reserve.spent": values["reserve.spent"] or None}
        for section in _SECTIONS:
            is_on = values.get(section, True)
            data[section] = _section_of(section, values, data[section]) if is_on else None
        return convert(data, type(game))

    def _changed(self) -> None:
        self._show_rows_in_use()
        self.edited.emit()

    def _show_rows_in_use(self) -> None:
        self.face_values.set_sides(self._read("die"))
        values = self._values()
        for key in _DEPENDS:
            self._form.setRowVisible(self.fields[key], _is_in_use(key, values))
        # Triggers name their own severity. One that is set stays in sight, since it may clash.
        is_moot = values["mishap.kind"] == "triggers" and values["severity_by"] == "dice"
        self._form.setRowVisible(self.fields["severity_by"], not is_moot)

    def _read(self, key: str) -> Any:
        field = self.fields[key]
        if isinstance(field, QCheckBox):
            return field.isChecked()
        if isinstance(field, QLineEdit):
            text = field.text().strip()
            return read_faces(text) if key in _NUMBER_LISTS else text
        return field.value()

    def _write(self, key: str, value: Any) -> None:
        match self.fields[key]:
            case QLineEdit() as field:
                show_line(field, write_faces(value) if key in _NUMBER_LISTS else value)
            case QSpinBox() as field:
                field.setValue(min(value or 0, _LARGEST))
            case DropDown() as field:
                field.set_value(value)
            case FaceValues() as field:
                field.show_values(value)
            case TriggerList() as field:
                field.show_triggers(value)
            case QCheckBox() as field:
                # A check box stands for a section, which may be None.
                field.setChecked(value is not None)


def _change_signal(field: FormField) -> SignalInstance:
    match field:
        case QLineEdit():
            return field.textChanged
        case QSpinBox():
            return field.valueChanged
        case DropDown():
            return field.currentIndexChanged
        case FaceValues() | TriggerList():
            return field.edited
        case QCheckBox():
            return field.toggled


def _is_in_use(key: str, values: dict[str, Any]) -> bool:
    if key not in _DEPENDS:
        return True
    other_key, value = _DEPENDS[key]
    return bool(values[other_key] == value)


def _section_of(section: str, values: dict[str, Any], before: Struct | None) -> dict[str, Any]:
    """The form's values for a section. Keys that it lacks stay, unless `kind` changed."""
    edited = {}
    for key, value in values.items():
        its_section, _, name = key.rpartition(".")
        if its_section == section and _is_in_use(key, values):
            edited[name] = value
    carried = _section_values(before)
    return carried | edited if carried.get("kind") == edited.get("kind") else edited


def _section_values(record: Struct | None) -> dict[str, Any]:
    """A section's values as a file has them, or none for a section that the game lacks."""
    return {} if record is None else msgspec.to_builtins(record)


def _values_by_key(rules: Ruleset) -> dict[str, Any]:
    values: dict[str, Any] = _UNSET | asdict(rules)
    for section in _SECTIONS:
        for name, value in _section_values(values[section]).items():
            values[f"{section}.{name}"] = value
    if not isinstance(rules.scoring, FaceTable):
        # If the GM turns to faces with values, they start as a plain count of successes.
        target = rules.scoring.target if isinstance(rules.scoring, Count) else _USUAL_TARGET
        values["scoring.points"] = [1 if face >= target else 0 for face in range(1, rules.die + 1)]
    return values
