"""`bonecast --self-test`: proves that an installed or frozen copy is whole, in the real window."""

import os
import sys
import tempfile
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction
from http.client import HTTPConnection
from time import monotonic
from types import TracebackType
from typing import cast
from urllib.parse import urlsplit
from zipfile import ZipFile

from PySide6.QtCore import QEvent, QEventLoop, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFontDatabase, QKeyEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

import resources
from engine import load_ruleset, preset_ids
from engine.campaign.backups import backups_of
from engine.campaign.files import save_copy
from engine.exchange.recap import Recap
from engine.exchange.spell_lists import read_spell_file
from engine.home import home
from engine.play.intents import Select, StartFight
from engine.talents.files import DEFAULT_PRESET, game_ids
from engine.talents.spells import Cell
from engine.textfile import is_same_file
from engine.version import VERSION
from engine.work import finish
from gui import theme
from gui.help.about import AboutDialog
from gui.journal.recap_files import write_recap
from gui.matrix.panels import MatrixPanels
from gui.plan.talents import TalentPlanning
from gui.roster.sheets import write_sheets
from gui.shell.launch import open_window
from gui.shell.main_window import MainWindow
from gui.sound.speaker import Speaker
from gui.sound.synth import cue
from gui.talents.panels import TalentPanels
from gui.theme.palettes import PALETTES
from gui.widgets.pdf import Paper

PASSED = f"Bonecast {VERSION}: self-test passed"
_PATIENCE_SECONDS = 20


class SelfTestError(Exception):
    pass


def run() -> int:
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
        for check in CHECKS:
            try:
                check(window)
            except Exception as error:
                known = isinstance(error, SelfTestError)
                faults.append(str(error) if known else traceback.format_exc())
                break
        window.close()
    if faults:
        print("Bonecast's self-test failed:", *faults, sep="\n", file=sys.stderr)
        return 1
    print(PASSED)
    return 0


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise SelfTestError(f"Expected {what}.")


def _wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = monotonic() + _PATIENCE_SECONDS
    while not condition():
        _expect(monotonic() < deadline, what)
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents, 20)
    QApplication.processEvents()


def _type(window: MainWindow, text: str) -> None:
    for letter in text:
        key = Qt.Key.Key_Return if letter == "\r" else ord(letter.upper())
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, letter)
        QApplication.sendEvent(window.focusWidget() or window, event)


def _shows_colour(widget: QWidget, token: str) -> bool:
    image, wanted = widget.grab().toImage(), theme.fill(token).rgb()
    points = ((x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3))
    return any(image.pixel(x, y) == wanted for x, y in points)


def _check_resources(window: MainWindow) -> None:
    _wait_for(lambda: window.windowHandle().isExposed(), "the window to appear")
    _expect(QFontDatabase.families(), "a font on this system")
    _expect([load_ruleset(preset) for preset in preset_ids()], "presets")
    settings = window.state.view.settings
    for game in map(load_ruleset, (DEFAULT_PRESET, *game_ids())):
        has_all = settings.examples(game) and settings.chart(game) and settings.guide(game)
        _expect(has_all, f"the examples and suggestions of {game.name}")
    for name in resources.stems("icons"):
        drawing = resources.text(f"icons/{name}.svg").encode()
        _expect(QSvgRenderer(drawing).isValid(), f"the icon {name} to load")
    about = AboutDialog(window)
    texts = [row.value for row in about.parts.source.rows]
    _expect(any("GNU LESSER GENERAL PUBLIC" in text for text in texts), "Qt's licence")


def _check_casts(window: MainWindow) -> None:
    state, verdict = window.state, window.page.cast_panel.verdict
    _type(window, " ")
    _expect(state.animator.flight and not verdict.accessibleDescription(), "dice in the air")
    _wait_for(verdict.accessibleDescription, "the dice to settle")
    [thrown] = state.campaign.store.entries(2)
    successes = sum(face >= 5 for face in thrown.dice)
    _expect(f"· {successes} success" in verdict.accessibleDescription(), f"{successes} successes")

    state.choose(cell=Cell(2, 1))
    _type(window, "0 1 6\r")
    _expect(verdict.accessibleDescription().startswith("Miscast · 2"), "0 1 6 to miscast")
    _expect(window.workspace.journal.model.rowCount() == 2, "two casts in the log")


def _check_sound(window: MainWindow) -> None:
    speaker = Speaker(["NULL"])
    speaker.play(lambda: cue("clean"))
    _wait_for(lambda: speaker.samples_played, "a cue to play, into no device")
    speaker.stop()


def _check_odds(window: MainWindow) -> None:
    state = window.state
    state.choose(cell=Cell(0, 1), need=2, pool=3)
    panels = cast(TalentPanels, window.page.system)
    _wait_for(lambda: not panels.feed.slicer.is_busy, "the odds")
    odds, advice = panels.feed.odds(), panels.feed.advice(0)
    _expect(odds and odds.chance("clean") == Fraction(7, 20), "a clean chance of 35%")
    _expect(advice and advice.best and advice.best.pool == 3, "3 dice to be starred")
    _expect(_shows_colour(panels.odds.histogram, "clean"), "bars in the histogram")


def _check_plan(window: MainWindow) -> None:
    window.menus.actions["plan"].trigger()
    page = cast(TalentPlanning, window.workspace.planning)
    _wait_for(lambda: page.ranks.cards.advice and not page.is_busy, "the Plan page's odds")
    _expect(_shows_colour(page.table, "clean"), "bars in the table of spells")
    _expect(_shows_colour(page.pools.curves, "accent"), "a line for what another die buys")
    window.workspace.show_page(window.page)


