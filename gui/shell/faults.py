"""An unexpected exception is logged and shown, and the app goes on."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QTimer

from engine.errors import BonecastError
from engine.home import home
from gui.shell.fault_log import log_fault
from gui.shell.main_window import MainWindow
from gui.widgets.dialogs import Message


def report_exceptions(window: MainWindow) -> None:
    """Install the hook that logs each uncaught exception, and shows it in this window."""
    seen: set[str] = set()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            QTimer.singleShot(0, window, window.close)
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting would come back with every frame, the message's own included.
        if details not in seen:
            seen.add(details)
            log_fault(details)
            QTimer.singleShot(0, window, lambda: _show(window, error))

    sys.excepthook = hook


def _show(window: MainWindow, error: BaseException) -> None:
    if isinstance(error, BonecastError):
        window.files.report("That did not work", error)
        return
    text = (
        f"{type(error).__name__}: {str(error)[:400]}\n\nEverything that you have seen is already "
        f"saved, and you can go on. The details are in {home() / 'bonecast.log'}"
    )
    Message(window, "Something went wrong", text).open()
