"""Opens whatever file the user hands over: by argument, by a drop, or through the system."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from engine.campaign.campaign import Campaign
from engine.campaign.files import SUFFIX, create_campaign, open_campaign, unsaved_campaign
from engine.errors import BonecastError
from engine.exchange.caster_files import is_caster_file
from engine.home import home
from engine.talents.files import load_ruleset
from engine.textfile import make_folder, unused_path
from gui.roster.caster_exchange import import_caster
from gui.talents.spellbook import SPELL_SUFFIXES, import_spells
from gui.widgets.files import attempt

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow

Fault = tuple[BonecastError, Path]


def is_campaign(path: Path) -> bool:
    return path.suffix.lower() not in (".toml", *SPELL_SUFFIXES)


def open_any(window: "MainWindow", path: Path) -> None:
    def work() -> None:
        if is_campaign(path):
            window.files.open(path)
        elif path.suffix.lower() in SPELL_SUFFIXES:
            import_spells(window, window.state, path)
        elif is_caster_file(path):
            import_caster(window, window.state, path)
        else:
            load_ruleset(path)  # A wrong file is refused before the Lab opens.
            window.show_lab().editor.load(path)

    attempt(window, "The file was not opened", work)


def first_campaign(asked: Path | None, last: Path | None) -> tuple[Campaign, Fault | None]:
    """The one asked for, the last one, the default or a new one: the first of these that opens."""

    def open_or_create(path: Path) -> Campaign:
        if path.is_relative_to(home()):
            make_folder(path.parent)
        is_new = path.suffix == SUFFIX and not os.path.exists(path)  # noqa: PTH110 (it never raises)
        return create_campaign(path) if is_new else open_campaign(path)

    default = home() / f"default{SUFFIX}"
    choices: list[tuple[Path | None, Callable[[Path], Campaign]]] = [
        (asked, open_or_create),
        (last if last != default.resolve() else None, open_campaign),
        (default, open_or_create),
        (unused_path(home(), "Campaign", SUFFIX), open_or_create),
    ]
    faults: list[Fault] = []
    for path, opener in choices:
        try:
            if path:
                return opener(path), next(iter(faults), None)
        except BonecastError as error:
            faults.append((error, path or default))
    unsaved = BonecastError(
        f"{faults[0][0]} Nothing is being saved until you use File › New Campaign."
    )
    return unsaved_campaign(), (unsaved, faults[0][1])
