"""Pinning a cast in play, and editing what is there."""

import pytest

from engine import BonecastError
from engine.play import intents as do


def pin(table, rounds="0"):
    """Returns the key of Morwen's effect."""
    table.type(table.morwen, "5 6")
    table.do(do.Pin(table.log[0].ref))
    key = table.in_play[0].key
    table.do(do.EditInPlay(key, "rounds_left", rounds))
    return key


def test_a_pinned_matrix_cast_shows_its_amounts_and_attitude(table):
    table.summon("12155")
    table.do(do.Dismiss(table.in_play[0].key))
    table.do(do.Pin(table.log[0].ref))
    [effect] = table.in_play
    assert (effect.detail, effect.attitude) == ("6 Hit Dice", "neutral")


@pytest.mark.parametrize(("typed", "rounds"), [("+2", 5), ("-1", 2), ("7", 7), ("0", 0), ("", 0)])
def test_rounds_can_be_changed_set_or_lifted(table, typed, rounds):
    key = pin(table, "3")
    table.do(do.EditInPlay(key, "rounds_left", typed))
    assert table.in_play[0].rounds_left == rounds


def test_a_round_cannot_be_taken_from_an_effect_that_has_no_limit(table):
    key = pin(table)
    with pytest.raises(BonecastError, match="no number yet"):
        table.do(do.EditInPlay(key, "rounds_left", "-1"))
    assert len(table.in_play) == 1


def test_extending_adds_a_round(table):
    table.do(do.Extend(pin(table, "3")))
    assert table.in_play[0].rounds_left == 4


def test_an_effect_that_has_no_limit_cannot_be_extended(table):
    key = pin(table)
    with pytest.raises(BonecastError, match="until it is dismissed"):
        table.do(do.Extend(key))


def test_a_secret_casters_revealed_effect_is_someones(table):
    table.do(do.EditCaster(table.morwen, secret=True))
    key = pin(table)
    table.do(do.SetEffectSecret(key, False))
    assert [each.caster for each in table.public.told_in_play] == ["Someone"]


@pytest.mark.parametrize("secret", [False, True])
def test_an_effect_that_is_already_as_secret_as_asked_keeps_what_players_are_told(table, secret):
    key = pin(table)
    table.do(do.SetEffectSecret(key, secret))
    table.do(do.Place((table.morwen,), is_gms=True))
    before = table.in_play
    table.do(do.SetEffectSecret(key, secret))
    assert table.in_play == before
