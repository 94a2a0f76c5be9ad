"""Intents on a cast that has been made."""

from random import Random
from typing import ClassVar

from msgspec.structs import replace

from engine.campaign.base_entry import Ref
from engine.campaign.campaign import Command, Write
from engine.campaign.caster import MAX_NEED, new_id
from engine.campaign.effects import Effect
from engine.campaign.entries import Entry
from engine.campaign.matrix_cast import MatrixCast, Stage
from engine.campaign.store import Table
from engine.campaign.talent_cast import TalentCast
from engine.dice import checked_dice
from engine.errors import BonecastError, whole_number
from engine.play import in_play
from engine.play.change import NOTHING, Change, Intent, planned
from engine.play.showing import show
from engine.play.situation import Situation
from engine.talents.ruleset import MAX_MASTERY

MAX_ROUNDS = 9999


class _OnCast(Intent, frozen=True):
    cast: Ref

    def _miscast(self, situation: Situation) -> TalentCast:
        entry = situation.entry(self.cast)
        if not (isinstance(entry, TalentCast) and entry.judged().severity):
            raise BonecastError("Only a miscast has a consequence.")
        return entry.with_prompt(situation.campaign.settings)

    def _logged(self, situation: Situation) -> Entry:
        if not self.cast.id:
            raise BonecastError("That cast is not in the log.")
        return situation.entry(self.cast)

    def _amend(self, situation: Situation, after: Entry, label: str) -> Change:
        before = situation.entry(self.cast)
        if after == before:
            return NOTHING
        if isinstance(after, TalentCast):
            after = after.with_prompt(situation.campaign.settings)
        if after.is_practice:
            return Change(shows=show(after))
        return Change(Command(label, tuple(in_play.amended(situation.campaign, before, after))))


class SwitchMishap(_OnCast, frozen=True):
    """Take the fizzle instead of the miscast, or back again, in the same cast."""

    for_players: ClassVar[bool] = True

    def decide(self, situation: Situation) -> Change:
        entry = situation.entry(self.cast)
        if not (isinstance(entry, TalentCast) and entry.judged().has_choice):
            raise BonecastError("That cast has no choice between a miscast and a fizzle.")
        other = entry.switched()
        return self._amend(situation, other, f"{other.prefer.capitalize()} Instead")


class RedrawPrompt(_OnCast, frozen=True):
    def decide(self, situation: Situation) -> Change:
        cast, settings = self._miscast(situation), situation.campaign.settings
        prompt = settings.draw_prompt(cast.sphere, cast.prompt_tier, Random(), cast.prompt)
        return self._amend(situation, replace(cast, prompt=prompt), "Another Suggestion")


class KeepConsequence(_OnCast, frozen=True):
    text: str | None = None
    """None keeps the prompt."""

    def decide(self, situation: Situation) -> Change:
        cast = self._miscast(situation)
        text = cast.prompt if self.text is None else self.text.strip()
        kept = replace(cast, consequence=text, prompt=text or cast.prompt)
        return self._amend(situation, kept, "Keep Consequence")


class SetSecret(_OnCast, frozen=True):
    """Reveal a cast, or hide one that should have been secret."""

    secret: bool

    def decide(self, situation: Situation) -> Change:
        entry = replace(situation.entry(self.cast), secret=self.secret)
        change = self._amend(situation, entry, "Make Secret" if self.secret else "Reveal")
        plan = situation.plan_if_seen(entry.caster_id)
        if plan and plan.spell_name == entry.spell:
            return change._replace(choices=planned(plan.choosing(veiled=self.secret)).choices)
        return change


class ToggleSecret(Intent, frozen=True):
    """For the cast that is under way, or else the next. It never exposes a secret caster."""

    caster_id: str

    def needs_file(self, situation: Situation) -> bool:
        return situation.plan(self.caster_id).has_stages

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        if plan.caster.secret and plan.is_secret:
            return NOTHING
        if plan.open_cast:
            return SetSecret(plan.open_cast.ref, not plan.is_secret).decide(situation)
        return planned(plan.choosing(secret=not plan.is_secret))


class Correct(_OnCast, frozen=True):
    """Judged again under the rules that the cast was made with. None leaves a fact as it is."""

    dice: tuple[int, ...] | None = None
    modifier: int | None = None
    need: int | None = None
    height: int | None = None
    reaction_dice: tuple[int, ...] | None = None
    note: str | None = None

    def decide(self, situation: Situation) -> Change:
        return self._amend(situation, self.applied_to(self._logged(situation)), "Correction")

    def applied_to(self, entry: Entry) -> Entry:
        """A check or an interruption takes only a note: undo is the way to change one."""
        if self.note is not None:
            entry = replace(entry, note=self.note.strip())
        dice = entry.dice if self.dice is None else checked_dice(self.dice, entry.sides)
        if entry.dice and not dice:
            raise BonecastError("A cast needs at least one die.")
        if isinstance(entry, TalentCast):
            modifier = entry.modifier if self.modifier is None else self.modifier
            return entry.corrected_to(
                dice=dice,
                modifier=whole_number("The modifier", modifier, -MAX_MASTERY, MAX_MASTERY),
                need=whole_number(
                    "The need", entry.need if self.need is None else self.need, 1, MAX_NEED
                ),
            )
        if isinstance(entry, MatrixCast) and entry.stage is Stage.DONE:
            reaction = entry.reaction_dice if self.reaction_dice is None else self.reaction_dice
            height = entry.height if self.height is None else self.height
            return entry.corrected_to(dice, height, checked_dice(reaction, entry.sides))
        if dice != entry.dice:
            raise BonecastError("Only a finished cast can have its dice corrected.")
        return entry


class DeleteEntry(_OnCast, frozen=True):
    """What the cast left in play goes with it."""

    def decide(self, situation: Situation) -> Change:
        entry = self._logged(situation)
        effects = map(in_play.remove, in_play.effects_from(situation.campaign, entry))
        return Change(Command("Delete Cast", (Write(Table.LOG, entry.id, None), *effects)))


class Pin(_OnCast, frozen=True):
    rounds: int = 0
    """0 is until dismissed."""

    def decide(self, situation: Situation) -> Change:
        cast = self._logged(situation)
        if not isinstance(cast, TalentCast):
            raise BonecastError("Only a Talents × Spheres cast can be pinned.")
        effect = Effect(
            key=new_id(),
            time=cast.time,
            cast_id=cast.id,
            caster_id=cast.caster_id,
            caster=cast.caster,
            spell=cast.spell,
            rounds_left=whole_number("The rounds", self.rounds, 0, MAX_ROUNDS),
            secret=cast.secret,
        )
        return Change(Command("Pin", (in_play.put(effect),)))
