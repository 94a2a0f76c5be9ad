"""The odds of some rulesets as rows for a spreadsheet."""

from collections.abc import Iterable, Iterator

from engine.talents.outcomes import Verdict
from engine.talents.study import Study


def odds_rows(studies: Iterable[tuple[str, Study]], need: int) -> Iterator[list[object]]:
    """Chances from 0 to 1, the exact counts that they come from, and then the other measures."""
    labels = [verdict.label for verdict in Verdict]
    counts = [*(f"{label} rolls" for label in labels), "All rolls"]
    measures = ["Any mishap", "Risk", "Mean successes"]
    yield ["Ruleset", "Need", "Mastery", "Pool", *labels, "Works", *counts, *measures]
    for name, (by_mastery, means) in studies:
        for mastery, advice in by_mastery.items():
            for row, mean in zip(advice.pools, means[mastery], strict=True):
                chances = map(float, (*map(row.chance, Verdict), row.works))
                others = map(float, (row.any_mishap, row.risk, mean))
                rolls = (*row.rolls.values(), row.total)
                yield [name, need, mastery, row.pool, *chances, *rolls, *others]
