"""Judges one roll under a ruleset."""

from collections.abc import Iterable

from engine.dice import checked_dice
from engine.errors import BonecastError
from engine.talents import again
from engine.talents.face_lists import any_of
from engine.talents.mishaps.base import Ruling, Terms
from engine.talents.outcomes import TIERS, Cast, Die, Mark, Mishap, Prefer, verdict_of
from engine.talents.ruleset_schema import RulesetSchema
from engine.wording import n_dice, n_successes, sentence


def resolve(
    rules: RulesetSchema,
    dice: Iterable[int],
    mastery: int,
    need: int,
    prefer: str,
    added: Iterable[int],
) -> Cast:
    faces = checked_dice(dice, rules.die)
    extra = checked_added(rules, faces, added)
    terms = rules.terms(mastery, need, prefer)
    scoring = rules.scoring
    bonus = terms.bonus if faces else 0
    points = sum(map(scoring.points, faces + extra)) + bonus
    scored = max(points, 0) // scoring.step
    ruling = _rule(rules, faces, scored, terms)
    tier = ruling.severity or severity(rules, len(faces), ruling.successes)
    is_mishap = ruling.mishap in (Mishap.MISCAST, Mishap.FIZZLE)
    total = scoring.total(faces + extra)
    judged = _judged_dice(rules, faces, extra, ruling)
    return Cast(
        dice=judged[: len(faces)],
        successes=ruling.successes,
        mishap=ruling.mishap,
        verdict=verdict_of(ruling.successes, ruling.mishap, terms.need),
        why=_why(rules, faces, extra, ruling, terms),
        has_choice=is_mishap and _has_choice(rules, faces, scored, terms),
        total=None if total is None else total + bonus,
        severity=tier if ruling.mishap is Mishap.MISCAST else 0,
        added=judged[len(faces) :],
    )


def checked_added(
    rules: RulesetSchema, pool: tuple[int, ...], added: Iterable[int]
) -> tuple[int, ...]:
    """The added dice, if they are just those that the pool calls for."""
    faces = checked_dice(added, rules.die)
    owed = again.dice_owed(rules.scoring, pool, faces)
    if owed > 0:
        adding = any_of(rules.scoring.again)
        raise BonecastError(f"Each {adding} adds a die, so the added dice are {owed} short.")
    if owed < 0:
        wanted = len(faces) + owed
        raise BonecastError(
            f"This roll adds {n_dice(wanted) if wanted else 'no dice'}, not {len(faces)}."
        )
    return faces


def severity(rules: RulesetSchema, pool: int, successes: int) -> int:
    """A miscast's tier. A power of 1 or 2 is minor, 3 or 4 serious, and 5 or more dire."""
    power = pool if rules.severity_by == "dice" else successes
    return min(max((power + 1) // 2, 1), len(TIERS))


def _rule(rules: RulesetSchema, faces: tuple[int, ...], successes: int, terms: Terms) -> Ruling:
    """The mishap rule's ruling, with a miscast regraded by the ladder if there is one."""
    ruling = rules.mishap.resolve(faces, successes, terms)
    if not rules.ladder or ruling.mishap is not Mishap.MISCAST:
        return ruling
    extra = len(faces) - terms.mastery
    why = f"{ruling.why}, and {rules.ladder.explain(extra)}"
    return ruling._replace(mishap=rules.ladder.grade(extra), why=why)


def _judged_dice(
    rules: RulesetSchema, pool: tuple[int, ...], added: tuple[int, ...], ruling: Ruling
) -> tuple[Die, ...]:
    scoring = rules.scoring
    faces = pool + added
    marks = (*ruling.marks, *[Mark.NONE] * len(added))
    able_to_add = len(faces) - again.in_last_wave(scoring, pool, added)
    dice = []
    for at, (face, mark) in enumerate(zip(faces, marks, strict=True)):
        worth = scoring.worth(face)
        adds_a_die = face in scoring.again and at < able_to_add
        dice.append(Die(face, success=worth > 0, mark=mark, worth=worth, adds_a_die=adds_a_die))
    return tuple(dice)


def _has_choice(rules: RulesetSchema, faces: tuple[int, ...], successes: int, terms: Terms) -> bool:
    """Whether the caster gets whichever of a miscast and a fizzle they prefer."""
    if not rules.offers_choice:
        return False
    rulings = (_rule(rules, faces, successes, terms._replace(prefer=each)) for each in Prefer)
    return [each.mishap for each in rulings] == [Mishap.MISCAST, Mishap.FIZZLE]


def _why(
    rules: RulesetSchema,
    pool: tuple[int, ...],
    added: tuple[int, ...],
    ruling: Ruling,
    terms: Terms,
) -> str:
    if not pool:
        return "No dice give no successes and no mishap."
    if added and ruling.why:
        ruling = ruling._replace(why=f"in the first roll, {ruling.why}")
    if ruling.mishap is Mishap.FIZZLE:
        return sentence([ruling.why])
    scored = rules.scoring.explain(pool + added)
    if added:
        scored.insert(0, f"rolling again added {n_dice(len(added))}")
    if terms.bonus:
        scored.append(f"Mastery adds {terms.bonus}")
    needed = f"it needed {terms.need if rules.scoring.is_a_total else n_successes(terms.need)}"
    if ruling.successes < terms.need:
        return sentence([*scored, f"{needed} and got {ruling.successes}", ruling.why])
    return sentence([*scored, ruling.why or f"{needed}, and nothing went wrong"])
