"""A fight with no paper: hit points, counters, the order and prepared encounters, in the window."""

import pytest
from driver import choose_file, click, click_button, click_row, clipped, fill_in
from msgspec.structs import replace
from phones import links_of, take
from PySide6.QtCore import QPoint, QRectF, Qt
from waiting import process_events, until, until_counted

from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.exchange.recap import Recap
from engine.exchange.recap_blocks import markdown
from engine.play import intents as do
from engine.play.viewers import TABLE
from engine.work import Progress
from gui.roster.hit_point_painter import chip_boxes

CTRL = Qt.KeyboardModifier.ControlModifier


def named(app, name):
    return next(each for each in app.state.view.casters if each.name == name)


def hit_points(app, *names):
    return [named(app, name).hit_points.now for name in names]


def add_foes(app, name, how_many=1, most="8", **facts):
    foe = replace(Caster.new(name, app.state.campaign.usual_rules), is_gms=True, **facts)
    app.state.intent(do.AddCaster(foe, how_many=how_many, hit_points=most))


def start_fight(app):
    app.state.intent(do.StartFight("The gate", tuple(each.id for each in app.state.view.casters)))
    process_events()


def in_dialog(app, key):
    before = app.dialog
    app.press(key)
    until(lambda: app.dialog is not before and app.dialog.isActiveWindow())
    assert clipped(app.dialog) == []


def answer(app, letters):
    app.cast(letters)
    app.activate()


def turn(app):
    return next(seat.name for seat in app.state.view.order if seat.has_turn)


def test_a_prepared_encounter_is_played_by_keyboard_alone(start, room, brisk):
    app = start()
    app.cast("tob =12")
    in_dialog(app, "Shift+F4")
    app.type("The bell tower")
    for name, how_many, most in (("Cultist", "3", "8"), ("Father Orrin", "1", "14")):
        in_dialog(app, "Alt+A")
        for text in (name, how_many, most):
            app.type(text)
            app.press("Tab")
        app.press("Return")
        # With no window manager, nothing gives the keys back to the dialog beneath.
        app.dialog.activateWindow()
        until(lambda: app.dialog.isActiveWindow())
    app.press("Esc")
    app.activate()
    assert "The bell tower · 4 foes, Start" in app.roster

    app.cast("bell")
    in_dialog(app, "F5")
    app.dice.next = [16, 2]
    for number in ("18", "12", "9", "5"):
        app.cast(number)
    app.press("Alt+R")
    until(lambda: not app.dice.next)
    app.press("Return")
    app.activate()
    order = ["Morwen", "Cultist × 3", "Old Tobias", "Ilse", "Brother Ansel", "Father Orrin"]
    assert [seat.name for seat in app.state.view.order] == order

    in_dialog(app, "Ctrl+Shift+W")
    answer(app, "tob")
    assert turn(app) == "Cultist × 3"
    app.cast("Cause fear")
    for number, dice in enumerate(("55", "56", "567"), 1):
        app.cast(f"cultist {number}")
        app.cast(dice)
    ilse = room.join(links_of(app)["Ilse"])
    assert "Counter › Cause fear" in ilse.text
    ilse.tap("counter", str(app.stored[-1].id))
    assert "Counter to Cause fear" in ilse.text
    ilse.send_own("5 5 9")
    take(app)
    ilse.wait_for("Cultist 3's Cause fear is countered.")

    app.press("Ctrl+Return")
    app = start()
    assert turn(app) == "Old Tobias"
    app.press("Ctrl+Return")
    assert turn(app) == "Morwen"
    in_dialog(app, "Ctrl+Shift+Y")
    answer(app, "ilse")
    assert "Helped by Ilse, next cast, Mastery +1, cap +1" in app.roster
    app.cast("Marrow lance")
    app.cast("556677")
    app.cast("cultist 3 -8")
    assert app.message == "Cultist 3 is down. Morwen's Marrow lance did it."
    app.cast("orrin -5")
    assert (app.plan.caster.name, hit_points(app, "Father Orrin")) == ("Morwen", [9])
    app.press("Ctrl+Return")
    app.cast("tob -4")
    in_dialog(app, "Ctrl+Shift+E")
    answer(app, "Orrin fled up the stairs.")

    assert [each.name for each in app.state.view.casters if each.is_gms] == ["Father Orrin"]
    log = app.state.game.log_for(TABLE)
    recap = "".join(markdown(Recap("Recap", log, log.evenings()).blocks(Progress())))
    assert recap.partition("### ")[2].replace("**", "").split("\n") == [
        "The bell tower",
        "",
        "#### Round 1",
        "",
        "- Two cultists cast Cause fear.",
        "- Cultist 3 cast Cause fear, but Ilse countered it.",
        "- Ilse helped Morwen.",
        "- Morwen cast Marrow lance on Cultist 3 and Father Orrin.",
        "- Cultist 3 fell.",
        "",
        "> The fight ended in round 1. Orrin fled up the stairs.",
        "",
    ]


