"""Intents on what is in play."""

from msgspec.structs import replace

from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import new_id
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.details import LARGEST_NUMBER, Details, Fact, creatures_for, typed_number
from engine.campaign.effects import Effect, EffectEvent, Fate, amounts_of
from engine.campaign.entries import AnyCast, InPlay
from engine.campaign.hit_points import new_maximum
from engine.dice import MAX_DICE, Piece, draw, parse_dice
from engine.errors import BonecastError
from engine.matrix.reading import SIDES
from engine.play.bodies import creatures_of
from engine.play.change import Change, Intent
from engine.play.in_play import (
    begun,
    due_checks,
    effects_from,
    logged,
    numbered,
    put,
    remove,
    starting_beat,
)
from engine.play.intents.amending import OnCast
from engine.play.intents.wounding import Wound
from engine.play.showing import check_die, show_checks
from engine.play.situation import Situation
from engine.wording import n_dice

_LABEL_OF_FACT: dict[Fact, str] = {
    "name": "Edit Name",
    "target": "Edit Target",
    "count": "Edit Count",
    "hit_points": "Edit Hit Points",
    "note": "Edit Note",
}


class Pin(OnCast, frozen=True):
    """Put a logged cast in play. It stays until it is dismissed, or is given some rounds."""

    def decide(self, situation: Situation) -> Change:
        cast = self._logged(situation)
        campaign = situation.campaign
        if not cast.has_worked:
            raise BonecastError("Only a cast that worked can be pinned in play.")
        if not cast.took_effect:
            raise BonecastError(f"That {cast.spell} was countered, so it left nothing in play.")
        if effects_from(campaign.in_play, cast):
            raise BonecastError(f"That {cast.spell} is in play already.")
        effect = Effect(
            key=new_id(),
            time=cast.time,
            cast_id=cast.id,
            caster_id=cast.caster_id,
            caster=cast.caster,
            spell=cast.spell,
            secret=cast.secret,
            told=cast.told,
            beat=starting_beat(campaign, cast.caster_id),
            details=Details(target=cast.target),
        )
        if isinstance(cast, MatrixCast):
            effect = replace(
                effect, detail=amounts_of(cast), attitude=cast.attitude, details=cast.details
            )
        return Change(Command("Pin", (put(begun(campaign, effect)),)))


class EditInPlay(Intent, frozen=True):
    """Set one fact of something in play, as typed. A number with a sign changes the old one."""

    key: str
    fact: Fact
    text: str

    def decide(self, situation: Situation) -> Change:
        if self.fact == "rounds_left":
            return self._of_rounds(situation)
        if self.fact == "hit_points":
            return self._of_hit_points(situation)
        item = situation.item(self.key)
        edited = replace(item, details=item.details.typed(self.fact, self.text))
        writes = (put(edited), *_target_noted(situation.campaign, edited, self.fact))
        return Change(Command(_LABEL_OF_FACT[self.fact], writes), takes_table=False)

    def _of_hit_points(self, situation: Situation) -> Change:
        """The first number is each creature's maximum. Later ones wound, heal or set them all."""
        item = situation.item(self.key)
        if item.details.all_hit_points and self.text.strip():
            targets = tuple(each.target for each in creatures_of(item))
            return Wound(targets, self.text).decide(situation)
        count = creatures_for(item.details.count) if self.text.strip() else 0
        creatures = (new_maximum(self.text, None, situation.dice) for _ in range(count))
        details = replace(item.details, hit_points=None, creatures=tuple(filter(None, creatures)))
        command = Command(_LABEL_OF_FACT[self.fact], (put(replace(item, details=details)),))
        return Change(command, takes_table=False)

    def _of_rounds(self, situation: Situation) -> Change:
        """A plain 0, or nothing, is no limit. Taking away the last round ends the effect."""
        effect = situation.effect(self.key)
        rounds = typed_number(self.text, effect.rounds_left or None)
        if rounds == 0 and self.text.strip() != "0":
            return Dismiss(self.key).decide(situation)
        edited = replace(effect, rounds_left=rounds or 0)
        return Change(Command("Edit Rounds", (put(edited),)))


