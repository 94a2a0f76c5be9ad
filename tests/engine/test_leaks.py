"""Secrets stay secret when two ordinary actions meet."""

from contextlib import closing

import pytest
from cases import DATA
from marked_evening import MarkedEvening
from msgspec.structs import replace
from table import Table

from engine import load_ruleset
from engine.campaign.caster import SPELL_MATRIX, Caster
from engine.campaign.conditions import Condition
from engine.campaign.files import open_campaign
from engine.exchange.caster_files import may_be_gms, read_caster, write_caster
from engine.exchange.sheet_page import caster_sheet
from engine.play import intents as do
from engine.play.sides import is_likely_gms
from engine.play.viewers import GM_HIDING_SECRETS, TABLE, player_of
from engine.present.next_step import guidance
from engine.present.sent_casts import describe_answer
from engine.work import finish

CURSE = Condition("Lycanthropy", -1, rounds_left=2)


def villain(table, name="Lich", **facts):
    caster = Caster.new(name, load_ruleset("draft")).with_system(SPELL_MATRIX)
    table.do(do.AddCaster(replace(caster, is_gms=True, **facts)))
    return caster.id


def summon(table, caster_id):
    table.do(do.ChooseMatrixSpell(caster_id, "Summon"), do.TypeDice(caster_id, "12155"))
    table.do(do.PickHeight(caster_id, 5), do.TypeDice(caster_id, "34"))
    return table.log[-1]


def all_that_players_have(table):
    views = [table.game.view_for(each) for each in (TABLE, player_of(table.ilse))]
    return repr((views, table.public_log))


def told(table):
    return [(each.caster, each.spell) for each in table.public_log]


BETWEEN = {
    "a plain roll": lambda table: table.type(table.morwen, "d20"),
    "a cast for another": lambda table: table.do(
        do.Select(table.ilse), do.TypeDice(table.ilse, "77")
    ),
    "a practice roll": lambda table: table.do(
        do.Choose(table.morwen, practice=True), do.TypeDice(table.morwen, "77")
    ),
    "their phone's cast": lambda table: table.do(do.TakeCast(table.send(table.morwen, "77"))),
    "a restart": Table.restart,
    "its secret cast": lambda table: table.type(table.morwen, "77"),
    "the switch going off": lambda table: table.do(do.ToggleSecret(table.morwen)),
}


@pytest.mark.parametrize("first", BETWEEN)
@pytest.mark.parametrize("second", BETWEEN)
def test_a_spell_chosen_under_secret_stays_off_the_players_screens(saved_table, first, second):
    table = saved_table
    table.do(do.ToggleSecret(table.morwen), do.Improvise(table.morwen, "Animate dead"))
    for step in (first, second):
        if step == "its secret cast" and not table.plan(table.morwen).is_secret:
            table.do(do.ToggleSecret(table.morwen))
        BETWEEN[step](table)
        for intent in (do.Select(table.morwen), do.Choose(table.morwen, need=2)):
            table.game.land()
            assert "Animate" not in all_that_players_have(table)
            table.do(intent)
        assert "Animate" not in all_that_players_have(table)


def test_it_is_shown_once_it_is_replaced_revealed_or_cast_openly(table):
    choosing = (do.ToggleSecret(table.morwen), do.Improvise(table.morwen, "Animate dead"))
    table.do(*choosing, do.ToggleSecret(table.morwen), do.Improvise(table.morwen, "Gloom"))
    assert table.public.tray.what == "Gloom"
    table.do(*choosing, do.ToggleSecret(table.morwen), do.TypeDice(table.morwen, "77"))
    assert table.public.tray.what == "Animate dead"
    table.do(do.ToggleSecret(table.morwen), do.TypeDice(table.morwen, "77"))
    table.do(do.SetSecret(table.log[-1].ref, False), do.Choose(table.morwen, need=2))
    assert (table.public.tray.what, table.public.tray.result) == ("Evoke Bone", None)
    table.do(do.Undo(), do.Choose(table.morwen, need=1))
    assert table.public.tray.what == ""


