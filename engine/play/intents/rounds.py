"""Intents on the round, and on what falls due in it."""

from msgspec.structs import replace

from engine.campaign import commands
from engine.campaign.campaign import Command
from engine.campaign.effects import Effect, EffectEvent, Fate
from engine.campaign.matrix_cast import MatrixCast
from engine.dice import MAX_DICE, Piece, draw, parse_dice
from engine.errors import BonecastError
from engine.matrix.reading import SIDES
from engine.play.change import Change, Choice, Intent
from engine.play.in_play import due_casts, due_checks, logged, numbered, put, remove
from engine.play.showing import show, show_checks
from engine.play.situation import Situation
from engine.wording import n_dice


class NextRound(Intent, frozen=True):
    def decide(self, situation: Situation) -> Change:
        campaign, expired = situation.campaign, []
        writes = [commands.change_settings(campaign, round=campaign.settings.round + 1)]
        for each in campaign.in_play:
            if isinstance(each, MatrixCast):
                writes.append(put(replace(each, is_due=True)))
            elif each.is_checked:
                writes.append(put(replace(each, checks_due=each.checks_due + 1)))
            elif each.rounds_left == 1:
                writes.append(remove(each))
                expired.append(EffectEvent.of(each, Fate.EXPIRED))
            elif each.rounds_left:
                writes.append(put(replace(each, rounds_left=each.rounds_left - 1)))
        writes += map(logged, numbered(campaign, expired))
        return Change(Command("Next Round", tuple(writes)), begins_round=True)


class RestartRounds(Intent, frozen=True):
    def decide(self, situation: Situation) -> Change:
        write = commands.change_settings(situation.campaign, round=1)
        return Change(Command("Back to Round 1", (write,)))


class Resume(Choice, frozen=True):
    """Turn to a caster's unfinished cast."""

    caster_id: str

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan_on_turning_to(self.caster_id)
        cast = next((each for each in situation.in_play if each.key == self.caster_id), None)
        if not isinstance(cast, MatrixCast):
            raise BonecastError(f"{plan.caster.name} has no spell under way.")
        choices = (self.caster_id, replace(plan.choices, practice=False))
        return Change(turns_to=plan.caster, choices=choices, shows=show(cast))


class Check(Intent, frozen=True):
    """One Potency check of this effect or, with none named, every check that is owed."""

    effect_key: str = ""
    text: str = ""
    """Real dice. With none, they are thrown."""

    def decide(self, situation: Situation) -> Change:
        situation.check_uncovered()
        if self.effect_key:
            owed = due_checks([situation.effect(self.effect_key)])[:1]
        else:
            owed = due_checks(situation.in_play)[:MAX_DICE]
        if not owed:
            raise BonecastError("No Potency check is due.")
        typed = bool(self.text.strip())
        dice = parse_dice(self.text, SIDES) if typed else draw(len(owed), SIDES, situation.dice)
        if len(dice) != len(owed):
            raise BonecastError(f"Type {n_dice(len(owed))}, one for each check, not {len(dice)}.")

        checked = {each.key: each for each in owed}
        left: dict[str, Effect] = dict(checked)
        events, pieces = [], []
        for owing, face in zip(owed, dice, strict=True):
            # A spell that has just ended has no use for the dice of its later checks.
            if (effect := left.pop(owing.key, None)) is None:
                pieces.append(Piece(face))
                continue
            events.append(event := EffectEvent.check(effect, face, typed))
            pieces.append(Piece(face, (event.fate.value,)))
            if event.fate is Fate.LASTS:
                left[effect.key] = replace(effect, checks_due=effect.checks_due - 1)
        events = numbered(situation.campaign, events)
        writes = (put(left[key]) if key in left else remove(each) for key, each in checked.items())
        return Change(
            Command("Potency Check", (*map(logged, events), *writes)),
            shows=show_checks(events, pieces, len(checked)),
            is_roll=True,
            thrown=0 if typed else len(dice),
        )


class DoWhatIsDue(Intent, frozen=True):
    """Turn to the first cast that is due or, with none left, throw the checks."""

    def decide(self, situation: Situation) -> Change:
        casts = due_casts(situation.in_play)
        return (Resume(casts[0].caster_id) if casts else Check()).decide(situation)


class Dismiss(Intent, frozen=True):
    effect_key: str

    def decide(self, situation: Situation) -> Change:
        effect = situation.effect(self.effect_key)
        [event] = numbered(situation.campaign, [EffectEvent.of(effect, Fate.DISMISSED)])
        return Change(Command("Dismiss", (logged(event), remove(effect))))
