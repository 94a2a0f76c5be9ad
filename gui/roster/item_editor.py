"""Opens under a chant, an effect or a summon, to edit it in place."""

from enum import Enum, auto
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QWidget

from engine.campaign.details import Fact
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


class _ItemAction(Enum):
    CHECK = auto()
    DISPEL = auto()
    EXTEND = auto()
    DISMISS = auto()
    RESUME = auto()
    INTERRUPT = auto()


_LABELS_AND_HINTS = {
    _ItemAction.CHECK: ("Check", "Make the Potency check that is due"),
    _ItemAction.DISPEL: ("Dispel", "Make one extra Potency check"),
    _ItemAction.EXTEND: ("Extend", "One more round, for certain"),
    _ItemAction.DISMISS: ("Dismiss", "End it now"),
    _ItemAction.RESUME: ("Go to it", "Turn to this cast"),
    _ItemAction.INTERRUPT: ("Interrupt", "Lose the spell"),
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
    """The fields and buttons of one thing in play."""

    done = Signal()
    """The editor should be closed."""
    resized = Signal()

    def __init__(self, state: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self.key = ""
        """The key of the item that is being edited, or "" while the editor is closed."""
        self._caster_id = ""
        self.setProperty("role", "card")
        self.fields = {fact: _FactField(self, name) for fact, name in _NAMES.items()}
        self.fields["hit_points"].setToolTip(
            tip("A number or a roll for each creature, or -7 to wound them and +3 to heal")
        )
        self.fields["note"].setPlaceholderText("Note, for you alone")
        self.die = _FactField(self, "Real die")
        self.die.setToolTip(tip("For Check or Dispel. With none, the die is thrown."))
        self.life = Text(size="tiny", token="muted", lines=2)
        self.fault = Text(size="tiny", token="error", lines=2)
        self._buttons = {
            action: button(label, partial(self._press, action), "chip", hint)
            for action, (label, hint) in _LABELS_AND_HINTS.items()
        }
        self.secret = chip("Secret", self._set_secret, "Keep it off the players' screens")
        self._lay_out()
        self.fault.hide()
        self.hide()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        state.edit_savers.append(self.store_fields)
        state.moved_on.connect(self.put_away)
        state.about_to_hide.connect(self._put_away_if_secret)
        state.leaving_campaign.connect(self.done)

    def _lay_out(self) -> None:
        count = self._captioned("count")
        hit_points = self._captioned("hit_points")
        self._rounds = self._captioned("rounds_left")
        buttons = self._buttons
        self._checks = holder(
            row((self.die, 1), buttons[_ItemAction.CHECK], buttons[_ItemAction.DISPEL], gap=3)
        )
        other_buttons = row(
            buttons[_ItemAction.EXTEND],
            buttons[_ItemAction.DISMISS],
            buttons[_ItemAction.RESUME],
            buttons[_ItemAction.INTERRUPT],
            self.secret,
            gap=3,
        )
        self.setLayout(
            column(
                self.fields["name"],
                self.fields["target"],
                row((count, 1), (hit_points, 1), (self._rounds, 1), gap=3),
                self.fields["note"],
                self.life,
                self._checks,
                other_buttons,
                self.fault,
                gap=3,
                margins=(5, 5, 5, 5),
            )
        )

    def _captioned(self, fact: Fact) -> QWidget:
        """The field of a number, with its name above it instead of inside it."""
        field = self.fields[fact]
        field.setPlaceholderText("")
        return holder(column(Text(_NAMES[fact], "tiny", "muted"), field, gap=0))

    def show_item(self, item: InPlay) -> None:
        """Show an item. If it is the one that is already shown, what is being typed stays."""
        is_another = item.key != self.key
        self.key = item.key
        self._caster_id = item.caster_id
        for fact, field in self.fields.items():
            text = _stored_text(item, fact)
            is_stale = not field.isModified() and field.text() != text
            if is_another or is_stale:
                show_line(field, text)
        self.fields["name"].setPlaceholderText(item.spell)
        self.fields["note"].setHidden(self._state.is_hiding)
        self._show_controls(item)
        if is_another:
            self.die.clear()
            self._clear_fault()

    def _show_controls(self, item: InPlay) -> None:
        effect = item if isinstance(item, Effect) else None
        is_effect = effect is not None
        is_checked = bool(effect and effect.is_checked)
        has_rounds = bool(effect and effect.rounds_left)
        self.life.setText(". ".join(effect.life) if effect else "")
        self.life.setVisible(is_checked)
        self._checks.setVisible(is_checked)
        self._rounds.setVisible(is_effect)
        self._buttons[_ItemAction.CHECK].setVisible(item.is_due)
        self._buttons[_ItemAction.EXTEND].setVisible(is_checked or has_rounds)
        self._buttons[_ItemAction.DISMISS].setVisible(is_effect)
        self.secret.setVisible(is_effect)
        self.secret.setChecked(item.secret)
        self._buttons[_ItemAction.RESUME].setVisible(not is_effect)
        self._buttons[_ItemAction.INTERRUPT].setVisible(not is_effect)

    def save(self) -> bool:
        """Store each field that was typed in. Returns False if one is refused or the file fails."""
        try:
            return self.store_fields()
        except FileError as error:
            self._state.file_failed.emit(error)
            return False

    def store_fields(self) -> bool:
        """Do as `save` does, but raise a FileError. A refused field does not hold up the others."""
        refusals = []
        for fact, field in self.fields.items():
            if self.key and field.isModified():
                refusal = self._store(fact, field)
                if refusal:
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
        """On Enter, use the typed die, or else save and close. Returns False on a refusal."""
        if field is self.die and self.die.text().strip():
            is_check_due = self._buttons[_ItemAction.CHECK].isVisible()
            return self._press(_ItemAction.CHECK if is_check_due else _ItemAction.DISPEL)
        is_saved = self.save()
        if is_saved:
            self.done.emit()
        return is_saved

    def _press(self, action: _ItemAction) -> bool:
        # Made before saving, which can close the editor and so clear its key.
        intent = self._intent_of(action)
        if not self.save():
            return False
        is_done = self._send(intent)
        if is_done and action is not _ItemAction.EXTEND:
            self.done.emit()
        return is_done

    def _intent_of(self, action: _ItemAction) -> Intent:
        intents = {
            _ItemAction.CHECK: Check(self.key, self.die.text()),
            _ItemAction.DISPEL: Dispel(self.key, self.die.text()),
            _ItemAction.EXTEND: Extend(self.key),
            _ItemAction.DISMISS: Dismiss(self.key),
            _ItemAction.RESUME: Resume(self._caster_id),
            _ItemAction.INTERRUPT: Interrupt(self._caster_id),
        }
        return intents[action]

    def _set_secret(self, is_secret: bool) -> None:
        intent = SetEffectSecret(self.key, is_secret)
        # What is typed is stored while the effect is secret, so players see only what is meant.
        if not is_secret and not self.save():
            self.secret.setChecked(True)
            return
        if not self._send(intent):
            self.secret.setChecked(not is_secret)

    def _store(self, fact: Fact, field: KeyField) -> str:
        """Store a field. Returns why it was refused, or "". Refused text stays in the field."""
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
        self._clear_fault()
        return ""

    def _send(self, intent: Intent) -> bool:
        try:
            self._state.intent(intent)
        except FileError as error:
            self._state.file_failed.emit(error)
            return False
        except BonecastError as error:
            self._show_fault(self.die, str(error))
            return False
        self._clear_fault()
        return True

    def _clear_fault(self) -> None:
        self._show_fault(None, "")

    def _show_fault(self, source: KeyField | None, text: str) -> None:
        for field in (*self.fields.values(), self.die):
            set_flag(field, "wrong", field is source)
        if text != self.fault.text():
            self.fault.setText(text)
            self.fault.setVisible(bool(text))
            self.resized.emit()

    def _put_away_if_secret(self) -> None:
        """Hide Secrets is about to take away a secret item's row, and its editor with it."""
        if any(each.key == self.key and each.secret for each in self._state.view.in_play):
            self.put_away()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """Leaving a field saves it, and leaving the editor closes it."""
        if not self.key or old is None or new is None:
            return
        if self.isAncestorOf(old) and new.window() is self.window():
            is_saved = self.save()
            if is_saved and not self.isAncestorOf(new):
                self.done.emit()


def _stored_text(item: InPlay, fact: Fact) -> str:
    """What an item has for a fact, as the fact's field shows it."""
    if fact == "rounds_left":
        return str(item.rounds_left) if isinstance(item, Effect) and item.rounds_left else ""
    if fact == "hit_points":
        # Where they differ, the roster's row has each creature's.
        numbers = {each.now for each in item.details.all_hit_points}
        return str(numbers.pop()) if len(numbers) == 1 else ""
    value = getattr(item.details, fact)
    return "" if value is None else str(value)
