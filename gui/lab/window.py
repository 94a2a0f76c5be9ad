"""The Rules Lab's window."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.talents.findings import findings
from engine.talents.ruleset import Ruleset
from gui import theme
from gui.lab.editor import RulesEditor
from gui.lab.matrix_goals import MatrixGoals
from gui.lab.plots import LabPlots
from gui.lab.state import LabState
from gui.widgets.access import order_tabs
from gui.widgets.dialogs import page
from gui.widgets.layout import Panel, column, holder, row


class RulesLab(QWidget):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self.setWindowTitle("Rules Lab")
        self.setProperty("role", "window")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.state = LabState(rules, self)
        self.editor = RulesEditor(self.state)
        self.plots = LabPlots(self.state)
        self.reading = page("The rules in plain words, and findings", "")
        self._html = ""
        words = Panel(column(self.reading))
        self.matrix = MatrixGoals()
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Magic system")
        talents = row((self.editor, 27), (self.plots, 49), (words, 24), gap=9)
        self.tabs.addTab(holder(talents), "Talents × Spheres")
        self.tabs.addTab(self.matrix, "Spell Matrix")
        self.setLayout(column(self.tabs, margins=(10, 8, 10, 10)))
        order_tabs(self)
        self.editor.saved.connect(self.plots.offer_rulesets)
        self.state.changed.connect(self._refresh)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        self.resize(QSize(theme.px(1280), theme.px(700)).boundedTo(self.screen().availableSize()))

    def showEvent(self, event: QShowEvent) -> None:
        self.state.change()
        self.matrix.ask()

    def closeEvent(self, event: QCloseEvent) -> None:
        for slicer in (self.state.slicer, self.matrix.slicer):
            slicer.ask(())

    def _refresh(self) -> None:
        view, table = self.state.view, self.state.table()
        found = findings(table, view.need) if table else ["Counting…"]
        html = "".join(
            f"<h4>{heading}</h4>"
            + "".join(f'<p style="margin: 5px 0">{escape(each)}</p>' for each in lines)
            for heading, lines in (("In plain words", view.rules.describe()), ("Findings", found))
        )
        if html != self._html:
            self._html = html
            self.reading.setHtml(html)