def _check_matrix(window: MainWindow) -> None:
    state, verdict = window.state, window.page.cast_panel.verdict
    state.intent(Select(state.view.casters[-1].id))
    panels = cast(MatrixPanels, window.page.system)
    _type(window, "1 2 1 5 5\r5 ")
    _wait_for(verdict.accessibleDescription, "the reaction roll to settle")
    summoned = "Length 5 · Height 5 · Width 2. 6 Hit Dice; Potency 5; Friendliness"
    _expect(verdict.accessibleDescription().startswith(summoned), "the Summon to be read")
    _expect(
        any("Summon" in line.words for line in window.workspace.roster.list.lines),
        "the Summon to stay in play",
    )
    _wait_for(panels.feed.odds, "the Matrix odds")
    _expect(_shows_colour(panels.odds.histogram, "accent"), "bars in the Matrix histogram")


def _check_table(window: MainWindow) -> None:
    state, display = window.state, window.side.show_display()
    _wait_for(lambda: display.windowHandle().isExposed(), "the player display to appear")
    _expect("6 Hit Dice" in display.accessibleDescription(), "the cast on the player display")
    window.menus.actions["reveal"].trigger()
    _expect("Summon" not in display.accessibleDescription(), "a secret to leave the display")
    display.close()
    path = home() / "sheet.pdf"
    finish(write_sheets(path, state.view.casters, state.view.settings, Paper.A4).work)
    _expect(b"/Font" in path.read_bytes(), "text in the PDF")
    window.menus.actions["luck"].trigger()
    luck = window.workspace.journal.luck
    _wait_for(lambda: luck.typed.verdict.text().startswith("Too few"), "a word on luck")
    recap = Recap("Test", state.view.log, state.view.log.evenings())
    finish(write_recap(path, recap, "pdf").work)
    _expect(b"/Font" in path.read_bytes(), "text in the recap")
    window.workspace.show_page(window.page)
    for name in (*PALETTES, "system"):
        state.preferences.change(theme=name)
        _expect(_shows_colour(window.workspace.roster, "panel"), f"the {name} theme")


def _check_fight(window: MainWindow) -> None:
    state, verdict = window.state, window.page.cast_panel.verdict
    state.intent(StartFight("Test", tuple(each.id for each in state.view.casters)))
    window.menus.actions["next_turn"].trigger()
    _expect(verdict.accessibleDescription().startswith("Turn: Old Tobias"), "the second turn")
    _type(window, "see gh\r569\r")
    _expect(
        window.workspace.latest.list.source.rows[0].text.endswith("See ghosts"), "a spell by name"
    )


def _check_phones(window: MainWindow) -> None:
    window.side.phones.hub.turn_on("127.0.0.1")
    window.side.phones.show()
    (caster, link), *_ = window.side.phones.hub.links()
    place = urlsplit(link)

    def load(path: str) -> str:
        with closing(HTTPConnection(place.netloc, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request("GET", path)
            return connection.getresponse().read().decode()

    with ThreadPoolExecutor(1) as phone:
        page, script = (phone.submit(load, place.path + each) for each in ("", "/phone.js"))
        _wait_for(script.done, "a page for a phone")
    _expect(caster.name in page.result() and "WebSocket" in script.result(), "the phone's page")
    for dialog in window.findChildren(QDialog):
        dialog.accept()
    window.side.phones.close()


def _check_lab(window: MainWindow) -> None:
    lab = window.side.show_lab()
    _wait_for(lab.state.table, "the Lab's odds")
    _expect("more than 3 dice is worse" in lab.dice.reading.toPlainText(), "a finding in the Lab")
    lab.close()


def _check_importing(window: MainWindow) -> None:
    path, rules, name = home() / "spells", load_ruleset(DEFAULT_PRESET), "Костяная стена"
    path.write_bytes(f"Name;Talent;Sphere\n{name};Evoke;Bone".encode("cp1251"))
    _expect(read_spell_file(path, rules).spells[0].name == name, "Cyrillic to be read")
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{each}</text:p></table:table-cell>'
        for each in ("Bolt", "Evoke", "Bone")
    )
    with ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        row = f"<table:table-row>{cells}</table:table-row>"
        book.writestr("content.xml", f'<table:table table:name="A">{row}</table:table>')
    _expect(read_spell_file(path, rules).spells[0].name == "Bolt", "a workbook to be read")


def _check_saving(window: MainWindow) -> None:
    state = window.state
    path, before = state.campaign.store.path, list(state.campaign.store.oldest_first())
    if path is None:
        raise SelfTestError("Expected the campaign to have a file.")
    save_copy(state.campaign, path.with_stem("copy"))
    for each in (path.with_stem("copy"), path):
        window.files.open(each)
        _expect(is_same_file(state.campaign.store.path, each), f"{each.name} to open")
        _expect(list(state.campaign.store.oldest_first()) == before, "the same casts on reopening")
    _expect(backups_of(path), "a backup")


CHECKS = (
    _check_resources,
    _check_casts,
    _check_sound,
    _check_odds,
    _check_plan,
    _check_matrix,
    _check_table,
    _check_fight,
    _check_phones,
    _check_lab,
    _check_importing,
    _check_saving,
)
