"""Where a phone and the laptop meet."""

import sqlite3
from contextlib import closing

import pytest
from driver import clipped
from phones import links_of
from waiting import until, until_counted

from engine.play import intents as do
from engine.talents.spells import Cell

pytestmark = pytest.mark.usefixtures("brisk")


def id_of(app, name):
    return next(each.id for each in app.state.view.casters if each.name == name)


def sending(app, room, name, dice=""):
    phone = room.join(links_of(app)[name])
    phone.tap("read")
    if dice:
        phone.send_own(dice)
    else:
        phone.tap("send", ticket=phone.ticket)
    phone.wait_for("waiting for the GM")
    return phone


@pytest.mark.parametrize("keys", [("F8",), ("Shift+F8", "Return")])
def test_both_keys_take_a_cast_with_the_modifier_that_its_caster_was_given(app, room, keys):
    app.state.intent(do.Choose(id_of(app, "Old Tobias"), modifier=-2))
    phone = sending(app, room, "Old Tobias", "5 5")
    assert "modifier −2" in app.roster[app.roster_row("Old Tobias") + 1]
    app.press(*keys)
    assert (app.plan.caster.name, app.stored[0].modifier) == ("Morwen", -2)
    phone.wait_for("with a modifier of −2 and Mastery 2.")


def test_a_number_typed_in_the_dialog_replaces_the_matrix_pool(app, room):
    sending(app, room, "Brother Ansel")
    app.press("Shift+F8")
    until(lambda: app.dialog.isActiveWindow())
    app.type("4")
    app.press("Return")
    assert app.state.game.dice_in_air == 4


def test_a_waiting_phone_offers_no_choices_and_says_why_if_one_is_tapped(app, room):
    phone = sending(app, room, "Ilse")
    assert "step_need" not in phone.html
    phone.tap("cell", "0 1")
    phone.wait_for("Take it back first")
    phone.tap("withdraw")
    phone.wait_for("You took back Assume Darkness")
    phone.tap("read")
    assert "step_need" in phone.html


def test_a_refusal_under_a_taken_casts_odds_leaves_the_focus_where_it_is(app, room):
    sending(app, room, "Ilse", "5 5 6 7")
    app.press("F8", "Ctrl+F")
    field = app.window.focusWidget()
    assert app.window.page.finder.isAncestorOf(field)
    app.state.try_intent(do.DeclineCast("no such request"))
    assert app.window.page.sent_odds.isVisible()
    assert app.window.focusWidget() is field


def test_a_taken_cast_stands_under_no_practice_banner_and_over_its_own_odds(app, room):
    page = app.window.page
    app.cast("77")
    app.act("practice")
    assert page.cast_panel.practice.isVisible()
    app.state.intent(do.Choose(id_of(app, "Ilse"), modifier=-3))
    sending(app, room, "Ilse", "5 5 6 7")
    app.press("F8")
    until_counted(page.sent_odds.slicer)
    assert (page.cast_panel.practice.isVisible(), len(app.stored)) == (False, 2)
    assert (page.sent_odds.isVisible(), app.talents.odds.isVisible()) == (True, False)
    assert page.spoken_odds().startswith("4 dice, Mastery 1, need 1: ")
    assert (page.sent_odds.histogram.bars.last_roll, clipped(app.window)) == (4, [])
    app.press("Down")
    assert (page.sent_odds.isVisible(), app.talents.odds.isVisible()) == (False, True)
    app.cast("77")
    assert (page.cast_panel.practice.isVisible(), len(app.stored)) == (True, 2)


def test_a_tap_on_a_cell_leaves_the_fizzle_choice_open(app, room):
    phone = room.join(links_of(app)["Morwen"])
    phone.tap("cell", "2 1")
    phone.send_own("10 1 6")
    phone.wait_for("waiting for the GM")
    app.press("F8")
    phone.wait_for("fizzle instead")
    phone.tap("cell", "1 2")
    assert "fizzle instead" in phone.text
    phone.tap("read")
    assert "fizzle instead" not in phone.wait_for("Mastery 4")


def test_after_a_restart_the_phone_is_told_that_its_cast_was_lost(start, room):
    app = start()
    app.cast("77")
    sending(app, room, "Morwen", "5 6")
    phone = room.join(links_of(start())["Morwen"])
    assert "was not cast, since Bonecast restarted" in phone.text
    assert "successes" not in phone.text


def test_a_phone_is_redrawn_while_the_file_is_locked(app, room):
    app.state.intent(do.Choose(app.plan.caster.id, Cell(0, 0)))
    app.cast("77")
    link = links_of(app)["Ilse"]
    with closing(sqlite3.connect(app.state.campaign.store.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        phone = room.join(link)
        phone.tap("go", "table")
        assert "Morwen · Commune Darkness" in phone.wait_for("Latest casts")
        phone.tap("go", "change")
        assert "Choose a spell" in phone.text


def test_enter_presses_the_dialogs_button_that_has_the_focus(app, room):
    phone = sending(app, room, "Ilse", "5 6")
    app.press("Shift+F8")
    until(lambda: app.dialog.isActiveWindow())
    app.press("Tab", "Tab")
    assert app.dialog.focusWidget().text() == "Decline"
    app.press("Return")
    phone.wait_for("The GM declined")
    assert app.stored == []


def test_a_later_verdict_is_set_apart_from_a_declined_cast(app, room):
    phone = sending(app, room, "Morwen", "5 6")
    app.state.intent(do.DeclineCast(app.state.view.requests[0].id))
    app.cast("77")
    assert "Clean" in phone.wait_for("The GM declined Evoke Bone. Since then: Evoke Bone")


def test_the_cast_that_took_a_sent_ones_place_is_not_called_a_later_one(app, room):
    phone = sending(app, room, "Morwen", "5 6")
    app.cast("56")
    text = phone.wait_for("The GM played at the laptop")
    assert ("Clean" in text, "Since then" in text) == (True, False)


def test_a_verdict_shows_as_news_on_the_other_tabs(app, room):
    phone = sending(app, room, "Morwen", "5 6")
    phone.tap("go", "table")
    assert "Cast waiting…" in phone.text
    app.press("F8")
    phone.wait_for("Cast ● answered")


def test_the_gm_is_told_that_a_roll_would_replace_a_sent_cast(app, room):
    sending(app, room, "Old Tobias")
    assert "replace" not in app.message
    app.press("Ctrl+2")
    assert app.message == "F8 takes the cast that they sent. Rolling here would replace it."
    assert clipped(app.window) == []


def test_that_warning_promises_no_key_for_a_later_cast_and_spares_practice(app, room):
    sending(app, room, "Old Tobias")
    sending(app, room, "Ilse")
    app.press("Ctrl+3")
    assert app.message == "A cast that they sent is waiting. Rolling here would replace it."
    app.press("Ctrl+Shift+P")
    app.cast("77")
    assert "replace" not in app.message
    assert len(app.state.view.requests) == 2
