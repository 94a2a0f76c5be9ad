"""An open campaign as the bytes of a file, even when its own file can no longer be read."""

from contextlib import closing, suppress

from engine.campaign.backups import backups_of
from engine.campaign.campaign import Campaign
from engine.campaign.faults import FileError
from engine.campaign.store import Store, StoreTable


def salvage(campaign: Campaign) -> tuple[bytes, bool]:
    """The bytes of a file for the campaign, and whether its log is whole.

    All the other records always are, since they are in memory.
    """
    # A connection keeps hold of a file that was deleted, renamed or replaced.
    with suppress(FileError), closing(campaign.store.copy_in_memory()) as copy:
        if copy.holds(campaign.revision):
            return _with_selection(campaign, copy), True
    base = _from_a_backup(campaign)
    with closing(base or Store.in_memory()) as copy:
        _write_again(campaign, copy)
        return _with_selection(campaign, copy), base is not None


def _with_selection(campaign: Campaign, copy: Store) -> bytes:
    with copy.transaction():
        copy.set_meta("selection", campaign.current_selection())
    return copy.contents()


def _from_a_backup(campaign: Campaign) -> Store | None:
    """The newest backup that was made since the campaign was opened here."""
    if campaign.store.path is None:
        return None
    for backup in backups_of(campaign.store.path):
        if backup.revision in campaign.revisions_seen:
            with suppress(FileError), closing(Store.at(backup.path)) as store:
                return store.copy_in_memory()
    return None


def _write_again(campaign: Campaign, copy: Store) -> None:
    with copy.transaction():
        for table in (each for each in StoreTable if each is not StoreTable.LOG):
            for key in copy.documents(table):
                copy.put(table, key, None)
        for write in campaign.documents():
            copy.put(*write)
        for key, entry in campaign.log_writes.items():
            copy.put(StoreTable.LOG, key, entry)
        copy.set_meta("last_entry_id", str(max((copy.last_entry_id(), *campaign.log_writes))))
        copy.set_meta("changed_at", str(campaign.changed_at))
        copy.set_revision(campaign.revision)