def test_a_table_that_uses_none_of_it_sees_none_of_it(app):
    assert app.roster == ["Morwen", "Old Tobias", "Ilse", "Brother Ansel"]
    app.type("-4")
    assert (app.plan.pool, app.named("diceEntry").text()) == (2, "4")
    assert not app.window.page.controls.unlink.isVisible()


def test_a_sign_and_a_number_wound_the_selected_caster_and_leave_the_pool(app, monkeypatch):
    app.cast("mor =12")
    app.cast("-10")
    assert (app.roster[0], app.plan.pool) == ("Morwen, 2 of 12", 3)
    monkeypatch.setattr("gui.shell.wound_keys.SECONDS_AFTER_A_SIGN", -1)
    app.cast("-55")
    assert (app.stored[-1].dice, hit_points(app, "Morwen")) == ((5, 5), [2])


def test_a_refused_line_keeps_its_text(app):
    app.cast("tob -4")
    assert (app.named("spellEntry").text(), "no hit points yet" in app.message) == ("tob -4", True)


def test_a_click_on_a_number_changes_it_and_selects_nobody(app):
    add_foes(app, "Cultist", 3)
    app.cast("tob =12")
    app.click_roster("Morwen")
    roster = app.named("roster")
    at = app.roster_row("Cultist")
    box = roster.visualRect(roster.model().index(at))
    click(roster.viewport(), chip_boxes(roster.lines[at], QRectF(box))[1].center().toPoint())
    app.cast("-3")
    box = roster.visualRect(roster.model().index(app.roster_row("Old Tobias")))
    click(roster.viewport(), box.topRight() + QPoint(-14, 12))
    app.cast("x")
    assert "is no number" in app.message
    app.press("Backspace")
    app.cast("=5")
    assert hit_points(app, "Cultist 1", "Cultist 2", "Old Tobias") == [8, 5, 5]
    assert roster.marked_ids() == (app.plan.caster.id,) == (named(app, "Morwen").id,)
    assert not roster.editing.wound_field.isVisible()


def test_wounds_conditions_and_hiding_act_on_a_group_or_on_the_marked_rows(app):
    add_foes(app, "Vex")
    add_foes(app, "Cultist", 3)
    in_dialog(app, "Ctrl+Shift+K")
    answer(app, "Slowed")
    assert app.roster[-1] == "Slowed"
    app.click_roster("Vex", CTRL)
    app.cast("-2")
    app.press("Ctrl+Shift+S")
    foes = [each for each in app.state.view.casters if each.is_gms]
    assert [(each.hit_points.now, each.secret, len(each.conditions)) for each in foes] == [
        (6, True, 0),
        *[(6, True, 1)] * 3,
    ]
    app.press("Ctrl+Shift+S")
    app.click_roster("Slowed")
    app.dialog.whom.setCurrentIndex(2)
    click_button(app.dialog, "Remove")
    assert app.roster[-1] == "Slowed, no. 1 3"
    assert not any(each.secret for each in app.state.view.casters)


def test_a_wound_is_unlinked_at_once_or_from_the_journal(app):
    add_foes(app, "Vex")
    app.cast("77")
    app.cast("vex -1")
    app.cast("vex -2")
    click(app.window.page.controls.unlink)
    assert [bool(each.cause) for each in app.stored] == [False, True, False]
    app.press("Ctrl+J")
    click_row(app.window.workspace.journal.list, 1)
    app.press("Shift+F5")
    assert [bool(each.cause) for each in app.stored] == [False] * 3


