"""Keeping a cast that lies on a table true to the records, as those change."""

from collections.abc import Sequence

from engine.campaign.campaign import Campaign, Write
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.store import Key, StoreTable
from engine.play.change import Change
from engine.play.in_play import is_anything_due
from engine.play.showing import Showing, show
from engine.play.viewers import Viewer


def after_command(
    campaign: Campaign, shown: Showing | None, change: Change, viewer: Viewer
) -> Showing | None:
    """What lies on a viewer's table after a command that rolls nothing, such as an undo."""
    if change.begins_round and is_anything_due(filter(viewer.may_see, campaign.in_play)):
        # Cleared, so that the verdict's place can say what is due.
        return None
    writes = change.command.writes if change.command else ()
    if change.takes_table:
        for _, _, record in writes:
            if isinstance(record, Entry) and record.is_play and viewer.may_see(record):
                return show(record)
    if shown is None or shown.entry.is_practice:
        return shown
    return _rewritten(shown, writes)


def after_reload(campaign: Campaign, shown: Showing | None) -> Showing | None:
    """The same cast as the file now has it, or None if it is gone."""
    if shown is None or shown.entry.is_practice:
        return shown
    if any(campaign.record(*_place(each)) != each for each in shown.checks):
        return None
    latest = campaign.record(*_place(shown.entry))
    if not isinstance(latest, Entry) or latest.ref != shown.entry.ref:
        return None
    return shown if latest == shown.entry else show(latest)


def after_turning(shown: Showing | None, open_cast: AnyCast | None) -> Showing | None:
    """What lies on a table when the GM turns to a caster. An open cast goes with its caster."""
    if open_cast:
        return show(open_cast)
    if shown and isinstance(shown.entry, AnyCast) and shown.entry.is_open:
        return None
    return shown


def _rewritten(shown: Showing, writes: Sequence[Write]) -> Showing | None:
    later_checks = {_place(each) for each in shown.checks[1:]}
    if any((table, key) in later_checks for table, key, _ in writes):
        return None
    for table, key, record in writes:
        if (table, key) == _place(shown.entry):
            return show(record) if isinstance(record, Entry) else None
    return shown


def _place(entry: Entry) -> tuple[StoreTable, Key]:
    """Where it is stored. A cast that is still open is in play, under its caster's id."""
    if entry.id:
        return StoreTable.LOG, entry.id
    return StoreTable.IN_PLAY, entry.caster_id
