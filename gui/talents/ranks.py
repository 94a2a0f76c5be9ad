"""Menus that swap two of a caster's ranks, which always leaves the caster legal."""

from PySide6.QtWidgets import QMenu

from engine.play.intents import SwapRanks
from engine.talents.spells import Axis
from gui.state.app_state import AppState
from gui.widgets.text import no_mnemonic


def add_swaps(menu: QMenu, state: AppState, axis: Axis, first: int) -> None:
    """Add an action that swaps the rank at `first` with each other rank on its axis."""
    names = state.plan.caster.names(axis)
    ranks = state.plan.caster.ranks(axis)
    for second, (name, rank) in enumerate(zip(names, ranks, strict=True)):
        if second != first:
            action = menu.addAction(no_mnemonic(f"Swap rank with {name} ({rank})"))
            action.setEnabled(rank != ranks[first])
            swap = SwapRanks(state.plan.caster.id, axis, first, second)
            action.triggered.connect(lambda _=False, swap=swap: state.try_intent(swap))


def fill_rank_menu(menu: QMenu, state: AppState) -> None:
    """Fill a menu with every swap, so that the keyboard can reach them."""
    caster = state.plan.caster
    axes: tuple[Axis, ...] = ("talent", "sphere")
    for axis in axes:
        for at, (name, rank) in enumerate(zip(caster.names(axis), caster.ranks(axis), strict=True)):
            add_swaps(menu.addMenu(no_mnemonic(f"{name} ({rank})")), state, axis, at)
        menu.addSeparator()
