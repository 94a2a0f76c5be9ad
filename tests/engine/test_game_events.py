"""What screens are told, and what the tables show when another window changes the file."""

from contextlib import closing

import pytest
from table import Table

from engine.campaign.files import open_campaign
from engine.play import intents as do


@pytest.fixture
def other_window(saved_table):
    with closing(open_campaign(saved_table.campaign.store.path)) as campaign:
        yield Table(campaign)


def listen(table):
    """A list that gets each event from now on."""
    events = []
    table.game.listeners.append(events.append)
    return events


def test_a_throw_is_announced_at_once_and_its_verdict_when_it_lands(table):
    events = listen(table)
    table.throw(table.morwen, 7, 8)
    assert (events[-1].thrown.entry.dice, events[-1].decided) == ((7, 8), None)
    table.game.land()
    assert (events[-1].thrown, events[-1].decided.entry.dice) == (None, (7, 8))


def test_a_players_choice_is_news_for_their_phone_alone(table):
    events = listen(table)
    table.as_player(table.ilse, do.Choose(table.ilse, pool=5))
    assert [each.only_for for each in events] == [table.ilse]


def test_a_sent_cast_is_news_for_every_screen(table):
    events = listen(table)
    table.send(table.ilse)
    assert [each.only_for for each in events] == [""]


def test_screens_are_told_once_that_another_window_changed_the_file(saved_table, other_window):
    events = listen(saved_table)
    other_window.type(other_window.ilse, "77")
    saved_table.game.check_file()
    saved_table.game.check_file()
    assert [each.reloaded for each in events] == [True]


def test_both_tables_show_a_correction_from_another_window(saved_table, other_window):
    table = saved_table
    table.type(table.morwen, "77")
    other_window.do(do.Correct(table.log[0].ref, dice=(8, 9)))
    table.game.check_file()
    assert table.result.entry.dice == (8, 9)
    assert table.public.tray.result.entry.dice == (8, 9)


def test_a_practice_cast_stays_when_another_window_changes_the_file(saved_table, other_window):
    table = saved_table
    table.do(do.Choose(table.morwen, practice=True), do.TypeDice(table.morwen, "77"))
    other_window.type(other_window.ilse, "88")
    table.game.check_file()
    assert table.result.entry.dice == (7, 7)


def test_a_throw_of_checks_leaves_when_another_window_deletes_one(saved_table, other_window):
    table = saved_table
    table.summon()
    table.summon()
    table.do(do.NextTurn(), do.Check(text="1 2"))
    other_window.do(do.DeleteEntry(table.log[-1].ref))
    table.game.check_file()
    assert (table.result, table.public.tray.result) == (None, None)


def test_a_cast_begun_in_another_window_does_not_pass_for_the_one_that_it_ended(
    saved_table, other_window
):
    table = saved_table
    table.type(table.ansel, "123")
    other_window.game.check_file()
    other_window.do(do.Interrupt(table.ansel), do.TypeDice(table.ansel, "456"))
    table.game.check_file()
    assert table.result is None
