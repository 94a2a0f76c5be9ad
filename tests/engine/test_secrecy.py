from contextlib import closing
from random import Random

import msgspec
import pytest
from msgspec.structs import replace
from table import Table

from engine import BonecastError, load_ruleset, preset_ids
from engine.campaign.caster import SPELL_MATRIX, Caster
from engine.play import intents as do
from engine.play.trays import SECRET_TRAY, Tray
from engine.play.viewers import GM_HIDING_SECRETS, TABLE, HiddenError, player_of
from engine.talents.spells import Cell, Spell


@pytest.fixture
def lich(table):
    caster = replace(
        Caster.new("Lich", load_ruleset("draft")).with_system(SPELL_MATRIX), secret=True
    )
    table.do(do.AddCaster(caster), do.ChooseMatrixSpell(caster.id, "Circle of Salt"))
    table.do(do.Select(table.morwen))
    return caster.id


def test_a_secret_casters_cast_is_secret_and_the_switch_cannot_expose_it(table, lich):
    table.type(lich, "666")
    table.do(do.ToggleSecret(lich))
    assert (table.public.tray, table.public.told_in_play) == (SECRET_TRAY, ())
    table.do(do.Release(lich), do.ToggleSecret(lich), do.PickHeight(lich, 6))
    assert (table.log[0].secret, table.public_log) == (True, [])


