"""A drop-down list of games. The variants of the default's dice are folded under More."""

from collections.abc import Iterable
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListView

from engine.talents.house import variants
from engine.talents.ruleset import Ruleset
from gui import theme
from gui.widgets.fields import DropDown
from gui.widgets.text import tip

_MORE = object()


def describe_more() -> str:
    return f"More: {len(variants())} variants of Draft…"


def line_on(rules: Ruleset) -> str:
    return rules.description or " ".join(rules.describe()[:3])


class GameMenu(DropDown):
    """Its options must have the variants last, as `shelf_options` gives them."""

    def __init__(self, name: str = "") -> None:
        self._more_row: int | None = None
        super().__init__(name=name)
        for each in (self.view(), self.view().viewport()):
            each.installEventFilter(self)

    def offer(self, options: Iterable[tuple[Any, str]]) -> None:
        pairs = list(options)
        folded = variants()
        self._more_row = next((at for at, (game, _) in enumerate(pairs) if game in folded), None)
        if self._more_row is not None:
            pairs.insert(self._more_row, (_MORE, describe_more()))
        super().offer(pairs)
        for at, (game, _) in enumerate(pairs):
            if isinstance(game, Ruleset):
                self.setItemData(at, tip(line_on(game)), Qt.ItemDataRole.ToolTipRole)
        # It is no value, so it must never become the chosen one.
        self.rule_out({_MORE: "Click to list them"})
        if self._more_row is not None:
            self.setItemData(self._more_row, theme.colour("accent"), Qt.ItemDataRole.ForegroundRole)

    def showPopup(self) -> None:
        if self._more_row is not None:
            self._unfold(self.currentIndex() > self._more_row)
        super().showPopup()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self._asks_for_more(event):
            return False
        self.hidePopup()
        self._unfold(True)
        super().showPopup()
        return True

    def _asks_for_more(self, event: QEvent) -> bool:
        view = cast(QListView, self.view())
        if self._more_row is None or view.isRowHidden(self._more_row):
            return False
        if event.type() == QEvent.Type.MouseButtonRelease:
            point = cast(QMouseEvent, event).position().toPoint()
            return view.indexAt(point).row() == self._more_row
        if event.type() == QEvent.Type.KeyPress:
            is_down = cast(QKeyEvent, event).key() == Qt.Key.Key_Down
            return is_down and view.currentIndex().row() == self._more_row - 1
        return False

    def _unfold(self, is_unfolded: bool) -> None:
        assert self._more_row is not None
        view = cast(QListView, self.view())
        view.setRowHidden(self._more_row, is_unfolded)
        for row in range(self._more_row + 1, self.count()):
            view.setRowHidden(row, not is_unfolded)
