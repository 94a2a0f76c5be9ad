"""Starts Qt and opens the main window."""

import os
import sys
from importlib import import_module

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from engine.campaign.campaign import Campaign
from engine.campaign.samples import add_samples
from engine.campaign.store import Store
from engine.home import home
from engine.version import VERSION
from gui.licences import bundle_folder
from gui.main_window import MainWindow
from gui.theme.icons import app_icon


def open_window() -> MainWindow:
    if bundle_folder():
        # Where the system's font cache is stale, fontconfig writes one. Keep that in our folder.
        os.environ["XDG_CACHE_HOME"] = str(home() / "cache")
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("Bonecast")
    app.setApplicationVersion(VERSION)
    QApplication.setDesktopFileName("bonecast")
    QApplication.setWindowIcon(app_icon())
    # Qt's own file dialog remembers its state. Keep that in our folder too.
    for kind in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(kind, QSettings.Scope.UserScope, str(home()))
    if bundle := bundle_folder():
        for font in bundle.glob("fonts/*"):
            QFontDatabase.addApplicationFont(str(font))

    campaign = Campaign(Store.in_memory())
    add_samples(campaign)
    window = MainWindow(campaign)
    # Loaded after the first frame, but before the first throw would wait for it.
    window.ready.connect(lambda: QTimer.singleShot(0, lambda: import_module("pymunk")))
    window.show()
    return window
