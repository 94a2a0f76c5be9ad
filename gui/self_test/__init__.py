"""`bonecast --self-test`: proves that an installed or frozen copy is whole, in the real window."""

import os
import sys
import tempfile
import traceback
from types import TracebackType

from PySide6.QtCore import QtMsgType, qInstallMessageHandler

from engine.version import VERSION
from gui.self_test import pages, parts
from gui.self_test.tools import SelfTestError
from gui.shell.launch import open_window

PASSED = f"Bonecast {VERSION}: self-test passed"
CHECKS = (
    parts.check_resources,
    pages.check_casts,
    parts.check_sound,
    pages.check_odds,
    pages.check_plan,
    pages.check_matrix,
    pages.check_matrix_plan,
    pages.check_display,
    pages.check_sheets,
    pages.check_themes,
    pages.check_journal,
    pages.check_fight,
    pages.check_dialogs,
    pages.check_phones,
    pages.check_lab,
    pages.check_guide,
    parts.check_importing,
    parts.check_saving,
)


def run() -> int:
    """Runs the checks in a home folder of their own, and returns the exit status."""
    faults: list[str] = []

    def on_qt_message(kind: QtMsgType, _context: object, text: str) -> None:
        # The offscreen platform remarks that it has no window manager.
        if kind != QtMsgType.QtDebugMsg and "This plugin does not support" not in text:
            faults.append(f"Qt: {text}")

    def on_exception(_: type, error: BaseException, __: TracebackType | None) -> None:
        faults.append("".join(traceback.format_exception(error)))

    with tempfile.TemporaryDirectory(prefix="bonecast-", ignore_cleanup_errors=True) as home:
        os.environ["BONECAST_HOME"] = home
        window = open_window()
        window.state.preferences.change(muted=True)
        qInstallMessageHandler(on_qt_message)
        sys.excepthook = on_exception
        try:
            for check in CHECKS:
                check(window)
        except SelfTestError as error:
            faults.append(str(error))
        except Exception:
            faults.append(traceback.format_exc())
        window.close()
    if faults:
        print("Bonecast's self-test failed:", *faults, sep="\n", file=sys.stderr)
        return 1
    print(PASSED)
    return 0
