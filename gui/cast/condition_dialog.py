"""Puts a condition on a caster, or changes or removes one."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign.caster import Caster
from engine.campaign.conditions import MAX_ROUNDS, Condition
from engine.dice import MAX_DICE
from engine.play.intents import ChangeCondition
from engine.play.turns import slots
from engine.schema import MAX_NAME
from engine.talents.ruleset import MAX_MASTERY
from engine.wording import one_line
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown, Number, line
from gui.widgets.layout import column
from gui.widgets.text import Text


class _ConditionSpan(Enum):
    UNTIL_REMOVED = auto()
    NEXT_CAST = auto()
    FIGHT = auto()
    ROUNDS = auto()


_SPAN_LABELS = {
    _ConditionSpan.UNTIL_REMOVED: "Until it is removed",
    _ConditionSpan.NEXT_CAST: "For the next cast",
    _ConditionSpan.FIGHT: "For the fight",
    _ConditionSpan.ROUNDS: "For some rounds",
}


class ConditionDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        caster: Caster,
        shown: Condition | None = None,
        is_of_a_secret: bool = False,
        several: Sequence[Caster] = (),
    ) -> None:
        """The fields start from `shown`, which is edited if the caster has it.

        If they do not, it is only a suggestion for a new condition. `is_of_a_secret` says that
        the condition comes of a secret cast, so that Secret starts ticked. With `several`, it
        asks whether it is for all of them.
        """
        old = shown if shown in caster.conditions else None
        super().__init__(parent, "Edit Condition" if old else "Add Condition", (500, 0))
        self._state = state
        self._old = old
        self._is_partys = caster.is_partys
        self._build_fields(caster, shown)
        self.secret = QCheckBox("Keep it from the players")
        self._was_ticked = old is not None and caster.keeps_secret(old)
        self.secret.setChecked(self._was_ticked or is_of_a_secret)
        self.whom = _whom_choice(caster, several)
        fields = form(
            ("Name", self.name),
            ("For", self.whom),
            ("Change to Mastery", self.change),
            ("In", self.place),
            ("Change to the cap", self.cap),
            ("Lasts", self.span),
            ("Rounds", self.rounds),
            ("Secret", self.secret),
        )
        if old:
            self.add_action("Remove", lambda: self._store(None))
        note = Text("With no change it is only words, such as a scar.", "small", "muted")
        heading = Text(self.whom.itemText(0), "large", bold=True)
        self.whom.currentTextChanged.connect(heading.setText)
        self.fill(column(heading, fields, note), "Save" if old else "Add")
        fields.setRowVisible(self.whom, self.whom.count() > 1)
        for field in (self.change, self.place, self.cap):
            fields.setRowVisible(field, caster.has_grid)
        note.setVisible(caster.has_grid)
        self.span.currentIndexChanged.connect(self._follow_span)
        self._follow_span()

    def _build_fields(self, caster: Caster, shown: Condition | None) -> None:
        self.name = line(shown.name if shown else "", "Such as Withered hand, or Aided", MAX_NAME)
        self.name.selectAll()
        self.change = Number(-MAX_MASTERY, MAX_MASTERY, shown.change if shown else 0)
        self.cap = Number(-MAX_DICE, MAX_DICE, shown.cap if shown else 0)
        self.place = _place_choice(caster, shown)
        self.span = DropDown(_SPAN_LABELS.items())
        if shown:
            self.span.set_value(_span_of(shown))
        self.rounds = Number(1, MAX_ROUNDS, shown.rounds_left if shown else 1)

    def commit(self) -> bool:
        self.name.setFocus()  # Only the name can be refused.
        talent, sphere = self.place.value()
        span = self.span.value()
        new = Condition(
            one_line(self.name.text()),
            self.change.value(),
            talent,
            sphere,
            rounds_left=self.rounds.value() if span is _ConditionSpan.ROUNDS else 0,
            for_fight=span is _ConditionSpan.FIGHT,
            cap=self.cap.value(),
            for_next_cast=span is _ConditionSpan.NEXT_CAST,
        )
        if old := self._old:
            new = replace(new, id=old.id, beat=old.beat, secret=old.secret, is_told=old.is_told)
        if self.secret.isChecked() and not self._was_ticked:
            new = replace(new, secret=True)
        elif self._was_ticked and not self.secret.isChecked():
            new = replace(new, secret=False, is_told=new.is_told or self._is_partys)
        return self._store(new)

    def _store(self, condition: Condition | None) -> bool:
        first, *others = self.whom.value()
        self._state.intent(ChangeCondition(first, self._old, condition, tuple(others)))
        return True

    def _follow_span(self) -> None:
        self.rounds.setEnabled(self.span.value() is _ConditionSpan.ROUNDS)


def _whom_choice(caster: Caster, several: Sequence[Caster]) -> DropDown:
    """All of them, or any one. Each value is some casters' ids."""
    if len(several) < 2:
        return DropDown([((caster.id,), caster.name)])
    rows = slots(several)
    everyone = rows[0].name if len(rows) == 1 else f"All {len(several)} who are marked"
    alone = (((each.id,), f"Only {each.name}") for each in several)
    return DropDown([(tuple(each.id for each in several), everyone), *alone])


def _place_choice(caster: Caster, shown: Condition | None) -> DropDown:
    """Where a condition applies, as a Talent and a Sphere of which at most one is named."""
    places = {("", ""): "Every cell"}
    for talent in caster.rules.talents:
        places[talent, ""] = talent
    for sphere in caster.rules.spheres:
        places["", sphere] = sphere
    chosen = (shown.talent, shown.sphere) if shown else ("", "")
    if chosen not in places:
        places[chosen] = f"{''.join(chosen)} (not in this grid)"
    choice = DropDown(places.items())
    choice.set_value(chosen)
    return choice


def _span_of(condition: Condition) -> _ConditionSpan:
    if condition.rounds_left:
        return _ConditionSpan.ROUNDS
    if condition.for_next_cast:
        return _ConditionSpan.NEXT_CAST
    if condition.for_fight:
        return _ConditionSpan.FIGHT
    return _ConditionSpan.UNTIL_REMOVED
