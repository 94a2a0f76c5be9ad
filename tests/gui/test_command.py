import subprocess

import pytest
from cases import app_command
from driver import click_row

from engine.version import VERSION
from gui.theme.palettes import PALETTES


def bonecast(*arguments, before=""):
    return subprocess.run(
        app_command(*arguments, before=before), capture_output=True, text=True, timeout=120
    )


def test_version():
    assert bonecast("--version").stdout == f"Bonecast {VERSION}\n"


def test_a_start_loads_no_page_but_play():
    late = "gui.lab gui.display gui.matrix gui.plan.talents gui.journal.log_panel gui.phones"
    report = f"""
import sys
from PySide6.QtWidgets import QApplication
QApplication.exec = lambda: print(sys.modules.keys() & {late.split()}, "gui.talents" in sys.modules)
"""
    assert bonecast(before=report).stdout == "set() True\n"


def test_a_start_does_not_read_the_text_of_the_modules_it_loads():
    # Qt must not load before the command does, so this stops it at its last step before Qt's loop.
    report = """
import gc, linecache, os, sys
def report():
    modules = ("pyqtgraph", "gui.shell.main_window")
    print([sys.modules[name].__file__ in linecache.cache for name in modules], flush=True)
    os._exit(0)
gc.freeze = report
"""
    assert bonecast(before=report).stdout == "[False, False]\n"


NO_CONSOLE = """
import sys
from gui.widgets.dialogs import Message
def read_and_close(self, visible, console=sys.stdout, show=Message.setVisible):
    show(self, visible)
    if visible:
        print(self.text.text(), file=console, flush=True)
        QTimer.singleShot(0, self.dismiss.click)
from PySide6.QtCore import QTimer
Message.setVisible, sys.stdout, sys.stderr = read_and_close, None, None
"""
DAMAGE = "import resources as r; stems = r.stems; r.stems = lambda f: [*stems(f), 'lost']"


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--version"], 0, f"Bonecast {VERSION}"),
        (["a.bonecast", "b.bonecast"], 2, "one file, and was given 2"),
        (["--colour"], 2, "unrecognized arguments: --colour"),
        (["--phones", "nowhere:0"], 2, "is not an address"),
        (["--self-test"], 1, "self-test failed"),
    ],
)
def test_with_no_console_it_answers_in_a_window(arguments, code, words):
    done = bonecast(*arguments, before=NO_CONSOLE + DAMAGE * ("--self-test" in arguments))
    assert done.returncode == code
    assert words in done.stdout


WATCH_WIDGETS = """
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QStackedWidget
import gui.self_test as self_test
from gui.shell.launch import Application
painted, pages, windows = set(), set(), set()
def notify(app, target, event, deliver=Application.notify):
    if event.type() == QEvent.Type.Paint:
        painted.add(type(target))
    elif event.type() == QEvent.Type.Show and target.isWidgetType():
        if target.windowType() == Qt.WindowType.Window:
            windows.add(type(target).__name__)
    return deliver(app, target, event)
def report(window):
    for top in (window, window.side.lab):
        for stack in top.findChildren(QStackedWidget):
            pages.update(type(stack.widget(at)) for at in range(stack.count()))
    print(len(pages), sorted(each.__name__ for each in pages - painted))
    print(*sorted(windows))
Application.notify, self_test.CHECKS = notify, (*self_test.CHECKS, report)
"""


def passed_self_test(home, desktop, before=""):
    """What it printed before it said that it passed. It must leave the user's data alone."""
    theme = f"import gui.shell.appearance as a; a.system_theme = lambda: {desktop!r}"
    done = bonecast("--self-test", before=theme + before)
    passed = f"Bonecast {VERSION}: self-test passed\n"
    assert (done.returncode, done.stdout.endswith(passed)) == (0, True), done.stderr
    assert not home.exists()
    return done.stdout.removesuffix(passed)


@pytest.mark.parametrize("desktop", [each for each in PALETTES if each != "dark"])
def test_the_self_test_passes_in_every_theme_and_leaves_the_users_data_alone(home, desktop):
    """The next test has the dark theme."""
    assert passed_self_test(home, desktop) == ""


def test_the_self_test_paints_every_page_and_no_part_flashes_as_a_window(home):
    pages, windows = passed_self_test(home, "dark", before=WATCH_WIDGETS).splitlines()
    count, unpainted = pages.split(" ", 1)
    assert (int(count) > 15, unpainted) == (True, "[]")
    assert windows == "MainWindow PlayerDisplay RulesLab"


CLOSE_THE_DISPLAY = """
import gc
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication
import gui.self_test as self_test
def close_from_its_title_bar(window):
    QApplication.postEvent(window.side.show_display().windowHandle(), QCloseEvent())
    gc.collect()
    QApplication.processEvents()
    print(window.side.display)
self_test.CHECKS = (close_from_its_title_bar,)
"""


def test_the_display_can_be_closed_while_nothing_else_holds_it():
    done = bonecast("--self-test", before=CLOSE_THE_DISPLAY)
    assert (done.returncode, done.stdout.split()[0]) == (0, "None")


def test_the_self_test_names_what_is_broken():
    done = bonecast("--self-test", before=DAMAGE)
    assert done.returncode == 1
    assert "lost" in done.stderr


def test_about_shows_the_version_and_licences(app):
    app.act("about")
    assert app.dialog.version.text() == f"Bonecast {VERSION}"
    assert app.dialog.licence.toPlainText().startswith("MIT License")
    click_row(app.dialog.parts, 1)
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in app.dialog.licence.toPlainText()
    names = {row.text.split()[0] for row in app.dialog.parts.source.rows}
    assert names >= {"numpy", "pymunk", "pyqtgraph", "msgspec", "cffi", "Python"}