def test_a_throw_of_several_checks_names_no_hidden_caster(table):
    table.summon()
    lich = villain(table, secret=True)
    summon(table, lich)
    table.do(do.SetEffectSecret(table.in_play[-1].key, False), do.NextTurn(), do.Check(text="1 6"))
    assert table.public.tray.result.why == "Someone's Summon ends."
    assert "Lich" not in all_that_players_have(table)
    assert "Lich" not in repr(table.game.view_for(GM_HIDING_SECRETS))


def test_a_throw_of_several_checks_leaves_the_table_when_one_is_made_secret(table):
    table.summon()
    cast = summon(table, villain(table, "Cultist"))
    table.do(do.NextTurn(), do.Check(text="1 6"), do.SetSecret(cast.ref, True))
    assert table.public.tray.result is None


@pytest.mark.parametrize("spell", ["Circle of Salt", "Pyre Light"])
def test_a_foes_spell_is_not_named_until_it_is_cast(table, spell):
    foe = villain(table, "Cultist")
    table.do(do.ChooseMatrixSpell(foe, spell), do.Roll(foe))
    table.game.land()
    assert (table.public.tray.what, table.public.told_in_play[0].label) == ("a spell", "A spell")
    table.do(do.Interrupt(foe))
    assert told(table) == [("Cultist", "a spell")]
    assert spell not in all_that_players_have(table)
    table.do(do.Undo(), do.NextTurn(), do.TypeDice(foe, "56"))
    if spell == "Circle of Salt":
        table.do(do.Release(foe))
    assert table.public.tray.what == spell


def test_a_past_telling_outlasts_a_new_name_a_new_side_and_deletion(table):
    lich = villain(table, secret=True)
    table.do(do.SetSecret(summon(table, lich).ref, False))
    table.do(do.EditCaster(lich, name="Hooded stranger"), do.EditCaster(lich, secret=False))
    table.do(do.ChangeCondition(lich, None, CURSE), do.Place((lich,), is_gms=False))
    table.do(do.Advance(table.ilse, "talent", 0, 1), do.TypeDice(table.ilse, "77"))
    before = table.public_log
    assert told(table) == [("Someone", "Summon"), ("Ilse", "Commune"), ("Ilse", "Assume Darkness")]
    assert table.as_player(lich).casters[0].conditions == ()
    for change in (
        do.EditCaster(table.ilse, name="Traitor"),
        do.Place((table.ilse,), is_gms=True),
        do.EditCaster(table.ilse, secret=True),
        do.DeleteCasters((table.ilse, lich)),
    ):
        table.do(change)
        assert table.public_log == before


def test_reveal_gives_the_name_that_players_know_by_then(table):
    lich = villain(table, secret=True)
    cast = summon(table, lich)
    table.do(do.EditCaster(lich, name="Hooded stranger", secret=False))
    table.do(do.SetSecret(cast.ref, False))
    assert (told(table), table.public.told_in_play) == ([("Hooded stranger", "Summon")], ())
    assert table.game.log_for(GM_HIDING_SECRETS).newest(1)[0].caster == "Hooded stranger"


def test_what_is_in_play_follows_a_name_from_the_sheet_or_from_a_file(table):
    table.summon()
    table.do(do.EditCaster(table.ansel, name="Father Ansel"))
    assert table.public.told_in_play[0].caster == "Father Ansel"
    table.do(
        do.UpdateCaster(table.ansel, replace(table.campaign.caster(table.ansel), name="Abbot"))
    )
    assert (table.in_play[0].caster, table.public.told_in_play[0].caster) == ("Abbot", "Abbot")
    table.do(do.DeleteCasters((table.ansel,)), do.Dismiss(table.in_play[0].key))
    assert [caster for caster, _ in told(table)] == ["Brother Ansel", "Abbot"]


