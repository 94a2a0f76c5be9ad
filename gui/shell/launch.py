"""Starts Qt and opens the main window."""

import os
import sys
from importlib import import_module
from pathlib import Path
from random import Random

from PySide6.QtCore import QEvent, QSettings, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QPixmapCache
from PySide6.QtWidgets import QApplication

from engine.campaign.startup import first_campaign
from engine.exchange.kinds import is_campaign
from engine.home import home
from engine.version import VERSION
from gui import theme
from gui.help.licences import bundle_folder
from gui.shell.appearance import system_theme
from gui.shell.main_window import MainWindow
from gui.state.preferences import Preferences
from gui.theme.icons import app_icon
from gui.theme.palettes import PALETTES
from gui.widgets.dialogs import Message


class Application(QApplication):
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        # macOS hands files over this way, not as arguments.
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def open_window(file: Path | None = None, dice_source: Random | None = None) -> MainWindow:
    """Show the main window. A file that is no campaign is opened once the window is up."""
    app = _application()
    preferences = Preferences()
    recent = preferences.values.recent
    last = Path(recent[0]) if recent else None
    asked = file if file and is_campaign(file) else None
    campaign, fault, rescues = first_campaign(asked, last, preferences.values.rescues)
    window = MainWindow(campaign, dice_source, preferences)

    def when_up() -> None:
        window.files.begin()
        for rescue in rescues:
            window.files.tell_of(rescue)
        preferences.change(rescues=())
        if fault:
            window.files.report("The campaign was not opened", *fault)
        if file and not is_campaign(file):
            window.open_file(file)
        # Loaded after the first frame, but before the first throw would wait for it.
        import_module("pymunk")

    window.ready.connect(lambda: QTimer.singleShot(0, window, when_up))
    if isinstance(app, Application):
        app.file_opened.connect(window.open_file)
    window.show()
    return window


def say_in_a_window(text: str) -> None:
    """Show a message without a main window, and return once the user has closed it."""
    _application()
    theme.apply(PALETTES[system_theme()])
    Message(None, "Bonecast", text).exec()


def _application() -> QApplication:
    if bundle_folder():
        # Where the system's font cache is stale, fontconfig writes one. Keep that in our folder.
        os.environ["XDG_CACHE_HOME"] = str(home() / "cache")
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = Application(sys.argv[:1])
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setApplicationName("Bonecast")
    app.setApplicationVersion(VERSION)
    app.setDesktopFileName("bonecast")
    app.setWindowIcon(app_icon())
    # We keep our own pictures. Qt's cache would run a timer for a while after each use.
    QPixmapCache.setCacheLimit(0)
    # Qt's file dialog remembers its state. Keep that in our folder too, where the system allows.
    for kind in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(kind, QSettings.Scope.UserScope, str(home()))
    return app
