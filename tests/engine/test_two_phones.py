"""A seeded evening that mixes the GM's intents with two phones', undo and restarts."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import pytest

from engine import BonecastError, load_ruleset
from engine.campaign.caster import SPELL_MATRIX
from engine.campaign.casts.terms import TalentTerms
from engine.campaign.conditions import Condition
from engine.campaign.entries import AnyCast
from engine.matrix.reading import Dimension
from engine.matrix.spells import Timing
from engine.play import intents as do
from engine.play.bodies import Target
from engine.play.plan import Step
from engine.play.requests import Ending
from engine.present.sent_casts import describe_answer
from engine.talents.spells import Cell
from engine.talents.stance import Stance


@dataclass
class Sent:
    """The model's own record of a cast that a phone sent."""

    id: str
    caster_id: str
    seen: object
    """The terms on the phone when Send was tapped."""
    dice: tuple
    step: Step
    older: set
    """The ids of the entries that were in the log by then."""
    times_made: int = 0
    endings: set = field(default_factory=set)


class Evening:
    def __init__(self, table, seed):
        self.table = table
        self.random = Random(seed)
        self.players = (table.ilse, table.ansel)
        self.sent = []
        self.latest = {}
        table.do(do.EditCaster(table.ilse, system=load_ruleset("ritual")))
        table.campaign.forget_history()

    def step(self):
        steps = {
            self.send: 6,
            self.take: 4,
            self.tap: 6,
            self.play_at_the_laptop: 9,
            self.table.game.land: 1,
            lambda: self.table.restart(is_killed=self.random.random() < 0.5): 0.4,
        }
        [step] = self.random.choices(list(steps), list(steps.values()))
        with suppress(BonecastError):
            step()
        self.check()

    def dice(self):
        return tuple(self.random.choices(range(1, 7), k=self.random.choice([2, 2, 3])))

    def send(self):
        who = self.random.choice(self.players)
        plan = self.table.as_player(who).plan
        dice = self.random.choice([(), self.dice()])
        request_id = self.table.send(who, " ".join(map(str, dice)) or None)
        older = {each.id for each in self.table.log}
        self.latest[who] = Sent(request_id, who, plan.terms, dice, plan.step, older)
        self.sent.append(self.latest[who])

    def take(self):
        """It tries casts that have ended too, as a dialog that was left open would."""
        if not self.sent:
            return
        sent = self.random.choice(self.sent[-3:])
        changes = (self.random.choice([None, None, 1, 2]) for _ in range(3))
        self.table.do(do.TakeCast(sent.id, *changes))
        self.table.game.land()
        sent.times_made += 1
        assert not sent.endings
        self.check_terms(sent, self.cast_just_played(sent.caster_id))

    def cast_just_played(self, caster_id):
        casts = [*self.table.log, *self.table.in_play]
        return [
            each for each in casts if isinstance(each, AnyCast) and each.caster_id == caster_id
        ][-1]

    def check_terms(self, sent, cast):
        said = describe_answer(self.table.as_player(sent.caster_id).answer)
        seen = sent.seen
        assert (cast.spell, cast.practice) == (seen.spell, False)
        if sent.dice:
            faces = [face for face, _ in cast.every_die()]
            assert tuple(faces[-len(sent.dice) :]) == sent.dice
        if cast.secret:
            assert "secret" in said
            return
        if not sent.dice and sent.step is not Step.DECLARE:
            assert cast.pool == seen.pool or f"a pool of {cast.pool} " in said
        if isinstance(seen, TalentTerms):
            assert (cast.talent, cast.sphere, cast.ritual) == (
                seen.talent,
                seen.sphere,
                seen.ritual,
            )
            assert (cast.cause and cast.cause.id) == (seen.cause and seen.cause.id)
            assert cast.need == seen.need or f"need {cast.need}" in said
            assert cast.mastery == seen.mastery or f"Mastery {cast.mastery}" in said
            takes_fizzles = cast.terms.forecast.takes_fizzles
            assert takes_fizzles == seen.forecast.takes_fizzles or "preferred" in said
        else:
            assert cast.rules.spell == seen.rules.spell or "a change to the spell" in said
            assert cast.rules.level == seen.rules.level or f"level {cast.rules.level}" in said

    def tap(self):
        who = self.random.choice(self.players)
        pick = self.random.choice
        intent = pick([*self.choices(who), *self.steps(who), do.WithdrawCast(who), do.PutAway(who)])
        history = (self.table.campaign.redo_label, self.table.campaign.undo_label)
        self.table.as_player(who, intent)
        # A step that set what the player has now set is the only one that may drop out.
        is_replaced = {"Change Stance", "Edit Spell"} & set(history)
        if isinstance(intent, do.TakeStance | do.Assign) and not is_replaced:
            assert (self.table.campaign.redo_label, self.table.campaign.undo_label) == history

    def choices(self, who):
        pick = self.random.choice
        return [
            do.Choose(who, Cell(pick(range(4)), pick(range(4))), need=pick([1, 2])),
            do.Choose(who, ritual=pick([True, False]), pool=pick([2, 3, 7])),
            do.Improvise(who, pick(["Gloom", "Rattle"])),
            do.TakeStance(who, pick(list(Stance))),
            *self.counters(who),
            do.ChooseMatrixSpell(who, pick(["Summon", "Circle of Salt", "Pyre Light"])),
            do.ChooseTiming(who, pick(list(Timing))),
            do.Assign(who, tuple(self.random.sample(list(Dimension), 3))),
        ]

    def counters(self, who):
        offered = self.table.as_player(who).counterable
        return [do.Counter(who, offered.ref)] * 6 if offered else [do.GiveUpCounter(who)]

    def steps(self, who):
        cast = self.table.plan(who).open_cast
        height = max(cast.dice, default=1) if cast else 1
        return [do.Release(who), do.PickHeight(who, height), do.PickHeight(who, height)]

    def play_at_the_laptop(self):
        who = self.random.choice(self.players)
        pick = self.random.choice
        system = pick([SPELL_MATRIX, *map(load_ruleset, ("ritual", "candle-ends", "undercity"))])
        options = [
            pick(self.choices(who)),
            *self.steps(who),
            do.Select(pick([who, self.table.morwen])),
            do.Choose(who, modifier=pick([-2, 0, 1])),
            do.Choose(who, practice=pick([True, False, False])),
            do.ToggleSecret(who),
            do.Roll(who),
            do.TypeDice(who, " ".join(map(str, self.dice()))),
            do.TypeDice(who, "d20"),
            do.DeclineCast(self.sent[-1].id if self.sent else ""),
            pick([do.EditCaster(who, system=system), do.EditCaster(who, level=pick([2, 5]))]),
            pick([do.ChangeCondition(who, None, Condition("Hex", -1)), do.Interrupt(who)]),
            do.TypeDice(self.table.morwen, "77"),
            do.Wound((Target(who),), pick(["=6", "=6", "-6", "-1"])),
            do.Help(who, self.table.tobias),
            *[do.NextTurn(), do.Undo(), do.Undo(), do.Redo()],
        ]
        self.table.do(pick(options))

    def check(self):
        casts = [e for e in (*self.table.log, *self.table.in_play) if isinstance(e, AnyCast)]
        assert max(Counter(each.uid for each in casts).values(), default=1) == 1
        counters = [each for each in casts if each.cause and each.has_worked]
        assert sorted(each.cause.id for each in counters) == [e.id for e in casts if e.counter]
        waiting = {each.id for each in self.table.view.requests}
        assert waiting <= {each.id for each in self.latest.values()}
        for sent in self.latest.values():
            view = self.table.as_player(sent.caster_id)
            if sent.id in waiting:
                assert not sent.endings
                assert [each.id for each in view.requests] == [sent.id]
                continue
            # The first view after its end must tell of it. The player may then put it away.
            receipt = view.answer.receipt
            assert receipt or sent.endings
            if receipt:
                assert receipt.request_id == sent.id
                sent.endings.add(receipt.ending)
            assert len(sent.endings) == 1
            assert sent.times_made == (Ending.TAKEN in sent.endings)
            assert view.answer.latest is None or view.answer.latest.id not in sent.older


@pytest.mark.parametrize("seed", range(6))
def test_each_sent_cast_is_made_at_most_once_and_gets_one_ending(saved_table, seed):
    evening = Evening(saved_table, seed)
    for _ in range(600):
        evening.step()
    endings = {ending for sent in evening.sent for ending in sent.endings}
    assert endings >= {Ending.TAKEN, Ending.OVERTAKEN, Ending.LOST}
