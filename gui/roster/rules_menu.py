"""The menu that gives the current caster a ruleset."""

from functools import partial

from PySide6.QtWidgets import QMenu

from engine.campaign import commands
from engine.talents.house import house_rules, presets
from engine.talents.ruleset import Ruleset
from gui.state.app_state import AppState
from gui.widgets.controls import add_option
from gui.widgets.dialogs import Message
from gui.widgets.text import no_mnemonic, shortened, tip

MATRIX = "Spell Matrix"


def shelf_options(also: Ruleset | None = None) -> list[tuple[Ruleset, str]]:
    """Every ruleset on offer, with its name. `also` is a caster's, which may be on no shelf."""
    options = {rules: rules.name for rules in presets()}
    for rules in house_rules().rulesets.values():
        options.setdefault(rules, f"{rules.name} (house)")
    if also:
        options.setdefault(also, f"{also.name} (this caster's)")
    return list(options.items())


def fill_rules_menu(menu: QMenu, state: AppState) -> None:
    shelf, current = house_rules(), state.plan.rules
    house = list(shelf.rulesets.values())
    if current not in (*house, *presets()):
        house.append(current)
    menu.setToolTipsVisible(True)
    uses_matrix = state.plan.caster.uses_matrix
    add_option(menu, f"{MATRIX}\td6", uses_matrix, partial(_choose, state, None))
    menu.addSeparator()
    for group in (house, presets()):
        for rules in group:
            text = f"{no_mnemonic(shortened(rules.name, 50))}\t{rules.summary()}"
            action = add_option(
                menu, text, rules == current and not uses_matrix, partial(_choose, state, rules)
            )
            action.setToolTip(tip(rules.description))
        menu.addSeparator()
    if shelf.faults and (window := menu.parentWidget()):
        faults = "\n\n".join(shelf.faults[:5])
        menu.addAction(
            "Unreadable House Rules…",
            lambda: Message(window.window(), "These files were left out", faults).open(),
        )


def _choose(state: AppState, rules: Ruleset | None) -> None:
    if rules != (None if state.plan.caster.uses_matrix else state.plan.rules):
        state.session.run(commands.change_rules(state.plan.caster, rules))
