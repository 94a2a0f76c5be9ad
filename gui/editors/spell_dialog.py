"""Adds, edits or deletes one spell, or one of the campaign's examples."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.dice import MAX_DICE
from engine.errors import BonecastError
from engine.play.intents import ChangeSpell
from engine.schema import MAX_NAME
from engine.talents.ruleset import Ruleset
from engine.talents.spells import MAX_NEED, Spell, spell_notes
from engine.wording import find, one_line
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown, Number, line, notes


class SpellForm(Dialog):
    """It hands `store` the spell, or None to delete it."""

    def __init__(
        self,
        parent: QWidget,
        rules: Ruleset,
        shown: Spell,
        is_example: bool,
        store: Callable[[Spell | None], object],
    ) -> None:
        verb = "Edit" if shown.name else "Add"
        super().__init__(parent, f"{verb} {'Example' if is_example else 'Spell'}")
        self._keep = store
        self._notes = shown.notes
        self.name = line(shown.name, longest=MAX_NAME)
        self.talent = _names(rules.talents, shown.talent)
        self.sphere = _names(rules.spheres, shown.sphere)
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
        if shown.name:
            self.add_action("Delete", lambda: self._store(None))
        self.fill(form(*rows, ("Notes", self.notes)), "Save" if shown.name else "Add")

    def commit(self) -> bool:
        name = one_line(self.name.text())
        text = self.notes.toPlainText().strip()
        if not name:
            raise BonecastError("A spell needs a name.")
        spell = Spell(
            name,
            self.talent.value(),
            self.sphere.value(),
            self.need.value(),
            self.pool.value() or None,
            text if text == self._notes else spell_notes(text),
        )
        return self._store(spell)

    def _store(self, spell: Spell | None) -> bool:
        self._keep(spell)
        return True


class SpellDialog(SpellForm):
    """For the selected caster's spells, and the campaign's examples."""

    def __init__(
        self, parent: QWidget, state: AppState, spell: Spell | None = None, is_example: bool = False
    ) -> None:
        def store(new: Spell | None) -> None:
            state.intent(ChangeSpell(caster.id, spell, new, is_example))

        caster = state.plan.caster
        choices = state.plan.choices
        shown = spell or Spell("", *caster.cell_names(choices.cell), choices.need)
        super().__init__(parent, caster.rules, shown, is_example, store)


def _names(names: tuple[str, ...], own: str) -> DropDown:
    """A spell from outside this grid keeps its own Talent or Sphere on offer."""
    at = find(own, names)
    outside = [(own, f"{own} (not in this grid)")] if at is None else []
    choice = DropDown([*((name, name) for name in names), *outside])
    choice.setCurrentIndex(len(names) if at is None else at)
    return choice
