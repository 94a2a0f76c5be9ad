"""Every action of the main window, as plain data. The menus and F1 are built from it."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtGui import QAction

from gui.widgets.key_names import FULL_SCREEN, key_name

Role = QAction.MenuRole


class Listed(Enum):
    """When a menu lists an action. Its keys work in any case."""

    ALWAYS = auto()
    WHEN_IT_APPLIES = auto()
    NEVER = auto()
    """A control on the page does the same job, and F1 gives the key."""


class Action(NamedTuple):
    """A menu item or a shortcut.

    What it does is found by its id: in `handlers.py` or, for an action of one magic system, in
    the `handlers` of that system's panels.
    """

    id: str
    text: str
    keys: tuple[str, ...] = ()
    listed: Listed = Listed.ALWAYS
    is_checkable: bool = False
    is_submenu: bool = False
    works_when_hidden: bool = False
    """It stays enabled while Hide Secrets hides the selected caster, since it leaves them alone."""
    works_when_empty: bool = False
    """It stays enabled while the roster is empty. `works_when_hidden` implies this."""
    repeats: bool = False
    """It repeats while its key is held. Nothing that writes to the campaign does."""
    role: Role = Role.NoRole
    """Where macOS moves it, such as Quit to the application's own menu."""

    @property
    def is_separator(self) -> bool:
        return not self.id

    @property
    def key_names(self) -> str:
        """Its keys as this keyboard names them. Two that get the same name are listed once."""
        return " or ".join(dict.fromkeys(map(key_name, self.keys)))


class Group(NamedTuple):
    """A submenu of actions that are seldom wanted."""

    text: str
    actions: list[Action]


SEPARATOR = Action("", "")


def _also_when_hidden(*actions: Action) -> list[Action]:
    return [each._replace(works_when_hidden=True) for each in actions]


def _when_it_applies(*actions: Action) -> list[Action]:
    return [each._replace(listed=Listed.WHEN_IT_APPLIES) for each in actions]


def _keys_only(*actions: Action) -> list[Action]:
    return [each._replace(listed=Listed.NEVER) for each in actions]


# Ctrl+1 to Ctrl+9 select by the roster's rows. F1 gives them one line, so they have no text.
_CASTER_SHORTCUTS = [Action(f"caster_{n}", "", (f"Ctrl+{n}",)) for n in range(1, 10)]

_MOVING = Group(
    "&Move",
    [
        Action("move_up", "Move &Up", ("Alt+Up",)),
        Action("move_down", "Move &Down", ("Alt+Down",)),
        SEPARATOR,
        *_when_it_applies(
            Action("to_scene", "Bring into the &Scene", ("F3",)),
            Action("to_elsewhere", "Send &Elsewhere", ("F4",)),
            Action("to_party", "Move to the &Party"),
            Action("to_gm", "Move to the &GM's Side"),
            Action("retire", "&Retire from the Party"),
        ),
    ],
)
_TEXT_SIZE = Group(
    "Text &Size",
    _also_when_hidden(
        Action("zoom_in", "&Larger Text", ("Ctrl++", "Ctrl+="), repeats=True),
        Action("zoom_out", "&Smaller Text", ("Ctrl+-",), repeats=True),
        Action("zoom_reset", "&Usual Text Size", ("Ctrl+0",)),
    ),
)

