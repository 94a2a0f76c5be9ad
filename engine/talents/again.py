"""Dice that roll again. The added dice come in waves, and only score."""

from collections.abc import Sequence

from engine.talents.scoring import Scoring

MOST_WAVES = 5
"""The last wave adds no dice, which keeps the odds exact and finite."""


def waves(scoring: Scoring, pool: Sequence[int], added: Sequence[int]) -> list[int]:
    """The size of each wave that these dice call for. The last may not have been rolled yet."""
    sizes: list[int] = []
    wave = pool
    while len(sizes) < MOST_WAVES and (size := sum(face in scoring.again for face in wave)):
        rolled = sum(sizes)
        sizes.append(size)
        wave = added[rolled : rolled + size]
        if len(wave) < size:
            break
    return sizes


def dice_owed(scoring: Scoring, pool: Sequence[int], added: Sequence[int]) -> int:
    """How many dice must be rolled next. It is below 0 if too many have been added."""
    return sum(waves(scoring, pool, added)) - len(added)


def in_last_wave(scoring: Scoring, pool: Sequence[int], added: Sequence[int]) -> int:
    """How many of the added dice came too late to add any more."""
    sizes = waves(scoring, pool, added)
    return sizes[-1] if len(sizes) == MOST_WAVES else 0
