"""The Lab's first page: a form for a game's dice, plots of their odds, and a summary in words."""

from html import escape

from PySide6.QtWidgets import QWidget

from engine.errors import BonecastError
from engine.talents.findings import cautions, findings
from gui.lab.draft import Draft
from gui.lab.form import RulesForm
from gui.lab.plots import LabPlots
from gui.lab.state import LabState
from gui.widgets.dialogs import page
from gui.widgets.fields import scrolling
from gui.widgets.flexible_column import FlexibleColumn
from gui.widgets.layout import STRETCH, Panel, column, row


class DicePage(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._html = ""
        self.state = LabState(draft.rules, self)
        self.form = RulesForm()
        self.plots = LabPlots(self.state)
        self.reading = page("The rules in plain words, and findings", "")
        form_panel = Panel(column(scrolling(column(self.form, STRETCH))))
        fields = FlexibleColumn(column(form_panel), narrowest=300)
        words = FlexibleColumn(column(Panel(column(self.reading))), narrowest=200)
        # The numbers are each column's share of the width, in percent.
        self.setLayout(row((fields, 27), (self.plots, 51), (words, 22), gap=7))
        self.form.edited.connect(self._follow_form)
        # The form is filled only when the whole game is swapped, never by its own edits.
        draft.replaced.connect(lambda: self.form.show_rules(draft.rules))
        draft.changed.connect(lambda: self.state.change(rules=draft.rules))
        self.state.changed.connect(self._refresh)

    def _follow_form(self) -> None:
        self.form.grey_what_clashes(self._draft.rules)
        try:
            rules = self.form.applied_to(self._draft.rules)
        except BonecastError as error:
            fault = self.form.with_labels(error)
            self._draft.report_fault(f"{fault} The plots show the last legal rules.", by=self)
        else:
            self._draft.edit(rules, by=self)

    def _refresh(self) -> None:
        view = self.state.view
        advice_by_mastery = self.state.table()
        found = findings(advice_by_mastery, view.need) if advice_by_mastery else ["Counting…"]
        found = [*cautions(view.rules), *found]
        html = _section("In plain words", view.rules.describe()) + _section("Findings", found)
        if html != self._html:
            self._html = html
            self.reading.setHtml(html)


def _section(heading: str, lines: list[str]) -> str:
    paragraphs = "".join(f'<p style="margin: 5px 0">{escape(line)}</p>' for line in lines)
    return f"<h4>{heading}</h4>{paragraphs}"
