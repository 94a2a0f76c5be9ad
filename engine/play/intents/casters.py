"""Intents that add, change and delete casters."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import ClassVar

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import (
    MAX_CASTERS,
    SPELL_MATRIX,
    Caster,
    DiceColour,
    MagicSystem,
    System,
    new_id,
)
from engine.campaign.commands import change_settings, changed_casters, put_caster, put_settings
from engine.campaign.differences import RULES, Comparison, Key, usually_takes_rules
from engine.campaign.effects import Effect
from engine.campaign.fight import Fight
from engine.campaign.hit_points import new_maximum
from engine.campaign.saved_rolls import SavedRoll
from engine.campaign.store import StoreTable
from engine.errors import BonecastError, whole_number
from engine.matrix.spells import MatrixSpell
from engine.play.change import Change, Intent, editing_own
from engine.play.in_play import caster_rewritten, remove
from engine.play.intents.books import EditSuggestions
from engine.play.naming import LONGEST_STEM, free_names, neighbours, renamed_on_entry
from engine.play.passing import without_stranded_turn
from engine.play.situation import Situation
from engine.play.turns import fellows, moved, reordered, scene, with_latecomers
from engine.talents.ruleset import Ranks, Ruleset
from engine.talents.spells import Axis, Spell
from engine.talents.stance import Stance
from engine.wording import folded

MAX_AT_ONCE = 100
_SHARED_BY_A_GROUP = (
    "reserve_size",
    "secret",
    "is_gms",
    "dice_colour",
    "notes",
    "level",
    "alias",
    "rolls",
)


class AddCaster(Intent, frozen=True):
    caster: Caster
    as_copy: bool = False
    """A copy gets an id and a name that nobody in the campaign has."""
    how_many: int = 1
    """More than one make a group, numbered from 1 or from where the group left off."""
    random_ranks: bool = False
    hit_points: str = ""
    """Their maximum, as a number or as a roll that each makes."""
    strength: int = 0
    """What to add to every rank: -1 for a weak foe, and 1 for a strong one."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        how_many = whole_number("The number to add", self.how_many, 1, MAX_AT_ONCE)
        check_room(campaign, how_many)
        if self.caster.encounter_id:
            situation.encounter(self.caster.encounter_id)
        model = self._model(how_many)
        names = [model.name]
        if how_many > 1 or self.as_copy:
            seen = filter(situation.sender.may_see, campaign.casters)
            names = free_names(model, how_many, neighbours(model, seen))
        keeps_id = how_many == 1 and not self.as_copy and campaign.caster(model.id) is None
        position = max((each.position for each in campaign.casters), default=0)
        added = []
        for name in names:
            position += 1
            caster = _shuffled(model, situation.dice) if self.random_ranks else model
            if self.hit_points.strip():
                hit_points = new_maximum(self.hit_points, None, situation.dice)
                caster = replace(caster, hit_points=hit_points)
            caster_id = model.id if keeps_id else new_id()
            added.append(replace(caster, id=caster_id, name=name, position=position))
        writes = tuple(changed_casters(campaign, added))
        # The GM who prepares next week's foes is still playing tonight's caster.
        turns_to = None if model.encounter_id else added[0]
        return Change(Command(_label("Add", added), writes), turns_to=turns_to)

    def _model(self, how_many: int) -> Caster:
        """What each newcomer is a copy of."""
        model = replace(self.caster, is_sample=False)
        if how_many > 1:
            model = replace(model, group=model.name[:LONGEST_STEM])
        if self.as_copy:
            model = model.unhurt()
        if self.strength:
            model = model.strengthened(self.strength)
        if not model.is_partys:
            untold = tuple(replace(each, is_told=False) for each in model.conditions)
            model = replace(model, conditions=untold)
        return model


class DuplicateCaster(Intent, frozen=True):
    caster_id: str

    def decide(self, situation: Situation) -> Change:
        return AddCaster(situation.caster(self.caster_id), as_copy=True).decide(situation)


