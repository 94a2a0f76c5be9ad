"""Choosing a file, and showing why the work on it failed."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QObject, QStandardPaths, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from engine.errors import BonecastError
from engine.textfile import file_stem, write_atomically
from gui.theme.icons import icon
from gui.widgets.dialogs import Message
from gui.widgets.progress import Job, ProgressDialog

UsePath = Callable[[Path], object]

_ICONS_OF_BUTTONS = {"backButton": "back", "forwardButton": "forward", "toParentButton": "up"}


class _Trail(QObject):
    """Tells of each folder chosen and file saved, for the main window to remember and show."""

    folder_chosen = Signal(object)
    saved = Signal(object)
    folder: Path | None = None


TRAIL = _Trail()


def list_separator() -> str:
    """What to put between cells. Spreadsheets expect a semicolon where decimals have a comma."""
    return ";" if QLocale().decimalPoint() == "," else ","


def show_in_folder(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))


def attempt(parent: QWidget, title: str, work: Callable[[], object]) -> bool:
    """Do the work, and return whether it succeeded. A refusal is shown under the title."""
    try:
        work()
    except BonecastError as error:
        Message(parent, title, str(error)).open()
        return False
    return True


def choose_to_open(parent: QWidget, title: str, kinds: str, use: UsePath) -> None:
    """Ask for a file and pass it to `use`. `kinds` is a filter in Qt's form."""
    dialog = _dialog(parent, title, f"{kinds};;All files (*)", use)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_to_save(parent: QWidget, title: str, name: str, suffix: str, use: UsePath) -> None:
    """Ask where to save a file, and pass that path to `use`.

    `use` may return a Job, which then shows its progress and can be cancelled.
    """

    def save(path: Path) -> None:
        job = use(path)
        if isinstance(job, Job):
            ProgressDialog(parent, title, job, lambda: TRAIL.saved.emit(path)).begin()
        else:
            TRAIL.saved.emit(path)

    dialog = _dialog(parent, title, f"{suffix.upper()} files (*.{suffix})", save)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(f"{file_stem(name)}.{suffix}")
    dialog.open()


def save_picture(widget: QWidget, path: Path) -> None:
    buffer = QBuffer()
    widget.grab().save(buffer, "PNG")
    write_atomically(path, bytes(buffer.data().data()))


def _starting_folder() -> Path | str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    for folder in (TRAIL.folder, documents):
        # Path.is_dir would raise for a folder that is out of reach.
        if folder and os.path.isdir(folder):  # noqa: PTH112
            return folder
    return Path.home()


def _dialog(parent: QWidget, title: str, kinds: str, use: UsePath) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(_starting_folder()), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    # Where Qt draws the dialog itself, its black arrows would vanish on a dark theme.
    for name, arrow in _ICONS_OF_BUTTONS.items():
        if tool := dialog.findChild(QToolButton, name):
            tool.setIcon(icon(arrow))

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        TRAIL.folder = path.parent
        TRAIL.folder_chosen.emit(path.parent)
        attempt(parent, f"{title} failed", lambda: use(path))

    dialog.accepted.connect(chosen)
    return dialog