def test_the_sheet_sets_a_groups_hit_points_name_and_rolls(app):
    add_foes(app, "Guard", 2, most="", has_magic=False, notes="They want the key.")
    app.press("F2")
    sheet = app.dialog
    fill_in(sheet.hit_points, "2d8")
    fill_in(sheet.alias, "Masked man")
    fill_in(sheet.rolls, "Spear")
    click(sheet.confirm)
    assert ("does not end in a roll" in sheet.fault.text(), clipped(sheet)) == (True, [])
    fill_in(sheet.rolls, "Spear d20+3, Damage d6")
    app.dice.next = [1, 2, 8, 7, 14]
    app.confirm()
    assert hit_points(app, "Guard 1", "Guard 2") == [3, 15]
    panels = app.window.page.system
    assert panels.notes.toPlainText() == "They want the key."
    click_row(panels.rolls, 0)
    app.wait(5)
    assert app.verdict == "Rolled 17. Spear d20+3: 14 + 3."
    assert "Masked man 1" in app.window.side.show_display().accessibleDescription()
    app.activate()
    app.press("Ctrl+Shift+H")
    assert (panels.notes.toPlainText(), app.roster[-1][:14]) == ("", "Masked man × 2")


def test_counter_asks_who_shows_their_odds_and_sets_their_need(app):
    add_foes(app, "Vex")
    app.cast("567")
    click(app.named("verdict").counter)
    until_counted(app.dialog.slicer)
    rows = app.dialog.list.source.rows
    assert [each.text for each in rows] == ["Morwen", "Old Tobias", "Ilse"]
    assert (rows[0].tag, clipped(app.dialog)) == ("68% with 5 dice, risk <1%", [])
    click_row(app.dialog.list, 0)
    app.activate()
    assert (app.plan.caster.name, app.plan.terms.need, app.plan.pool) == ("Morwen", 3, 5)
    assert app.named("rollButton").text() == "Counter"
    app.cast("552")
    assert app.verdict.startswith("Too weak · 2 successes. Vex's ")
    assert not app.named("verdict").counter.isVisible()
    app.press("Ctrl+Z", "Esc")
    assert (app.plan.choices.countering, app.plan.terms.need) == (None, 1)


def test_interrupt_finds_the_only_chant_and_asks_among_several(app):
    ansel = named(app, "Brother Ansel")
    app.state.intent(do.AddCaster(replace(ansel, name="Sister Bree"), as_copy=True))
    for caster in (ansel, app.plan.caster):
        app.state.intent(do.ChooseMatrixSpell(caster.id, "Circle of Salt"))
        app.state.intent(do.TypeDice(caster.id, "552"))
    app.click_roster("Morwen")
    in_dialog(app, "Ctrl+Shift+I")
    answer(app, "bree")
    app.press("Ctrl+Shift+I")
    assert [each.caster for each in app.stored] == ["Sister Bree", "Brother Ansel"]
    assert (app.plan.caster.name, app.dialog) == ("Morwen", None)


def test_a_latecomer_is_asked_for_a_number_only_where_there_are_numbers(app):
    start_fight(app)
    add_foes(app, "Vex")
    process_events()
    assert app.dialog is None
    ids = tuple(each.id for each in app.state.view.casters)
    app.state.intent(do.SetOrder(ids, tuple(zip(ids, (20, 15, 10, 5, 1), strict=True))))
    add_foes(app, "Ghoul")
    until(lambda: app.dialog and app.dialog.isActiveWindow())
    assert clipped(app.dialog) == []
    answer(app, "12")
    assert (app.dialog, app.state.view.order[2].name) == (None, "Ghoul")


def test_ending_a_fight_clears_the_down_and_never_the_party(app):
    add_foes(app, "Vex")
    add_foes(app, "Sable")
    start_fight(app)
    for line in ("tob =0", "vex -9"):
        app.cast(line)
    assert "Vex, down, 0 of 8" in app.roster
    app.press("Ctrl+Shift+E")
    app.confirm()
    assert [each.name for each in app.state.view.casters][1:] == [
        "Old Tobias",
        "Ilse",
        "Brother Ansel",
        "Sable",
    ]


