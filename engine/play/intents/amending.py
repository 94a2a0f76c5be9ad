"""Intents on a cast that has been made."""

from random import Random
from typing import ClassVar

from msgspec.structs import replace

from engine.campaign.base_entry import Ref
from engine.campaign.campaign import Command
from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.store import StoreTable
from engine.campaign.wounds import WoundEntry
from engine.errors import BonecastError
from engine.play import conditions
from engine.play.amendments import amended, deleted
from engine.play.answers import latest_logged_cast
from engine.play.change import NOTHING, Change, Intent, planned
from engine.play.showing import show
from engine.play.situation import Situation


class OnCast(Intent, frozen=True):
    """An intent on one entry, open cast or practice cast."""

    cast: Ref

    def _miscast(self, situation: Situation) -> TalentCast:
        entry = situation.entry(self.cast)
        if not (isinstance(entry, TalentCast) and entry.severity):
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
        return Change(Command(label, tuple(amended(situation.campaign, before, after))))


class SwitchMishap(OnCast, frozen=True):
    """Take the fizzle instead of the miscast, or back again, in the same cast."""

    for_players: ClassVar[bool] = True

    @property
    def would_change_sent_cast(self) -> bool:
        return False

    def decide(self, situation: Situation) -> Change:
        entry = situation.entry(self.cast)
        if not (isinstance(entry, TalentCast) and entry.has_choice):
            raise BonecastError("That cast has no choice between a miscast and a fizzle.")
        if not situation.sender.is_gm:
            latest = latest_logged_cast(situation.campaign, entry.caster_id)
            if latest is None or latest.ref != entry.ref or entry.consequence:
                raise BonecastError("It is too late for that choice. Ask the GM.")
        other = entry.switched()
        change = self._amend(situation, other, f"{other.mishap_taken.capitalize()} Instead")
        # The GM may be dealing with a later cast, which must stay on the table.
        return change._replace(takes_table=situation.sender.is_gm)


class RedrawPrompt(OnCast, frozen=True):
    """Draw another suggested consequence for a miscast."""

    def decide(self, situation: Situation) -> Change:
        cast = self._miscast(situation)
        settings = situation.campaign.settings
        prompt = settings.draw_prompt(
            cast.rules, cast.sphere, cast.prompt_tier, Random(), cast.prompt
        )
        return self._amend(situation, replace(cast, prompt=prompt), "Another Suggestion")


class KeepConsequence(OnCast, frozen=True):
    """Keep a miscast's consequence with its cast. Whoever may see the cast then sees it."""

    text: str | None = None
    """None keeps the prompt."""

    def decide(self, situation: Situation) -> Change:
        cast = self._miscast(situation)
        text = cast.prompt if self.text is None else self.text.strip()
        kept = replace(cast, consequence=text, is_consequence_open=True, prompt=text or cast.prompt)
        return self._amend(situation, kept, "Keep Consequence")


class SetSecret(OnCast, frozen=True):
    """Reveal an entry, or make one secret that should have been."""

    secret: bool

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        entry = situation.entry(self.cast)
        if entry.secret and not self.secret:
            entry = replace(entry, told=entry.told.on_revealing(campaign.caster(entry.caster_id)))
        entry = replace(entry, secret=self.secret)
        change = self._amend(situation, entry, "Make Secret" if self.secret else "Reveal")
        if change.command:
            writes = (*change.command.writes, *conditions.following_entry(campaign, entry))
            change = change._replace(command=change.command._replace(writes=writes))
        plan = situation.plan_if_seen(entry.caster_id)
        if plan and isinstance(entry, AnyCast):
            return change._replace(choices=planned(plan.as_secret_as(entry)).choices)
        return change


class ToggleSecret(Intent, frozen=True):
    """Flip Secret for the open cast, or else for the next. A secret caster's stays on."""

    caster_id: str

    def needs_file(self, situation: Situation) -> bool:
        # Dice in the air may leave a cast open, and the switch is then for that cast.
        plan = situation.plan(self.caster_id)
        stored = situation.campaign.record(StoreTable.IN_PLAY, self.caster_id)
        return plan.open_cast is not None or stored is not None

    def decide(self, situation: Situation) -> Change:
        plan = situation.plan(self.caster_id)
        if plan.caster.acts_in_secret and plan.is_secret:
            return NOTHING
        if plan.open_cast:
            return SetSecret(plan.open_cast.ref, not plan.is_secret).decide(situation)
        return planned(plan.choosing(secret=not plan.is_secret))


class DeleteEntry(OnCast, frozen=True):
    """Delete an entry from the log, with all that it left in play."""

    def decide(self, situation: Situation) -> Change:
        entry = self._logged(situation)
        writes = tuple(deleted(situation.campaign, entry))
        is_wound = isinstance(entry, WoundEntry)
        remark = "The entry is deleted. The hit points stay as they are." if is_wound else ""
        return Change(Command("Delete Cast", writes), takes_table=False, remark=remark)
