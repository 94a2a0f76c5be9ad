"""Choosing a file, and showing why the work on it failed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from engine.errors import BonecastError
from engine.textfile import file_stem, write_atomically
from gui.theme.icons import icon
from gui.widgets.dialogs import Message

UsePath = Callable[[Path], object]

_last_folder: Path | None = None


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
    dialog = _dialog(parent, title, f"{suffix.upper()} files (*.{suffix})", use)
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
    folder = _last_folder or (Path(documents) if Path(documents).is_dir() else Path.home())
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
        global _last_folder
        path = Path(dialog.selectedFiles()[0])
        _last_folder = path.parent
        attempt(parent, f"{title} failed", lambda: use(path))

    dialog.accepted.connect(chosen)
    return dialog