def _target_noted(campaign: Campaign, item: InPlay, fact: Fact) -> list[Write]:
    """The write that gives a cast its effect's target, for the recap. A secret one is kept out."""
    if fact != "target" or not isinstance(item, Effect) or item.is_kept_secret:
        return []
    cast = campaign.logged(item.cast_id)
    if not isinstance(cast, AnyCast):
        return []
    return [logged(replace(cast, details=replace(cast.details, target=item.details.target)))]


class SetEffectSecret(Intent, frozen=True):
    """Set an effect's own Secret switch. Its cast, and its checks so far, stay as they are."""

    effect_key: str
    secret: bool

    def decide(self, situation: Situation) -> Change:
        effect = situation.effect(self.effect_key)
        if effect.secret and not self.secret:
            caster = situation.campaign.caster(effect.caster_id)
            effect = replace(effect, told=effect.told.on_revealing(caster))
        effect = effect.with_secret_switch(self.secret)
        return Change(Command("Make Secret" if self.secret else "Reveal", (put(effect),)))


class Extend(Intent, frozen=True):
    """Make one more round certain: it is added to the rounds left, and a check is waived."""

    effect_key: str

    def decide(self, situation: Situation) -> Change:
        effect = situation.effect(self.effect_key)
        if not (effect.rounds_left or effect.is_checked):
            raise BonecastError(f"{effect.label} already lasts until it is dismissed.")
        if effect.rounds_left:
            effect = replace(effect, rounds_left=min(effect.rounds_left + 1, LARGEST_NUMBER))
        if effect.checks_due:
            effect = replace(effect, checks_due=effect.checks_due - 1)
        elif effect.is_checked:
            effect = replace(effect, checks_waived=effect.checks_waived + 1)
        return Change(Command("Extend", (put(effect),)))


class Check(Intent, frozen=True):
    """Make one Potency check of this effect or, with none named, every check that is owed."""

    effect_key: str = ""
    text: str = ""
    """Real dice. With none, they are thrown."""

    def decide(self, situation: Situation) -> Change:
        if self.effect_key:
            owed = due_checks([situation.effect(self.effect_key)])[:1]
        else:
            owed = due_checks(situation.in_play)[:MAX_DICE]
        if not owed:
            raise BonecastError("No Potency check is due.")
        return self._check(situation, owed, is_dispel=False)

    def _check(self, situation: Situation, owed: list[Effect], is_dispel: bool) -> Change:
        situation.check_plan_not_hidden()
        typed = bool(self.text.strip())
        dice = parse_dice(self.text, SIDES) if typed else draw(len(owed), SIDES, situation.dice)
        if len(dice) != len(owed):
            raise BonecastError(f"Type {n_dice(len(owed))}, one for each check, not {len(dice)}.")
        checked = {each.key: each for each in owed}
        lasting = dict(checked)
        events = []
        pieces = []
        for owing, face in zip(owed, dice, strict=True):
            effect = lasting.get(owing.key)
            if effect is None:
                # A spell that has just ended has no use for the dice of its later checks.
                pieces.append(Piece(face))
                continue
            event = replace(EffectEvent.check(effect, face, typed), is_dispel=is_dispel)
            events.append(event)
            pieces.append(check_die(face, event.fate))
            if event.fate is Fate.ENDS:
                del lasting[effect.key]
            elif not is_dispel:
                lasting[effect.key] = replace(effect, checks_due=effect.checks_due - 1)
        events = numbered(situation.campaign, events)
        writes = [logged(each) for each in events]
        for key, effect in checked.items():
            writes.append(put(lasting[key]) if key in lasting else remove(effect))
        return Change(
            Command("Dispel" if is_dispel else "Potency Check", tuple(writes)),
            shows=show_checks(events, pieces, len(checked)),
            is_roll=True,
            thrown=0 if typed else len(dice),
        )


class Dispel(Check, frozen=True):
    """Make one extra Potency check, which pays off none that is owed."""

    def decide(self, situation: Situation) -> Change:
        effect = situation.effect(self.effect_key)
        if not effect.is_checked:
            raise BonecastError(f"No d6 can end {effect.label}. It can only be dismissed.")
        return self._check(situation, [effect], is_dispel=True)


class Dismiss(Intent, frozen=True):
    effect_key: str

    def decide(self, situation: Situation) -> Change:
        effect = situation.effect(self.effect_key)
        [event] = numbered(situation.campaign, [EffectEvent.of(effect, Fate.DISMISSED)])
        return Change(Command("Dismiss", (logged(event), remove(effect))))