@pytest.mark.parametrize("before", ["plan", "result", "chant", "switch"])
def test_the_table_sees_no_change_until_a_secret_caster_rolls(table, lich, before):
    chant = (do.Select(table.ansel), do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.do(
        *{
            "plan": (),
            "result": (do.TypeDice(table.morwen, "77"),),
            "chant": (*chant, do.TypeDice(table.ansel, "12")),
            "switch": (do.ToggleSecret(table.morwen),),
        }[before]
    )
    seen = table.public.tray
    for intent in (
        do.Select(lich),
        do.Choose(lich, pool=9),
        do.ChooseMatrixSpell(lich, "Pyre Light"),
        do.Roll(lich),
        do.Interrupt(lich),
        do.EditCaster(lich, name="Vecna"),
        do.ChooseMatrixSpell(lich, "Summon"),
    ):
        table.do(intent)
        assert table.public.tray == seen
    table.do(do.Roll(lich))
    assert table.public.tray == SECRET_TRAY._replace(in_air=True)


def test_a_hidden_casters_own_turn_and_plain_rolls_change_nothing_for_the_table(table, lich):
    table.type(table.morwen, "77")
    seen = table.public.tray
    table.type(lich, "2d6+1")
    assert table.public.tray == seen
    table.do(
        do.StartFight("", (table.morwen, lich)), do.TypeDice(table.morwen, "88"), do.NextTurn()
    )
    seen = table.public.tray
    table.throw(lich, 6, 6)
    assert table.public.tray == seen
    table.game.land()
    assert table.public.tray == seen


def test_a_hidden_caster_stays_nameless_once_deleted(table, lich):
    table.do(do.ChooseMatrixSpell(lich, "Summon"), do.TypeDice(lich, "55"), do.PickHeight(lich, 5))
    table.type(lich, "34")
    table.do(do.SetSecret(table.log[0].ref, False), do.DeleteCasters((lich,)))
    assert [each.caster for each in table.public_log] == ["Someone"]
    assert "Lich" not in repr((table.public.tray, table.public.told_in_play))


def test_a_foe_shows_no_spell_before_the_cast_and_nothing_while_elsewhere(table):
    table.do(do.Place((table.ansel,), is_gms=True, is_elsewhere=True), do.Select(table.ansel))
    assert table.public.tray.who == "Morwen"
    table.do(do.Place((table.ansel,), is_elsewhere=False), do.Select(table.ansel))
    assert table.public.tray[:2] == ("Brother Ansel", "")


def test_hiding_secrets_hides_the_notes_on_what_is_in_play(table):
    table.summon()
    table.do(do.EditInPlay(table.in_play[0].key, "note", "It will turn"))
    assert "will turn" in repr(table.in_play)
    assert "will turn" not in repr(table.game.view_for(GM_HIDING_SECRETS).in_play)


def test_a_caster_who_is_made_secret_leaves_the_table_with_all_that_is_theirs(table):
    table.do(do.Select(table.ansel))
    table.summon()
    table.do(do.ChooseMatrixSpell(table.ansel, "Circle of Salt"), do.TypeDice(table.ansel, "1"))
    table.do(do.EditCaster(table.ansel, secret=True))
    assert (table.public.tray, table.public.told_in_play) == (SECRET_TRAY, ())
    table.do(do.Select(table.ilse), do.EditCaster(table.ilse, secret=True))
    assert table.public.tray == Tray()


def test_the_checks_of_a_summon_are_as_secret_as_it_is(table):
    table.summon()
    table.do(do.NextTurn(), do.Check(text="1"), do.SetSecret(table.log[0].ref, True))
    table.do(do.NextTurn(), do.Check(text="2"))
    assert (table.public_log, table.public.told_in_play) == ([], ())
    table.do(do.SetSecret(table.log[0].ref, False))
    assert len(table.public_log) == 3


@pytest.mark.parametrize("who", ["tobias", "ansel"])
def test_a_secret_cast_that_is_undone_and_typed_again_stays_secret(table, who):
    caster_id = getattr(table, who)
    table.do(do.ToggleSecret(caster_id), do.TypeDice(caster_id, "123"), do.Undo())
    table.type(caster_id, "124")
    assert (table.result.secret, table.public.tray) == (True, SECRET_TRAY)


def test_repeating_a_cast_is_secret_if_it_was_or_if_the_switch_is_on(table):
    table.throw(table.morwen, 7, 7)
    table.game.land()
    table.do(do.ToggleSecret(table.morwen), do.Repeat(table.log[0].ref))
    table.game.land()
    table.do(do.Repeat(table.log[1].ref))
    table.game.land()
    assert [entry.secret for entry in table.log] == [False, True, True]


def test_with_secrets_hidden_none_can_be_seen_or_acted_on(table, lich):
    table.do(do.Select(lich), do.TypeDice(lich, "666"))
    cast, view = table.result.entry.ref, table.game.view_for(GM_HIDING_SECRETS)
    assert "Lich" not in repr(view)
    assert "Salt" not in repr((view.in_play, view.plan, view.tray))
    for intent in (
        do.Roll(lich),
        do.Release(lich),
        do.Choose(lich, pool=1),
        do.SetSecret(cast, False),
        do.LookAt(cast),
        do.DeleteCasters((lich,)),
        do.Undo(),
    ):
        with pytest.raises(HiddenError):
            table.do(intent, sender=GM_HIDING_SECRETS)


def test_a_player_has_their_own_caster_and_nothing_of_the_gms(table):
    player = player_of(table.ilse)
    table.do(do.Choose(table.ilse, cell=Cell(0, 1)), do.SendCast(table.ilse, "000"), sender=player)
    table.do(do.TakeCast(table.view.requests[0].id))
    cast = table.log[0].ref
    table.do(do.KeepConsequence(cast, "Frogs"), do.Correct(cast, note="The butler"))
    view = table.game.view_for(player)
    assert ([caster.name for caster in view.casters], view.plan.caster.name) == (["Ilse"], "Ilse")
    seen = repr((view, list(table.game.log_for(player).oldest_first())))
    assert ["butler" in seen, "Frogs" in seen] == [False, True]
    for sender, intent in (
        (player, do.Roll(table.morwen)),
        (player, do.Roll(table.ilse)),
        (player, do.SendCast(table.morwen)),
        (player, do.Choose(table.ilse, modifier=2)),
        (player, do.NextTurn()),
        (TABLE, do.Roll(table.ilse)),
    ):
        with pytest.raises(HiddenError):
            table.do(intent, sender=sender)


def seen_by(table, viewer):
    """A view as plain values, less the clock times and ids that differ between any two games."""

    def plain(value):
        if isinstance(value, msgspec.Struct):
            fields = msgspec.structs.asdict(value).items()
            return {
                k: plain(v)
                for k, v in fields
                if k not in ("time", "id", "uid", "cast_id", "key", "caster_id", "order", "turn")
            }
        return [plain(each) for each in value] if isinstance(value, tuple | list) else value

    view = table.game.view_for(viewer)
    return plain((view, list(table.game.log_for(viewer).oldest_first())))


class World:
    """One evening. `story` decides what the table may know of, and `hidden` all the rest."""

    def __init__(self, seed, hidden_seed):
        self.table, self.story, self.hidden = Table(), Random(seed), Random(hidden_seed)
        self.lich = self.secret_caster()
        self.table.do(do.AddCaster(self.lich), do.Select(self.table.morwen))
        if seed % 2:
            order = [each.id for each in self.table.view.casters]
            self.table.do(do.StartFight("", tuple(self.story.sample(order, len(order)))))

    def secret_caster(self):
        hidden = self.hidden
        caster = Caster.new(f"Lich {hidden.random()}", load_ruleset(hidden.choice(preset_ids())))
        caster = replace(caster, secret=True, dice_colour=hidden.choice(["aqua", "lemon"]))
        return caster.with_system(hidden.choice([SPELL_MATRIX, caster.rules]))

    def attempt(self, *intents):
        for intent in intents:
            try:
                self.table.do(intent)
            except BonecastError:
                continue

    def faces(self, source, count):
        return [source.randint(1, 6) for _ in range(count)]

    def prepare_in_secret(self):
        hidden, lich = self.hidden, self.lich.id
        self.table.game.land()
        self.table.do(do.Select(lich))
        options = [
            do.UpdateCaster(lich, self.secret_caster()),
            do.Choose(lich, cell=Cell(hidden.randrange(4), 0), need=hidden.randint(1, 4)),
            do.ChangeSpell(lich, None, Spell(f"Curse {hidden.random()}", "Evoke", "Bone")),
            do.ChooseMatrixSpell(lich, hidden.choice(["Summon", "Circle of Salt", "Pyre Light"])),
            do.PickHeight(lich, hidden.randint(1, 6)),
            do.Release(lich),
            do.ToggleSecret(lich),
            *(do.LookAt(each.ref) for each in self.table.log if each.secret),
            *(do.DeleteEntry(each.ref) for each in self.table.log[-2:] if each.secret),
            *(do.Dismiss(each.key) for each in self.table.in_play if each.secret),
        ]
        self.attempt(*hidden.sample(options, hidden.randint(0, 4)))

    def roll_in_secret(self):
        table, lich = self.table, self.lich.id
        if self.story.random() < 0.7:
            self.table.do(do.Select(lich))
        table.game.land()
        self.attempt(do.Interrupt(lich), do.ChooseMatrixSpell(lich, "Summon"))
        table.throw(lich, *self.faces(self.hidden, self.hidden.randint(1, 5)))

    def summon_in_secret(self):
        self.roll_in_secret()
        lich = self.lich.id
        self.attempt(do.PickHeight(lich, self.table.game._table.showing.entry.dice[0]))
        self.table.game.land()
        if self.table.plan(lich).open_cast:
            self.table.type(lich, "34")

    def cast_with_the_switch_on(self):
        table = self.table
        table.do(do.Select(table.ilse))
        if not table.plan(table.ilse).is_secret:
            table.do(do.ToggleSecret(table.ilse))
        table.do(do.Choose(table.ilse, cell=Cell(self.hidden.randrange(4), 1)))
        table.throw(table.ilse, *self.faces(self.hidden, self.hidden.randint(1, 5)))
        yield
        table.game.land()
        table.do(do.Select(table.morwen), do.Choose(table.ilse, cell=Cell(0, 0), pool=3))

    def throw_in_the_open(self):
        """The faces are hidden while they are in the air. Then the roll is made again."""
        table, story = self.table, self.story
        caster_id = story.choice([table.morwen, table.ansel])
        table.game.land()
        table.do(do.Select(caster_id))
        table.do(do.Choose(caster_id, pool=story.randint(1, 4)))
        for source in (self.hidden, story):
            table.dice.next = self.faces(source, 5)
            self.attempt(do.Roll(caster_id))
            if source is story or not table.game.dice_in_air:
                return
            yield
            table.do(do.Undo())

    def act_in_the_open(self):
        table, story = self.table, self.story
        table.game.land()
        public = [each for each in table.log if not each.secret]
        options = [
            do.Select(story.choice([table.morwen, table.tobias, table.ansel])),
            do.Choose(table.morwen, need=story.randint(1, 3)),
            do.ChooseMatrixSpell(table.ansel, story.choice(["Summon", "Circle of Salt"])),
            do.PickHeight(table.ansel, story.randint(1, 6)),
            do.Release(table.ansel),
            do.NextTurn(),
            do.NextTurn(),
            *(do.LookAt(each.ref) for each in public[-2:]),
        ]
        self.attempt(story.choice(options))

    def moments(self):
        scenes = [
            self.prepare_in_secret,
            self.roll_in_secret,
            self.summon_in_secret,
            self.cast_with_the_switch_on,
            self.throw_in_the_open,
            self.throw_in_the_open,
            *[self.act_in_the_open] * 4,
        ]
        with closing(self.table.campaign):
            for _ in range(40):
                scene = self.story.choice(scenes)
                for _ in scene() or ():
                    yield scene.__name__, seen_by(self.table, TABLE)
                yield scene.__name__, seen_by(self.table, TABLE)


@pytest.mark.parametrize("seed", range(40))
def test_neither_secrets_nor_dice_in_the_air_change_the_tables_view(seed):
    first, second = (list(World(seed, 2 * seed + each).moments()) for each in (1000, 1001))
    assert len({repr(view) for _, view in first}) > 10
    for ours, theirs in zip(first, second, strict=True):
        assert ours == theirs
