"""F1: the rules in force, and every key."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from gui.widgets.dialogs import Dialog, html_table, page
from gui.widgets.key_names import key_name
from gui.widgets.layout import row

KeysByMenu = Mapping[str, Sequence[tuple[str, str]]]
"""Under each menu's title, the keys and the text of its commands."""

_OTHER_KEYS = (
    ("Arrows", "Move in the grid"),
    ("0 to 9", "Start typing real dice"),
    ("A letter", "Start typing a spell, a cell or a caster"),
    ("2d6+1", "A plain roll, in either field"),
    ("tob -4", "Wound someone, by the start of their name"),
    ("Enter", "Take what is typed, or press the verdict's main button"),
    ("Esc", "Back to the grid, then unchoose the spell"),
)


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget, rules: str, menus: KeysByMenu) -> None:
        super().__init__(parent, "Rules and Keys", (960, 580))
        self.rules = page("Rules", rules)
        self.keys = page("Keys", _keys_page(menus))
        self.fill(row((self.rules, 5), (self.keys, 4), gap=20))


def _keys_page(menus: KeysByMenu) -> str:
    """The keys that need no menu, and then the others under the name of their menu."""
    roster_keys = (f"{key_name('Ctrl+1')} to 9", "Pick a row of the roster")
    rows = [*_OTHER_KEYS, roster_keys]
    for title, commands in menus.items():
        rows.append((_plain(title), ""))
        rows += ((keys, _plain(text)) for keys, text in commands)
    return f"<h3>Keys</h3>{html_table(rows)}"


def _plain(menu_text: str) -> str:
    return menu_text.replace("&", "").rstrip("…")
