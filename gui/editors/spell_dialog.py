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
    """Edits a spell, and calls `store` with the result, or with None to delete it."""

    def __init__(
        self,
        parent: QWidget,
        rules: Ruleset,
        shown: Spell,
        is_example: bool,
        store: Callable[[Spell | None], object],
    ) -> None:
        is_new = not shown.name
        if is_example:
            title = "Add Example" if is_new else "Edit Example"
        else:
            title = "Add Spell" if is_new else "Edit Spell"
        super().__init__(parent, title)
        self._store_spell = store
        self._old_notes = shown.notes
        self.name = line(shown.name, longest=MAX_NAME)
        self.talent = _name_choice(rules.talents, shown.talent)
        self.sphere = _name_choice(rules.spheres, shown.sphere)
        self.need = Number(1, MAX_NEED, shown.need)
        self.pool = Number(0, MAX_DICE, shown.pool, lowest_means="Any")
        self.notes = notes(shown.notes)
        rows: list[tuple[str, QWidget]] = [
            ("Name", self.name),
            ("Talent", self.talent),
            ("Sphere", self.sphere),
            ("Need", self.need),
        ]
        if not is_example:
            rows.append(("Usual pool", self.pool))
        if not is_new:
            self.add_action("Delete", lambda: self._finish_with(None))
        self.fill(form(*rows, ("Notes", self.notes)), "Add" if is_new else "Save")

    def commit(self) -> bool:
        name = one_line(self.name.text())
        if not name:
            raise BonecastError("A spell needs a name.")
        text = self.notes.toPlainText().strip()
        # Notes that were too long already may stay, so long as they are not edited.
        if text != self._old_notes:
            text = spell_notes(text)
        spell = Spell(
            name,
            self.talent.value(),
            self.sphere.value(),
            self.need.value(),
            self.pool.value() or None,
            text,
        )
        return self._finish_with(spell)

    def _finish_with(self, spell: Spell | None) -> bool:
        self._store_spell(spell)
        return True


class SpellDialog(SpellForm):
    """Adds or edits one of the selected caster's spells, or one of the campaign's examples."""

    def __init__(
        self, parent: QWidget, state: AppState, spell: Spell | None = None, is_example: bool = False
    ) -> None:
        caster = state.plan.caster

        def store(new: Spell | None) -> None:
            state.intent(ChangeSpell(caster.id, spell, new, is_example))

        choices = state.plan.choices
        shown = spell or Spell("", *caster.cell_names(choices.cell), choices.need)
        super().__init__(parent, caster.rules, shown, is_example, store)


def _name_choice(names: tuple[str, ...], own: str) -> DropDown:
    """A spell from outside this grid keeps its own Talent or Sphere on offer."""
    options = [(name, name) for name in names]
    at = find(own, names)
    if at is None:
        at = len(options)
        options.append((own, f"{own} (not in this grid)"))
    choice = DropDown(options)
    choice.setCurrentIndex(at)
    return choice
