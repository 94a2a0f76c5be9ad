"""An evening in brief: its casts by verdict, its worst miscast and its least likely success."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from engine.campaign.casts.forecast import TalentForecast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import Entry
from engine.talents.outcomes import Verdict
from engine.talents.suggestions import TIERS
from engine.wording import counted, percent
from engine.work import Work

_NAMES = {**{each.value: each.label.lower() for each in Verdict}, "matrix": "Spell Matrix"}


def summarise(entries: Iterable[Entry]) -> Work[list[str]]:
    """Up to three sentences. Of equals, the earliest is named."""
    counts: Counter[str] = Counter()
    chances: dict[TalentForecast, Fraction] = {}
    worst: tuple[tuple[int, ...], TalentCast] | None = None
    luckiest: tuple[Fraction, TalentCast] | None = None
    for entry in entries:
        counts[entry.outcome] += 1
        yield
        if not isinstance(entry, TalentCast):
            continue
        if entry.severity:
            harm = (entry.severity, entry.verdict is Verdict.BACKFIRE, entry.pool)
            if worst is None or harm > worst[0]:
                worst = (harm, entry)
        if entry.has_worked:
            forecast = entry.terms.forecast
            if forecast not in chances:
                odds = yield from forecast.count()
                chances[forecast] = odds.works()
            if luckiest is None or chances[forecast] < luckiest[0]:
                luckiest = (chances[forecast], entry)
    parts = [f"{counts[key]:,} {name}" for key, name in _NAMES.items() if counts[key]]
    total = counted(sum(counts[key] for key in _NAMES), "cast")
    lines = [f"{total}: {', '.join(parts)}." if parts else "No casts."]
    if worst:
        tier = TIERS[worst[0][0] - 1]
        lines.append(f"Worst miscast: {worst[1].caster}'s {worst[1].spell}, {tier}.")
    if luckiest:
        chance, cast = luckiest
        lines.append(f"Least likely success: {cast.caster}'s {cast.spell}, at {percent(chance)}.")
    return lines