class EditCaster(Intent, frozen=True):
    """Change a caster's sheet. It carries only what the user changed."""

    caster_id: str
    name: str | UnsetType = UNSET
    level: int | UnsetType = UNSET
    dice_colour: DiceColour | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    every_six: bool | UnsetType = UNSET
    is_gms: bool | UnsetType = UNSET
    player: str | UnsetType = UNSET
    notes: str | UnsetType = UNSET
    risk_limit: int | UnsetType = UNSET
    talent_ranks: Ranks | UnsetType = UNSET
    sphere_ranks: Ranks | UnsetType = UNSET
    """Both lists of ranks must be those that the caster has, in another order."""
    system: System | UnsetType = UNSET
    alias: str | UnsetType = UNSET
    rolls: tuple[SavedRoll, ...] | UnsetType = UNSET
    reserve_size: int | UnsetType | None = UNSET
    most_hit_points: str | UnsetType = UNSET
    """A number or a roll. Blank text takes their hit points away."""
    learned: tuple[Spell, ...] = ()
    """Spells to add to their spellbook."""
    is_for_group: bool = False
    """Whether the facts that a group can share go to each of its members."""
    label: str = "Edit Caster"

    def decide(self, situation: Situation) -> Change:
        before = situation.caster(self.caster_id)
        caster = before
        if self.system is not UNSET and self.system != caster.system:
            caster = caster.with_system(self.system)
        self._check_ranks(caster)
        caster = caster.with_spells(self.learned) if self.learned else caster
        if self.name not in (UNSET, caster.name):
            # A sample that is given a name of the GM's own is theirs to keep.
            caster = replace(caster, is_sample=False)
        edited = self._edited(caster, Caster.__struct_fields__, situation.dice)
        writes = list(caster_rewritten(situation.campaign, before, edited))
        if self.is_for_group:
            for other in filter(situation.sender.may_see, fellows(situation.campaign, before)):
                edited = self._edited(other, _SHARED_BY_A_GROUP, situation.dice)
                writes += caster_rewritten(situation.campaign, other, edited)
        return Change(Command(self.label, tuple(writes)), takes_table=False)

    def _edited(self, caster: Caster, fields: Sequence[str], dice: Random) -> Caster:
        if self.most_hit_points is not UNSET:
            hit_points = new_maximum(self.most_hit_points, caster.hit_points, dice)
            caster = replace(caster, hit_points=hit_points)
        given = {field: value for field, value in asdict(self).items() if value is not UNSET}
        return replace(caster, **{field: given[field] for field in fields if field in given})

    def _check_ranks(self, caster: Caster) -> None:
        """Refuse a deal of other ranks than the caster has, as after an advancement meanwhile."""
        for dealt, held in (
            (self.talent_ranks, caster.talent_ranks),
            (self.sphere_ranks, caster.sphere_ranks),
        ):
            if dealt is not UNSET and sorted(dealt) != sorted(held):
                raise BonecastError(
                    f"{caster.name}'s ranks have changed meanwhile. Deal them again."
                )


class SetHidden(Intent, frozen=True):
    """Hide some casters from the players, or reveal them. Their past casts stay as they are."""

    caster_ids: tuple[str, ...]
    secret: bool

    def decide(self, situation: Situation) -> Change:
        writes: list[Write] = []
        for caster in map(situation.caster, dict.fromkeys(self.caster_ids)):
            after = replace(caster, secret=self.secret)
            writes += caster_rewritten(situation.campaign, caster, after)
        label = _label("Hide" if self.secret else "Reveal", self.caster_ids)
        return Change(Command(label, tuple(writes)), takes_table=False)


class Rest(Intent, frozen=True):
    """Refill the reserves of these casters."""

    caster_ids: tuple[str, ...]

    def decide(self, situation: Situation) -> Change:
        casters = [situation.caster(each) for each in dict.fromkeys(self.caster_ids)]
        rested = [replace(each, dice_spent=0) for each in casters if each.dice_spent]
        if not rested:
            raise BonecastError("No dice have been spent, so a rest would change nothing.")
        writes = tuple(changed_casters(situation.campaign, rested))
        return Change(Command("Rest", writes), takes_table=False)


