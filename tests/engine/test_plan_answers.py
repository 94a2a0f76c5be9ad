"""The Plan page's answers: a hundred casts, who should cast, and which rank."""

import pytest
from msgspec.structs import replace

from engine import load_ruleset, preset_ids
from engine.campaign.samples import sample_casters
from engine.present import rank_answer
from engine.present.hundred_casts import hundred_casts
from engine.present.party_answer import Candidate, answer_on_caster
from engine.talents.pool_limit import PoolLimit
from engine.talents.rank_advice import advise_ranks
from engine.talents.stance import Aim, Stance
from engine.work import finish

DRAFT = load_ruleset("draft")
MORWEN, TOBIAS, ILSE, _ = sample_casters()


@pytest.mark.parametrize("preset", preset_ids())
def test_a_hundred_casts_are_a_hundred_and_hide_no_risk(preset):
    rules = load_ruleset(preset)
    for advice in finish(rules.advise([0, 2, 4], 2, min(rules.max_dice, 12))).values():
        for row in advice.pools:
            shares = hundred_casts(row)
            assert sum(each.casts for each in shares) == 100
            assert {each.verdict for each in shares} == {v for v, n in row.rolls.items() if n}
            for share in shares:
                chance = row.chance(share.verdict)
                assert abs(share.casts - 100 * chance) < 1
                assert share.figure != "0"
                assert (share.figure == "100") == (chance == 1)


def answer(*casters_and_masteries, need=2):
    candidates = [
        Candidate(
            caster, mastery, finish(DRAFT.advise([mastery], need, 5, caster.priorities))[mastery]
        )
        for caster, mastery in casters_and_masteries
    ]
    return answer_on_caster(candidates, Aim.CLEAN)


def test_who_should_cast_it():
    assert answer((MORWEN, 1), (TOBIAS, 2)) == "Old Tobias is the best choice, and the safest."
    assert answer((MORWEN, 2), (TOBIAS, 2), (ILSE, 0)) == "Morwen and Old Tobias are equally good."
    away = replace(TOBIAS, is_elsewhere=True)
    assert answer((MORWEN, 1), (away, 2)) == "Morwen is the only choice."
    assert answer((MORWEN, 1), need=9) == "Nobody has a chance with it."
    careful = replace(ILSE, stance=Stance.CAREFUL, risk_limit=3)
    assert answer((MORWEN, 1), (careful, 1)) == "Morwen is the best choice, though not the safest."


def test_a_lead_too_small_to_see_does_not_outweigh_a_risk():
    def candidate(caster, mastery):
        advice = finish(DRAFT.advise([mastery], 2, 5, caster.priorities))[mastery]
        return Candidate(caster, mastery, advice)

    bold, careful = candidate(ILSE, 2), candidate(replace(TOBIAS, stance=Stance.CAREFUL), 3)
    assert bold.advice.best.works > careful.advice.best.works
    assert (bold.figures, careful.figures) == ("works 91% · risk 5%", "works 91% · risk <1%")
    said = answer_on_caster([bold, careful], Aim.WORKS)
    assert said == "Old Tobias is the best choice, and the safest."


def test_ranks_that_are_best_already_are_left_alone():
    advice = finish(
        advise_ranks(DRAFT, MORWEN.talent_ranks, MORWEN.sphere_ranks, [(1, 2, 2)], PoolLimit())
    )
    heading, _ = rank_answer.describe_best_placing(MORWEN, advice)
    assert (heading, advice.best) == ("These ranks are well placed", advice.present)
