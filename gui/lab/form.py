"""The form that edits a game's name and dice. It fills in the same schema that a file does."""

import re
from typing import Any

import msgspec
from msgspec.structs import asdict
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from engine.dice import DIE_SIZES, MAX_DICE
from engine.schema import convert
from engine.talents.ruleset import Ruleset
from engine.talents.scoring import FaceTable
from gui.lab.face_values import FaceValues
from gui.widgets.dialogs import form
from gui.widgets.fields import DropDown, Number, line, show_line

_LARGEST = 999_999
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


class RulesForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.face_values = FaceValues()
        rows: dict[str, tuple[str, QWidget]] = {
            "name": ("Name", line()),
            "description": ("About", line()),
            "die": ("Die", DropDown((sides, f"d{sides}") for sides in DIE_SIZES)),
            "max_dice": ("Most dice", Number(1, MAX_DICE)),
            "ritual_dice": ("In a ritual", Number(0, MAX_DICE, lowest_means="No rituals")),
            "scoring.kind": ("Scoring", DropDown(_SCORINGS)),
            "scoring.target": ("Success from", Number(1, max(DIE_SIZES), 4)),
            "scoring.step": ("Step", Number(1, _LARGEST, 5)),
            "scoring.points": ("Face values", self.face_values),
            "mishap.kind": ("Mishaps", DropDown(_MISHAPS)),
            "mishap.fizzle": ("Fizzle faces", line(placeholder="None")),
            "mishap.miscast": ("Wild faces", line(placeholder="None")),
            "mishap.cancel": ("Mastery cancels", DropDown(_CANCELS)),
            "ladder": ("Ladder", QCheckBox("Regrade miscasts")),
            "ladder.glitch": ("Glitch up to", Number(0, _LARGEST, 2)),
            "ladder.fizzle": ("Fizzle up to", Number(0, _LARGEST, 4)),
            "severity_by": (
                "Severity by",
                DropDown((("dice", "Dice rolled"), ("successes", "Successes"))),
            ),
        }
        self._labels = {key: label for key, (label, _) in rows.items()}
        self.fields = {key: field for key, (_, field) in rows.items()}
        self._form = form(*rows.values())
        self._form.setContentsMargins(0, 0, 4, 0)
        self._form.setVerticalSpacing(4)
        self.setLayout(self._form)
        for field in self.fields.values():
            match field:
                case QLineEdit():
                    field.textChanged.connect(self._changed)
                case QSpinBox():
                    field.valueChanged.connect(self._changed)
                case DropDown():
                    field.currentIndexChanged.connect(self._changed)
                case FaceValues():
                    field.edited.connect(self._changed)
                case QCheckBox():
                    field.toggled.connect(self._changed)

    def show_rules(self, rules: Ruleset) -> None:
        data = asdict(rules)
        for table in ("scoring", "mishap", "ladder"):
            data |= {f"{table}.{k}": v for k, v in (msgspec.to_builtins(data[table]) or {}).items()}
        if not isinstance(rules.scoring, FaceTable):
            data["scoring.points"] = [
                int(face >= getattr(rules.scoring, "target", 4)) for face in range(1, rules.die + 1)
            ]
        with QSignalBlocker(self):
            for key in data.keys() & self.fields.keys():
                self._write(key, data[key])
            self._changed()

    def rules(self, game: Ruleset) -> Ruleset:
        """That game with these fields. While they are not legal, a BonecastError names the key."""
        own = {key.partition(".")[0] for key in self.fields}
        data: dict[str, Any] = {k: v for k, v in asdict(game).items() if k not in own}
        for key in filter(self._in_use, self.fields):
            table, _, name = key.rpartition(".")
            if key != "ladder":
                (data.setdefault(table, {}) if table else data)[name] = self._read(key)
        data["ritual_dice"] = data["ritual_dice"] or None
        return convert(data, Ruleset)

    def in_own_words(self, fault: str) -> str:
        """A refusal, with the file's keys replaced by the form's labels."""
        fault = fault[0].upper() + fault[1:]
        return re.sub(r"`([\w.]+)`", lambda key: f"“{self._labels.get(key[1], key[1])}”", fault)

    def _changed(self) -> None:
        self.face_values.show_faces(self._read("die"))
        for key in _DEPENDS:
            self._form.setRowVisible(self.fields[key], self._in_use(key))
        self.edited.emit()

    def _in_use(self, key: str) -> bool:
        return key not in _DEPENDS or bool(self._read(_DEPENDS[key][0]) == _DEPENDS[key][1])

    def _read(self, key: str) -> Any:
        field = self.fields[key]
        if not isinstance(field, QLineEdit):
            return field.isChecked() if isinstance(field, QCheckBox) else field.value()  # type: ignore[attr-defined]
        text = field.text().strip()
        if key in _NUMBER_LISTS:
            words = re.findall(r"[^\s,;]+", text)
            return [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]
        return text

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
                field.setChecked(value is not None)
