"""The end of the log, held in memory, so that a phone's screen never waits for the file."""

from engine.campaign.entries import AnyCast, Entry
from engine.campaign.store import Store

_LOADED = 50
_MOST_KEPT = 500
# More than a phone lists, so that its list stays full when some are undone or made secret.
_PUBLIC_CASTS_KEPT = 30


class LogTail:
    def __init__(self, store: Store) -> None:
        self._entries = {entry.id: entry for entry in store.entries(_LOADED)}
        self.first_id = min(self._entries) if len(self._entries) == _LOADED else 0
        """It holds every entry from this id on."""
        self._public_casts = {cast.id: cast for cast in store.public_casts(_PUBLIC_CASTS_KEPT)}

    @property
    def last_id(self) -> int:
        return max(self._entries, default=self.first_id)

    def entry(self, entry_id: int) -> Entry | None:
        return self._entries.get(entry_id)

    def newest_first(self) -> list[Entry]:
        return _newest_first(self._entries)

    def public_casts(self) -> list[Entry]:
        """The latest casts that are not secret, newest first, however much else has been logged."""
        return _newest_first(self._public_casts)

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
        self._put_among_casts(entry_id, entry)

    def _put_among_casts(self, entry_id: int, entry: Entry | None) -> None:
        if isinstance(entry, AnyCast) and not entry.secret:
            self._public_casts[entry_id] = entry
        else:
            self._public_casts.pop(entry_id, None)
        if len(self._public_casts) > _PUBLIC_CASTS_KEPT:
            del self._public_casts[min(self._public_casts)]


def _newest_first(by_id: dict[int, Entry]) -> list[Entry]:
    return [by_id[entry_id] for entry_id in sorted(by_id, reverse=True)]