MENUS: dict[str, list[Action | Group]] = {
    "&File": [
        *_also_when_hidden(
            Action("new", "&New Campaign…", ("Ctrl+N",)),
            Action("open", "&Open…", ("Ctrl+O",)),
            Action("recent", "Open &Recent", is_submenu=True),
            Action("save_copy", "&Save a Copy…", ("Ctrl+S",)),
            Action("restore", "Restore a &Backup…"),
        ),
        SEPARATOR,
        Action("sheets", "&Printed Sheets…", ("Ctrl+P",)),
        SEPARATOR,
        Action("quit", "&Quit", ("Ctrl+Q",), works_when_hidden=True, role=Role.QuitRole),
    ],
    "&Edit": [
        Action("undo", "&Undo", ("Ctrl+Z",), works_when_empty=True),
        Action("redo", "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), works_when_empty=True),
        SEPARATOR,
        Action("game", "The Campaign's &Game…", works_when_empty=True),
    ],
    "Caste&r": [
        Action("add_caster", "&Add Casters…", ("Ctrl+T",), works_when_empty=True),
        Action("edit_caster", "&Edit the Sheet…", ("F2",)),
        Action("condition", "Add Co&ndition…", ("Ctrl+Shift+K",)),
        Action("hide", "Hide &or Reveal", ("Ctrl+Shift+S",)),
        *_when_it_applies(
            Action("give_help", "He&lp Them…", ("Ctrl+Shift+Y",)),
            Action("rest", "Re&st"),
            Action("rest_all", "Rest Ever&yone"),
            SEPARATOR,
            Action("stance", "S&tance", is_submenu=True),
            Action("advance", "Ad&vance…", ("Ctrl+Shift+G",)),
            Action("ranks", "Swap &Ranks", is_submenu=True),
        ),
        SEPARATOR,
        _MOVING,
        Action("duplicate_caster", "Dupli&cate"),
        Action("delete_caster", "&Delete", ("Ctrl+Del",)),
        *_when_it_applies(Action("clear_samples", "Clear the Sam&ples")),
        SEPARATOR,
        Action("import_caster", "&Import a Caster or an Encounter…", works_when_hidden=True),
        *_when_it_applies(Action("export_caster", "E&xport Caster…")),
        *_keys_only(
            *_also_when_hidden(Action("roster", "Go to the Roster", ("F6",)), *_CASTER_SHORTCUTS)
        ),
    ],
    "&Spells": [
        Action("add_spell", "&Add Spell…"),
        *_when_it_applies(
            Action("edit_spell", "&Edit the Chosen Spell…"),
            Action("learn_spell", "Add the Chosen Spell to the Spell&book", ("Ctrl+Shift+B",)),
            SEPARATOR,
            Action("import_spells", "&Import Spells…"),
            Action("paste_spells", "&Paste Spells", ("Ctrl+V",)),
            Action("export_spells", "E&xport Spells…"),
        ),
        *_keys_only(Action("find", "Find a Spell, Cell or Caster", ("Ctrl+F",))),
    ],
    "&Cast": [
        Action("roll", "&Roll, or Skip the Roll", ("Space",)),
        *_when_it_applies(
            Action("best_pool", "&Best Pool", ("Ctrl+G",)),
            SEPARATOR,
            Action("switch_mishap", "&Fizzle or Miscast Instead", ("Ctrl+Shift+F",)),
            Action("counter", "C&ounter…", ("Ctrl+Shift+T",)),
            Action("keep_consequence", "&Keep the Consequence", ("Ctrl+K",)),
            SEPARATOR,
            Action("ritual", "Ri&tual", ("Ctrl+Shift+R",), is_checkable=True),
        ),
        Action("secret", "&Secret", ("Ctrl+U",), is_checkable=True),
        Action("practice", "&Practice", ("Ctrl+Shift+P",), is_checkable=True),
        *_keys_only(
            Action("more_dice", "More Dice", ("+", "="), repeats=True),
            Action("fewer_dice", "Fewer Dice", ("-",), repeats=True),
            Action("more_need", "Raise the Need", ("Ctrl+Up", "]"), repeats=True),
            Action("less_need", "Lower the Need", ("Ctrl+Down", "["), repeats=True),
            Action("more_modifier", "Raise the Modifier", ("Ctrl+Right", ">"), repeats=True),
            Action("less_modifier", "Lower the Modifier", ("Ctrl+Left", "<"), repeats=True),
        ),
    ],
    "R&ound": [
        *_also_when_hidden(
            Action("next_turn", "&Next Turn, or Next Round", ("Ctrl+Return", "Ctrl+Enter")),
            *_when_it_applies(
                Action("step_back", "Step &Back a Turn", ("Ctrl+Shift+Return", "Ctrl+Shift+Enter")),
                Action("delay", "Dela&y…", ("Ctrl+Shift+W",)),
                Action("new_order", "Initiative, or a New &Order…", ("F5",)),
                Action("first_round", "Back to Round &1"),
                SEPARATOR,
                Action("start_fight", "&Start a Fight…", ("Ctrl+Shift+N",)),
                Action("end_fight", "&End the Fight…", ("Ctrl+Shift+E",)),
                Action("prepare", "P&repare an Encounter…", ("Shift+F4",)),
                SEPARATOR,
                Action("take_request", "Take the Cast from a &Phone", ("F8",)),
                Action("review_request", "Change or Decline It &First…", ("Shift+F8",)),
            ),
        ),
        *_when_it_applies(
            SEPARATOR,
            Action("take_next", "&Do What Is Due", ("Ctrl+Shift+D",)),
            Action("check_all", "Throw All Potency &Checks", ("Ctrl+Shift+C",)),
            Action("type_checks", "&Type the Checks' Dice", ("F7",)),
            SEPARATOR,
            Action("release", "Re&lease the Chant", ("Ctrl+Shift+L",)),
            Action("interrupt", "&Interrupt", ("Ctrl+Shift+I",)),
        ),
    ],
    "&Journal": [
        *_when_it_applies(
            Action("repeat", "&Repeat the Cast", ("Ctrl+R",)),
            Action("correct", "Corr&ect or Note…", ("Ctrl+E",)),
            Action("copy", "&Copy for Chat", ("Ctrl+C",)),
            Action("pin", "&Pin in Play", ("Ctrl+I",)),
            Action("reveal", "Re&veal, or Make Secret", ("Ctrl+Shift+V",)),
            Action("unlink", "&Unlink the Wound from Its Cast", ("Shift+F5",)),
            Action("delete_entry", "&Delete the Entry"),
        ),
        SEPARATOR,
        *_also_when_hidden(
            Action("note", "Write a &Note", ("Ctrl+Shift+J",)),
            Action("new_evening", "New Evenin&g"),
            *_when_it_applies(Action("name_evening", "Na&me the Evening…")),
            Action("export_recap", "E&xport a Recap…", ("Ctrl+Shift+X",)),
            Action("luck", "&Luck"),
        ),
    ],
    "&View": [
        *_also_when_hidden(
            Action("plan", "Pla&n: All Spells, Compared", ("Ctrl+B",), is_checkable=True),
            Action("journal", "&Journal", ("Ctrl+J",), is_checkable=True),
        ),
        Action("lab", "Rules &Lab", ("Ctrl+L",), works_when_empty=True),
        SEPARATOR,
        *_also_when_hidden(
            Action("display", "&Player Display", ("Ctrl+D",)),
            Action("full_screen", "Player Display on the &Full Screen", (FULL_SCREEN,)),
            *_when_it_applies(
                Action("freeze", "Free&ze the Player Display", ("F9",), is_checkable=True)
            ),
            Action("phones", "Players' Phon&es…"),
            Action("hide_secrets", "&Hide Secrets", ("Ctrl+Shift+H",), is_checkable=True),
            SEPARATOR,
            Action("theme", "&Theme", is_submenu=True),
            Action("speed", "Ani&mation", is_submenu=True),
            Action("volume", "&Volume", is_submenu=True),
            Action("mute", "M&ute", ("Ctrl+Shift+M",), is_checkable=True),
        ),
        _TEXT_SIZE,
        Action("read_odds", "Read the &Odds to a Screen Reader", ("Ctrl+Shift+O",)),
        *_keys_only(Action("at_least", "“At Least” Odds", ("Ctrl+Shift+A",), is_checkable=True)),
    ],
    "&Help": [
        Action("help", "&Rules and Keys", ("F1",), works_when_empty=True),
        Action("about", "&About Bonecast", works_when_hidden=True, role=Role.AboutRole),
    ],
}


def _actions_in(entries: Iterable[Action | Group]) -> Iterator[Action]:
    """The actions of a menu, with those of its groups."""
    for entry in entries:
        if isinstance(entry, Group):
            yield from _actions_in(entry.actions)
        elif not entry.is_separator:
            yield entry


ACTIONS = [action for entries in MENUS.values() for action in _actions_in(entries)]


def keys_by_menu() -> dict[str, list[tuple[str, str]]]:
    """What F1 lists: the keys and the text of each command, even of one that no menu lists."""
    keys = {}
    for title, entries in MENUS.items():
        with_keys = (each for each in _actions_in(entries) if each.keys and each.text)
        keys[title] = [(each.key_names, each.text) for each in with_keys]
    return keys
