"""The spells that a player has made up before, which their phone offers again."""

from contextlib import suppress

from engine.campaign.caster import Caster
from engine.campaign.faults import FileError
from engine.play.log import Log
from engine.talents.spells import Spell

_MOST_OFFERED = 6


class EarlierImprovised:
    """They come from the file, which is read only after a change, and is never waited for."""

    def __init__(self) -> None:
        self.spells: list[Spell] = []
        """The latest first."""
        self._read_at: object = None

    def read(self, log: Log, caster: Caster) -> None:
        moment = (log.campaign, log.campaign.revision, log.end)
        if moment == self._read_at:
            return
        with suppress(FileError), log.campaign.store.without_waiting():
            unlearned = caster.examples_left(log.improvised(caster.id))
            in_grid = [each for each in unlearned if each.cell(caster.rules)]
            self.spells = in_grid[:_MOST_OFFERED]
            self._read_at = moment
