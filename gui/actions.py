"""Every action of the main window, in one table that the menus and the help are built from."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from gui.about import AboutDialog
from gui.campaign.rules_menu import fill_rules_menu
from gui.grid.ranks import fill_rank_menu

if TYPE_CHECKING:
    from gui.main_window import MainWindow

Role = QAction.MenuRole


class Spec(NamedTuple):
    id: str
    text: str
    run: Callable[[], object] | None = None
    keys: tuple[str, ...] = ()
    fill: Callable[[QMenu], None] | None = None
    """Makes it a submenu, which is filled each time that it opens."""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None
    role: Role = Role.NoRole


SEPARATOR = Spec("", "")


def action_table(window: "MainWindow") -> dict[str, list[Spec]]:
    desk = window.desk
    plan, session = desk.plan, desk.session

    def nudge(name: str, by: int) -> Callable[[], None]:
        return lambda: plan.change(**{name: getattr(plan.pick, name) + by})

    def use_best_pool() -> None:
        advice = desk.feed.advice(plan.mastery)
        if advice and advice.best:
            plan.change(pool=advice.best.pool)

    def has_choice() -> bool:
        return bool(desk.presenter.revealed and desk.presenter.revealed.has_choice)

    return {
        "&File": [Spec("quit", "&Quit", window.close, ("Ctrl+Q",), role=Role.QuitRole)],
        "&Edit": [
            Spec(
                "undo",
                "&Undo",
                session.undo,
                ("Ctrl+Z",),
                enabled=lambda: bool(desk.campaign.undo_label),
            ),
            Spec(
                "redo",
                "&Redo",
                session.redo,
                ("Ctrl+Shift+Z", "Ctrl+Y"),
                enabled=lambda: bool(desk.campaign.redo_label),
            ),
            SEPARATOR,
            Spec("find", "&Find a Spell", window.grid_panel.finder.start_search, ("Ctrl+F",)),
        ],
        "Caste&r": [
            Spec("rules", "R&ules", fill=partial(fill_rules_menu, desk=desk)),
            Spec("ranks", "Swap &Ranks", fill=partial(fill_rank_menu, desk=desk)),
        ],
        "&Cast": [
            Spec("roll", "&Roll, or Skip the Roll", desk.casting.roll_or_skip, ("Space",)),
            Spec(
                "switch",
                "&Fizzle or Miscast Instead",
                desk.casting.switch_choice,
                ("F",),
                enabled=has_choice,
            ),
            SEPARATOR,
            Spec("more_dice", "More Dice", nudge("pool", 1), ("+", "=")),
            Spec("fewer_dice", "Fewer Dice", nudge("pool", -1), ("-",)),
            Spec("best_pool", "&Best Pool", use_best_pool, ("B",)),
            Spec("more_need", "Raise the Need", nudge("need", 1), ("]",)),
            Spec("less_need", "Lower the Need", nudge("need", -1), ("[",)),
            Spec("more_modifier", "Raise the Modifier", nudge("modifier", 1), (">",)),
            Spec("less_modifier", "Lower the Modifier", nudge("modifier", -1), ("<",)),
            SEPARATOR,
            Spec(
                "ritual",
                "Ri&tual",
                lambda: plan.change(ritual=not plan.pick.ritual),
                ("R",),
                checked=lambda: plan.pick.ritual,
                enabled=lambda: plan.rules.ritual_dice is not None,
            ),
            Spec(
                "practice",
                "&Practice",
                lambda: plan.set_practice(not plan.practice),
                ("P",),
                checked=lambda: plan.practice,
            ),
        ],
        "&View": [
            Spec("lab", "Rules &Lab", window.show_lab, ("Ctrl+L",)),
            SEPARATOR,
            Spec(
                "at_least",
                "“&At Least” Odds",
                window.odds_panel.at_least.click,
                ("A",),
                checked=window.odds_panel.at_least.isChecked,
            ),
        ],
        "&Help": [
            Spec("help", "&Rules and Keys", window.show_help, ("F1",)),
            Spec(
                "about", "&About Bonecast", lambda: AboutDialog(window).open(), role=Role.AboutRole
            ),
        ],
    }


def key_names(spec: Spec) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    return " or ".join(QKeySequence(key).toString(native) for key in spec.keys)
