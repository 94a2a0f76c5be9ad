"""Any intent, at any time, from anyone, on a real file."""

import tempfile
from pathlib import Path
from random import Random
from typing import get_args

from cases import DATA
from msgspec.structs import replace

from engine import BonecastError, load_ruleset, preset_ids
from engine.campaign.base_entry import Ref
from engine.campaign.caster import NO_MAGIC, SPELL_MATRIX, Caster
from engine.campaign.conditions import Condition
from engine.campaign.details import Fact
from engine.campaign.effects import Effect
from engine.campaign.files import create_campaign, open_campaign
from engine.campaign.saved_rolls import SavedRoll
from engine.campaign.store import LogFilter
from engine.matrix.reading import Dimension
from engine.matrix.spells import Timing, shipped_spells
from engine.play import intents as do
from engine.play.bodies import Target
from engine.play.game import Game
from engine.play.viewers import GM, GM_HIDING_SECRETS, TABLE, player_of
from engine.talents.spells import Cell, Spell
from engine.talents.stance import Stance

OTHER_GAMES = [load_ruleset(path) for path in sorted((DATA / "games").glob("*.toml"))]
PRESETS = [load_ruleset(each) for each in preset_ids()]
WITH_A_RESERVE = load_ruleset("candle-ends")


class Machine:
    """The model is a list of past states, which undo and redo must walk exactly."""

    def __init__(self, path, seed):
        self.path, self.random = path, Random(seed)
        self.game = Game(create_campaign(path), Random(seed))
        morwen, *_, ansel = (caster.id for caster in self.game.campaign.casters)
        self.game.intent(do.Choose(morwen, Cell(2, 1)))
        self.game.intent(do.TypeDice(morwen, "0 0 6"))
        self.summon(ansel)
        self.past, self.future = [self.records()], []
        self.casters, self.casts, self.keys = ["nobody"], [Ref(9999, "nobody", 0)], ["nothing"]
        self.ids = {}
        self.applied, self.refused = set(), set()

    def summon(self, caster_id):
        """A due check and a linked wound take rare runs of steps, so each evening has them."""
        steps = (
            do.Wound((Target(caster_id),), "=9"),
            do.ChooseMatrixSpell(caster_id, "Summon"),
            do.TypeDice(caster_id, "12155"),
            do.PickHeight(caster_id, 5),
            do.TypeDice(caster_id, "34"),
            do.Wound((Target(caster_id),), "-1"),
            do.NextTurn(),
            do.ChooseMatrixSpell(caster_id, "Circle of Salt"),
        )
        for intent in steps:
            self.game.intent(intent)
        self.game.campaign.forget_history()

    def records(self):
        campaign = self.game.campaign
        log = list(campaign.store.oldest_first())
        return campaign.casters, campaign.settings, campaign.in_play, log, campaign.encounters

    def some(self, present, ever):
        """Mostly something that is there, and now and then something that is gone."""
        ever += [each for each in present if each not in ever]
        return self.random.choice(present if present and self.random.random() < 0.9 else ever)

    def intents(self):
        random, view = self.random, self.game.view_for(GM)
        pick, number, flag = random.choice, lambda: random.randint(-1, 7), random.random() < 0.5
        open_casts = {each.key: each for each in view.in_play if not isinstance(each, Effect)}
        busy = [*open_casts, *(c.id for c in view.casters if c.uses_matrix)]
        who = self.some([c.id for c in view.casters] + busy * 2, self.casters)
        log = self.game.log_for(GM)
        entries = [*log.newest(3), *open_casts.values()]
        entries += [view.tray.result.entry] if view.tray.result else []
        entries += log.newest(2, LogFilter(outcome="miscast")) * 2
        entries += log.newest(2, LogFilter(outcome="wound"))
        cast = self.some([each.ref for each in entries], self.casts)
        with_a_choice = [each for each in entries if getattr(each, "has_choice", False)]
        key = self.some([each.key for each in view.in_play], self.keys)
        text = pick(
            ["", "x", "0 0 1 6", "0 1 6", "0 0 1 1 6", "55", "34", "1", "12155", "6" * 60, "6"]
        )
        several = tuple(
            c.id for c in random.sample(view.casters, random.randint(0, len(view.casters)))
        )
        rules = pick(PRESETS)
        spell = Spell(pick(["A", "é<b>"]), "Evoke", pick(["Bone", "Fire"]), number())
        caster = view.plan.caster if view.plan else Caster.new("Nobody", rules)
        known = pick([*caster.spells, *view.examples[:1], None])
        matrix_spell, newcomer = pick(shipped_spells()), Caster.new("Vex", rules)
        request = pick([*(each.id for each in view.requests), "gone"])
        hex_ = Condition("Hex", number(), rounds_left=2 * flag, for_fight=flag)
        encounter = pick([*(each.encounter.id for each in view.prepared), "gone"])
        targets = [(Target(who),), tuple(map(Target, several)), (Target(key, 0),)]
        return [
            (3, do.Select(who)),
            (1, do.LookAt(cast)),
            (2, do.Choose(who, Cell(number(), number()), number(), number(), number() - 3, flag)),
            (2, do.Choose(who, practice=random.random() < 0.2, interruption=number() * 20)),
            (1, do.ChooseWish(who, number() // 2, pick([None, number()]))),
            (0.5, do.ChooseWish(who, number() // 2, None, pick(["Summon", "Pyre Light", "?"]))),
            (1, do.Rest(several)),
            *((10, do.Rest((each.id,))) for each in view.casters if each.dice_spent),
            (1.5, do.EditCaster(view.plan.caster.id if view.plan else who, system=WITH_A_RESERVE)),
            (1.5, do.EditCaster(who, system=pick(OTHER_GAMES))),
            (0.5, do.EditCaster(who, reserve_size=pick([None, number()]))),
            (0.5, do.EditCaster(who, risk_limit=number() * 20)),
            (1, do.TakeStance(who, pick(list(Stance)))),
            (5, do.SendCast(who, pick([None, text]))),
            (0.5, do.WithdrawCast(who)),
            (0.5, do.PutAway(who)),
            (2, do.DeclineCast(request)),
            (2, do.TakeCast(request, pick([None, number()]), pick([None, number()]))),
            (1, do.ChangeSpells(who, ((known or spell, pick([spell, None])),))),
            (1, do.ChooseSpell(who, spell, flag)),
            (3, do.ChooseMatrixSpell(who, pick([matrix_spell.name, "Nothing"]))),
            (1, do.ChooseTiming(who, pick(list(Timing)))),
            (1, do.Assign(who, tuple(random.sample(list(Dimension), pick([2, 3, 3, 3]))))),
            (6, do.Roll(who)),
            (1, do.TypeDice(who, "0 0 1 1 6")),
            (8, do.TypeDice(who, text)),
            (6, do.PickHeight(who, pick([1, 5, 5, 4, number()]))),
            (4, do.Release(who)),
            (0.5, do.Interrupt(who)),
            (1, do.Repeat(cast)),
            (3, do.SwitchMishap(cast)),
            *((40, do.SwitchMishap(each.ref)) for each in with_a_choice[:1]),
            (5, do.RedrawPrompt(cast)),
            (2, do.KeepConsequence(cast, pick([None, "", "Frogs"]))),
            (1, do.SetSecret(cast, flag)),
            (1, do.ToggleSecret(who)),
            (
                2,
                do.Correct(
                    cast, pick([None, (), (5, 5), (number(),)]), need=pick([None, number()])
                ),
            ),
            (
                1,
                do.Correct(
                    cast, height=number(), reaction_dice=pick([None, (1, number())]), note=text
                ),
            ),
            (1, do.DeleteEntry(cast)),
            (1, do.Pin(cast)),
            (5, do.NextTurn()),
            (0.5, do.RestartRounds()),
            (1, do.Resume(who)),
            (5, do.Check(pick(["", key]), pick(["", "", text]))),
            (2, do.DoWhatIsDue()),
            (1, do.Dismiss(key)),
            (
                0.5,
                do.AddCaster(
                    replace(newcomer.with_system(pick([SPELL_MATRIX, rules])), secret=flag), flag
                ),
            ),
            (0.5, do.DuplicateCaster(who)),
            (1, do.EditCaster(who, pick([" ", "Zoë"]), number(), secret=random.random() < 0.2)),
            (
                1,
                do.EditCaster(
                    who, system=pick([SPELL_MATRIX, SPELL_MATRIX, rules]), every_six=flag
                ),
            ),
            (0.3, do.UpdateCaster(who, newcomer)),
            (1, do.SwapRanks(who, pick(["talent", "sphere"]), number(), 1)),
            (0.5, do.DeleteCasters((who,))),
            (1, do.ChangeSpell(who, known, pick([spell, None]), flag)),
            (
                1,
                do.ChangeMatrixSpell(
                    who, matrix_spell, pick([replace(matrix_spell, notes=text), None])
                ),
            ),
            (0.5, do.ImportSpells(who, (spell,))),
            (1, do.ChooseCell(who, Cell(number(), 1))),
            (1, do.Improvise(who, pick([" ", "marrow lance"]))),
            (0.5, do.Unchoose(who)),
            (0.5, do.ClearTable()),
            (1, do.TypeDice(who, pick(["2d6+1", "d20", "d7"]))),
            (
                2,
                do.Correct(
                    cast,
                    caster_id=who,
                    sphere=pick([None, "Bone", "Fire"]),
                    spell=pick([None, "", matrix_spell.name]),
                ),
            ),
            (2, do.EditInPlay(key, pick(get_args(Fact)), pick(["", "2", "-7", "+1", "x"]))),
            (2, do.Extend(key)),
            (1, do.SetEffectSecret(key, flag)),
            (4, do.Dispel(key, pick(["", text]))),
            (1, do.StartFight(text, several)),
            (1, do.StepBack()),
            (2, do.Delay(who)),
            (0.5, do.AddEncounter(text, "Notes", (newcomer,))),
            (1, do.EditEncounter(encounter, text, text)),
            (0.2, do.CopyEncounter(encounter)),
            (0.3, do.DeleteEncounter(encounter)),
            (1, do.StartEncounter(encounter)),
            (0.3, do.Place((who,), True, True, encounter_id=encounter)),
            (0.5, do.SetHidden(several[:2], random.random() < 0.3)),
            (0.3, do.Retire((who,))),
            (0.5, do.RollSaved(who, SavedRoll("Spear", "d20+3"))),
            (0.5, do.EditCaster(who, alias="Hood", most_hit_points=text, is_for_group=flag)),
            (5, do.Counter(who, pick([cast, *(each.ref for each in entries[:1])]))),
            (0.3, do.GiveUpCounter(who)),
            (1, do.Help(who, pick(self.casters))),
            (1, do.SetOrder(several, ((who, number()),), flag)),
            (1, do.PlaceByInitiative(((who, pick([number(), float("nan")])),))),
            (4, do.Wound(pick(targets), pick(["=5", "=2d4", "-3", "-9", "+2", "x"]))),
            (3, do.UnlinkWounds((cast,))),
            (0.4, do.EndFight(several[:1], (key,))),
            (1, do.Place(several, pick([None, flag]), pick([None, flag]), pick([None, "", who]))),
            (
                0.3,
                do.AddCaster(newcomer.with_system(pick([rules, NO_MAGIC])), False, number(), flag),
            ),
            (1, do.Advance(who, pick(["talent", "sphere"]), number(), number())),
            (
                2,
                do.ChangeCondition(
                    caster.id,
                    pick([None, *caster.conditions]),
                    pick([None, replace(hex_, secret=random.random() < 0.3)]),
                ),
            ),
            (0.5, do.WriteNote(text, flag)),
            (0.5, do.StartEvening(text * 2)),
            (0.5, do.NameEvening(pick([1, number()]), text)),
            (0.3, do.ChooseGame(pick([SPELL_MATRIX, rules]))),
            (0.1, do.ClearSamples()),
            (4, do.Undo()),
            (3, do.Redo()),
            (0.5, do.EditSuggestions(rules, view.settings, {"Bone": {"dire": (text,)}}, {})),
            (0.3, do.EditSuggestions(rules, view.settings, {}, {}, view.examples[1:])),
        ]

    def step(self):
        random, game = self.random, self.game
        weights, intents = zip(*self.intents(), strict=True)
        # Those that have yet to succeed are tried more, so that none is missed by chance.
        weights = [
            w if type(e) in self.applied else 4 * w for w, e in zip(weights, intents, strict=True)
        ]
        [intent] = random.choices(intents, weights)
        player = player_of(random.choice(self.casters))
        owner = player_of(getattr(intent, "caster_id", None) or "nobody")
        senders = {GM: 20, GM_HIDING_SECRETS: 3, player: 2, TABLE: 0.3}
        if intent.for_players:
            senders[owner] = 100 if isinstance(intent, do.SendCast) else 4
        [sender] = random.choices(list(senders), list(senders.values()))
        revision, selection = game.campaign.revision, game._selection.encoded()
        last, was_in_air = game.campaign.undo_label, game.dice_in_air
        try:
            game.intent(intent, sender)
        except BonecastError as error:
            cause = str(error)
        else:
            cause = None
        if cause is not None:
            self.refused.add(type(intent))
            assert len(cause.split()) > 3
            assert game.campaign.revision == revision
            # Even a refused intent lands the dice, which gives a failed spell its name back.
            assert was_in_air or game._selection.encoded() == selection
            return
        self.applied.add(type(intent))
        if isinstance(intent, do.Undo) or (isinstance(intent, do.StepBack) and last == "Next Turn"):
            self.future.append(self.past.pop())
        elif isinstance(intent, do.Redo):
            self.past.append(self.future.pop())
        elif isinstance(intent, do.TakeStance | do.Assign) and not sender.is_gm:
            # A player's own choice is written into the whole history, which this model cannot do.
            self.reopen()
            self.past = [self.records()]
        elif game.campaign.revision != revision:
            self.past.append(self.records())
            self.future.clear()

    def reopen(self):
        self.game.close()
        self.game = Game(open_campaign(self.path), self.random)
        self.past, self.future = self.past[-1:], []

    def check_links(self, log, in_play):
        """Each link is true of the cast that it names, and a countered cast has nothing in play."""
        by_id = {entry.id: entry for entry in log}
        for entry in log:
            counters = [e.link for e in log if e.cause and e.cause.id == entry.id and e.has_worked]
            assert entry.counter == (counters[0] if counters and entry.has_worked else None)
            if entry.cause:
                cast = by_id[entry.cause.id]
                assert entry.cause == cast.link
                assert cast.took_effect or entry.is_play
        assert all(by_id[each.cast_id].took_effect for each in in_play if isinstance(each, Effect))

    def check(self):
        casters, _, in_play, log, encounters = records = self.records()
        assert records == self.past[-1]
        for entry in log:
            assert self.ids.setdefault(entry.id, entry.time) == entry.time
        self.check_links(log, in_play)
        assert {each.encounter_id for each in casters} <= {"", *(each.id for each in encounters)}
        for item in in_play:
            if isinstance(item, Effect):
                assert item.cast_id in [entry.id for entry in log]
            else:
                assert item.caster_id in [caster.id for caster in casters]
        assert not casters or self.game.view_for(GM).plan.caster.id in [c.id for c in casters]
        for viewer in (GM_HIDING_SECRETS, TABLE, player_of(self.casters[-1])):
            view = self.game.view_for(viewer)
            things = (*view.casters, *view.in_play, *view.recent, *view.recent_rolls)
            things += (view.tray.result,)
            things += tuple(self.game.log_for(viewer).newest(3))
            assert not any(each.secret for each in things if each)


def test_each_is_applied_whole_or_refused_with_a_cause():
    applied, refused = set(), set()
    for seed in range(10):
        with tempfile.TemporaryDirectory() as folder:
            machine = Machine(Path(folder, "evening.bonecast"), seed)
            machine.applied = applied
            for _ in range(400):
                chance = machine.random.random()
                if chance < 0.01:
                    machine.reopen()
                elif chance < 0.1:
                    machine.game.land()
                else:
                    machine.step()
                machine.check()
            machine.game.close()
        refused |= machine.refused
    every_intent = {getattr(do, name) for name in do.__all__}
    assert every_intent - applied == set()
    assert len(refused) > len(every_intent) * 0.8
