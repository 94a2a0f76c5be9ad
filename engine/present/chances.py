"""A chance in words, as a small fraction such as '4 times in 5'."""

from fractions import Fraction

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
        return min(_PLAIN_FRACTIONS, key=lambda each: abs(each - chance))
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


def describe_working(chance: Fraction) -> str:
    """A clause such as 'it works 4 times in 5', or 'it never works'."""
    is_one_word = chance == 0 or chance > _ALMOST_ALWAYS
    return f"it {how_often(chance)} works" if is_one_word else f"it works {how_often(chance)}"


def describe_risk(risk: Fraction, consequences: str) -> str:
    """A sentence such as 'About 1 cast in 8 has serious consequences.'"""
    if risk == 0:
        return "It never has consequences."
    if risk > _ALMOST_ALWAYS:
        return f"It {how_often(risk)} has {consequences}."
    if risk < _SMALLEST_SPOKEN:
        return f"Less than 1 cast in 1,000 has {consequences}."
    fraction = small_fraction(risk)
    if fraction.numerator == 1:
        return f"About 1 cast in {fraction.denominator:,} has {consequences}."
    return f"About {fraction.numerator} casts in {fraction.denominator} have {consequences}."
