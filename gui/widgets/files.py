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


class _Trail(QObject):
    """The main window remembers the folder from here, and says what was saved."""

    folder_chosen = Signal(object)
    saved = Signal(object)
    folder: Path | None = None


TRAIL = _Trail()


def list_separator() -> str:
    """Spreadsheets expect a semicolon wherever the decimal mark is a comma."""
    return ";" if QLocale().decimalPoint() == "," else ","


def show_in_folder(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))


def attempt(parent: QWidget, title: str, work: Callable[[], object]) -> bool:
    try:
        work()
    except BonecastError as error:
        Message(parent, title, str(error)).open()
        return False
    return True


def choose_to_open(parent: QWidget, title: str, kinds: str, use: UsePath) -> None:
    dialog = _dialog(parent, title, f"{kinds};;All files (*)", use)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_to_save(parent: QWidget, title: str, name: str, suffix: str, use: UsePath) -> None:
    """`use` may return a Job, which then shows its progress and can be cancelled."""

    def save(path: Path) -> None:
        if isinstance(job := use(path), Job):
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


def _dialog(parent: QWidget, title: str, kinds: str, use: UsePath) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (TRAIL.folder, documents)
    folder = next((each for each in folders if each and os.path.isdir(each)), Path.home())  # noqa: PTH112
    dialog = QFileDialog(parent, title, str(folder), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    # Where Qt draws the dialog itself, its black arrows would vanish on a dark theme.
    for name, arrow in (
        ("backButton", "back"),
        ("forwardButton", "forward"),
        ("toParentButton", "up"),
    ):
        if tool := dialog.findChild(QToolButton, name):
            tool.setIcon(icon(arrow))

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        TRAIL.folder = path.parent
        TRAIL.folder_chosen.emit(path.parent)
        attempt(parent, f"{title} failed", lambda: use(path))

    dialog.accepted.connect(chosen)
    return dialog
