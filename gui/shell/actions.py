"""Every action of the main window, in one table that the menus and the help are built from."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from engine.campaign import commands, play
from engine.campaign.entries import Entry
from engine.campaign.talent_cast import TalentCast
from engine.exchange.logs import chat_line
from gui.help.about import AboutDialog
from gui.help.rules_and_keys import HelpDialog
from gui.journal import log_export
from gui.journal.entry_dialog import EntryDialog
from gui.journal.luck import LuckDialog
from gui.matrix.spell_dialog import MatrixSpellDialog
from gui.roster import caster_dialog, caster_exchange
from gui.roster.caster_dialog import CasterDialog
from gui.roster.in_play import PinDialog
from gui.roster.rules_menu import fill_rules_menu
from gui.roster.sheets import SheetsDialog
from gui.shell.appearance import SPEEDS, THEMES
from gui.shell.keys import HIDE_KEY
from gui.talents import spellbook
from gui.talents.ranks import fill_rank_menu
from gui.talents.spell_dialog import SpellDialog
from gui.talents.suggestions_dialog import SuggestionsDialog
from gui.widgets.access import announce

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow

Role = QAction.MenuRole


class Spec(NamedTuple):
    id: str
    text: str
    """With no text, it is a shortcut that no menu lists."""
    run: Callable[[], object] | None = None
    keys: tuple[str, ...] = ()
    fill: Callable[[QMenu], None] | None = None
    """Makes it a submenu, which is filled each time that it opens."""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], object] | None = None
    role: Role = Role.NoRole


SEPARATOR = Spec("", "")


def action_table(window: "MainWindow") -> dict[str, list[Spec]]:
    menus = {
        "&File": _file,
        "&Edit": _edit,
        "Caste&r": _caster,
        "&Spells": _spells,
        "&Cast": _cast,
        "R&ound": _round,
        "&Log": _log,
        "&View": _view,
        "&Help": _help,
    }
    return {title: specs(window) for title, specs in menus.items()}


def key_names(spec: Spec) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    return " or ".join(QKeySequence(key).toString(native) for key in spec.keys)


def _file(window: "MainWindow") -> list[Spec]:
    files = window.files
    return [
        Spec("new", "&New Campaign…", files.new, ("Ctrl+N",)),
        Spec("open", "&Open Campaign…", files.choose, ("Ctrl+O",)),
        Spec("recent", "Open &Recent", fill=files.fill_recent),
        Spec("save_copy", "&Save a Copy…", files.save_a_copy, ("Ctrl+S",)),
        Spec(
            "restore",
            "Restore a &Backup…",
            files.offer_backups,
            enabled=lambda: window.state.campaign.store.path,
        ),
        SEPARATOR,
        Spec(
            "sheets",
            "&Printed Sheets…",
            lambda: SheetsDialog(window, window.state).open(),
            ("Ctrl+P",),
        ),
        SEPARATOR,
        Spec("quit", "&Quit", window.close, ("Ctrl+Q",), role=Role.QuitRole),
    ]


def _edit(window: "MainWindow") -> list[Spec]:
    state = window.state
    return [
        Spec(
            "undo",
            "&Undo",
            state.casting.undo,
            ("Ctrl+Z",),
            enabled=lambda: state.campaign.undo_label,
        ),
        Spec(
            "redo",
            "&Redo",
            state.session.redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            enabled=lambda: state.campaign.redo_label,
        ),
        SEPARATOR,
        Spec("suggestions", "&Suggestions…", lambda: SuggestionsDialog(window, state).open()),
    ]


def _caster(window: "MainWindow") -> list[Spec]:
    state, plan = window.state, window.state.plan

    def pick(at: int) -> None:
        for caster in state.shown_casters()[at : at + 1]:
            plan.choose_caster(caster.id)

    return [
        Spec("add_caster", "&Add Caster…", lambda: CasterDialog(window, state).open(), ("Ctrl+T",)),
        Spec(
            "edit_caster",
            "Rename or &Edit Caster…",
            lambda: CasterDialog(window, state, plan.caster).open(),
            ("F2",),
        ),
        Spec(
            "duplicate_caster",
            "Du&plicate",
            lambda: caster_dialog.add_copy(window, state, plan.caster),
        ),
        Spec(
            "delete_caster",
            "&Delete…",
            partial(caster_dialog.confirm_delete, window, state),
            enabled=lambda: state.campaign.casters[1:],
        ),
        SEPARATOR,
        Spec("rules", "R&ules", fill=partial(fill_rules_menu, state=state)),
        Spec(
            "ranks",
            "Swap &Ranks",
            fill=partial(fill_rank_menu, state=state),
            enabled=lambda: not plan.is_matrix,
        ),
        SEPARATOR,
        Spec(
            "import_caster",
            "&Import Caster…",
            partial(caster_exchange.choose_caster_file, window, state),
        ),
        Spec(
            "export_caster",
            "E&xport Caster…",
            partial(caster_exchange.export_caster, window, state),
        ),
        *(Spec(f"caster_{at + 1}", "", partial(pick, at), (f"Ctrl+{at + 1}",)) for at in range(9)),
    ]


def _spells(window: "MainWindow") -> list[Spec]:
    state = window.state
    specs = [
        Spec("find", "&Find a Spell", window.panels.grid_panel.finder.start_search, ("Ctrl+F",)),
        Spec(
            "spellbook",
            "Spell&book…",
            lambda: spellbook.SpellbookDialog(window, state).open(),
            ("Ctrl+B",),
        ),
        SEPARATOR,
        Spec(
            "import_spells", "&Import Spells…", partial(spellbook.choose_spell_list, window, state)
        ),
        Spec(
            "paste_spells",
            "&Paste Spells",
            partial(spellbook.paste_spells, window, state),
            ("Ctrl+V",),
        ),
        Spec("export_spells", "E&xport Spells…", partial(spellbook.export_spells, window, state)),
    ]

    def add() -> None:
        (MatrixSpellDialog if state.plan.is_matrix else SpellDialog)(window, state).open()

    return [Spec("add_spell", "&Add Spell…", add), *_for_talents(window, *specs)]


def _for_talents(window: "MainWindow", *specs: Spec) -> list[Spec]:
    def limited(spec: Spec) -> Spec:
        usual = spec.enabled or (lambda: True)
        return spec._replace(enabled=lambda: not window.state.plan.is_matrix and usual())

    return [spec if spec is SEPARATOR else limited(spec) for spec in specs]


def _cast(window: "MainWindow") -> list[Spec]:
    state, plan, consequence = window.state, window.state.plan, window.panels.cast_panel.consequence

    def nudge(name: str, by: int) -> Callable[[], None]:
        return lambda: plan.change(**{name: getattr(plan.pick, name) + by})

    def use_best_pool() -> None:
        advice = state.feed.advice(plan.mastery)
        if advice and advice.best:
            plan.change(pool=advice.best.pool)

    def has_choice() -> bool:
        return bool(state.animator.revealed and state.animator.revealed.has_choice)

    return [
        Spec("roll", "&Roll, or Skip the Roll", state.casting.roll_or_skip, ("Space",)),
        Spec(
            "switch",
            "&Fizzle or Miscast Instead",
            state.casting.switch_choice,
            ("F",),
            enabled=has_choice,
        ),
        Spec(
            "keep",
            "&Keep the Consequence",
            consequence.keep.click,
            ("K",),
            enabled=consequence.isVisible,
        ),
        SEPARATOR,
        Spec("more_dice", "More Dice", nudge("pool", 1), ("+", "=")),
        Spec("fewer_dice", "Fewer Dice", nudge("pool", -1), ("-",)),
        *_for_talents(
            window,
            Spec("best_pool", "&Best Pool", use_best_pool, ("B",)),
            Spec("more_need", "Raise the Need", nudge("need", 1), ("]",)),
            Spec("less_need", "Lower the Need", nudge("need", -1), ("[",)),
            Spec("more_modifier", "Raise the Modifier", nudge("modifier", 1), (">",)),
            Spec("less_modifier", "Lower the Modifier", nudge("modifier", -1), ("<",)),
        ),
        SEPARATOR,
        Spec(
            "ritual",
            "Ri&tual",
            lambda: plan.change(ritual=not plan.pick.ritual),
            ("R",),
            checked=lambda: plan.pick.ritual,
            enabled=lambda: plan.rules.ritual_dice and not plan.is_matrix,
        ),
        Spec(
            "secret", "&Secret", state.casting.toggle_secret, ("S",), checked=lambda: plan.is_secret
        ),
        Spec(
            "practice",
            "&Practice",
            lambda: plan.set_practice(not plan.practice),
            ("P",),
            checked=lambda: plan.practice,
        ),
    ]


def _round(window: "MainWindow") -> list[Spec]:
    state, moves = window.state, window.state.casting.matrix
    return [
        Spec("next_round", "&Next Round", state.rounds.next_round, ("N",)),
        Spec(
            "take_next", "&Do What Is Due", state.rounds.take_next, ("D",), enabled=state.rounds.due
        ),
        Spec(
            "check_all",
            "Throw All Potency &Checks",
            state.rounds.check,
            ("C",),
            enabled=lambda: play.due_checks(state.shown_in_play()),
        ),
        SEPARATOR,
        Spec(
            "release", "Re&lease the Chant", moves.release, ("L",), enabled=lambda: state.plan.held
        ),
        Spec(
            "interrupt", "&Interrupt", moves.interrupt, ("I",), enabled=lambda: state.plan.open_cast
        ),
        SEPARATOR,
        Spec(
            "first_round",
            "Back to Round &1",
            lambda: state.session.run(commands.restart_rounds(state.campaign)),
        ),
    ]


def _log(window: "MainWindow") -> list[Spec]:
    state, model = window.state, window.panels.log_panel.model

    def chosen() -> Entry | None:
        showing = state.animator.revealed
        return showing.entry if showing and showing.entry.id else None

    def reveal() -> None:
        if showing := state.animator.revealed:
            state.casting.set_secret(showing.entry, not showing.secret)

    def with_chosen(name: str, text: str, use: Callable[[Entry], object], *keys: str) -> Spec:
        return Spec(name, text, lambda: (entry := chosen()) and use(entry), keys, enabled=chosen)

    return [
        with_chosen("repeat", "&Repeat the Cast", state.casting.repeat, "Ctrl+R"),
        with_chosen(
            "correct", "Corr&ect or Note…", lambda e: EntryDialog(window, state, e).open(), "Ctrl+E"
        ),
        with_chosen(
            "copy",
            "&Copy for Chat",
            lambda e: QApplication.clipboard().setText(chat_line(e)),
            "Ctrl+C",
        ),
        with_chosen(
            "pin", "&Pin in Play…", lambda e: PinDialog(window, state, e).open(), "Ctrl+I"
        )._replace(enabled=lambda: isinstance(chosen(), TalentCast)),
        Spec(
            "reveal",
            "Re&veal, or Make Secret",
            reveal,
            ("V",),
            enabled=lambda: state.animator.revealed and state.animator.revealed.is_one_cast,
        ),
        with_chosen(
            "delete_entry",
            "&Delete the Cast",
            lambda e: state.session.run(commands.delete_entry(e)),
        ),
        SEPARATOR,
        Spec(
            "export_log",
            "E&xport as CSV…",
            lambda: log_export.export_csv(window, state, model.wanted),
        ),
        Spec(
            "export_recap",
            "Export a Recap for the &GM…",
            lambda: log_export.export_recap(window, state, model.wanted, for_players=False),
        ),
        Spec(
            "export_player_recap",
            "Export a Recap for Pla&yers…",
            lambda: log_export.export_recap(window, state, model.wanted, for_players=True),
        ),
        SEPARATOR,
        Spec("luck", "&Luck…", lambda: LuckDialog(window, state).open()),
    ]


def _view(window: "MainWindow") -> list[Spec]:
    state, panels, look = window.state, window.panels, window.appearance

    def at_least() -> QPushButton:
        return (panels.matrix_odds if state.plan.is_matrix else panels.odds_panel).at_least

    def read_odds() -> None:
        talents, matrix = panels.odds_panel, panels.matrix_odds
        views = (
            (matrix.histogram, matrix.curve)
            if state.plan.is_matrix
            else (talents.legend, talents.advisor)
        )
        announce(window, ". ".join(view.accessibleDescription() for view in views))

    return [
        Spec("display", "&Player Display", window.show_display, ("Ctrl+D",)),
        Spec(
            "full_screen",
            "Player Display on the &Full Screen",
            lambda: window.show_display().toggle_full_screen(),
            ("F11",),
        ),
        Spec(
            "hide_secrets",
            "&Hide Secrets",
            state.secrecy.toggle,
            (HIDE_KEY.upper(),),
            checked=lambda: state.secrecy.is_hiding,
        ),
        Spec("lab", "Rules &Lab", window.show_lab, ("Ctrl+L",)),
        SEPARATOR,
        Spec(
            "at_least",
            "“&At Least” Odds",
            lambda: at_least().click(),
            ("A",),
            checked=lambda: at_least().isChecked(),
        ),
        Spec("read_odds", "Read the &Odds to a Screen Reader", read_odds, ("O",)),
        SEPARATOR,
        Spec("theme", "&Theme", fill=partial(look.fill_menu, "theme", THEMES)),
        Spec("speed", "A&nimation", fill=partial(look.fill_menu, "speed", SPEEDS)),
        Spec("zoom_in", "La&rger Text", partial(look.zoom, 1), ("Ctrl++", "Ctrl+=")),
        Spec("zoom_out", "&Smaller Text", partial(look.zoom, -1), ("Ctrl+-",)),
        Spec("zoom_reset", "&Usual Text Size", partial(look.zoom, 0), ("Ctrl+0",)),
    ]


def _help(window: "MainWindow") -> list[Spec]:
    def show_help() -> None:
        keys = [(key_names(s), s.text) for s in window.menus.specs if s.keys and s.text]
        HelpDialog(window, window.state.plan.caster, keys).open()

    return [
        Spec("help", "&Rules and Keys", show_help, ("F1",)),
        Spec("about", "&About Bonecast", lambda: AboutDialog(window).open(), role=Role.AboutRole),
    ]