class TakeStance(Intent, frozen=True):
    for_players: ClassVar[bool] = True
    caster_id: str
    stance: Stance

    def decide(self, situation: Situation) -> Change:
        return editing_own(situation, self.caster_id, self._taken_by, "Change Stance")

    def _taken_by(self, caster: Caster) -> Caster:
        return replace(caster, stance=self.stance)


class UpdateCaster(Intent, frozen=True):
    """Take some of a caster file's version of them. Their place and secrecy are the campaign's."""

    caster_id: str
    version: Caster
    taken: frozenset[Key] | None = None
    """The differences to take. None is the usual ones."""

    def decide(self, situation: Situation) -> Change:
        old = situation.caster(self.caster_id)
        if self.taken is None:
            takes_rules = usually_takes_rules(self.version, situation.campaign.game)
        else:
            takes_rules = RULES in self.taken
        comparison = Comparison(old, self.version, takes_rules)
        new = comparison.merged(comparison.usual() if self.taken is None else self.taken)
        writes = caster_rewritten(situation.campaign, old, new)
        return Change(Command("Update Caster", writes), turns_to=new, takes_table=False)


class SwapRanks(Intent, frozen=True):
    caster_id: str
    axis: Axis
    first: int
    second: int

    def decide(self, situation: Situation) -> Change:
        caster = situation.caster(self.caster_id)
        last = len(caster.ranks(self.axis)) - 1
        places = (whole_number("A rank's place", at, 0, last) for at in (self.first, self.second))
        return Change(put_caster(caster.with_ranks_swapped(self.axis, *places), "Swap Ranks"))


class Place(Intent, frozen=True):
    """Move casters in the roster. None leaves a fact as it is."""

    caster_ids: tuple[str, ...]
    is_elsewhere: bool | None = None
    is_gms: bool | None = None
    before: str | None = None
    """The caster to go in front of. An empty id is the end."""
    encounter_id: str | None = None

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        placed = {key: self._placed(situation.caster(key)) for key in self.caster_ids}
        if self.encounter_id:
            situation.encounter(self.encounter_id)
        casters = renamed_on_entry(
            campaign, [placed.get(each.id, each) for each in campaign.casters]
        )
        writes = []
        if self.before is not None:
            anchor = situation.caster(self.before).slot if self.before else ""
            fight = campaign.settings.fight
            in_scene = [each.slot for each in placed.values() if not each.is_elsewhere]
            if fight and in_scene:
                fight = with_latecomers(fight, scene(casters, fight))
                writes.append(change_settings(campaign, fight=_with_move(fight, in_scene, anchor)))
            else:
                casters = _renumbered(casters, list(placed), self.before)
        writes += changed_casters(campaign, casters)
        command = Command(_label("Move", self.caster_ids), tuple(writes))
        return without_stranded_turn(campaign, casters, command)

    def _placed(self, caster: Caster) -> Caster:
        if self.is_elsewhere is not None:
            caster = replace(caster, is_elsewhere=self.is_elsewhere)
        if self.is_gms is not None:
            caster = replace(caster, is_gms=self.is_gms)
        if self.encounter_id is not None:
            caster = replace(caster, encounter_id=self.encounter_id)
        is_away_from_party = caster.is_elsewhere and not caster.is_gms
        return replace(caster, is_retired=caster.is_retired and is_away_from_party)


class Retire(Intent, frozen=True):
    """Take some of the party out of play. Bringing them into the scene ends it."""

    caster_ids: tuple[str, ...]

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        retired = {}
        for caster in map(situation.caster, self.caster_ids):
            if caster.is_gms:
                raise BonecastError(f"{caster.name} is not in the party, so cannot retire from it.")
            retired[caster.id] = replace(caster, is_elsewhere=True, is_retired=True)
        casters = [retired.get(each.id, each) for each in campaign.casters]
        writes = tuple(changed_casters(campaign, casters))
        return without_stranded_turn(
            campaign, casters, Command(_label("Retire", self.caster_ids), writes)
        )


