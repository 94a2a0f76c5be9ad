"""The Lab's pages for a game's suggestions and its Matrix spells."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.errors import BonecastError, quoted
from engine.matrix.spells import MatrixSpell
from engine.talents.contents import chart_in, examples_of, guide_in, with_contents
from engine.wording import folded
from gui.editors.matrix_spell_dialog import MatrixSpellForm
from gui.editors.suggestions import ChartEditor, GuideEditor
from gui.lab.draft import Draft
from gui.widgets.controls import button
from gui.widgets.layout import Panel, column, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text, title


class SuggestionsPage(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.chart = ChartEditor()
        self.guide = GuideEditor()
        chart = Panel(column(title("Miscast chart"), (self.chart, 1)))
        guide = Panel(column(title("What successes achieve"), (self.guide, 1)))
        self.setLayout(row((chart, 3), (guide, 2), gap=7))
        for editor in (self.chart, self.guide):
            editor.edited.connect(self._store)
        draft.replaced.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        rules = self._draft.rules
        self.chart.show_chart(chart_in(rules), rules.spheres)
        self.guide.show_guide(guide_in(rules), rules.talents)

    def _store(self) -> None:
        rules = self._draft.rules
        self._draft.edit(
            with_contents(rules, examples_of(rules), self.chart.chart, self.guide.guide)
        )


class MatrixSpellsPage(Panel):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.list = RowList("Matrix spells", lines=2)
        self.list.when_empty = "None yet, so its Matrix casters start with Bonecast's own four."
        self.add = button("Add…", partial(self._open, None))
        self.edit = button("Edit…", self._edit)
        note = Text(
            "A caster in this game who takes up the Spell Matrix starts with these.",
            "small",
            "muted",
        )
        heading = row(column(title("Matrix spells"), note, gap=0), self.add, self.edit)
        self.fill(column(heading, (self.list, 1)))
        self.list.activated.connect(self._edit)
        draft.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        spells = self._draft.rules.matrix_spells
        self.list.source.show_rows([_row_of(spell) for spell in spells])
        if spells and not self.list.current_value():
            self.list.select_row(0)
        self.edit.setEnabled(bool(spells))

    def _edit(self) -> None:
        self._open(self.list.current_value())

    def _open(self, spell: MatrixSpell | None) -> None:
        MatrixSpellForm(self, spell, True, partial(self._change, spell)).open()

    def _change(self, old: MatrixSpell | None, new: MatrixSpell | None) -> None:
        """Puts `new` in the place of `old`. Without `old` it adds, and without `new` it deletes."""
        rules = self._draft.rules
        taken = {folded(spell.name) for spell in rules.matrix_spells if spell != old}
        if new and folded(new.name) in taken:
            raise BonecastError(f"The game has a spell called {quoted(new.name)} already.")
        spells = []
        for spell in rules.matrix_spells:
            if spell != old:
                spells.append(spell)
            elif new:
                spells.append(new)
        if new and old is None:
            spells.append(new)
        self._draft.edit(replace(rules, matrix_spells=tuple(spells)))


def _row_of(spell: MatrixSpell) -> ListRow:
    formulas = "; ".join(f"{factor.name}: {factor.formula()}" for factor in spell.factors)
    return ListRow(spell, spell.name, formulas, spell.timing)
