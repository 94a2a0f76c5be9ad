"""A seeded evening in which every secret thing has a marker word for its name.

It keeps its own list of the markers that the GM has revealed, and never asks the engine for that.
"""

import re
from random import Random

from msgspec.structs import replace

from engine import load_ruleset
from engine.campaign.caster import SPELL_MATRIX, Caster
from engine.campaign.conditions import Condition
from engine.campaign.effects import Effect
from engine.campaign.hit_points import HitPoints
from engine.exchange.recap import Recap
from engine.exchange.recap_blocks import markdown
from engine.matrix.spells import Timing, shipped_spells
from engine.play import intents as do
from engine.play.bodies import Target
from engine.play.passing import has_cast_this_turn
from engine.play.viewers import GM, TABLE, player_of
from engine.present.verdict import to_wait_for
from engine.talents.spells import Cell, Spell
from engine.work import Progress

_MARKER = re.compile(r"Zq\d+x")
_SUMMON = shipped_spells()[0]


class MarkedEvening:
    """`host` has a `game`, and can `restart`."""

    def __init__(self, host, seed):
        self.host = host
        self.random = Random(seed)
        self.markers = 0
        self.revealed = set()
        morwen, tobias, ilse, self.priest = (each.id for each in host.game.campaign.casters)
        self.mages = [morwen, tobias, ilse]
        self.players = [ilse, self.priest]
        self.foes = []
        self.hidden = {}
        """The present name of each hidden caster, by id."""
        self.secret_casts = []
        """Each with the markers that revealing it would tell."""
        self.secret_effects = []
        self.secret_conditions = []
        self.chants = {}
        """The spell that each foe has under way."""
        self.masked = []
        """Foes whose true name is a marker, and whom players know by another."""

    def check(self, seen):
        assert set(_MARKER.findall(seen)) <= self.revealed

    def recap(self):
        log = self.host.game.log_for(TABLE)
        recap = Recap("Evening", log, log.evenings())
        return "".join(markdown(recap.blocks(Progress()))) + repr(list(recap.rows(Progress())))

    def moments(self, scenes):
        """It yields after each intent, for the caller to look at what the players have."""
        secrets = (self.plan_in_secret, self.summon_in_secret, self.add_villain, self.foe_prepares)
        secrets += (self.afflict, self.write_notes, self.reveal, self.change_a_villain)
        secrets += (self.prepare, self.wound_in_secret, self.counter_in_secret, self.help_unseen)
        secrets += (self.play_another_game,)
        everyday = (self.turn_and_roll, self.cast_openly, self.take_a_phones_cast, self.move_on)
        everyday += (self.practise, self.undo_and_redo, self.move_on, self.look_back)
        everyday += (self.start_or_end_a_fight, self.wound_anyone, self.delay, self.tell_players)
        for _ in range(scenes):
            scene = self.random.choice(self.random.choice([secrets, everyday]))
            yield from self.play(scene())
            if self.random.random() < 0.05:
                self.host.restart()
                yield

    def play(self, intents):
        for intent in intents:
            self.host.game.intent(intent)
            yield
            if self.host.game.dice_in_air:
                self.host.game.land()
                yield

    def marker(self):
        self.markers += 1
        return f"Zq{self.markers}x"

    @property
    def view(self):
        return self.host.game.view_for(GM)

    def newest(self):
        return self.host.game.log_for(GM).newest(1)[0]

    def turn_to(self, caster_id, secret):
        """The GM looks at the Secret button, and presses it if it needs that."""
        yield do.Select(caster_id)
        if self.view.plan.open_cast:
            self.chants.pop(caster_id, None)
            yield do.Interrupt(caster_id)
        if self.view.plan.is_secret != secret:
            yield do.ToggleSecret(caster_id)

    def plan_in_secret(self):
        who = self.random.choice(self.mages)
        spell = self.marker()
        yield from self.turn_to(who, secret=True)
        yield do.Improvise(who, spell)
        if self.random.random() < 0.5:
            yield do.TypeDice(who, "77")
            if self.random.random() < 0.5:
                yield do.Undo()
                yield do.Roll(who)
            self.secret_casts.append((self.newest().ref, {spell}))

    def summon(self, who, spell):
        yield do.ChangeMatrixSpell(who, None, replace(_SUMMON, name=spell))
        yield do.TypeDice(who, "12155")
        yield do.PickHeight(who, 5)
        yield do.TypeDice(who, "34")

    def summon_in_secret(self):
        who = self.random.choice([*self.foes, *self.hidden] or [None])
        if who is None:
            return
        spell = self.marker()
        name = self.marker()
        yield from self.turn_to(who, secret=True)
        yield from self.summon(who, spell)
        cast = self.newest()
        effect = [each for each in self.view.in_play if isinstance(each, Effect)][-1]
        yield do.EditInPlay(effect.key, "name", name)
        self.secret_casts.append((cast.ref, {spell} if who in self.hidden else {spell, name}))
        self.secret_effects.append((effect.key, {name}))

    def add_villain(self):
        is_hidden = self.random.random() < 0.5
        name = self.marker() if is_hidden else "Cultist"
        villain = Caster.new(name, load_ruleset("draft")).with_system(SPELL_MATRIX)
        yield do.AddCaster(replace(villain, is_gms=True, secret=is_hidden, notes=self.marker()))
        if is_hidden:
            self.hidden[villain.id] = name
        else:
            self.foes.append(villain.id)

    def play_another_game(self):
        """A secret caster spends from a reserve, or is left owing added dice."""
        game, dice = self.random.choice([("candle-ends", "6"), ("undercity", "0")])
        villain = Caster.new(self.marker(), load_ruleset(game))
        yield do.AddCaster(replace(villain, is_gms=True, secret=True))
        yield do.Improvise(villain.id, self.marker())
        yield do.TypeDice(villain.id, dice)
        if self.random.random() < 0.5:
            yield do.Roll(villain.id)

    def foe_prepares(self):
        if not self.foes:
            return
        who = self.random.choice(self.foes)
        spell = self.marker()
        timing = self.random.choice(list(Timing))
        yield from self.turn_to(who, secret=False)
        yield do.ChangeMatrixSpell(who, None, replace(_SUMMON, name=spell, timing=timing))
        if timing is not Timing.PREPARED:
            yield do.Roll(who)
        if timing is Timing.CHANTED:
            self.chants[who] = spell

    def afflict(self):
        who = self.random.choice([*self.players, *self.foes, *self.hidden])
        is_a_foe = who not in self.players
        rounds = self.random.choice([0, 1, 2])
        condition = Condition(self.marker(), -1, rounds_left=rounds, secret=not is_a_foe)
        yield do.ChangeCondition(who, None, condition)
        if self.random.random() < 0.3:
            yield do.ChangeCondition(who, condition, None)
        elif not (rounds or is_a_foe):
            self.secret_conditions.append((who, condition))

    def write_notes(self):
        yield do.WriteNote(self.marker())
        yield do.EditCaster(self.random.choice(self.players), notes=self.marker())
        for entry in self.host.game.log_for(GM).newest(3):
            yield do.Correct(entry.ref, note=self.marker())
        for item in self.view.in_play[-2:]:
            yield do.EditInPlay(item.key, "note", self.marker())

    def reveal(self):
        kind = self.random.choice(["cast", "effect", "condition", "chant"])
        in_play = [each.key for each in self.view.in_play]
        if kind == "cast" and self.secret_casts:
            ref, markers = self.secret_casts.pop()
            self.revealed |= markers
            yield do.SetSecret(ref, False)
        elif kind == "effect" and self.secret_effects:
            key, markers = self.secret_effects.pop()
            if key in in_play:
                self.revealed |= markers
                yield do.SetEffectSecret(key, False)
        elif kind == "condition" and self.secret_conditions:
            who, condition = self.secret_conditions.pop()
            self.revealed.add(condition.name)
            yield do.ChangeCondition(who, condition, replace(condition, secret=False))
        elif kind == "chant" and self.chants:
            who, spell = self.chants.popitem()
            self.revealed.add(spell)
            yield do.Release(who)

    def change_a_villain(self):
        who = self.random.choice([*self.foes, *self.hidden] or [None])
        if who is None:
            return
        change = self.random.choice(["rename", "unhide", "join", "delete"])
        if change == "rename" and who in self.hidden:
            self.hidden[who] = self.marker()
            yield do.EditCaster(who, name=self.hidden[who])
        elif change == "unhide" and who in self.hidden:
            del self.hidden[who]
            self.foes.append(who)
            yield do.EditCaster(who, name="Hooded stranger")
            yield do.EditCaster(who, secret=False)
        elif change == "join" and who in self.foes:
            self.foes.remove(who)
            yield do.Place((who,), is_gms=False)
            yield do.Select(who)
        elif change == "delete":
            self.foes = [each for each in self.foes if each != who]
            self.hidden.pop(who, None)
            self.chants.pop(who, None)
            yield do.DeleteCasters((who,))

    def prepare(self):
        foe = Caster.new(self.marker(), load_ruleset("draft"))
        masked = replace(foe, alias="Hooded man", notes=self.marker(), hit_points=HitPoints(9, 9))
        yield do.AddEncounter(self.marker(), self.marker(), (masked,))
        if self.random.random() < 0.3:
            yield do.CopyEncounter(self.view.prepared[-1].encounter.id)

    def start_or_end_a_fight(self):
        if self.view.settings.fight:
            yield do.EndFight(text="It was over.")
        elif waiting := [each for each in self.view.prepared if each.waiting]:
            encounter, foes = self.random.choice(waiting)
            # Its name becomes the fight's, which the table sees.
            self.revealed |= set(_MARKER.findall(encounter.name))
            self.masked += [each.id for each in foes]
            yield do.StartEncounter(encounter.id)

    def cast_in_secret(self, who):
        spell = self.marker()
        yield from self.turn_to(who, secret=True)
        yield do.Improvise(who, spell)
        yield do.Choose(who, need=1)
        yield do.TypeDice(who, "77")
        self.secret_casts.append((self.newest().ref, {spell}))

    def wound_in_secret(self):
        victim = self.random.choice([*self.players, *self.masked, *self.hidden])
        yield do.Wound((Target(victim),), "=9")
        yield from self.cast_in_secret(self.random.choice([*self.mages[:2], *self.masked]))
        yield do.Wound((Target(victim),), self.random.choice(["-2", "-9"]))
        assert self.view.linked_wounds
        yield do.Wound((Target(victim),), "+9")

    def counter_in_secret(self):
        """Either end of the counter is secret, or both are."""
        caster, counterer = self.random.sample([*self.mages[:2], *self.masked], 2)
        is_cast_secret = self.random.random() < 0.7
        if is_cast_secret:
            yield from self.cast_in_secret(caster)
        else:
            yield from self.turn_to(caster, secret=False)
            yield do.ChooseSpell(caster, Spell("Rattle", "Evoke", "Bone"))
            yield do.TypeDice(caster, "77")
        cast = self.newest().ref
        yield from self.turn_to(counterer, secret=not is_cast_secret or self.random.random() < 0.5)
        yield do.Counter(counterer, cast)
        yield do.TypeDice(counterer, self.random.choice(["777", "222"]))

    def help_unseen(self):
        if helpers := [*self.hidden, *self.masked]:
            yield do.Help(self.players[0], self.random.choice(helpers))

    def wound_anyone(self):
        target = Target(self.anyone())
        yield from (do.Wound((target,), text) for text in ("=5", "-5", "+3"))

    def delay(self):
        yield do.NextTurn()
        later = to_wait_for(self.view)
        if later and not has_cast_this_turn(self.host.game.campaign):
            yield do.Delay(self.random.choice(later).ids[0])

    def tell_players(self):
        marker = self.marker()
        self.revealed.add(marker)
        yield do.WriteNote(marker, is_for_players=True)

    def anyone(self):
        return self.random.choice(self.view.casters).id

    def turn_and_roll(self):
        who = self.anyone()
        yield do.Select(who)
        yield do.TypeDice(who, "d20")

    def practise(self):
        who = self.anyone()
        yield do.Select(who)
        yield do.Choose(who, practice=True)
        yield do.Roll(who)
        yield do.Choose(who, practice=False)

    def cast_openly(self):
        who = self.random.choice([*self.mages, self.priest])
        yield from self.turn_to(who, secret=False)
        if who == self.priest:
            yield do.ChooseMatrixSpell(who, "Summon")
            yield from (do.TypeDice(who, "12155"), do.PickHeight(who, 5), do.TypeDice(who, "34"))
        else:
            yield do.ChooseSpell(who, Spell("Rattle", "Evoke", "Bone"))
            yield do.Roll(who)

    def take_a_phones_cast(self):
        who = self.players[0]
        for intent in (do.ChooseCell(who, Cell(1, 1)), do.SendCast(who)):
            self.host.game.intent(intent, player_of(who))
        yield do.TakeCast(self.view.requests[0].id)

    def move_on(self):
        yield do.NextTurn()
        owing = [e for e in self.view.in_play if isinstance(e, Effect) and e.checks_due]
        if owing:
            yield do.Check()

    def undo_and_redo(self):
        if self.host.game.campaign.undo_label:
            yield do.Undo()
            yield do.Redo()

    def look_back(self):
        for entry in self.host.game.log_for(GM).newest(4):
            yield do.LookAt(entry.ref)