def test_an_encounter_is_copied_saved_and_opened_in_another_campaign(app, tmp_path):
    add_foes(app, "Cultist", 2)
    app.press("F4")
    app.click_roster("Foes elsewhere")
    fill_in(app.dialog.name, "The <b>crypt</b>")
    dialog = app.dialog
    click_button(dialog, "Save to a File…")
    choose_file(dialog, tmp_path / "crypt.toml")
    click_button(dialog, "Make a Copy")
    app.activate()
    app.drop(tmp_path / "crypt.toml")
    assert [words for words in app.roster if "crypt" in words] == [
        "The <b>crypt</b> · 2 foes, Start",
        "The <b>crypt</b> (copy) · 2 foes, Start",
        "The <b>crypt</b> · 2 foes, Start",
    ]
    roster = app.named("roster")
    box = roster.visualRect(roster.model().index(app.roster_row("The <b>crypt</b> (copy)")))
    click(roster.viewport(), box.topRight() + QPoint(-34, 12))
    assert app.state.view.settings.fight.name == "The <b>crypt</b> (copy)"
    app.press("Ctrl+Shift+H")
    assert not any("crypt" in words or words == "PREPARED" for words in app.roster)


def test_one_who_retires_loses_their_link_until_they_come_back(app):
    app.click_roster("Ilse")
    app.act("retire")
    assert ("RETIRED · 1" in app.roster, "Ilse" in links_of(app)) == (True, False)
    app.press("F3")
    assert ("RETIRED · 1" in app.roster, "Ilse" in links_of(app)) == (False, True)


def test_a_note_is_for_the_players_only_when_that_is_asked_for(app):
    app.press("Ctrl+Shift+J")
    note = app.window.workspace.journal.note
    click(note.for_players)
    for text in ("The bell tolls.", "It was Orrin."):
        note.setFocus()
        app.cast(text)
    assert [each.why for each in app.state.game.log_for(TABLE).oldest_first()] == [
        "The bell tolls."
    ]


def test_the_display_and_a_phone_show_the_partys_state_and_of_foes_who_is_down(app, room, brisk):
    app.cast("tob =12")
    app.cast("tob -5")
    tobias = named(app, "Old Tobias")
    for condition in (Condition("Dazed"), Condition("Cursed", secret=True)):
        app.state.intent(do.ChangeCondition(tobias.id, None, condition))
    display = app.window.side.show_display()
    assert "Old Tobias 7 of 12, Dazed" in display.accessibleDescription()
    add_foes(app, "Cultist", 3, most="73")
    start_fight(app)
    app.activate()
    app.cast("cultist 2 -99")
    phone = room.join(links_of(app)["Ilse"])
    phone.tap("go", "table")
    assert "Old Tobias Dazed 7 of 12" in phone.text
    assert "Cultist × 3 Down: Cultist 2 1 down" in phone.text
    assert "Cultist × 3 1 down" in display.accessibleDescription()
    assert not any(
        word in phone.text + display.accessibleDescription() for word in ("73", "Cursed")
    )


@pytest.fixture
def crowded(app):
    """A party of four, three single foes, six cultists and four things in play."""
    for name in ("Father Orrin", "Barrow ghost", "The Lich"):
        add_foes(app, name, most="40")
    add_foes(app, "Cultist", 6)
    ansel = named(app, "Brother Ansel").id
    steps = (do.TypeDice(ansel, "12155"), do.PickHeight(ansel, 5), do.TypeDice(ansel, "34"))
    for intent in (*steps, *steps):
        app.state.intent(intent)
    for caster in app.state.view.casters[:2]:
        app.state.intent(do.TypeDice(caster.id, "77"))
        app.state.intent(do.Pin(app.stored[-1].ref))
    for item in app.state.view.in_play:
        for fact, text in (("count", "3"), ("hit_points", "6")):
            app.state.intent(do.EditInPlay(item.key, fact, text))
    for caster in app.state.view.casters[:4]:
        app.state.intent(do.EditCaster(caster.id, most_hit_points="12"))
    start_fight(app)
    return app


def test_a_crowded_fight_fits_without_scrolling_and_latest_gives_way(crowded):
    app = crowded
    app.window.resize(1280, 640)
    process_events()
    latest = app.window.workspace.latest
    assert (app.named("roster").verticalScrollBar().maximum(), latest.isVisible()) == (0, False)
    assert clipped(app.window) == []
    app.window.resize(1280, 860)
    process_events()
    assert (app.named("roster").verticalScrollBar().maximum(), latest.isVisible()) == (0, True)


@pytest.mark.parametrize("typed", ["6", "2d6", "3+3"])
def test_a_bare_amount_on_a_row_is_questioned_and_heals_nobody(app, typed):
    app.cast("morwen =4")
    app.press("F6", "-", "Backspace")
    app.cast(typed)
    assert app.message == f"Type -{typed} to wound, +{typed} to heal or ={typed} to set."
    assert app.plan.caster.hit_points.words == "4 of 4"