class DeleteCasters(Intent, frozen=True):
    """Delete casters. Their casts stay in the log, and their effects in play."""

    caster_ids: tuple[str, ...]

    def decide(self, situation: Situation) -> Change:
        writes = deletions(situation, self.caster_ids)
        command = Command(_label("Delete", self.caster_ids), tuple(writes))
        return _without(situation, self.caster_ids, command)


class ClearSamples(Intent, frozen=True):
    """Delete the sample casters, and all that they have in play. Their casts stay in the log."""

    def decide(self, situation: Situation) -> Change:
        seen = filter(situation.sender.may_see, situation.campaign.casters)
        samples = [each.id for each in seen if each.is_sample]
        writes = deletions(situation, samples)
        for item in situation.campaign.in_play:
            if isinstance(item, Effect) and item.caster_id in samples:
                writes.append(remove(item))
        return _without(situation, samples, Command("Clear Samples", tuple(writes)))


class ChooseGame(Intent, frozen=True):
    """Change the campaign's game, and that of every caster who played it.

    A caster who stays with the Spell Matrix learns the new game's Matrix spells.
    """

    game: MagicSystem
    edits: tuple[EditSuggestions, ...] = ()
    """Made in the same step, so that one Undo takes back all."""

    def decide(self, situation: Situation) -> Change:
        campaign = situation.campaign
        old_game = campaign.game
        changed = []
        for caster in campaign.casters:
            if caster.system == old_game:
                changed.append(caster.with_system(self.game))
            elif caster.system == SPELL_MATRIX and isinstance(self.game, Ruleset):
                changed.append(_taught(caster, self.game.matrix_spells))
        writes = changed_casters(campaign, changed)
        settings = replace(campaign.settings, game=self.game)
        for edit in self.edits:
            settings = edit.made_to(settings)
        command = put_settings(settings, "Change Game")
        return Change(command._replace(writes=(*command.writes, *writes)))


def check_room(campaign: Campaign, how_many: int) -> None:
    if len(campaign.casters) + how_many > MAX_CASTERS:
        raise BonecastError(f"A roster holds at most {MAX_CASTERS:,}.")


def _taught(caster: Caster, spells: Sequence[MatrixSpell]) -> Caster:
    known = {folded(each.name) for each in caster.matrix_spells}
    new = (each for each in spells if folded(each.name) not in known)
    return replace(caster, matrix_spells=(*caster.matrix_spells, *new))


def deletions(situation: Situation, caster_ids: Iterable[str]) -> list[Write]:
    """The writes that delete these casters, and any cast that they have open."""
    writes = []
    for caster_id in sorted(set(caster_ids)):
        caster = situation.caster(caster_id)
        writes.append(Write(StoreTable.CASTERS, caster.id, None))
        # An open cast is filed under its caster's id.
        writes.append(Write(StoreTable.IN_PLAY, caster.id, None))
    return writes


def _label(verb: str, casters: Sequence[object]) -> str:
    return f"{verb} Caster" if len(casters) == 1 else f"{verb} {len(casters)} Casters"


def _with_move(fight: Fight, keys: Sequence[str], before: str) -> Fight:
    order = moved(fight.order, keys, before)
    is_turn_moved = fight.is_turn_moved or (fight.turn in keys and order != fight.order)
    return replace(reordered(fight, order, keys), is_turn_moved=is_turn_moved)


def _without(situation: Situation, caster_ids: Collection[str], command: Command) -> Change:
    """The change for a command that deletes these casters."""
    left = [each for each in situation.campaign.casters if each.id not in caster_ids]
    return without_stranded_turn(situation.campaign, left, command)


def _renumbered(casters: Sequence[Caster], moving_ids: Sequence[str], before: str) -> list[Caster]:
    by_id = {each.id: each for each in casters}
    order = moved(list(by_id), moving_ids, before)
    return [replace(by_id[caster_id], position=at) for at, caster_id in enumerate(order)]


def _shuffled(caster: Caster, source: Random) -> Caster:
    talents, spheres = caster.talent_ranks, caster.sphere_ranks
    return replace(
        caster,
        talent_ranks=tuple(source.sample(talents, len(talents))),
        sphere_ranks=tuple(source.sample(spheres, len(spheres))),
    )
