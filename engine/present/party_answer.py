"""The answer to 'who should cast it?'."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.campaign.caster import Caster
from engine.talents.advice import Advice
from engine.talents.stance import Aim
from engine.wording import first_few, percent, shortened


class _Merit(NamedTuple):
    """Higher is better. A lead too small to show in the figures does not outweigh a risk."""

    whole_percent: int
    safety: Fraction
    chance: Fraction


class Candidate(NamedTuple):
    """A caster whose grid has the spell."""

    caster: Caster
    mastery: int
    advice: Advice

    def merit(self, aim: Aim) -> _Merit:
        best = self.advice.best
        if best is None:
            return _Merit(0, Fraction(-1), Fraction(0))
        return _Merit(round(best.of(aim) * 100), -best.risk, best.of(aim))

    @property
    def figures(self) -> str:
        best = self.advice.best
        if best is None:
            return self.caster.priorities.aim.never
        return f"works {percent(best.works)} · risk {percent(best.risk)}"


def ranked(candidates: Sequence[Candidate], aim: Aim) -> list[Candidate]:
    return sorted(candidates, key=lambda each: each.merit(aim), reverse=True)


def answer_on_caster(candidates: Sequence[Candidate], aim: Aim) -> str:
    """Of those who are at hand, if any are."""
    able = [each for each in ranked(candidates, aim) if each.advice.best]
    at_hand = [each for each in able if not (each.caster.is_elsewhere or each.caster.is_down)]
    able = at_hand or able
    if not able:
        return "Nobody has a chance with it."
    top = able[0].merit(aim)
    names = [shortened(each.caster.name, 24) for each in able if each.merit(aim) == top]
    if len(names) > 1:
        return f"{first_few(names, 3)} are equally good."
    if len(able) == 1:
        return f"{names[0]} is the only choice."
    if all(top.safety >= each.merit(aim).safety for each in able):
        return f"{names[0]} is the best choice, and the safest."
    return f"{names[0]} is the best choice, though not the safest."
