"""The whole games whose dice are not Draft's, through the window and a phone."""

import pytest
from driver import choose_option, click, click_button, clipped, fill_in
from phones import links_of
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest
from waiting import process_events, until, until_counted

from engine import load_ruleset
from engine.exchange.sheet_page import caster_sheet
from engine.play import intents as do
from engine.work import finish
from gui.roster.line_painter import part_boxes
from gui.tray.throw import THROW_SECONDS

pytestmark = pytest.mark.usefixtures("brisk")


def playing(app, game, need=1):
    """Morwen, in her best cell."""
    app.window.resize(1280, 640)
    app.state.intent(do.ChooseGame(load_ruleset(game)))
    caster = app.plan.caster
    app.state.choose(cell=max(caster.cells(), key=caster.mastery), need=need)
    app.counted()
    assert clipped(app.window) == []
    return app


def reserve(app):
    return app.roster[app.roster_row("Candle dice")]


@pytest.mark.parametrize(
    ("game", "faces", "verdict"),
    [
        ("candle-ends", (3, 3, 3), "Miscast · total 9. Mastery 1 cancelled one 3; two dice match"),
        ("the-collegium", (7, 7, 7), "Miscast · total 21. Three dice match (all three 7s)"),
        ("undercity", (1, 1, 9), "Miscast · 1 success. Most dice show 1 (both 1s)"),
    ],
)
def test_each_game_by_thrown_and_typed_dice_in_the_window_and_on_a_phone(
    start, room, game, faces, verdict
):
    app = playing(start(), game)
    app.roll(*faces)
    app.press("Space")
    assert app.verdict.startswith(verdict)
    assert "wild" in app.named("diceTray").accessibleDescription()
    app.cast(" ".join(map(str, faces)))
    assert app.verdict.startswith(verdict)
    assert clipped(app.window) == []

    phone = room.join(links_of(app)["Morwen"])
    phone.tap("cell", "{} {}".format(*app.plan.choices.cell))
    phone.send_own(" ".join(map(str, faces)))
    phone.wait_for("waiting for the GM")
    app.press("F8")
    phone.wait_for(verdict.split(".")[0])
    phone.tap("read")
    phone.tap("send", ticket=phone.ticket)
    phone.wait_for("waiting for the GM")
    app.dice.next = list(faces)
    app.press("F8", "Space")
    phone.wait_for(verdict.split(".")[0])
    app.press("Ctrl+Z")
    assert [each.typed for each in start().stored] == [False, True, True]


def test_added_dice_tumble_in_after_the_pool_on_the_display_too(app):
    playing(app, "undercity")
    display = app.window.side.show_display()
    app.activate()
    app.state.choose(pool=2)
    app.dice.next = [10, 3, 10, 8]
    app.press("Space")
    thrown = []
    for _ in range(3):
        scene = app.named("diceTray").scene
        assert (scene.pieces, app.verdict) == (display.tray.scene.pieces, "")
        thrown.append(([each.face for each in scene.pieces], len(scene.held)))
        app.wait(THROW_SECONDS / app.state.animator.speed + 0.01)
    assert thrown == [([10, 3], 0), ([10, 3, 10], 2), ([10, 3, 10, 8], 3)]
    assert app.verdict.startswith("Clean · 3 successes. Rolling again added 2 dice")
    app.counted()
    assert " or more: " in app.named("oddsHistogram").accessibleDescription().split(", ")[-1]


def test_added_dice_are_still_owed_after_a_restart_and_a_phone_can_give_them(start, room):
    app = playing(start(), "undercity")
    app.cast("0 0 3")
    app = start()
    assert app.verdict == "Roll 2 more dice. Each 10 adds a die."
    app.cast("0 4")
    app.press("Ctrl+Z")
    assert app.verdict.startswith("Roll 2 more dice")
    phone = room.join(links_of(app)["Morwen"])
    phone.wait_for("Roll 2 more")
    phone.send_own("8 9")
    until(lambda: app.stored)
    phone.wait_for("Clean · 4 successes")

    app.press("Ctrl+E")
    assert (app.dialog.dice.text(), app.dialog.added.text()) == ("10 10 3", "8 9")
    fill_in(app.dialog.dice, "10 2 3")
    assert app.dialog.fault.text() == "This roll adds 1 die, not 2."
    fill_in(app.dialog.added, "8")
    app.confirm()
    assert app.verdict.startswith("Clean · 2 successes")


def test_the_reserve_empties_in_the_roster_and_on_the_phone_and_rest_refills_it(app, room):
    playing(app, "candle-ends", need=8)
    phone = room.join(links_of(app)["Morwen"])
    app.roll(4, 5, 6, 4)
    assert reserve(app) == "Candle dice, 4 of 4 left"
    app.press("Space")
    roster = app.named("roster")
    at = app.roster_row("Candle dice")
    assert reserve(app) == "Candle dice, Rest, 0 of 4 left"
    assert roster.leaving.of(roster.lines[at])[0] == 4
    phone.wait_for("Candle dice: 0 of 4 left")
    phone.tap("read")
    phone.wait_for("No dice left")
    app.counted()
    assert app.talents.odds.answer.text() == "Candle dice: none left. A rest brings them back."
    assert (app.named("rollButton").isEnabled(), clipped(app.window)) == (False, [])
    assert app.open_plan().answer.answer.text().startswith("Candle dice: none left.")

    box = QRectF(roster.visualRect(roster.model().index(at)))
    click(roster.viewport(), part_boxes(roster.lines[at], box)[0].tag.center().toPoint())
    phone.wait_for("Candle dice: 4 of 4 left")
    app.press("Ctrl+Z", "Ctrl+2", "Ctrl+B")
    app.cast("6")
    app.act("rest_all")
    assert [each.dice_left for each in app.state.view.casters] == [4, 4, 4, None]


