"""Judges one roll under a ruleset."""

from collections.abc import Iterable

from engine.dice import checked_dice
from engine.talents.mishaps.base import Ruling, Terms
from engine.talents.outcomes import Cast, Die, Mishap, Prefer, verdict_of
from engine.talents.ruleset_schema import RulesetSchema
from engine.wording import n_successes, sentence

SEVERITY_TIERS = 3


def resolve(
    rules: RulesetSchema, dice: Iterable[int], mastery: int, need: int, prefer: str
) -> Cast:
    faces = checked_dice(dice, rules.die)
    terms = rules.terms(mastery, need, prefer)
    ruling = _rule(rules, faces, terms)
    is_miscast = ruling.mishap is Mishap.MISCAST
    return Cast(
        dice=_judged_dice(rules, faces, ruling),
        successes=ruling.successes,
        mishap=ruling.mishap,
        verdict=verdict_of(ruling.successes, ruling.mishap, terms.need),
        why=_why(rules, faces, ruling, terms.need),
        has_choice=_has_choice(rules, faces, ruling, terms),
        total=rules.scoring.total(faces),
        severity=severity(rules, len(faces), ruling.successes) if is_miscast else 0,
    )


def severity(rules: RulesetSchema, pool: int, successes: int) -> int:
    """A miscast's tier. A power of 1 or 2 is minor, 3 or 4 serious, and 5 or more dire."""
    power = pool if rules.severity_by == "dice" else successes
    return min(max((power + 1) // 2, 1), SEVERITY_TIERS)


def _rule(rules: RulesetSchema, faces: tuple[int, ...], terms: Terms) -> Ruling:
    """The mishap rule's ruling, with a miscast regraded by the ladder if there is one."""
    points = sum(map(rules.scoring.points, faces))
    successes = max(points, 0) // rules.scoring.step
    ruling = rules.mishap.resolve(faces, successes, terms)
    if not rules.ladder or ruling.mishap is not Mishap.MISCAST:
        return ruling
    extra = len(faces) - terms.mastery
    why = f"{ruling.why}, and {rules.ladder.explain(extra)}"
    return ruling._replace(mishap=rules.ladder.grade(extra), why=why)


def _judged_dice(rules: RulesetSchema, faces: tuple[int, ...], ruling: Ruling) -> tuple[Die, ...]:
    dice = []
    for face, mark in zip(faces, ruling.marks, strict=True):
        worth = rules.scoring.worth(face)
        dice.append(Die(face, success=worth > 0, mark=mark, worth=worth))
    return tuple(dice)


def _has_choice(rules: RulesetSchema, faces: tuple[int, ...], ruling: Ruling, terms: Terms) -> bool:
    """Whether the caster gets whichever of a miscast and a fizzle they prefer."""
    if ruling.mishap not in (Mishap.MISCAST, Mishap.FIZZLE) or not rules.mishap.offers_choice:
        return False
    mishaps = [_rule(rules, faces, terms._replace(prefer=each)).mishap for each in Prefer]
    return mishaps == [Mishap.MISCAST, Mishap.FIZZLE]


def _why(rules: RulesetSchema, faces: tuple[int, ...], ruling: Ruling, need: int) -> str:
    if not faces:
        return "No dice give no successes and no mishap."
    if ruling.mishap is Mishap.FIZZLE:
        return sentence([ruling.why])
    scored = rules.scoring.explain(faces)
    if ruling.successes < need:
        shortfall = f"it needed {n_successes(need)} and got {ruling.successes}"
        return sentence([*scored, shortfall, ruling.why])
    outcome = ruling.why or f"it needed {n_successes(need)}, and nothing went wrong"
    return sentence([*scored, outcome])
