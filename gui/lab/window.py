"""The Rules Lab's window."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.talents.ruleset import Ruleset
from gui import theme
from gui.lab.dice_page import DicePage
from gui.lab.draft import Draft
from gui.lab.editor import GameBar
from gui.lab.grid_page import GridPage
from gui.lab.matrix_goals import MatrixGoals
from gui.lab.meanings_page import MeaningsPage
from gui.lab.text_pages import MatrixSpellsPage, SuggestionsPage
from gui.widgets.access import order_tabs
from gui.widgets.fields import scrolling
from gui.widgets.layout import column
from gui.widgets.screens import open_at


class RulesLab(QWidget):
    """The Lab's window. Closing only hides it, so its edits are there when it is next opened."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self.setWindowTitle("Rules Lab")
        self.setProperty("role", "window")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.draft = Draft(rules, self)
        self.editor = GameBar(self.draft)
        self.dice = DicePage(self.draft)
        self.grid = GridPage(self.draft)
        self.meanings = MeaningsPage(self.draft)
        self.suggestions = SuggestionsPage(self.draft)
        self.matrix_spells = MatrixSpellsPage(self.draft)
        self.matrix = MatrixGoals()
        self.state = self.dice.state
        self.plots = self.dice.plots
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Part of the game")
        pages = column(self.editor, (self.tabs, 1), gap=6, margins=(10, 8, 10, 10))
        self.setLayout(column(scrolling(pages)))
        # Last, since a page is restyled each time that it is nested in another widget.
        for page, name in (
            (self.dice, "Dice and odds"),
            (self.grid, "Grid and spells"),
            (self.meanings, "Meanings and words"),
            (self.suggestions, "Miscasts and successes"),
            (self.matrix_spells, "Matrix spells"),
            (self.matrix, "Matrix odds"),
        ):
            self.tabs.addTab(page, name)
        order_tabs(self)
        self.editor.shelf_changed.connect(self.plots.offer_rulesets)
        self.editor.show_rules(rules)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        open_at(self, QSize(theme.px(1280), theme.px(700)))

    def showEvent(self, event: QShowEvent) -> None:
        self.state.change()
        self.matrix.ask()

    def closeEvent(self, event: QCloseEvent) -> None:
        for slicer in (self.state.slicer, self.matrix.slicer):
            slicer.ask(())
