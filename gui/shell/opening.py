"""Opens whatever file the user hands over: by argument, by a drop, or through the system."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.exchange.caster_files import is_caster_file
from engine.exchange.encounter_files import is_encounter_file
from engine.exchange.kinds import SPELL_SUFFIXES, is_campaign, not_read
from engine.talents.files import load_ruleset
from gui.editors.import_preview import preview_file
from gui.guide.dialog import CasterGuide
from gui.roster.caster_exchange import import_file
from gui.shell.campaign_files import CampaignFiles
from gui.shell.side_windows import SideWindows
from gui.state.app_state import AppState
from gui.talents.spell_exchange import selected_caster
from gui.widgets.files import attempt


def open_any(
    window: QWidget,
    state: AppState,
    files: CampaignFiles,
    side: SideWindows,
    show_plan: Callable[[], None],
    path: Path,
) -> None:
    def open_in_lab() -> None:
        side.show_lab().editor.load(path)

    def work() -> None:
        if is_campaign(path):
            files.open(path)
        elif path.suffix.lower() in SPELL_SUFFIXES:
            preview_file(window, selected_caster(state), path)
        elif path.suffix.lower() != ".toml":
            raise not_read(path)
        elif is_caster_file(path) or is_encounter_file(path):
            import_file(window, state, path)
        else:
            guide = CasterGuide(window, state, load_ruleset(path), open_in_lab)
            guide.kept.connect(show_plan)
            guide.open()

    attempt(window, "The file was not opened", work)
