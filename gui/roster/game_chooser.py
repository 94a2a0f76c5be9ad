"""Choosing a game: every ruleset on offer, with a line on what it does."""

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import SPELL_MATRIX, MagicSystem
from engine.matrix.reading import SYSTEM_NAME
from engine.talents.house import house_rules, shelf_options, variants
from engine.talents.ruleset import Ruleset
from gui.editors.game_menu import describe_more, line_on
from gui.widgets.controls import button
from gui.widgets.dialogs import Message
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.rows import ListRow, RowList

_MOST_FAULTS_SHOWN = 5
_OF_MATRIX = "No grid: a pool of d6 is read as Length, Height and Width."


def games(also: MagicSystem) -> list[ListRow]:
    """A row for each game on offer, and for `also` even if it is not on the shelf."""
    rows = []
    for rules, name in shelf_options(also if isinstance(also, Ruleset) else None):
        rows.append(ListRow(rules, name, line_on(rules), rules.summary()))
    rows.insert(1, ListRow(SPELL_MATRIX, SYSTEM_NAME, _OF_MATRIX, "d6"))
    return rows


class GameChooser(QWidget):
    def __init__(self, chosen: MagicSystem) -> None:
        super().__init__()
        self.list = RowList("Game", lines=2)
        self._rows = games(chosen)
        self.more = button(describe_more(), lambda: self._list(self.value(), True), "link")
        self._list(chosen, lists_variants=chosen in variants())
        layout = column((self.list, 1), row(self.more, STRETCH))
        faults = "\n\n".join(house_rules().faults[:_MOST_FAULTS_SHOWN])
        if faults:
            why = button(
                "Some house rules could not be read…",
                lambda: Message(self, "These files were left out", faults).open(),
                "link",
            )
            layout.addLayout(row(why, STRETCH))
        self.setLayout(layout)

    def value(self) -> MagicSystem:
        game: MagicSystem = self.list.current_value()
        return game

    def _list(self, chosen: MagicSystem, lists_variants: bool) -> None:
        folded = [] if lists_variants else variants()
        rows = [each for each in self._rows if each.value not in folded]
        self.list.source.show_rows(rows)
        self.list.select_row([each.value for each in rows].index(chosen))
        if lists_variants:
            self.more.hide()
        if lists_variants and self.isVisible():
            self.list.scrollTo(self.list.model().index(len(rows) - len(variants()) + 2, 0))
