"""Intents on evenings and notes."""

import time

from msgspec.structs import replace

from engine.campaign.campaign import Command
from engine.campaign.caster import MAX_NOTES
from engine.campaign.chapters import Evening
from engine.campaign.commands import chapter
from engine.campaign.journal_entries import Note
from engine.campaign.telling import FOR_EVERYONE
from engine.errors import BonecastError
from engine.play.change import Change, Intent
from engine.play.in_play import logged, numbered
from engine.play.situation import Situation
from engine.schema import MAX_NAME
from engine.wording import one_line


class WriteNote(Intent, frozen=True):
    text: str
    is_for_players: bool = False

    def decide(self, situation: Situation) -> Change:
        if not 0 < len(self.text.strip()) <= MAX_NOTES:
            raise BonecastError(f"A note has 1 to {MAX_NOTES:,} characters.")
        note = Note(caster_id="", caster="", spell="")
        if self.is_for_players:
            note = replace(note, text=self.text.strip(), told=FOR_EVERYONE)
        else:
            note = replace(note, note=self.text.strip(), secret=True)
        return Change(Command("Note", tuple(map(logged, numbered(situation.campaign, [note])))))


class StartEvening(Intent, frozen=True):
    name: str = ""

    def decide(self, situation: Situation) -> Change:
        evening = Evening(
            situation.campaign.store.last_entry_id() + 1, time.time(), _name(self.name)
        )
        return Change(Command("New Evening", (chapter(evening),)))


class NameEvening(Intent, frozen=True):
    first_id: int
    name: str

    def decide(self, situation: Situation) -> Change:
        evening = situation.campaign.chapters.evening_of(self.first_id)
        if evening is None or evening.first_id != self.first_id:
            raise BonecastError("That evening is no longer there.")
        return Change(Command("Name Evening", (chapter(replace(evening, name=_name(self.name))),)))


def _name(text: str) -> str:
    if len(text) > MAX_NAME:
        raise BonecastError(f"An evening's name has at most {MAX_NAME} characters.")
    return one_line(text)