def test_an_effect_has_a_secret_switch_of_its_own(table):
    table.summon()
    cast = table.log[0]
    table.do(do.SetEffectSecret(table.in_play[0].key, True), do.NextTurn(), do.Check(text="1"))
    table.do(do.SetSecret(cast.ref, True), do.SetSecret(cast.ref, False))
    assert (table.public.told_in_play, len(table.public_log)) == ((), 1)
    table.do(do.SetEffectSecret(table.in_play[0].key, False))
    assert (len(table.public.told_in_play), len(table.public_log)) == (1, 1)


@pytest.mark.parametrize("how", ["from the start", "by its entry", "by its switch"])
def test_a_secret_condition_is_on_no_phone_sheet_or_file_nor_is_its_ending(table, tmp_path, how):
    table.do(do.ChangeCondition(table.ilse, None, replace(CURSE, secret=how == "from the start")))
    if how == "by its entry":
        table.do(do.SetSecret(table.log[0].ref, True))
    if how == "by its switch":
        table.do(do.ChangeCondition(table.ilse, CURSE, replace(CURSE, secret=True)))
    ilse = table.campaign.caster(table.ilse)
    write_caster(tmp_path / "ilse.toml", ilse)
    sheet = finish(caster_sheet(ilse, table.campaign.settings))
    hiding = table.game.view_for(GM_HIDING_SECRETS)
    assert "Lyc" not in repr((sheet, (tmp_path / "ilse.toml").read_text(), hiding))
    table.do(do.UpdateCaster(table.ilse, read_caster(tmp_path / "ilse.toml").caster))
    assert table.as_player(table.ilse).plan.mastery == 4
    table.do(do.TakeCast(table.send(table.ilse, "77")))
    assert describe_answer(table.as_player(table.ilse).answer).endswith("with Mastery 3.")
    for _ in range(2):
        assert "Lyc" not in all_that_players_have(table)
        table.do(do.NextTurn())
    assert table.log[-1].spell == "Lycanthropy"
    assert "Lyc" not in all_that_players_have(table)


def test_a_condition_that_is_renamed_and_shown_keeps_its_old_name_secret(table):
    secret = replace(CURSE, secret=True)
    table.do(do.ChangeCondition(table.ilse, None, secret))
    table.do(do.ChangeCondition(table.ilse, secret, replace(CURSE, name="Fever")))
    assert told(table) == [("Ilse", "Fever")]
    assert [each.name for each in table.as_player(table.ilse).casters[0].conditions] == ["Fever"]


def test_a_caster_file_carries_side_and_secrecy(table, tmp_path):
    path = tmp_path / "lich.toml"
    write_caster(path, table.campaign.caster(villain(table, secret=True)))
    file = read_caster(path)
    assert (file.caster.is_gms, file.caster.secret, may_be_gms([], file)) == (True, True, False)


def test_a_caster_file_of_version_3_opens_whole():
    lich = read_caster(DATA / "caster-3.toml").caster
    assert (lich.name, lich.is_gms, lich.secret) == ("Zoë the Lich", True, True)
    assert [(each.name, each.secret) for each in lich.conditions] == [("Warded", True)]


def test_a_file_that_might_put_a_gms_caster_in_the_party_is_asked_about(table, tmp_path):
    old = read_caster(DATA / "caster-2.toml")
    assert (old.caster.notes, old.says_side) == ("Owes the ferryman", False)
    assert not may_be_gms(table.campaign.casters, old)
    lich = villain(table, secret=True)
    assert may_be_gms(table.campaign.casters, old)
    assert not may_be_gms(
        table.campaign.casters, old._replace(caster=replace(old.caster, player="Jo"))
    )
    path = tmp_path / "before-turning.toml"
    write_caster(path, replace(table.campaign.caster(lich), secret=False, is_gms=False))
    assert may_be_gms(table.campaign.casters, read_caster(path))


