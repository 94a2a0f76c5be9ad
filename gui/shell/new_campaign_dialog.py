"""A new, empty campaign: its name and its game."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from engine.campaign.caster import MagicSystem
from engine.campaign.files import SUFFIX
from engine.errors import BonecastError
from engine.home import home
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from engine.textfile import file_stem, make_folder, unused_path
from gui.roster.game_chooser import GameChooser
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import line
from gui.widgets.layout import column, row
from gui.widgets.text import Text, title


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget, create: Callable[[Path, MagicSystem], None]) -> None:
        super().__init__(parent, "New Campaign", (700, 560))
        self._create = create
        self._folder = home()
        self.name = line(placeholder="Such as Barrow Kings", longest=60)
        self.game = GameChooser(load_ruleset(DEFAULT_PRESET))
        self.where = Text(size="small", token="muted", lines=2)
        place = row(self.where, button("Another folder…", self._choose_folder, "link"))
        self.fill(column(form(("Name", self.name)), title("Game"), (self.game, 1), place), "Create")
        self.name.textChanged.connect(self._show_place)
        self._show_place()

    def commit(self) -> bool:
        if not self.name.text().strip():
            raise BonecastError("A campaign needs a name.")
        make_folder(self._folder)
        self._create(self._path(), self.game.value())
        return True

    def _path(self) -> Path:
        return unused_path(self._folder, file_stem(self.name.text()), SUFFIX)

    def _show_place(self) -> None:
        self.where.setText(f"Saved as {self._path().name}, in {self._folder}")

    def _choose_folder(self) -> None:
        dialog = QFileDialog(self, "Folder for the Campaign", str(Path.home()))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(self._use_folder)
        dialog.open()

    def _use_folder(self, folder: str) -> None:
        self._folder = Path(folder)
        self._show_place()
