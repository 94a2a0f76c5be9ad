"""A ruleset's odds as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence

from engine.talents.advice import Advice
from engine.talents.outcomes import Verdict


def odds_rows(name: str, need: int, by_mastery: Sequence[Advice]) -> Iterator[list[object]]:
    """Chances from 0 to 1, then the exact counts that they come from."""
    labels = [verdict.label for verdict in Verdict]
    counts = [f"{label} rolls" for label in labels]
    yield ["Ruleset", "Need", "Mastery", "Pool", *labels, "Works", *counts, "All rolls"]
    for mastery, advice in enumerate(by_mastery):
        for row in advice.pools:
            chances = map(float, (*map(row.chance, Verdict), row.works))
            yield [name, need, mastery, row.pool, *chances, *row.rolls.values(), row.total]
