"""Which cast lies on the GM's table, and what the players have been left looking at."""

from collections.abc import Sequence
from enum import Enum, auto

from engine.campaign.campaign import Campaign, Command, Write
from engine.campaign.caster import Caster
from engine.campaign.chapters import PAST_THE_END
from engine.campaign.effects import EffectEvent, Fate
from engine.campaign.entries import AnyCast, Entry, InPlay
from engine.campaign.plain_roll import PlainRoll
from engine.campaign.store import StoreTable
from engine.play.change import Change
from engine.play.choices import Choices
from engine.play.in_play import is_anything_due
from engine.play.plan import Plan
from engine.play.showing import Showing, show
from engine.play.turns import is_secret_turn
from engine.play.viewers import TABLE, Viewer


class SecretCast(Enum):
    """Stands for any secret cast, so that the players' side holds nothing of one."""

    ANY = auto()


class Tabletop:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.revealed: dict[str, InPlay] = {}
        """What is in play, oldest first, without any dice that are still in the air."""
        self.showing: Showing | None = None
        self.sent_cast: str = ""
        """The uid of a cast from a phone, from when it is shown until the GM prepares another."""
        self.in_air = self.public_in_air = 0
        self.public_plan: tuple[str, Choices] | None = None
        """The last caster that the GM turned to who is no secret, with their choices then."""
        self.public_cast: Showing | SecretCast | None = None
        self.plan_when_cast: tuple[str, Choices] | None = None
        """The players see the cast until the GM starts to prepare another."""
        self.ended: tuple[EffectEvent, ...] = ()
        """What ran out as this turn began."""
        self.last_told: dict[str, InPlay] = {}
        """What the players still see of things that changed as a secret caster's turn began."""
        self._before_reveal: dict[str, InPlay] = {}
        self._has_gm_acted = False
        self.reveal()

    @property
    def log_end(self) -> int:
        """Entries from this id on are still in the air."""
        flying = self.showing.entry.id if self.showing and self.in_air else 0
        return flying or PAST_THE_END

    def reveal(self) -> None:
        self._before_reveal = self.revealed
        self.revealed = {each.key: each for each in self._campaign.in_play}
        if self.public_in_air:
            self.plan_when_cast = self.public_plan
        self.in_air = self.public_in_air = 0

    def begin(self, selected: Plan | None) -> None:
        """A foe who was selected when the campaign was closed waits for the GM's first action."""
        self.showing = _on_turning(None, selected.open_cast if selected else None)
        if selected and selected.caster.is_partys:
            self._turn_public(None if selected.is_secret else self.showing, False, selected)

    def follow(
        self, change: Change, sender: Viewer, selected: Plan | None, has_turned: bool
    ) -> None:
        """Nothing secret moves the players' side, but a roll, or their cast being made secret."""
        self._has_gm_acted = self._has_gm_acted or sender.is_gm
        public = before = self.public_cast
        is_seen_roll = change.is_roll and not self._goes_unnoticed(change.shows)
        if change.command and not change.own_edit:
            self._note_turn(change, change.command)
        self._note_sent_cast(change, sender, has_turned)
        if change.begins_turn:
            self.showing = None
            if not self._is_secret_turn():
                open_cast = selected.open_cast if selected and not selected.holds_a_secret else None
                public = show(open_cast) if open_cast else None
        elif change.clears_table:
            self.showing = None
        elif shows := change.shows:
            self.showing = shows
            self.in_air = change.thrown
            self.public_in_air = change.thrown if is_seen_roll else 0
            if not shows.secret and shows.entry.is_play:
                public = shows
            elif is_seen_roll or _is_of(public, shows.entry):
                public = SecretCast.ANY
        elif change.command:
            self.showing = self._after(self.showing, change, sender)
            kept = public if isinstance(public, Showing) else None
            after = self._after(kept, change, TABLE)
            if after or kept:
                public = SecretCast.ANY if after and after.secret else after
        if selected and has_turned and not (change.shows or change.begins_turn or self.in_air):
            self.showing = _on_turning(self.showing, selected.open_cast)
            if _is_in_sight(selected.caster):
                open_cast = None if selected.is_secret else selected.open_cast
                kept = public if isinstance(public, Showing) else None
                public = _on_turning(kept, open_cast)
        self._turn_public(public, public is not before or is_seen_roll, selected)

    def follow_reload(self, selected: Plan | None) -> None:
        """Another window or program has changed the records in ways unknown."""
        self.ended = ()
        self.last_told = {}
        self.showing = self._reread(self.showing)
        public = self.public_cast
        if isinstance(public, Showing):
            fresh = self._reread(public)
            public = SecretCast.ANY if fresh and fresh.secret else fresh
        self._turn_public(public, False, selected)

    def _is_secret_turn(self) -> bool:
        return is_secret_turn(self._campaign.casters, self._campaign.settings.fight, TABLE)

    def _goes_unnoticed(self, roll: Showing | None) -> bool:
        """A secret roll that is no spell, or that would betray a secret caster's turn."""
        if roll is None or not roll.secret:
            return False
        return isinstance(roll.entry, PlainRoll) or self._is_secret_turn()

    def _note_sent_cast(self, change: Change, sender: Viewer, has_turned: bool) -> None:
        cast = change.shows.entry if change.shows else None
        is_preparing = sender.is_gm and change.choices and not change.command
        if change.is_from_phone and isinstance(cast, AnyCast):
            self.sent_cast = cast.uid
        elif has_turned or is_preparing:
            self.sent_cast = ""

    def _note_turn(self, change: Change, command: Command) -> None:
        records = (write.record for write in command.writes if change.begins_turn)
        self.ended = tuple(
            r for r in records if isinstance(r, EffectEvent) and r.fate is Fate.EXPIRED
        )
        if not self._is_secret_turn():
            self.last_told = {}
        elif change.begins_turn:
            self.last_told = self._before_reveal | self.last_told
        else:
            touched = {write.key for write in command.writes}
            self.last_told = {k: each for k, each in self.last_told.items() if k not in touched}

    def _turn_public(
        self, cast: Showing | SecretCast | None, is_new: bool, selected: Plan | None
    ) -> None:
        is_shown = selected and (self._has_gm_acted or selected.caster.is_partys)
        if selected and is_shown and _is_in_sight(selected.caster):
            self.public_plan = (selected.caster.id, selected.choices)
        elif is_new and cast:
            self.public_plan = None
        elif self.public_plan:
            caster = self._campaign.caster(self.public_plan[0])
            if caster is None or not _is_in_sight(caster):
                self.public_plan = None
                cast = cast if self.public_in_air else None
        self.public_cast = cast
        if is_new:
            self.plan_when_cast = self.public_plan

    def _after(self, shown: Showing | None, change: Change, viewer: Viewer) -> Showing | None:
        """Keeps a table true to the log through undo, redo and corrections."""
        writes = change.command.writes if change.command else ()
        if change.begins_round and is_anything_due(filter(viewer.may_see, self.revealed.values())):
            # Cleared, so that the verdict's place can say what is due.
            return None
        written = (r for _, _, r in writes if isinstance(r, Entry) and r.is_play)
        if change.takes_table and (entry := next(filter(viewer.may_see, written), None)):
            return show(entry)
        return _rewritten(shown, writes) if shown and not shown.entry.is_practice else shown

    def _reread(self, shown: Showing | None) -> Showing | None:
        if shown is None or shown.entry.is_practice:
            return shown
        if any(self._campaign.record(*_place(each)) != each for each in shown.checks):
            return None
        latest = self._campaign.record(*_place(shown.entry))
        if not isinstance(latest, Entry) or latest.ref != shown.entry.ref:
            return None
        return shown if latest == shown.entry else show(latest)


def _is_in_sight(caster: Caster) -> bool:
    return not (caster.secret or (caster.is_gms and caster.is_elsewhere))


def _is_of(shown: Showing | SecretCast | None, entry: Entry) -> bool:
    return isinstance(shown, Showing) and shown.entry.ref == entry.ref


def _place(entry: Entry) -> tuple[StoreTable, int | str]:
    return (StoreTable.LOG, entry.id) if entry.id else (StoreTable.IN_PLAY, entry.caster_id)


def _rewritten(shown: Showing, writes: Sequence[Write]) -> Showing | None:
    later_checks = {_place(each) for each in shown.checks[1:]}
    if any((table, key) in later_checks for table, key, _ in writes):
        return None
    for table, key, record in writes:
        if (table, key) == _place(shown.entry):
            return show(record) if isinstance(record, Entry) else None
    return shown


def _on_turning(shown: Showing | None, open_cast: AnyCast | None) -> Showing | None:
    """A caster's chant comes to the table with them, and leaves with them."""
    if open_cast:
        return show(open_cast)
    is_open = shown and isinstance(shown.entry, AnyCast) and shown.entry.is_open
    return None if is_open else shown
