"""Opens the menus' dialogs. Each is imported as it is opened, so that a start waits for none."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.campaign.chapters import Evening
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.store import LogFilter
from engine.talents.ruleset import Ruleset
from gui.shell.actions import keys_by_menu
from gui.state.app_state import AppState


class Dialogs:
    def __init__(self, window: QWidget, state: AppState) -> None:
        self._window = window
        self._state = state

    def caster_sheet(self, caster: Caster | None = None) -> None:
        from gui.roster.caster_sheet import CasterSheet

        CasterSheet(self._window, self._state, caster).open()

    def advance(self, caster: Caster) -> None:
        from gui.cast.advance_dialog import AdvanceDialog

        AdvanceDialog(self._window, self._state, caster).open()

    def import_caster(self) -> None:
        from gui.roster.caster_exchange import choose_caster_file

        choose_caster_file(self._window, self._state)

    def export_caster(self) -> None:
        from gui.roster.caster_exchange import export_caster

        export_caster(self._window, self._state)

    def printed_sheets(self) -> None:
        from gui.roster.sheets import SheetsDialog

        SheetsDialog(self._window, self._state).open()

    def game(self, show_in_lab: Callable[[Ruleset], object]) -> None:
        from gui.roster.game_dialog import GameDialog

        GameDialog(self._window, self._state, show_in_lab).open()

    def start_fight(self) -> None:
        from gui.roster.order_dialogs import StartFightDialog

        StartFightDialog(self._window, self._state).open()

    def new_order(self) -> None:
        from gui.roster.order_dialogs import NewOrderDialog

        NewOrderDialog(self._window, self._state).open()

    def prepare(self) -> None:
        from gui.roster.encounter_dialog import EncounterDialog

        EncounterDialog(self._window, self._state).open()

    def counter(self, cast: AnyCast) -> None:
        from gui.cast.counter_dialog import CounterDialog

        CounterDialog(self._window, self._state, cast).open()

    def end_fight(self) -> None:
        from gui.roster.fight_dialogs import EndFightDialog

        EndFightDialog(self._window, self._state).open()

    def correct(self, entry: Entry) -> None:
        from gui.journal.entry_dialog import EntryDialog

        EntryDialog(self._window, self._state, entry).open()

    def name_evening(self, evening: Evening) -> None:
        from gui.journal.evening_dialog import EveningDialog

        EveningDialog(self._window, self._state, evening).open()

    def export(self, filtered: LogFilter) -> None:
        from gui.journal.export import ExportDialog

        ExportDialog(self._window, self._state, filtered).open()

    def about(self) -> None:
        from gui.help.about import AboutDialog

        AboutDialog(self._window).open()

    def help(self, rules: str) -> None:
        from gui.help.rules_and_keys import HelpDialog

        HelpDialog(self._window, rules, keys_by_menu()).open()
