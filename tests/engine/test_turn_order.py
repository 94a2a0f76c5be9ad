"""Whose side a newcomer is on, and what each viewer sees of the turns."""

import pytest
from msgspec.structs import replace

from engine.campaign.caster import NO_MAGIC, Caster
from engine.play import intents as do
from engine.play.sides import is_likely_gms


@pytest.fixture
def newcomer(table):
    return Caster.new("Vex", table.campaign.game)


def turn(view):
    """The round, and the names of those who have the turn."""
    return view.settings.round, [seat.name for seat in view.order if seat.has_turn]


def test_a_group_is_suggested_for_the_gms_side(table, newcomer):
    assert not is_likely_gms(table.campaign, newcomer)
    assert is_likely_gms(table.campaign, newcomer, how_many=2)


def test_a_secret_caster_is_suggested_for_the_gms_side_even_with_a_player(table, newcomer):
    assert is_likely_gms(table.campaign, replace(newcomer, secret=True, player="Jo"))


def test_a_plain_name_is_suggested_for_the_gms_side(table, newcomer):
    assert is_likely_gms(table.campaign, newcomer.with_system(NO_MAGIC))


def test_one_who_comes_during_a_fight_is_suggested_for_the_gms_side(table, newcomer):
    table.do(do.StartFight("Crypt", (table.morwen, table.ilse)))
    assert is_likely_gms(table.campaign, newcomer)


def test_the_gm_sees_a_secret_casters_turn_and_the_players_see_the_one_before(table):
    table.do(do.EditCaster(table.ilse, secret=True))
    table.do(do.StartFight("Crypt", (table.morwen, table.ilse)))
    table.do(do.NextTurn())
    assert turn(table.view) == (1, ["Ilse"])
    assert turn(table.public) == (1, ["Morwen"])


def test_players_see_an_empty_order_in_a_fight_of_secret_casters(table):
    table.do(do.EditCaster(table.ilse, secret=True))
    table.do(do.StartFight("Crypt", (table.ilse,)))
    assert (table.public.settings.round, table.public.order) == (1, ())


def test_a_secret_cast_on_an_open_turn_shows_that_something_is_cast(table):
    table.do(do.EditCaster(table.ilse, secret=True))
    table.do(do.StartFight("Crypt", (table.morwen, table.ilse)))
    table.type(table.ilse, "77")
    assert table.public.tray.who == "Something is being cast"


def test_a_secret_cast_on_the_turn_of_one_who_has_fled_shows_that_something_is_cast(table):
    table.do(do.EditCaster(table.ilse, secret=True))
    table.do(do.StartFight("Crypt", (table.morwen, table.tobias, table.ilse)))
    table.do(do.Place((table.morwen,), is_elsewhere=True))
    table.type(table.ilse, "77")
    assert table.public.tray.who == "Something is being cast"


def test_a_groups_turn_goes_unnoticed_when_only_a_secret_member_is_left(table, newcomer):
    table.do(do.AddCaster(replace(newcomer, is_gms=True), how_many=2))
    lurking, fled = (each.id for each in table.view.casters[-2:])
    table.do(do.EditCaster(lurking, secret=True))
    table.do(do.StartFight("Crypt", (table.morwen, lurking, fled)))
    table.do(do.Place((fled,), is_elsewhere=True))
    table.type(table.morwen, "77")
    before = table.public.tray
    table.do(do.NextTurn())
    table.type(lurking, "77")
    assert table.public.tray == before
