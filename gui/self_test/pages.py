"""Checks on each page and window. Each goes on from where the last left the campaign."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction
from http.client import HTTPConnection
from typing import cast
from urllib.parse import urlsplit

from PySide6.QtWidgets import QDialog

from engine.exchange.recap import Recap
from engine.home import home
from engine.play.intents import Select, StartFight
from engine.talents.files import load_ruleset
from engine.talents.spells import Cell
from engine.work import finish
from gui.guide.dialog import CasterGuide
from gui.journal.recap_files import write_recap
from gui.matrix.panels import MatrixPanels
from gui.plan.matrix import MatrixPlanning
from gui.plan.talents import TalentPlanning
from gui.roster.sheets import write_sheets
from gui.self_test.tools import PATIENCE_SECONDS, expect, shows_colour, type_keys, wait_for
from gui.shell.main_window import MainWindow
from gui.talents.panels import TalentPanels
from gui.theme.palettes import PALETTES
from gui.widgets.dialogs import Dialog
from gui.widgets.pdf import Paper

_ACTIONS_WITH_A_DIALOG = (
    "new",
    "restore",
    "sheets",
    "game",
    "add_caster",
    "edit_caster",
    "condition",
    "advance",
    "add_spell",
    "give_help",
    "prepare",
    "new_order",
    "delay",
    "end_fight",
    "correct",
    "name_evening",
    "export_recap",
    "help",
    "about",
)


def check_casts(window: MainWindow) -> None:
    state = window.state
    verdict = window.page.cast_panel.verdict
    type_keys(window, " ")
    expect(state.animator.flight and not verdict.accessibleDescription(), "dice in the air")
    wait_for(verdict.accessibleDescription, "the dice to settle")
    [thrown] = state.campaign.store.entries(2)
    successes = sum(face >= 5 for face in thrown.dice)
    expect(f"· {successes} success" in verdict.accessibleDescription(), f"{successes} successes")

    state.choose(cell=Cell(2, 1))
    type_keys(window, "0 1 6\r")
    expect(verdict.accessibleDescription().startswith("Miscast · 2"), "0 1 6 to miscast")


def check_odds(window: MainWindow) -> None:
    state = window.state
    state.choose(cell=Cell(0, 1), need=2, pool=3)
    panels = cast(TalentPanels, window.page.system)
    wait_for(lambda: not panels.feed.slicer.is_busy, "the odds")
    odds = panels.feed.odds()
    advice = panels.feed.advice(0)
    expect(odds and odds.chance("clean") == Fraction(7, 20), "a clean chance of 35%")
    expect(advice and advice.best and advice.best.pool == 3, "3 dice to be starred")
    expect(shows_colour(panels.odds.histogram, "clean"), "bars in the histogram")
    type_keys(window, "see gh\r")
    expect(shows_colour(window.page.finder.steps, "accent"), "the steps of need")
    state.choose(cell=Cell(0, 0))


def check_plan(window: MainWindow) -> None:
    window.menus.actions["plan"].trigger()
    page = cast(TalentPlanning, window.workspace.planning)
    wait_for(lambda: page.answer.pool and not page.is_busy, "the Plan page's odds")
    expect(shows_colour(page.table, "clean"), "bars in the table of spells")
    expect(shows_colour(page.answer.hundred, "clean"), "a picture of a hundred casts")
    window.workspace.show_page(window.page)


def check_matrix(window: MainWindow) -> None:
    state = window.state
    verdict = window.page.cast_panel.verdict
    state.intent(Select(state.view.casters[-1].id))
    panels = cast(MatrixPanels, window.page.system)
    type_keys(window, "1 2 1 5 5\r")
    wait_for(panels.height_picker.isVisible, "a choice of Height")
    type_keys(window, "5 ")
    wait_for(verdict.accessibleDescription, "the reaction roll to settle")
    summoned = "Length 5 · Height 5 · Width 2. 6 Hit Dice; Potency 5; Friendliness"
    expect(verdict.accessibleDescription().startswith(summoned), "the Summon to be read")
    roster_lines = window.workspace.roster.list.lines
    expect(any("Summon" in line.words for line in roster_lines), "the Summon to stay in play")
    wait_for(panels.feed.odds, "the Matrix odds")
    expect(shows_colour(panels.odds.histogram, "accent"), "bars in the Matrix histogram")


def check_matrix_plan(window: MainWindow) -> None:
    window.menus.actions["plan"].trigger()
    page = cast(MatrixPlanning, window.workspace.planning)
    wait_for(lambda: page.assignments.list.source.rows and not page.is_busy, "a wish's odds")
    expect(shows_colour(page.assignments, "accent"), "bars on the Matrix's Plan page")
    window.workspace.show_page(window.page)


def check_display(window: MainWindow) -> None:
    display = window.side.show_display()
    wait_for(lambda: display.windowHandle().isExposed(), "the player display to appear")
    expect("6 Hit Dice" in display.accessibleDescription(), "the cast on the player display")
    window.menus.actions["reveal"].trigger()
    expect("Summon" not in display.accessibleDescription(), "a secret to leave the display")
    display.close()


def check_sheets(window: MainWindow) -> None:
    state = window.state
    path = home() / "sheet.pdf"
    finish(write_sheets(path, state.view.casters, state.view.settings, Paper.A4).work)
    expect(b"/Font" in path.read_bytes(), "text in the PDF")


def check_themes(window: MainWindow) -> None:
    for name in (*PALETTES, "system"):
        window.state.preferences.change(theme=name)
        expect(shows_colour(window.workspace.roster, "panel"), f"the {name} theme")


def check_journal(window: MainWindow) -> None:
    state = window.state
    path = home() / "recap.pdf"
    window.menus.actions["journal"].trigger()
    log = window.workspace.journal.list
    wait_for(lambda: log.isVisible() and log.model().rowCount() == 3, "three casts in the Journal")
    window.menus.actions["luck"].trigger()
    luck = window.workspace.journal.luck
    wait_for(lambda: luck.typed.verdict.text().startswith("Too few"), "a word on luck")
    recap = Recap("Test", state.log, state.log.evenings())
    finish(write_recap(path, recap, "pdf").work)
    expect(b"/Font" in path.read_bytes(), "text in the recap")
    window.workspace.show_page(window.page)


def check_dialogs(window: MainWindow) -> None:
    window.state.intent(Select(window.state.view.casters[0].id))
    for name in _ACTIONS_WITH_A_DIALOG:
        window.menus.actions[name].trigger()
        shown = [each for each in window.findChildren(Dialog) if each.isVisible()]
        expect(shown and not shown[0].grab().isNull(), f"the dialog of “{name}”")
        shown[0].cancel()


def check_fight(window: MainWindow) -> None:
    state = window.state
    verdict = window.page.cast_panel.verdict
    state.intent(StartFight("Test", tuple(each.id for each in state.view.casters)))
    window.menus.actions["next_turn"].trigger()
    expect(verdict.accessibleDescription().startswith("Turn: Old Tobias"), "the second turn")
    type_keys(window, "see gh\r569\r")
    newest = window.workspace.latest.list.source.rows[0]
    expect(newest.text.endswith("See ghosts"), "a spell by name")


def check_phones(window: MainWindow) -> None:
    window.side.phones.hub.turn_on("127.0.0.1")
    window.side.phones.show()
    (caster, link), *_ = window.side.phones.hub.links()
    place = urlsplit(link)

    def load(path: str) -> str:
        with closing(HTTPConnection(place.netloc, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("GET", path)
            return connection.getresponse().read().decode()

    with ThreadPoolExecutor(1) as phone:
        page = phone.submit(load, place.path)
        script = phone.submit(load, f"{place.path}/line.js")
        wait_for(script.done, "a page for a phone")
    expect(caster.name in page.result() and "class Line" in script.result(), "the phone's page")
    for dialog in window.findChildren(QDialog):
        dialog.accept()
    window.side.phones.close()


def check_lab(window: MainWindow) -> None:
    lab = window.side.show_lab()
    wait_for(lab.state.table, "the Lab's odds")
    expect("more than 3 dice is worse" in lab.dice.reading.toPlainText(), "a finding in the Lab")
    for at in range(lab.tabs.count()):
        lab.tabs.setCurrentIndex(at)
        wait_for(lambda: not lab.matrix.slicer.is_busy, "the Lab's Matrix odds")
        expect(shows_colour(lab.tabs, "panel"), f"the Lab's page “{lab.tabs.tabText(at)}”")
    lab.close()


def check_guide(window: MainWindow) -> None:
    guide = CasterGuide(window, window.state, load_ruleset("draft"), lambda: None)
    guide.open()
    guide.naming.name.setText("Test")
    guide.choosing.spells.tick(0, True)
    for step in (guide.naming, guide.choosing, guide.ranking, guide.practice):
        wait_for(lambda: not guide.ranking.counter.is_busy, "the best ranks")
        expect(step.isVisible() and not step.grab().isNull(), f"the step “{step.heading}”")
        guide.commit()
    expect(not guide.sending.grab().isNull(), "the guide's last step")
    guide.cancel()
