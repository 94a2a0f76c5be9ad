"""Some of a roll's dice, in words."""

from collections import Counter
from collections.abc import Sequence

from engine.wording import listed, n_dice, spelled


def name_dice(chosen: Sequence[int], dice: Sequence[int], are_the_rest: bool) -> str:
    """Some of a roll's dice: 'the 1', 'both 10s', 'one 6', 'the other two 6s'."""
    counts = Counter(chosen)
    if len(counts) > 2:
        return n_dice(len(chosen))
    return listed(
        _name_alike(face, count, count == dice.count(face), are_the_rest)
        for face, count in counts.items()
    )


def _name_alike(face: int, count: int, are_all: bool, are_the_rest: bool) -> str:
    """Names dice that show one face. `are_all` says that no other die of the roll shows it."""
    if count > 9:
        return f"all {count} of the {face}s" if are_all else f"{count} of the {face}s"
    if count == 1:
        if are_all:
            return f"the {face}"
        return f"the other {face}" if are_the_rest else f"one {face}"
    several = f"{spelled(count)} {face}s"
    if are_all:
        return f"both {face}s" if count == 2 else f"all {several}"
    return f"the other {several}" if are_the_rest else several
