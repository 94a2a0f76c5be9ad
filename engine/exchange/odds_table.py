"""The odds of some rulesets as rows for a spreadsheet."""

from collections.abc import Iterable, Iterator

from engine.talents.outcomes import Verdict
from engine.talents.study import Study


def odds_rows(studies: Iterable[tuple[str, Study]], need: int) -> Iterator[list[object]]:
    """Yields a header, and then a row for each ruleset, Mastery and pool.

    A row has chances from 0 to 1, the exact counts that they come from, and the other measures.
    """
    labels = [verdict.label for verdict in Verdict]
    counts = [*(f"{label} rolls" for label in labels), "All rolls"]
    measures = ["Any mishap", "Risk", "Mean successes"]
    yield ["Ruleset", "Need", "Mastery", "Pool", *labels, "Works", *counts, *measures]
    for name, study in studies:
        for mastery, advice in study.advice.items():
            for row, mean in zip(advice.pools, study.means[mastery], strict=True):
                chances = [float(row.chance(verdict)) for verdict in Verdict]
                chances.append(float(row.works))
                rolls = [*row.rolls.values(), row.total]
                others = [float(row.any_mishap), float(row.risk), float(mean)]
                yield [name, need, mastery, row.pool, *chances, *rolls, *others]
