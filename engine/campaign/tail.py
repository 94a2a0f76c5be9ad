"""The end of the log, held in memory, so that a phone's screen never waits for the file."""

from engine.campaign.entries import Entry
from engine.campaign.store import Store

_LOADED = 50
_MOST_KEPT = 500


class LogTail:
    def __init__(self, store: Store) -> None:
        self._entries = {entry.id: entry for entry in store.entries(_LOADED)}
        self.first_id = min(self._entries) if len(self._entries) == _LOADED else 0
        """It holds every entry from this id on."""

    @property
    def last_id(self) -> int:
        return max(self._entries, default=self.first_id)

    def newest_first(self) -> list[Entry]:
        return [self._entries[entry_id] for entry_id in sorted(self._entries, reverse=True)]

    def put(self, entry_id: int, entry: Entry | None) -> None:
        """None deletes."""
        if entry is None:
            self._entries.pop(entry_id, None)
        elif entry_id >= self.first_id:
            self._entries[entry_id] = entry
        if len(self._entries) > _MOST_KEPT:
            oldest = min(self._entries)
            del self._entries[oldest]
            self.first_id = oldest + 1
