import pytest
from driver import (
    choose_in_menu,
    choose_option,
    click,
    click_button,
    click_row,
    clipped,
    cut_names,
    drag_row,
    fill_in,
)
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from waiting import process_events

from engine.play.intents import AddCaster, StartFight
from gui.widgets.key_names import FULL_SCREEN

CTRL = Qt.KeyboardModifier.ControlModifier


def add_group(app, name, how_many, ranks="Random"):
    app.act("add_caster")
    fill_in(app.dialog.name, name)
    fill_in(app.dialog.how_many, str(how_many))
    choose_option(app.dialog.rank_source, ranks)
    app.confirm()


@pytest.fixture
def wolves(app):
    app.window.resize(1280, 640)
    app.cast("bone wolves")
    app.cast("77")
    app.press("Ctrl+I")
    app.click_roster("Bone wolves")
    return app.named("roster").editor


def test_a_group_with_copied_ranks_folds_into_one_row(app):
    add_group(app, "Cultist", 6, "Same as Ilse")
    assert app.roster[-2:] == ["THE GM'S", "Cultist × 6, no. 1"]
    assert {each.sphere_ranks for each in app.state.view.casters[4:]} == {(2, 0, 0, 1)}
    app.press("Ctrl+5")
    app.click_roster("Cultist × 6")
    assert (app.roster[-6:], app.plan.caster.name) == (
        [f"Cultist {n}" for n in range(1, 7)],
        "Cultist 2",
    )


def test_a_plain_name_has_no_magic_and_no_dead_control(app):
    app.act("add_caster")
    fill_in(app.dialog.name, "Gate guards")
    choose_option(app.dialog.system_choice, "No magic: only a name")
    app.confirm()
    assert (app.roster[-1], app.named("rollButton").isEnabled()) == ("Gate guards, no magic", False)
    app.cast("d20")
    app.press("Space")
    assert (app.verdict.startswith("Rolled"), clipped(app.window)) == (True, [])
    app.cast("ilse")
    assert app.named("spellGrid").hasFocus()


def test_rows_are_dragged_and_moved_by_key_several_at_once(app):
    drag_row(app.named("roster"), 3, 0)
    assert (app.roster, app.plan.caster.name) == (
        ["Brother Ansel", "Morwen", "Old Tobias", "Ilse"],
        "Morwen",
    )
    app.click_roster("Old Tobias")
    app.click_roster("Ilse", CTRL)
    app.press("Alt+Up")
    assert app.roster == ["Brother Ansel", "Old Tobias", "Ilse", "Morwen"]
    drag_row(app.named("roster"), 2, 0)
    app.press("Alt+Up")
    assert app.roster == ["Old Tobias", "Ilse", "Brother Ansel", "Morwen"]
    app.press("Delete")
    assert (app.roster, app.window.top_bar.notice.text()) == (
        ["Brother Ansel", "Morwen"],
        "Deleted 2 casters.",
    )


def test_a_latecomer_is_dragged_from_elsewhere_into_the_order(app):
    app.click_roster("Ilse")
    choose_in_menu(app.window.workspace.roster.menu, "Send Elsewhere")
    app.press("Ctrl+Shift+N")
    drag_row(app.dialog.order, 2, 0)
    app.confirm()
    assert app.roster == [
        "Brother Ansel, ▶ turn",
        "Morwen",
        "Old Tobias",
        "ELSEWHERE · 1",
    ]
    app.click_roster("ELSEWHERE")
    drag_row(app.named("roster"), 4, 1)
    app.press("Ctrl+Return")
    assert app.roster == ["Brother Ansel, ✓", "Ilse, ▶ turn", "Morwen", "Old Tobias"]


def test_the_end_of_a_fight_asks_what_stays(app, wolves):
    add_group(app, "Cultist", 2)
    app.state.intent(StartFight("Gate", tuple(each.id for each in app.state.view.casters)))
    app.act("end_fight")
    assert clipped(app.dialog) == []
    for each in (app.dialog.foes, app.dialog.effects):
        click_row(each, 0)
    app.confirm()
    assert (app.state.view.in_play, app.roster[-1]) == ((), "Cultist × 2")


def test_an_effect_is_edited_in_place_and_shows_only_what_is_set(app, wolves):
    assert (app.dialog, clipped(app.window)) == (None, [])
    for fact, text in (
        ("name", "<b>Pack</b>"),
        ("hit_points", "27"),
        ("target", "Ghoul"),
        ("note", "Loyal"),
    ):
        fill_in(wolves.fields[fact], text)
    app.pick_cell(0, 0)
    assert (app.roster[1], wolves.isVisible()) == (
        "<b>Pack</b>, 27, on Ghoul, lasting, Loyal, 27 of 27",
        False,
    )
    roster = app.named("roster")
    corner = roster.visualRect(roster.model().index(1)).topRight()
    click(roster.viewport(), corner + QPoint(-48, 9))
    app.press("Ctrl+Z", "Ctrl+Y")
    assert app.state.view.in_play[0].details.creatures[0].words == "26 of 27"


