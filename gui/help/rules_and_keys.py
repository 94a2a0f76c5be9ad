"""F1: the rules in force, and every key."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from gui.widgets.dialogs import Dialog, html_table, page
from gui.widgets.key_names import key_name
from gui.widgets.layout import row

_OTHER_KEYS = (
    ("Arrows", "Move in the grid"),
    ("0 to 9", "Start typing real dice"),
    ("A letter", "Start typing a spell, a cell or a caster"),
    ("2d6+1", "A plain roll, in either field"),
    ("Enter", "Take what is typed, or press the verdict's main button"),
    ("Esc", "Back to the grid, then unchoose the spell"),
)


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget, rules: str, shortcuts: Iterable[tuple[str, str]]) -> None:
        super().__init__(parent, "Rules and Keys", (960, 580))
        menu_keys = [(key, text.replace("&", "").rstrip("…")) for key, text in shortcuts]
        roster_keys = (f"{key_name('Ctrl+1')} to 9", "Pick a row of the roster")
        table = html_table((*_OTHER_KEYS, roster_keys, *menu_keys))
        self.rules = page("Rules", rules)
        self.keys = page("Keys", f"<h3>Keys</h3>{table}")
        self.fill(row((self.rules, 5), (self.keys, 4), gap=20))
