"""Exports of the log, as far as its search and filters show it."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.campaign.store import LogFilter
from engine.exchange.logs import write_log, write_recap
from engine.play.viewers import TABLE
from gui.state.app_state import AppState
from gui.widgets.files import choose_to_save


def export_csv(parent: QWidget, state: AppState, wanted: LogFilter) -> None:
    def write(path: Path) -> None:
        write_log(path, state.view.log.oldest_first(wanted))

    state.land()
    choose_to_save(parent, "Export Log", f"{state.campaign.name} log", "csv", write)


def export_recap(parent: QWidget, state: AppState, wanted: LogFilter, for_players: bool) -> None:
    def write(path: Path) -> None:
        view = state.game.view_for(TABLE if for_players else state.viewer)
        write_recap(path, state.campaign.name, view.log.oldest_first(wanted))

    state.land()
    name = f"{state.campaign.name} {'recap' if for_players else 'GM recap'}"
    choose_to_save(parent, "Export Recap", name, "md", write)
