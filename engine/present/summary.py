"""An evening in brief: its casts by verdict, its worst miscast and its least likely success."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from engine.campaign.casts.forecast import TalentForecast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import Entry
from engine.talents.outcomes import TIERS, Verdict
from engine.wording import counted, isolated, percent
from engine.work import Work

_NAMES = {**{each.value: each.label.lower() for each in Verdict}, "matrix": "Spell Matrix"}


def summarise(entries: Iterable[Entry]) -> Work[list[str]]:
    """Up to three sentences on these entries. Of equal casts, the earliest is named."""
    counts: Counter[str] = Counter()
    worst: TalentCast | None = None
    luckiest = _Luckiest()
    for entry in entries:
        counts[entry.outcome] += 1
        yield
        if not isinstance(entry, TalentCast):
            continue
        if entry.severity and (worst is None or _harm(entry) > _harm(worst)):
            worst = entry
        if entry.has_worked:
            yield from luckiest.consider(entry)
    lines = [_describe_counts(counts)]
    if worst:
        lines.append(f"Worst miscast: {_whose(worst)}, {TIERS[worst.severity - 1]}.")
    if cast := luckiest.cast:
        chance = percent(luckiest.chance)
        lines.append(f"Least likely success: {_whose(cast)}, at {chance}.")
    return lines


def _whose(cast: TalentCast) -> str:
    return f"{isolated(cast.caster)}'s {isolated(cast.spell)}"


class _Luckiest:
    """The cast, of those that worked, that was least likely to."""

    def __init__(self) -> None:
        self.cast: TalentCast | None = None
        self.chance = Fraction(1)
        self._counted: set[TalentForecast] = set()

    def consider(self, cast: TalentCast) -> Work[None]:
        forecast = cast.terms.forecast
        if forecast in self._counted:
            # An earlier cast had the very same chance.
            return
        self._counted.add(forecast)
        odds = yield from forecast.count()
        chance = odds.works()
        if self.cast is None or chance < self.chance:
            self.cast = cast
            self.chance = chance


def _harm(cast: TalentCast) -> tuple[int, bool, int]:
    """To compare miscasts by: severity, then whether it backfired, then its pool."""
    return cast.severity, cast.verdict is Verdict.BACKFIRE, cast.pool


def _describe_counts(counts: Counter[str]) -> str:
    parts = [f"{counts[outcome]:,} {name}" for outcome, name in _NAMES.items() if counts[outcome]]
    if not parts:
        return "No casts."
    total = counted(sum(counts[outcome] for outcome in _NAMES), "cast")
    return f"{total}: {', '.join(parts)}."