def test_a_bad_number_stays_in_its_field_with_the_cause_and_escape_drops_it(app, wolves):
    fill_in(wolves.fields["count"], "lots")
    app.press("Return")
    assert ("is no number" in wolves.fault.text(), wolves.fields["count"].text()) == (True, "lots")
    assert clipped(app.window) == []
    app.press("Escape")
    assert (app.roster[1], app.named("spellGrid").hasFocus()) == ("Bone wolves, lasting", True)


def test_a_summon_is_dispelled_with_a_real_die_and_extended(app):
    app.press("Ctrl+4")
    app.cast("55")
    app.cast("534")
    app.press("Ctrl+Return")
    app.click_roster("Summon")
    click_button(app.window, "Extend")
    assert not any(each.is_due for each in app.state.view.in_play)
    fill_in(app.named("roster").editor.die, "6")
    click_button(app.window, "Dispel")
    assert (app.verdict, app.state.view.in_play) == ("The spell ends. The 6 reaches Potency 5.", ())


def test_two_hundred_stay_readable_and_the_selected_one_in_sight(app):
    app.window.resize(1280, 640)
    for _ in range(196):
        app.state.intent(AddCaster(app.state.view.casters[1], as_copy=True))
    app.cast("tobias 150")
    roster = app.named("roster")
    assert (len(app.roster), cut_names(roster), clipped(app.window)) == (200, [], [])
    assert roster.viewport().rect().contains(roster.visualRect(roster.currentIndex()))
    assert app.roster[roster.currentIndex().row()] == "Old Tobias 150"


def test_the_latest_casts_stand_at_the_foot_and_the_rest_in_the_journal(app):
    for text in "5678":
        app.cast(text)
    latest = app.window.workspace.latest
    assert [row.value.dice for row in latest.list.source.rows] == [(8,), (7,), (6,)]
    click_button(app.window.top_bar, "Journal")
    assert (app.named("castLog").isVisible(), app.named("roster").isVisible(), len(app.log)) == (
        True,
        True,
        4,
    )
    assert clipped(app.window) == []
    app.press("Space")
    assert (app.named("diceTray").isVisible(), len(app.stored)) == (True, 5)


def test_a_correction_gives_a_cast_to_another_caster_cell_and_spell(app):
    app.cast("0 7")
    app.press("Ctrl+E")
    choose_option(app.dialog.caster, "Old Tobias")
    choose_option(app.dialog.sphere, "Beast")
    fill_in(app.dialog.spell, "Rat king")
    assert app.dialog.outcome.text() == "Miscast · 2 successes"
    app.confirm()
    assert app.log == ["Old Tobias · Rat king, 10 7 · Miscast, 2 (corrected)"]


def test_the_display_can_be_frozen_and_the_top_bar_says_so(app):
    chip = app.window.top_bar.display
    assert not chip.isVisible()
    app.press("Ctrl+D")
    app.activate()
    display, before = app.window.side.display, app.window.side.display.accessibleDescription()
    assert chip.text() == "● Display on"
    click(chip)
    app.roll(7, 7)
    assert (chip.text(), display.tray.scene.throw) == ("Display frozen", None)
    app.press("Space", "Ctrl+Return")
    assert display.accessibleDescription() == before
    app.press("F9")
    assert "Clean · 2 successes" in display.accessibleDescription()


def test_when_its_monitor_goes_the_display_leaves_full_screen_and_goes_behind(app):
    app.press(FULL_SCREEN)
    display = app.window.side.display
    QGuiApplication.instance().screenRemoved.emit(display.screen())
    process_events()
    assert (display.isFullScreen(), display.isVisible(), app.window.isActiveWindow()) == (
        False,
        True,
        True,
    )


def test_a_right_click_on_a_summon_offers_nothing_for_its_caster(app):
    app.press("Ctrl+4")
    app.cast("55")
    app.cast("534")
    roster = app.named("roster")
    box = roster.visualRect(roster.model().index(app.roster_row("Summon")))
    roster.customContextMenuRequested.emit(box.center())
    assert (app.window.workspace.roster.menu.isVisible(), roster.editor.isVisible()) == (
        False,
        True,
    )
