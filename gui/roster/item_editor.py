"""Opens under a chant, an effect or a summon, to edit it in place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QWidget

from engine.campaign.details import LONGEST, Fact
from engine.campaign.effects import Effect
from engine.campaign.entries import InPlay
from engine.campaign.faults import FileError
from engine.errors import BonecastError
from engine.play.change import Intent
from engine.play.intents import (
    Check,
    Dismiss,
    Dispel,
    EditInPlay,
    Extend,
    Interrupt,
    Resume,
    SetEffectSecret,
)
from gui.state.app_state import AppState
from gui.widgets.controls import KeyField, button, chip, set_flag
from gui.widgets.fields import show_line
from gui.widgets.layout import column, holder, row
from gui.widgets.text import Text, tip

_NAMES: dict[Fact, str] = {
    "name": "Name",
    "target": "Target",
    "count": "Count",
    "hit_points": "Hit points",
    "rounds_left": "Rounds",
    "note": "Note",
}


class _FactField(KeyField):
    def __init__(self, editor: "ItemEditor", name: str) -> None:
        super().__init__(placeholderText=name)
        self._editor = editor
        self.company = editor.parentWidget()
        self.setAccessibleName(name)
        self.setProperty("role", "compact")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def take_enter(self) -> bool:
        return self._editor.finish(self)

    def take_escape(self) -> None:
        # What can be stored is, since that can be undone. Only what was refused is dropped.
        self._editor.save()
        self._editor.done.emit()


class ItemEditor(QFrame):
    done = Signal()
    resized = Signal()

    def __init__(self, state: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self.key = ""
        self._caster_id = ""
        self.setProperty("role", "card")
        self.fields = fields = {fact: _FactField(self, name) for fact, name in _NAMES.items()}
        fields["hit_points"].setToolTip(tip("Type a number, or -7 to wound and +3 to heal"))
        fields["note"].setPlaceholderText("Note, for you alone")
        numbers = {
            fact: holder(column(Text(_NAMES[fact], "tiny", "muted"), fields[fact], gap=0))
            for fact in fields
            if fact not in LONGEST
        }
        for fact in numbers:
            fields[fact].setPlaceholderText("")
        self.die = _FactField(self, "Real die")
        self.die.setToolTip(tip("For Check or Dispel. With none, the die is thrown."))
        self.life = Text(size="tiny", token="muted", lines=2)
        self.fault = Text(size="tiny", token="error", lines=2)
        self.buttons = {
            name: button(name, partial(self._press, name), "chip", hint)
            for name, hint in (
                ("Check", "Make the Potency check that is due"),
                ("Dispel", "Make one extra Potency check"),
                ("Extend", "One more round, for certain"),
                ("Dismiss", "End it now"),
                ("Go to it", "Turn to this cast"),
                ("Interrupt", "Lose the spell"),
            )
        }
        self.secret = chip("Secret", self._set_secret, "Keep it off the players' screens")
        check, dispel, *others = self.buttons.values()
        self._rounds = numbers["rounds_left"]
        self._checks = holder(row((self.die, 1), check, dispel, gap=3))
        self.setLayout(
            column(
                fields["name"],
                fields["target"],
                row(*((each, 1) for each in numbers.values()), gap=3),
                fields["note"],
                self.life,
                self._checks,
                row(*others, self.secret, gap=3),
                self.fault,
                gap=3,
                margins=(5, 5, 5, 5),
            )
        )
        self.fault.hide()
        self.hide()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        state.edit_savers.append(self.store_fields)
        state.moved_on.connect(self.put_away)
        state.about_to_hide.connect(self._put_away_if_secret)
        state.leaving_campaign.connect(self.done)

    def show_item(self, item: InPlay) -> None:
        effect = item if isinstance(item, Effect) else None
        is_another = item.key != self.key
        self.key = item.key
        self._caster_id = item.caster_id
        rounds = effect.rounds_left or None if effect else None
        for fact, field in self.fields.items():
            value = rounds if fact == "rounds_left" else getattr(item.details, fact)
            text = "" if value is None else str(value)
            if is_another or not (field.isModified() or field.text() == text):
                show_line(field, text)
        self.fields["name"].setPlaceholderText(item.spell)
        self.fields["note"].setHidden(self._state.is_hiding)
        self.life.setText(". ".join(effect.life) if effect else "")
        is_checked = bool(effect and effect.is_checked)
        self.life.setVisible(is_checked)
        self._checks.setVisible(is_checked)
        self._rounds.setVisible(effect is not None)
        self.buttons["Check"].setVisible(item.is_due)
        self.buttons["Extend"].setVisible(is_checked or bool(rounds))
        self.buttons["Dismiss"].setVisible(effect is not None)
        self.secret.setVisible(effect is not None)
        self.secret.setChecked(item.secret)
        for name in ("Go to it", "Interrupt"):
            self.buttons[name].setVisible(effect is None)
        if is_another:
            self.die.clear()
            self._show_fault(None, "")

    def save(self) -> bool:
        """Store each field that was typed in. False if one is refused."""
        return self._reporting_file_faults(self.store_fields)

    def store_fields(self) -> bool:
        """As `save`, but a FileError is raised. One refused field does not hold up the others."""
        refusals = []
        for fact, field in self.fields.items():
            if self.key and field.isModified() and (refusal := self._store(fact, field)):
                refusals.append((field, refusal))
        if refusals:
            self._show_fault(*refusals[0])
        return not refusals

    def put_away(self) -> None:
        """Save and close. What is refused is dropped, and the window says so."""
        if not self.save() and self.fault.text():
            self._state.refused.emit(f"That edit was not saved. {self.fault.text()}")
        self.done.emit()

    def finish(self, field: KeyField) -> bool:
        if field is self.die and self.die.text().strip():
            return self._press("Check" if self.buttons["Check"].isVisible() else "Dispel")
        is_saved = self.save()
        if is_saved:
            self.done.emit()
        return is_saved

    def _press(self, name: str) -> bool:
        intent = {
            "Check": Check(self.key, self.die.text()),
            "Dispel": Dispel(self.key, self.die.text()),
            "Extend": Extend(self.key),
            "Dismiss": Dismiss(self.key),
            "Go to it": Resume(self._caster_id),
            "Interrupt": Interrupt(self._caster_id),
        }[name]
        is_done = self.save() and self._reporting_file_faults(partial(self._send, intent))
        if is_done and name != "Extend":
            self.done.emit()
        return is_done

    def _set_secret(self, is_secret: bool) -> None:
        send = partial(self._send, SetEffectSecret(self.key, is_secret))
        # What is typed is stored while the effect is secret, so players see only what is meant.
        is_ready = is_secret or self.save()
        if not (is_ready and self._reporting_file_faults(send)):
            self.secret.setChecked(not is_secret)

    def _store(self, fact: Fact, field: KeyField) -> str:
        """Returns why the text was refused, if it was. It then stays in the field."""
        text = field.text()
        # So that the field shows the stored value, such as 20 for "-7", when the view changes.
        field.setModified(False)
        try:
            self._state.intent(EditInPlay(self.key, fact, text))
        except BonecastError as error:
            field.setText(text)
            field.setModified(True)
            if isinstance(error, FileError):
                raise
            return str(error)
        self._show_fault(None, "")
        return ""

    def _send(self, intent: Intent) -> bool:
        try:
            self._state.intent(intent)
        except FileError:
            raise
        except BonecastError as error:
            self._show_fault(self.die, str(error))
            return False
        self._show_fault(None, "")
        return True

    def _reporting_file_faults(self, write: Callable[[], bool]) -> bool:
        try:
            return write()
        except FileError as error:
            self._state.file_failed.emit(error)
            return False

    def _show_fault(self, source: KeyField | None, text: str) -> None:
        for field in (*self.fields.values(), self.die):
            set_flag(field, "wrong", field is source)
        if text != self.fault.text():
            self.fault.setText(text)
            self.fault.setVisible(bool(text))
            self.resized.emit()

    def _put_away_if_secret(self) -> None:
        """Once its row is hidden, it can no longer be edited."""
        if any(each.key == self.key and each.secret for each in self._state.view.in_play):
            self.put_away()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """Leaving a field saves it, and leaving the editor closes it."""
        is_within_window = new is not None and new.window() is self.window()
        if self.key and old and new and self.isAncestorOf(old) and is_within_window:
            is_saved = self.save()
            if is_saved and not self.isAncestorOf(new):
                self.done.emit()
