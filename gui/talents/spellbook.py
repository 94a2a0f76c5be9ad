"""All of a caster's own spells, and their import and export."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from engine.campaign.caster import Spell
from engine.errors import BonecastError
from engine.exchange.spell_lists import SpellList, read_spell_file, read_spells, write_spells
from engine.play.intents import ImportSpells
from engine.play.talent_plan import TalentPlan
from engine.talents.ruleset import Ruleset
from engine.wording import counted, listed
from gui.cast.spell_dialog import SpellDialog
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog
from gui.widgets.files import attempt, choose_to_open, choose_to_save, list_separator
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.rows import Row, RowList
from gui.widgets.text import Text

SPELL_SUFFIXES = (".csv", ".tsv", ".txt", ".tab")


def _row(spell: Spell, rules: Ruleset) -> Row:
    place = f"{spell.talent} {spell.sphere}" + ("" if spell.cell(rules) else " (not in this grid)")
    tag = f"need {spell.need}" + (f" · {spell.pool}d" if spell.pool else "")
    return Row(
        spell, spell.name, " · ".join(filter(None, (place, spell.notes))), tag, "book", "accent"
    )


class SpellbookDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "Spellbook", (640, 480))
        self._state = state
        self.list = RowList("Spells", lines=2)
        self.list.when_empty = "No spells yet. Add one, or import a list from a spreadsheet."
        self.edit = button("Edit…", self._edit)
        tools = row(
            button("Add…", lambda: SpellDialog(self, state).open()),
            self.edit,
            STRETCH,
            button("Import…", partial(choose_spell_list, self, state)),
            button(
                "Paste", partial(paste_spells, self, state), hint="Rows copied from a spreadsheet"
            ),
            button("Export…", partial(export_spells, self, state)),
        )
        self.fill(
            column(
                Text(f"Spells of {state.plan.caster.name}", "large", bold=True),
                (self.list, 1),
                tools,
            )
        )
        self.list.doubleClicked.connect(self._edit)
        self._caster_id = state.plan.caster.id
        state.plan_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        plan = self._state.view.plan
        if plan is None or plan.caster.id != self._caster_id:
            # Another window has deleted them, or made them secret.
            self.cancel()
            return
        caster = plan.caster
        self.list.source.show_rows([_row(spell, caster.rules) for spell in caster.spells])
        self.edit.setEnabled(bool(caster.spells))
        if caster.spells and not self.list.current_value():
            self.list.select_row(0)

    def _edit(self) -> None:
        SpellDialog(self, self._state, self.list.current_value()).open()


class ImportPreview(Dialog):
    def __init__(self, parent: QWidget, state: AppState, found: SpellList) -> None:
        super().__init__(parent, "Import Spells", (640, 460))
        caster = state.plan.caster
        self._state, self._import = state, ImportSpells(caster.id, tuple(found.spells))
        self.list = RowList("Spells to import", lines=2)
        self.list.source.show_rows([_row(spell, caster.rules) for spell in found.spells])
        self.list.when_empty = "The list has a header but no spells."
        replaced = {s.identity for s in caster.spells} & {s.identity for s in found.spells}
        remarks = (
            [f"{counted(len(replaced), 'spell')} of the same name and cell will be replaced."]
            if replaced
            else []
        )
        if found.ignored_columns:
            remarks.append(f"Columns left out: {listed(found.ignored_columns)}.")
        self.remarks = Text(" ".join(remarks), "small", "miscast", lines=2)
        heading = Text(
            f"{counted(len(found.spells), 'spell')} for {caster.name}", "large", bold=True
        )
        self.fill(column(heading, (self.list, 1), self.remarks), "Import")

    def commit(self) -> bool:
        self._state.intent(self._import)
        return True


def import_spells(parent: QWidget, state: AppState, path: Path) -> None:
    if not isinstance(state.plan, TalentPlan):
        raise BonecastError("A spell list is for a Talents × Spheres caster. Pick one first.")
    ImportPreview(parent, state, read_spell_file(path, state.plan.caster.rules)).open()


def choose_spell_list(parent: QWidget, state: AppState) -> None:
    kinds = f"Spell lists ({' '.join(f'*{suffix}' for suffix in SPELL_SUFFIXES)})"
    choose_to_open(parent, "Import Spells", kinds, partial(import_spells, parent, state))


def paste_spells(parent: QWidget, state: AppState) -> None:
    def preview() -> None:
        found = read_spells(QApplication.clipboard().text(), state.plan.caster.rules)
        ImportPreview(parent, state, found).open()

    attempt(parent, "No spells were pasted", preview)


def export_spells(parent: QWidget, state: AppState) -> None:
    caster = state.plan.caster
    choose_to_save(
        parent,
        "Export Spells",
        f"{caster.name} spells",
        "csv",
        lambda path: write_spells(path, caster.spells, list_separator()),
    )
