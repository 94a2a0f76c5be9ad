"""Adds, edits or deletes one spell, or one of the campaign's examples."""

from PySide6.QtWidgets import QWidget

from engine.dice import MAX_DICE
from engine.errors import BonecastError
from engine.play.intents import ChangeSpell
from engine.schema import MAX_NAME
from engine.talents.spells import MAX_NEED, Spell
from engine.wording import find, one_line
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import Choice, Number, line, notes


class SpellDialog(Dialog):
    def __init__(
        self, parent: QWidget, state: AppState, spell: Spell | None = None, is_example: bool = False
    ) -> None:
        super().__init__(
            parent, "Edit Example" if is_example else "Edit Spell" if spell else "Add Spell"
        )
        self._state, self._old, self._is_example = state, spell, is_example
        plan = state.plan
        self._caster_id, rules = plan.caster.id, plan.caster.rules
        shown = spell or Spell("", *plan.caster.cell_names(plan.choices.cell), plan.choices.need)
        self.name = line(shown.name, longest=MAX_NAME)
        self.talent, self.sphere = (
            _names(rules.talents, shown.talent),
            _names(rules.spheres, shown.sphere),
        )
        self.need = Number(1, MAX_NEED, shown.need)
        self.pool = Number(0, MAX_DICE, shown.pool, lowest_means="Any")
        self.notes = notes(shown.notes)
        rows: list[tuple[str, QWidget]] = [
            ("Name", self.name),
            ("Talent", self.talent),
            ("Sphere", self.sphere),
        ]
        if not is_example:
            rows += [("Need", self.need), ("Usual pool", self.pool)]
        if spell:
            self.add_action("Delete", lambda: self._store(None))
        self.fill(form(*rows, ("Notes", self.notes)), "Save" if spell else "Add")

    def commit(self) -> bool:
        name = one_line(self.name.text())
        if not name:
            raise BonecastError("A spell needs a name.")
        spell = Spell(
            name,
            self.talent.value(),
            self.sphere.value(),
            self.need.value(),
            self.pool.value() or None,
            self.notes.toPlainText().strip(),
        )
        return self._store(spell)

    def _store(self, spell: Spell | None) -> bool:
        self._state.intent(ChangeSpell(self._caster_id, self._old, spell, self._is_example))
        return True


def _names(names: tuple[str, ...], own: str) -> Choice:
    """A spell from outside this grid keeps its own Talent or Sphere on offer."""
    at = find(own, names)
    outside = [(own, f"{own} (not in this grid)")] if at is None else []
    choice = Choice([*((name, name) for name in names), *outside])
    choice.setCurrentIndex(len(names) if at is None else at)
    return choice
