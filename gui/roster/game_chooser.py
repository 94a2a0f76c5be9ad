"""The menu that gives the current caster a ruleset."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from engine.campaign.caster import NO_MAGIC, System
from engine.matrix.reading import SYSTEM_NAME
from engine.play.intents import EditCaster
from engine.talents.house import house_rules, presets
from gui.state.app_state import AppState
from gui.widgets.controls import add_option
from gui.widgets.dialogs import Message
from gui.widgets.text import no_mnemonic, shortened, tip


def fill_rules_menu(menu: QMenu, state: AppState) -> None:
    shelf, caster = house_rules(), state.plan.caster

    def offer(text: str, system: System) -> QAction:
        change = EditCaster(caster.id, system=system, label="Change Rules")
        return add_option(menu, text, system == caster.system, partial(state.try_intent, change))

    house = list(shelf.rulesets.values())
    if caster.rules not in (*house, *presets()):
        house.append(caster.rules)
    menu.setToolTipsVisible(True)
    offer(f"{SYSTEM_NAME}\td6", None)
    offer(NO_MAGIC, NO_MAGIC)
    menu.addSeparator()
    for group in (house, presets()):
        for rules in group:
            text = f"{no_mnemonic(shortened(rules.name, 50))}\t{rules.summary()}"
            offer(text, rules).setToolTip(tip(rules.description))
        menu.addSeparator()
    if shelf.faults and (window := menu.parentWidget()):
        faults = "\n\n".join(shelf.faults[:5])
        menu.addAction(
            "Unreadable House Rules…",
            lambda: Message(window.window(), "These files were left out", faults).open(),
        )
