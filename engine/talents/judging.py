"""Judges one roll under a ruleset."""

from collections.abc import Iterable

from engine.dice import checked_dice
from engine.talents.mishaps.base import Ruling, Terms
from engine.talents.outcomes import Cast, Die, Mishap, Prefer, verdict_of
from engine.talents.ruleset_schema import RulesetSchema
from engine.wording import n_successes, sentence

SEVERITY_TIERS = 3


def resolve(
    rules: RulesetSchema, dice: Iterable[int], mastery: int, need: int = 1, prefer: str = "miscast"
) -> Cast:
    """Judge a roll."""
    faces = checked_dice(dice, rules.die)
    terms = rules.terms(mastery, need, prefer)
    ruling = _rule(rules, faces, terms)
    successes = ruling.successes
    mishap = ruling.mishap
    has_choice = False
    if mishap in (Mishap.MISCAST, Mishap.FIZZLE) and rules.mishap.offers_choice:
        mishaps = [_rule(rules, faces, terms._replace(prefer=each)).mishap for each in Prefer]
        has_choice = mishaps == [Mishap.MISCAST, Mishap.FIZZLE]
    worths = list(map(rules.scoring.worth, faces))
    why = _why(ruling, terms.need, rules.scoring.explain(faces))
    return Cast(
        dice=tuple(map(Die, faces, [each > 0 for each in worths], ruling.marks, worths)),
        successes=successes,
        mishap=mishap,
        verdict=verdict_of(successes, mishap, terms.need),
        why=why if faces else "No dice give no successes and no mishap.",
        has_choice=has_choice,
        total=rules.scoring.total(faces),
        severity=severity(rules, len(faces), successes) if mishap is Mishap.MISCAST else 0,
    )


def severity(rules: RulesetSchema, pool: int, successes: int) -> int:
    """1 or 2 is minor, 3 or 4 serious, 5 or more dire."""
    power = pool if rules.severity_by == "dice" else successes
    return min(max((power + 1) // 2, 1), SEVERITY_TIERS)


def _rule(rules: RulesetSchema, faces: tuple[int, ...], terms: Terms) -> Ruling:
    successes = max(sum(map(rules.scoring.points, faces)), 0) // rules.scoring.step
    ruling = rules.mishap.resolve(faces, successes, terms)
    if not rules.ladder or ruling.mishap is not Mishap.MISCAST:
        return ruling
    extra = len(faces) - terms.mastery
    why = f"{ruling.why}, and {rules.ladder.explain(extra)}"
    return ruling._replace(mishap=rules.ladder.grade(extra), why=why)


def _why(ruling: Ruling, need: int, scored: list[str]) -> str:
    if ruling.mishap is Mishap.FIZZLE:
        return sentence([ruling.why])
    if ruling.successes < need:
        return sentence(
            [*scored, f"it needed {n_successes(need)} and got {ruling.successes}", ruling.why]
        )
    return sentence(
        [*scored, ruling.why or f"it needed {n_successes(need)}, and nothing went wrong"]
    )
