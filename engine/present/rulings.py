"""The likeliest cells for an improvised spell, in words."""

from collections.abc import Sequence

from engine.talents.ruleset import Ruleset
from engine.talents.rulings import Ruling


def describe_clues(words: Sequence[str]) -> str:
    return ", ".join(f"“{each}”" for each in words)


def describe_rulings(rules: Ruleset, rulings: Sequence[Ruling]) -> str:
    """Such as 'Commune Beast (“ask”, “rats”)'."""
    cells = []
    for cell, words in rulings:
        name = f"{rules.talents[cell.talent]} {rules.spheres[cell.sphere]}"
        cells.append(f"{name} ({describe_clues(words)})" if words else name)
    return ", or ".join(cells) or "No word of it points to a cell."