def test_the_sheet_changes_a_reserves_size_and_prints_it(app):
    playing(app, "candle-ends")
    app.act("edit_caster")
    app.dialog.reserve.setValue(12)
    app.confirm()
    assert reserve(app) == "Candle dice, 12 of 12 left"
    sheet = finish(caster_sheet(app.plan.caster, app.state.view.settings))
    assert sheet.front.count("□") == 12


def test_a_grid_of_one_row_has_cells_of_a_usual_shape(app):
    grid = playing(app, "candle-ends").named("spellGrid")
    assert grid.rowHeight(0) < 2 * grid.columnWidth(0)


def test_choosers_fold_the_variants_under_more(app):
    first = ["Draft", "Spell Matrix", "Candle Ends", "Saltwind", "The Collegium", "Undercity"]
    app.act("game")
    chooser = app.dialog.game
    assert [each.text for each in chooser.list.source.rows] == first
    assert all(each.detail for each in chooser.list.source.rows)
    click_button(chooser, "More: 17 variants of Draft…")
    assert len(chooser.list.source.rows) == len(first) + 17
    app.dialog.cancel()
    app.activate()

    app.act("edit_caster")
    menu = app.dialog.system_choice

    def listed():
        return [menu.itemText(at) for at in range(menu.count()) if not menu.view().isRowHidden(at)]

    menu.showPopup()
    assert listed()[1:] == [*first, "More: 17 variants of Draft…"]
    more = menu.view().visualRect(menu.model().index(len(first) + 1, 0)).center()
    QTest.mouseClick(menu.view().viewport(), Qt.MouseButton.LeftButton, pos=more)
    assert (len(listed()), menu.currentText()) == (1 + len(first) + 17, "Draft")
    menu.hidePopup()


@pytest.fixture
def lab(app):
    lab = app.window.side.show_lab()
    lab.resize(1280, 640)
    process_events()
    return lab


def reason_against(menu, text):
    item = menu.model().item(menu.findText(text))
    return "" if item.isEnabled() else item.toolTip()


def test_the_lab_builds_a_game_of_every_new_rule_and_asks_its_name(app, lab):
    form = lab.dice.form
    fields = form.fields
    choose_option(fields["mishap.kind"], "Triggers")
    click_button(form, "Add a trigger")
    second = form.triggers.rows[1]
    choose_option(second.pattern, "Most show")
    choose_option(second.gives, "Dire")
    fill_in(second.faces, "1, 11")
    assert lab.draft.fault.startswith("Each face in trigger 2's faces must be a whole number")
    fill_in(second.faces, "1, 2")
    second.earlier.click()
    choose_option(fields["mastery"], "Adds to the dice")
    fill_in(fields["scoring.again"], "10")
    fields["reserve"].click()
    fill_in(fields["reserve.spent"], "9 10")
    until_counted(lab.state.slicer)
    click(lab.editor.play)
    fill_in(app.dialog.name, "Long Odds")
    click(app.dialog.confirm)
    assert (app.plan.rules.name, app.plan.rules.describe()[2:]) == (
        "Long Odds",
        [
            "Each 10 adds a die, up to five times over. Added dice only score.",
            "Mastery is added to the dice's points.",
            "If most dice show 1 or 2, that is a dire miscast.",
            "If two dice match, that is a minor miscast.",
            "The first of those that fits decides.",
            "The dice come from a caster's Magic dice, of which a new caster has 4. "
            "Each die that shows 9 or 10 is spent until a rest.",
        ],
    )


def test_the_lab_greys_what_does_not_combine_and_says_why_in_its_own_words(lab):
    fields = lab.dice.form.fields
    assert reason_against(fields["mishap.kind"], "Overreach") == ""
    choose_option(fields["mastery"], "Caps the pool")
    assert "“Mastery” needs “Mishaps” to be “Certain faces” or “Triggers”." in reason_against(
        fields["mishap.kind"], "Overreach"
    )
    assert not fields["ladder"].isEnabled()
    assert "“Mastery” does not go with “Ladder”" in fields["ladder"].toolTip()
    choose_option(fields["mastery"], "Cancels mishaps")
    choose_option(fields["mishap.kind"], "High and low sets")
    assert "“Count the successes”" in reason_against(fields["scoring.kind"], "Add the dice")
    assert (fields["ladder"].isEnabled(), fields["scoring.again"].isEnabled()) == (True, False)


@pytest.mark.parametrize("game", ["candle-ends", "the-collegium", "undercity"])
def test_the_lab_shows_every_measure_of_a_whole_game_and_changes_none_of_it(lab, game):
    lab.editor.show_rules(load_ruleset(game))
    assert lab.dice.form.applied_to(lab.draft.rules) == lab.draft.rules
    for at in range(lab.plots.measure.count()):
        lab.plots.measure.setCurrentIndex(at)
        until_counted(lab.state.slicer)
        assert not lab.plots.grab().isNull()
        assert lab.plots.curves.curves[0].chances


def test_the_spread_lays_the_games_histograms_over_each_other(lab):
    summed = load_ruleset("sum-by-fives-d10")
    lab.plots.others[0].set_value(summed)
    choose_option(lab.plots.measure, "Spread of successes")
    until_counted(lab.state.slicer)
    counted, added = lab.plots.curves.curves
    odds = summed.odds(4, 1)
    assert float(counted.chances[2]) == pytest.approx(6 * 0.6**2 * 0.4**2)
    assert added.chances[4] * odds.total == sum(odds.by_successes()[4].values())
    assert clipped(lab) == []
