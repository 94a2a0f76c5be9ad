"""Ranks change only by swapping two of them, so a caster is always legal."""

from functools import partial

from PySide6.QtWidgets import QMenu

from engine.campaign import commands
from engine.campaign.caster import Axis
from gui.state.app_state import Desk
from gui.widgets.text import no_mnemonic


def add_swaps(menu: QMenu, desk: Desk, axis: Axis, first: int) -> None:
    names, ranks = desk.plan.caster.names(axis), desk.plan.caster.ranks(axis)
    for second, (name, rank) in enumerate(zip(names, ranks, strict=True)):
        if second != first:
            action = menu.addAction(no_mnemonic(f"Swap rank with {name} ({rank})"))
            action.setEnabled(rank != ranks[first])
            action.triggered.connect(partial(_swap, desk, axis, first, second))


def fill_rank_menu(menu: QMenu, desk: Desk) -> None:
    """Every swap, for the keyboard."""
    caster = desk.plan.caster
    axes: tuple[Axis, ...] = ("talent", "sphere")
    for axis in axes:
        for at, (name, rank) in enumerate(zip(caster.names(axis), caster.ranks(axis), strict=True)):
            add_swaps(menu.addMenu(no_mnemonic(f"{name} ({rank})")), desk, axis, at)
        menu.addSeparator()


def _swap(desk: Desk, axis: Axis, first: int, second: int, _checked: bool = False) -> None:
    desk.session.run(commands.swap_ranks(desk.plan.caster, axis, first, second))
