from collections import Counter
from random import Random

import pytest

from engine.campaign.luck import judge, p_value
from engine.dice import DIE_SIZES, draw


@pytest.mark.parametrize(
    ("sides", "critical"), [(4, 7.815), (6, 11.070), (10, 16.919), (20, 30.144)]
)
def test_the_tabled_five_percent_points(sides, critical):
    expected = 10**8
    stray = round((critical * expected / 2) ** 0.5)
    counts = Counter(dict.fromkeys(range(1, sides + 1), expected))
    counts.update({1: stray, 2: -stray})
    assert p_value(counts, sides) == pytest.approx(0.05, abs=0.0001)


@pytest.mark.parametrize("sides", DIE_SIZES)
def test_fair_dice_are_called_unusual_about_one_time_in_twenty(sides):
    random = Random(sides)
    verdicts = [judge(Counter(draw(5 * sides, sides, random)), sides) for _ in range(600)]
    assert 12 <= sum(each.startswith("Unusual") for each in verdicts) <= 45


def test_too_few_rolls_are_admitted_however_odd():
    assert judge(Counter({1: 29}), 6).startswith("Too few to tell")
    assert "less than 1 in 1,000" in judge(Counter({1: 100_000}), 6)
