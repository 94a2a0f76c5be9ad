"""Some of a roll's dice, in words."""

from collections import Counter
from collections.abc import Sequence

from engine.wording import listed, n_dice, spelled


def name_dice(chosen: Sequence[int], dice: Sequence[int], are_the_rest: bool) -> str:
    """Some of a roll's dice: 'the 1', 'both 10s', 'one 6', 'the other two 6s'."""
    counts = Counter(chosen)
    if len(counts) > 2:
        return n_dice(len(chosen))

    def name(face: int, count: int) -> str:
        if count > 9:
            return f"{'all ' if count == dice.count(face) else ''}{count} of the {face}s"
        if count == dice.count(face):
            return {1: f"the {face}", 2: f"both {face}s"}.get(
                count, f"all {spelled(count)} {face}s"
            )
        if count == 1:
            return f"{'the other' if are_the_rest else 'one'} {face}"
        return f"{'the other ' if are_the_rest else ''}{spelled(count)} {face}s"

    return listed(name(face, count) for face, count in counts.items())
