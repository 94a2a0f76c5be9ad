"""Putting a logged cast right."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.campaign.campaign import Campaign
from engine.campaign.caster import MAX_NOTES, SPELL_MATRIX, Caster
from engine.campaign.casts.matrix import MatrixCast, Stage
from engine.campaign.casts.talents import TalentCast
from engine.campaign.casts.terms import MatrixRules, TalentTerms
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.journal_entries import FightEnd, Note
from engine.campaign.plain_roll import PlainRoll
from engine.campaign.telling import Telling
from engine.dice import checked_dice
from engine.errors import BonecastError, quoted, whole_number
from engine.play.change import Change
from engine.play.intents.amending import OnCast
from engine.play.situation import Situation
from engine.talents.judging import checked_added
from engine.talents.ruleset import MAX_MASTERY
from engine.talents.spells import MAX_NEED, Spell, spell_name

FindCaster = Callable[[str], Caster]


class Correct(OnCast, frozen=True):
    """Change the facts of a logged cast, and judge it again. None leaves a fact as it is.

    It is judged under the rules that it was made with, or those of its new caster.
    """

    dice: tuple[int, ...] | None = None
    modifier: int | None = None
    need: int | None = None
    height: int | None = None
    reaction_dice: tuple[int, ...] | None = None
    note: str | None = None
    caster_id: str | None = None
    talent: str | None = None
    sphere: str | None = None
    spell: str | None = None
    target: str | None = None
    text: str | None = None
    """What a note, or the end of a fight, tells the players."""
    added: tuple[int, ...] | None = None
    """The dice that rolled again. `dice` is only the pool."""

    def decide(self, situation: Situation) -> Change:
        corrected = self.applied_to(self._logged(situation), situation.caster)
        if self.caster_id and _is_own_counter(situation.campaign, corrected):
            raise BonecastError("A caster cannot counter their own spell.")
        return self._amend(situation, corrected, "Correction")

    def applied_to(self, entry: Entry, find: FindCaster) -> Entry:
        """The entry as corrected. A check or an interruption takes only a note."""
        entry = self._with_words(entry)
        new_caster = None
        if self.caster_id and self.caster_id != entry.caster_id:
            new_caster = find(self.caster_id)
            if not could_have_made(new_caster, entry):
                raise BonecastError(f"{new_caster.name} could not have made that cast.")
        if self.dice is not None and not self.dice:
            raise BonecastError("A cast needs at least one die.")
        if isinstance(entry, TalentCast) and entry.is_judged:
            entry = self._talents(entry, new_caster, find)
        elif isinstance(entry, MatrixCast) and entry.stage is Stage.DONE:
            entry = self._matrix(entry, new_caster, find)
        elif self.dice not in (None, entry.dice):
            raise BonecastError("Only a finished cast can have its dice corrected.")
        if new_caster is None:
            return entry
        return replace(
            entry,
            caster_id=new_caster.id,
            caster=new_caster.name,
            secret=entry.secret or new_caster.secret,
            told=Telling.of(new_caster),
            corrected=True,
        )

    def _with_words(self, entry: Entry) -> Entry:
        """The entry with the facts that change nothing in how it is judged."""
        if self.note is not None:
            entry = replace(entry, note=self.note.strip())
        if self.target is not None and isinstance(entry, AnyCast):
            entry = replace(entry, details=entry.details.typed("target", self.target))
        if self.text is not None and isinstance(entry, Note | FightEnd):
            entry = replace(entry, text=self.text.strip()[:MAX_NOTES])
        return entry

    def _talents(self, cast: TalentCast, new_caster: Caster | None, find: FindCaster) -> TalentCast:
        terms = self._in_its_cell(cast, new_caster, find)
        name = cast.spell if self.spell is None else self.spell.strip()
        is_named = name not in ("", cast.terms.cell_name)
        modifier = terms.modifier if self.modifier is None else self.modifier
        need = terms.need if self.need is None else self.need
        dice = checked_dice(self.dice or cast.pool_dice, terms.rules.die)
        added = checked_added(terms.rules, dice, cast.added if self.added is None else self.added)
        terms = replace(
            terms,
            spell=spell_name(name) if is_named else terms.cell_name,
            improvised=is_named and (cast.improvised or name != cast.spell),
            pool=len(dice),
            modifier=whole_number("The modifier", modifier, -MAX_MASTERY, MAX_MASTERY),
            need=whole_number("The need", need, 1, MAX_NEED),
        )
        return cast.corrected_to(terms, dice + added)

    def _in_its_cell(
        self, cast: TalentCast, new_caster: Caster | None, find: FindCaster
    ) -> TalentTerms:
        """The cast's terms. A new caster or cell brings the ranks that the sheet has today."""
        talent = self.talent or cast.talent
        sphere = self.sphere or cast.sphere
        if new_caster is None and (talent, sphere) == (cast.talent, cast.sphere):
            return cast.terms
        caster = new_caster or find(cast.caster_id)
        cell = Spell("", talent, sphere).cell(caster.rules)
        if cell is None:
            raise BonecastError(f"{caster.name} has no cell {talent} {sphere} to cast from.")
        talent, sphere = caster.cell_names(cell)
        return replace(
            cast.terms,
            rules=new_caster.rules if new_caster else cast.rules,
            talent=talent,
            sphere=sphere,
            rank_sum=caster.rank_sum(cell),
            condition_sum=caster.condition_sum(cell),
            cap_change=caster.cap_change if new_caster else cast.cap_change,
            dice_left=caster.dice_left if new_caster else cast.dice_left,
        )

    def _matrix(self, cast: MatrixCast, new_caster: Caster | None, find: FindCaster) -> MatrixCast:
        rules = cast.rules
        if new_caster:
            rules = MatrixRules(rules.spell, new_caster.every_six, new_caster.level)
        if self.spell not in (None, cast.spell):
            caster = new_caster or find(cast.caster_id)
            spell = next((each for each in caster.matrix_spells if each.name == self.spell), None)
            if spell is None:
                raise BonecastError(f"{caster.name} has no spell called {quoted(self.spell)}.")
            rules = replace(rules, spell=spell)
        reaction = cast.reaction_dice if self.reaction_dice is None else self.reaction_dice
        return cast.corrected_to(
            checked_dice(self.dice or cast.dice, cast.sides),
            cast.height if self.height is None else self.height,
            checked_dice(reaction, cast.sides),
            rules,
        )


def _is_own_counter(campaign: Campaign, entry: Entry) -> bool:
    """Whether a cast and a counter to it would have one caster, if this entry were stored."""
    answered = campaign.logged(entry.cause.id) if entry.cause else None
    linked = filter(None, (answered, *campaign.store.caused_by(entry)))
    return any(each.is_play and each.caster_id == entry.caster_id for each in linked)


def could_have_made(caster: Caster, entry: Entry) -> bool:
    """Whether a correction may give the entry to this caster."""
    if isinstance(entry, TalentCast):
        return entry.is_judged and caster.has_grid
    return isinstance(entry, PlainRoll) or (entry.has_worked and caster.system == SPELL_MATRIX)
