from fractions import Fraction

import pytest

from engine.wording import one_in, percent


@pytest.mark.parametrize(
    ("chance", "decimals", "text"),
    [
        (Fraction(0), 1, "0%"),
        (Fraction(1), 1, "100%"),
        (Fraction(1, 10**100), 0, "<1%"),
        (Fraction(1, 10**100), 3, "<0.001%"),
        (1 - Fraction(1, 10**100), 0, ">99%"),
        (Fraction(9996, 10000), 1, ">99.9%"),
        (Fraction(305, 1000), 0, "31%"),
        (Fraction(3475, 10000), 2, "34.75%"),
    ],
)
def test_only_certainty_reads_0_or_100(chance, decimals, text):
    assert percent(chance, decimals) == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(7, 20), "1 in 2.86"),
        (Fraction(1, 100000), "1 in 100,000"),
        (Fraction(1, 6**100), "1 in 6.5 × 10⁷⁷"),
        (Fraction(99999, 100000), "all but 1 in 100,000"),
        (Fraction(0), "never"),
        (Fraction(1), "always"),
    ],
)
def test_one_in(chance, text):
    assert one_in(chance) == text