def test_once_the_gm_has_a_caster_a_newcomer_is_theirs_unless_a_player_is_named(table):
    newcomer = Caster.new("Vex", load_ruleset("draft"))
    assert not is_likely_gms(table.campaign, newcomer)
    villain(table)
    assert is_likely_gms(table.campaign, newcomer)
    assert not is_likely_gms(table.campaign, replace(newcomer, player="Jo"))


def test_a_foe_who_was_selected_at_closing_waits_for_the_gms_first_action(saved_table):
    table = saved_table
    foe = villain(table, "Cultist")
    table.do(do.ChooseMatrixSpell(foe, "Circle of Salt"), do.TypeDice(foe, "55"))
    table.restart()
    table.send(table.ilse)
    assert (table.public.tray.who, table.result.entry.caster) == ("", "Cultist")
    table.do(do.Choose(foe, pool=2))
    assert table.public.tray.who == "Cultist"


def test_a_players_view_holds_no_way_back_to_the_campaign(table):
    table.summon()
    table.send(table.ilse)

    def parts(value):
        yield value
        if isinstance(value, tuple | list):
            for each in value:
                yield from parts(each)
        for name in getattr(value, "__struct_fields__", ()):
            yield from parts(getattr(value, name))

    kinds = {type(each).__name__ for each in parts(table.as_player(table.ilse))}
    assert {"Caster", "Request", "ToldItem"} <= kinds
    assert not kinds & {"Campaign", "Log", "Store", "Selection", "Game", "function", "method"}


def test_older_entries_keep_the_audience_and_name_that_they_had(tmp_path):
    path = tmp_path / "old.bonecast"
    path.write_bytes((DATA / "version-3-secrets.bonecast").read_bytes())
    with closing(open_campaign(path)) as campaign:
        table = Table(campaign)
        # As format 3's own release tells them.
        expected = [
            ("Morwen", "Evoke Bone", True),
            ("Old Tobias", "Commune Essence", False),
            ("Someone", "Grave wind", False),
            ("Someone", "Assume Beast", False),
            ("Ilse", "Scarred", False),
            ("Cultist", "Circle of Salt", False),
            ("Ilse", "d20", True),
        ]
        assert [(e.caster, e.spell, bool(e.why)) for e in table.public_log] == expected
        assert [(each.caster, each.label) for each in table.public.told_in_play] == [
            ("Cultist", "A spell")
        ]
        ids = {each.name: each.id for each in campaign.casters}
        table.do(do.Place((ids["Cultist"],), is_gms=False))
        table.do(do.EditCaster(ids["Lich"], secret=False))
        assert [(e.caster, e.spell, bool(e.why)) for e in table.public_log] == expected
        shown = {name: table.as_player(ids[name]).casters[0] for name in ("Ilse", "Cultist")}
        assert [each.name for each in shown["Ilse"].conditions] == ["Scarred"]
        assert (shown["Cultist"].conditions, "Betrayal" in repr(table.public)) == ((), False)


@pytest.mark.parametrize("seed", range(8))
def test_no_marker_reaches_the_players_until_the_gm_reveals_it(saved_table, seed):
    table = saved_table
    evening = MarkedEvening(table, seed)
    viewers = [TABLE, *map(player_of, evening.players)]
    for _ in evening.moments(120):
        evening.check(repr([table.game.view_for(each) for each in viewers]))
    recap = evening.recap()
    evening.check(recap)
    assert evening.markers > 30
    assert any(marker in recap for marker in evening.revealed)


def test_undoing_an_open_cast_of_a_secret_spell_takes_it_off_the_display_again(table):
    table.do(do.ToggleSecret(table.morwen), do.Improvise(table.morwen, "Stab Tobias"))
    table.do(do.TakeCast(table.send(table.morwen, "77")))
    assert guidance(table.view.plan, table.view.settings).endswith("casting it will show it.")
    table.do(do.TypeDice(table.morwen, "77"), do.Undo())
    assert table.view.plan.spell_name == "Stab Tobias"
    assert "Stab" not in all_that_players_have(table)
