"""Carrying a caster's Talents, or their Spheres, from one game's grid to another's."""

from engine.talents.ruleset import MAX_RANK, Ranks
from engine.wording import find


class AxisMove:
    """Each old name goes to the same name in the new grid, or else to a new one in its place."""

    def __init__(self, old_names: tuple[str, ...], new_names: tuple[str, ...]) -> None:
        self._old_names = old_names
        self._new_names = new_names
        by_name = {}
        for old_place, name in enumerate(old_names):
            new_place = find(name, new_names)
            if new_place is not None:
                by_name[old_place] = new_place
        in_both = range(min(len(old_names), len(new_names)))
        by_place = {place: place for place in in_both if place not in by_name.values()}
        self._new_places = by_place | by_name

    def name_for(self, old_name: str) -> str:
        """The new grid's name for it. One that has no place there keeps its name."""
        old_place = find(old_name, self._old_names)
        if old_place is None or old_place not in self._new_places:
            return old_name
        return self._new_names[self._new_places[old_place]]

    def deal(self, held: Ranks, old_deal: Ranks, new_deal: Ranks) -> Ranks:
        """The new game's ranks, with the highest where the caster's highest was, and so on.

        What the caster had gained by advancement over the old game's deal is added.
        """
        gains = _gains(held, old_deal)
        old_places = {new: old for old, new in self._new_places.items()}

        def rank_before(place: int) -> int:
            return held[old_places[place]] if place in old_places else -1

        ranks = [0] * len(new_deal)
        weakest_first = sorted(range(len(new_deal)), key=rank_before)
        for place, rank in zip(weakest_first, sorted(new_deal), strict=True):
            gain = gains[old_places[place]] if place in old_places else 0
            ranks[place] = min(max(rank + gain, 0), MAX_RANK)
        return tuple(ranks)


def _gains(held: Ranks, dealt: Ranks) -> dict[int, int]:
    """By place, how far each rank is above the one that it is taken to have started at."""
    weakest_first = sorted(range(len(held)), key=lambda place: held[place])
    pairs = zip(weakest_first, sorted(dealt), strict=True)
    return {place: held[place] - rank for place, rank in pairs}
