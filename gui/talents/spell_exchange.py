"""The import and export of a caster's spells."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from engine.errors import BonecastError
from engine.exchange.spell_lists import SpellList, read_spell_file, read_spells, write_spells
from engine.play.intents import ImportSpells
from engine.play.talent_plan import TalentPlan
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Spell
from engine.wording import counted, listed
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog
from gui.widgets.files import attempt, choose_to_open, choose_to_save, list_separator
from gui.widgets.layout import column
from gui.widgets.rows import Row, RowList
from gui.widgets.text import Text

SPELL_SUFFIXES = (".csv", ".tsv", ".txt", ".tab")


def _row(spell: Spell, rules: Ruleset) -> Row:
    place = f"{spell.talent} {spell.sphere}" + ("" if spell.cell(rules) else " (not in this grid)")
    tag = f"need {spell.need}" + (f" · {spell.pool}d" if spell.pool else "")
    return Row(
        spell, spell.name, " · ".join(filter(None, (place, spell.notes))), tag, "book", "accent"
    )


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
