"""The window says what a newcomer would otherwise miss."""

import pytest
from driver import click, click_button, clipped, fill_in
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication
from waiting import process_events, until

from engine.play import intents as do
from engine.play.viewers import player_of


def fight(app, *names):
    by_name = {each.name: each.id for each in app.state.view.casters}
    app.state.intent(do.StartFight("Gate", tuple(by_name[name] for name in names)))


def add_cultists(app):
    app.state.intent(do.AddCaster(replace(app.plan.caster, name="Cultist", is_gms=True), False, 3))


def miscast(app, consequence):
    app.state.choose(need=1, modifier=-20)
    app.cast("0 0 6")
    app.state.intent(do.KeepConsequence(app.state.view.tray.result.entry.ref, consequence))
    return app.window.page.consequence


def test_the_top_bar_starts_a_fight_and_the_last_button_counts_the_foes_it_removes(app):
    add_cultists(app)
    click_button(app.window, "Start a fight…")
    app.confirm()
    assert not app.window.top_bar.fight.isVisible()
    app.act("end_fight")
    assert app.dialog.confirm.text() == "End, and Remove 3 Foes"
    app.dialog.foes.tick(0, True)
    assert app.dialog.confirm.text() == "End"
    app.dialog.foes.tick(0, False)
    app.confirm()
    assert app.window.top_bar.notice.text() == "Ended the fight, and removed 3 foes."
    click_button(app.window.top_bar, "Undo")
    assert (app.message, len(app.state.view.casters)) == ("Undone: End Fight.", 7)


def test_a_groups_turn_names_the_key_for_its_other_members(app):
    add_cultists(app)
    fight(app, "Ilse", "Cultist 1", "Cultist 2", "Cultist 3")
    app.press("Ctrl+Return")
    assert "Press Ctrl+2, or click the group" in app.verdict
    app.press("Ctrl+2")
    assert app.plan.caster.name == "Cultist 2"


def test_a_turn_that_leaves_a_cast_half_done_says_so(app):
    fight(app, "Brother Ansel", "Ilse")
    app.cast("12155")
    app.press("Ctrl+Return")
    assert app.message == "Brother Ansel’s Summon still needs a Height."


def test_a_cast_from_a_phone_waits_where_the_verdict_will_be(app):
    ilse = app.state.view.casters[2]
    app.state.game.intent(do.SendCast(ilse.id, "56"), player_of(ilse.id))
    assert app.verdict.endswith("need 1 · own 5 6")
    app.press("Return")
    assert app.stored == []
    click_button(app.window, "Take it")
    assert [(each.caster, each.dice) for each in app.stored] == [("Ilse", (5, 6))]


def test_undo_and_redo_say_what_they_did_on_any_page(app):
    app.cast("56")
    app.press("Ctrl+J", "Ctrl+Z")
    assert app.window.top_bar.notice.text() == "Undone: Cast."
    app.press("Ctrl+Y")
    assert app.window.top_bar.notice.text() == "Redone: Cast."


def test_the_end_of_practice_and_a_need_out_of_reach_are_said(app):
    app.press("Ctrl+Shift+P", "Ctrl+2")
    assert app.message == "Practice is over: these casts are logged."
    app.state.choose(pool=2, need=3)
    assert app.message == "Need 3 is out of reach: 2 is the most with 2 dice."


def test_a_slip_among_typed_faces_casts_nothing(app):
    app.cast("5 7 12")
    assert (app.stored, app.message) == ([], "A d10 has no face “12”. For two, add a space.")


def test_a_half_written_note_is_kept_at_quitting(start):
    app = start()
    app.act("note")
    app.type("The guards saw")
    assert [each.note for each in start().stored] == ["The guards saw"]


def test_moves_that_would_change_nothing_are_greyed(app):
    actions = app.window.menus.actions
    names = ("to_scene", "to_elsewhere", "to_party", "to_gm", "first_round")
    assert [name for name in names if actions[name].isEnabled()] == ["to_elsewhere", "to_gm"]
    app.press("F4", "Ctrl+Return")
    assert [n for n in names if actions[n].isEnabled()] == ["to_scene", "to_gm", "first_round"]


@pytest.mark.parametrize(
    ("consequence", "span"),
    [
        ("Blind for three rounds, and cold.", "3 rounds"),
        ("Dazed for a round.", "1 round"),
        ("Mute for 12 rounds", "12 rounds"),
        ("No sneaking this scene.", "this fight"),
        ("The effect arrives a round late.", ""),
    ],
)
def test_a_consequence_left_on_a_caster_lasts_as_long_as_it_says(app, consequence, span):
    fight(app, "Morwen")
    click(miscast(app, consequence).leave)
    app.confirm()
    assert [(c.name, c.span) for c in app.plan.caster.conditions] == [(consequence, span)]


def test_the_consequence_of_a_secret_is_offered_as_a_secret_condition(app):
    bar = miscast(app, "The duke's ghost follows her.")
    app.act("reveal")
    click(bar.leave)
    assert app.dialog.secret.isChecked()
    fill_in(app.dialog.name, "Haunted")
    app.confirm()
    assert [each.name for each in app.plan.caster.conditions] == ["Haunted"]


def test_practice_leaves_nothing_on_a_caster(app):
    app.state.choose(practice=True)
    assert not miscast(app, "Blind.").leave.isVisible()


def test_an_import_starts_at_the_cell_that_is_wrong(app):
    QApplication.clipboard().setText("Chill,Evoke,Bone\nGaze,Commune,Fire")
    app.press("Ctrl+V")
    assert app.dialog.table.currentIndex().data() == "Fire"


def test_luck_names_each_face_above_its_count(app):
    app.cast("556")
    app.act("luck")
    luck = app.window.workspace.journal.luck
    until(lambda: luck.typed.histogram.bars and luck.typed.histogram.bars.total == 3)
    labels = [label for _, label in luck.typed.histogram.ticks["bottom"]]
    assert labels[3:6] == ["4\n×0", "5\n×2", "6\n×1"]


def test_a_long_name_of_a_fight_is_not_cut(app):
    app.window.resize(1280, 640)
    app.state.intent(do.StartFight("The siege of the barrow gate", (app.plan.caster.id,)))
    process_events()
    assert clipped(app.window) == []


def test_the_gm_is_told_why_the_table_sees_no_spell(app):
    app.press("Ctrl+U")
    app.cast("567")
    assert app.message.startswith("The table is not shown this spell")
    app.press("Down")
    assert app.message.startswith("Suggestion")
