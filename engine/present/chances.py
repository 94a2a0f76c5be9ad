"""A chance in words, as a small fraction such as '4 times in 5'."""

from bisect import bisect
from fractions import Fraction

from engine.present.phrases import Phrase, Saying, say
from engine.wording import counted

_ALMOST_ALWAYS = Fraction(97, 100)
_SMALLEST_SPOKEN = Fraction(1, 1000)
# Each chance from 1 in 10 to 97% is within 3 points of one of these.
_PLAIN_FRACTIONS = sorted(
    {Fraction(top, bottom) for bottom in range(2, 11) for top in range(1, bottom)}
    | {Fraction(19, 20)}
)


def small_fraction(chance: Fraction) -> Fraction:
    """The nearest fraction that is easy to picture, for a chance from 1 in 1,000 to 97%."""
    if chance >= _PLAIN_FRACTIONS[0]:
        above = bisect(_PLAIN_FRACTIONS, chance)
        neighbours = _PLAIN_FRACTIONS[above - 1 : above + 1]
        return min(neighbours, key=lambda each: abs(each - chance))
    if chance.numerator == 1:
        return chance
    tries = 1 / chance
    if tries <= 20:
        return Fraction(1, round(tries))
    step = 5 if tries <= 100 else 25
    return Fraction(1, step * round(tries / step))


def how_often(chance: Fraction) -> str:
    """The words that complete 'It works …'."""
    if chance in (0, 1):
        return "always" if chance else "never"
    if chance > _ALMOST_ALWAYS:
        return "almost always"
    if chance < _SMALLEST_SPOKEN:
        return "less than 1 time in 1,000"
    fraction = small_fraction(chance)
    return f"{counted(fraction.numerator, 'time')} in {fraction.denominator:,}"


def at_least_so_often(chance: Fraction) -> str:
    """As `how_often`, for a chance that may be higher than this."""
    if chance < _SMALLEST_SPOKEN:
        return "seldom, as far as was counted"
    return how_often(chance) if chance > _ALMOST_ALWAYS else f"at least {how_often(chance)}"


def describe_how_often(subject: str, verb: str, chance: Fraction, is_least: bool = False) -> str:
    """A clause such as 'it works 4 times in 5', or 'it never works'."""
    often = at_least_so_often(chance) if is_least else how_often(chance)
    is_one_word = often in ("never", "always", "almost always")
    return f"{subject} {often} {verb}" if is_one_word else f"{subject} {verb} {often}"


def describe_working(chance: Fraction) -> str:
    return describe_how_often("it", "works", chance)


def describe_risk(risk: Fraction, severity: Phrase, consequences: Phrase) -> Saying:
    """A sentence such as 'About 1 cast in 8 has serious consequences.'"""
    harm = {"severity": severity, "consequences": consequences}
    if risk == 0:
        return say("It never has {consequences}.", **harm)
    if risk > _ALMOST_ALWAYS:
        return say("It {always} has {severity} {consequences}.", always=how_often(risk), **harm)
    if risk < _SMALLEST_SPOKEN:
        return say("Less than 1 cast in 1,000 has {severity} {consequences}.", **harm)
    fraction = small_fraction(risk)
    casts = f"{fraction.denominator:,}"
    if fraction.numerator == 1:
        return say("About 1 cast in {casts} has {severity} {consequences}.", casts=casts, **harm)
    template = "About {some} casts in {casts} have {severity} {consequences}."
    return say(template, some=str(fraction.numerator), casts=casts, **harm)
