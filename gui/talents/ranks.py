"""Ranks change only by swapping two of them, so a caster is always legal."""

from functools import partial

from PySide6.QtWidgets import QMenu

from engine.campaign import commands
from engine.campaign.caster import Axis
from gui.state.app_state import AppState
from gui.widgets.text import no_mnemonic


def add_swaps(menu: QMenu, state: AppState, axis: Axis, first: int) -> None:
    names, ranks = state.plan.caster.names(axis), state.plan.caster.ranks(axis)
    for second, (name, rank) in enumerate(zip(names, ranks, strict=True)):
        if second != first:
            action = menu.addAction(no_mnemonic(f"Swap rank with {name} ({rank})"))
            action.setEnabled(rank != ranks[first])
            action.triggered.connect(partial(_swap, state, axis, first, second))


def fill_rank_menu(menu: QMenu, state: AppState) -> None:
    """Every swap, for the keyboard."""
    caster = state.plan.caster
    axes: tuple[Axis, ...] = ("talent", "sphere")
    for axis in axes:
        for at, (name, rank) in enumerate(zip(caster.names(axis), caster.ranks(axis), strict=True)):
            add_swaps(menu.addMenu(no_mnemonic(f"{name} ({rank})")), state, axis, at)
        menu.addSeparator()


def _swap(state: AppState, axis: Axis, first: int, second: int, _checked: bool = False) -> None:
    state.session.run(commands.swap_ranks(state.plan.caster, axis, first, second))
