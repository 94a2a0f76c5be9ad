"""Every action of the main window, as plain data. The menus and F1 are built from it."""

from typing import NamedTuple

from PySide6.QtGui import QAction

from gui.widgets.key_names import FULL_SCREEN, key_name

Role = QAction.MenuRole


class Action(NamedTuple):
    """A menu item or a shortcut.

    What it does is found by its id: in `handlers.py` or, for an action of one magic system, in
    the `handlers` of that system's panels.
    """

    id: str
    text: str
    """With no text, it is a shortcut that no menu lists."""
    keys: tuple[str, ...] = ()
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
    def key_names(self) -> str:
        """Its keys as this keyboard names them. Two that get the same name are listed once."""
        return " or ".join(dict.fromkeys(map(key_name, self.keys)))


SEPARATOR = Action("", "")


def _also_when_hidden(*actions: Action) -> list[Action]:
    return [
        each if each is SEPARATOR else each._replace(works_when_hidden=True) for each in actions
    ]


# Ctrl+1 to Ctrl+9 select by the roster's rows. No menu lists them.
_CASTER_SHORTCUTS = [Action(f"caster_{n}", "", (f"Ctrl+{n}",)) for n in range(1, 10)]

MENUS = {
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
        Action("suggestions", "&Suggestions…", works_when_hidden=True),
        Action(
            "save_edits", "Save &Examples and Suggestions into the Game…", works_when_empty=True
        ),
    ],
    "Caste&r": [
        Action("add_caster", "&Add Casters…", ("Ctrl+T",), works_when_empty=True),
        Action("edit_caster", "&Edit the Sheet…", ("F2",)),
        Action("condition", "Add Co&ndition…", ("Ctrl+Shift+K",)),
        Action("give_help", "He&lp Them…", ("Ctrl+Shift+Y",)),
        Action("hide", "Hide &or Reveal", ("Ctrl+Shift+S",)),
        Action("advance", "Ad&vance…", ("Ctrl+Shift+G",)),
        Action("rest", "Rest"),
        Action("rest_all", "Rest Everyone"),
        Action("stance", "S&tance", is_submenu=True),
        Action("duplicate_caster", "Dupli&cate"),
        SEPARATOR,
        Action("roster", "&Go to the Roster", ("F6",), works_when_hidden=True),
        Action("move_up", "Move U&p", ("Alt+Up",)),
        Action("move_down", "Move Do&wn", ("Alt+Down",)),
        Action("to_scene", "Bring into the &Scene", ("F3",)),
        Action("to_elsewhere", "Send Elsew&here", ("F4",)),
        Action("to_party", "Move to the Part&y"),
        Action("to_gm", "Move to the G&M's Side"),
        Action("retire", "Retire &from the Party"),
        Action("delete_caster", "&Delete", ("Ctrl+Del",)),
        SEPARATOR,
        Action("clear_samples", "Clear the Samples"),
        Action("ranks", "Swap &Ranks", is_submenu=True),
        SEPARATOR,
        Action("import_caster", "&Import a Caster or an Encounter…", works_when_hidden=True),
        Action("export_caster", "E&xport Caster…"),
        *_also_when_hidden(*_CASTER_SHORTCUTS),
    ],
    "&Spells": [
        Action("add_spell", "&Add Spell…"),
        Action("edit_spell", "&Edit the Chosen Spell…"),
        Action("learn_spell", "Add the Chosen Spell to the Spell&book", ("Ctrl+Shift+B",)),
        Action("find", "&Find a Spell, Cell or Caster", ("Ctrl+F",)),
        SEPARATOR,
        Action("import_spells", "&Import Spells…"),
        Action("paste_spells", "&Paste Spells", ("Ctrl+V",)),
        Action("export_spells", "E&xport Spells…"),
    ],
    "&Cast": [
        Action("roll", "&Roll, or Skip the Roll", ("Space",)),
        Action("switch_mishap", "&Fizzle or Miscast Instead", ("Ctrl+Shift+F",)),
        Action("counter", "C&ounter…", ("Ctrl+Shift+T",)),
        Action("keep_consequence", "&Keep the Consequence", ("Ctrl+K",)),
        SEPARATOR,
        Action("more_dice", "More Dice", ("+", "="), repeats=True),
        Action("fewer_dice", "Fewer Dice", ("-",), repeats=True),
        Action("best_pool", "&Best Pool", ("Ctrl+G",)),
        Action("more_need", "Raise the Need", ("Ctrl+Up", "]"), repeats=True),
        Action("less_need", "Lower the Need", ("Ctrl+Down", "["), repeats=True),
        Action("more_modifier", "Raise the Modifier", ("Ctrl+Right", ">"), repeats=True),
        Action("less_modifier", "Lower the Modifier", ("Ctrl+Left", "<"), repeats=True),
        SEPARATOR,
        Action("ritual", "Ri&tual", ("Ctrl+Shift+R",), is_checkable=True),
        Action("secret", "&Secret", ("Ctrl+U",), is_checkable=True),
        Action("practice", "&Practice", ("Ctrl+Shift+P",), is_checkable=True),
    ],
    "R&ound": [
        *_also_when_hidden(
            Action("next_turn", "&Next Turn, or Next Round", ("Ctrl+Return", "Ctrl+Enter")),
            Action("step_back", "Step &Back a Turn", ("Ctrl+Shift+Return", "Ctrl+Shift+Enter")),
            Action("start_fight", "&Start a Fight…", ("Ctrl+Shift+N",)),
            Action("prepare", "P&repare an Encounter…", ("Shift+F4",)),
            Action("new_order", "Initiative, or a New &Order…", ("F5",)),
            Action("delay", "Dela&y…", ("Ctrl+Shift+W",)),
            Action("end_fight", "&End the Fight…", ("Ctrl+Shift+E",)),
        ),
        SEPARATOR,
        Action("take_next", "&Do What Is Due", ("Ctrl+Shift+D",)),
        Action("check_all", "Throw All Potency &Checks", ("Ctrl+Shift+C",)),
        Action("type_checks", "&Type the Checks' Dice", ("F7",)),
        SEPARATOR,
        *_also_when_hidden(
            Action("take_request", "Take the Cast from a &Phone", ("F8",)),
            Action("review_request", "Change or Decline It &First…", ("Shift+F8",)),
        ),
        SEPARATOR,
        Action("release", "Re&lease the Chant", ("Ctrl+Shift+L",)),
        Action("interrupt", "&Interrupt", ("Ctrl+Shift+I",)),
        SEPARATOR,
        Action("first_round", "Back to Round &1", works_when_hidden=True),
    ],
    "&Journal": [
        Action("repeat", "&Repeat the Cast", ("Ctrl+R",)),
        Action("correct", "Corr&ect or Note…", ("Ctrl+E",)),
        Action("copy", "&Copy for Chat", ("Ctrl+C",)),
        Action("pin", "&Pin in Play", ("Ctrl+I",)),
        Action("reveal", "Re&veal, or Make Secret", ("Ctrl+Shift+V",)),
        Action("unlink", "&Unlink the Wound from Its Cast", ("Shift+F5",)),
        Action("delete_entry", "&Delete the Entry"),
        SEPARATOR,
        *_also_when_hidden(
            Action("note", "Write a &Note", ("Ctrl+Shift+J",)),
            Action("new_evening", "New Evenin&g"),
            Action("name_evening", "Na&me the Evening…"),
            Action("export_recap", "E&xport a Recap…", ("Ctrl+Shift+X",)),
            SEPARATOR,
            Action("luck", "&Luck"),
        ),
    ],
    "&View": [
        *_also_when_hidden(
            Action("plan", "Pla&n: All Spells, Compared", ("Ctrl+B",), is_checkable=True),
            Action("journal", "&Journal", ("Ctrl+J",), is_checkable=True),
            Action("display", "&Player Display", ("Ctrl+D",)),
            Action("full_screen", "Player Display on the &Full Screen", (FULL_SCREEN,)),
            Action("freeze", "Free&ze the Player Display", ("F9",), is_checkable=True),
            Action("phones", "Players' Phon&es…"),
            Action("hide_secrets", "&Hide Secrets", ("Ctrl+Shift+H",), is_checkable=True),
        ),
        Action("lab", "Rules &Lab", ("Ctrl+L",), works_when_empty=True),
        SEPARATOR,
        Action("at_least", "“&At Least” Odds", ("Ctrl+Shift+A",), is_checkable=True),
        Action("read_odds", "Read the &Odds to a Screen Reader", ("Ctrl+Shift+O",)),
        SEPARATOR,
        *_also_when_hidden(
            Action("theme", "&Theme", is_submenu=True),
            Action("speed", "Ani&mation", is_submenu=True),
            Action("volume", "&Volume", is_submenu=True),
            Action("mute", "Mut&e", ("Ctrl+Shift+M",), is_checkable=True),
            Action("zoom_in", "La&rger Text", ("Ctrl++", "Ctrl+="), repeats=True),
            Action("zoom_out", "&Smaller Text", ("Ctrl+-",), repeats=True),
            Action("zoom_reset", "&Usual Text Size", ("Ctrl+0",)),
        ),
    ],
    "&Help": [
        Action("help", "&Rules and Keys", ("F1",), works_when_empty=True),
        Action("about", "&About Bonecast", works_when_hidden=True, role=Role.AboutRole),
    ],
}
ACTIONS = [action for menu in MENUS.values() for action in menu if action is not SEPARATOR]
