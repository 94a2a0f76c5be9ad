"""The answer to 'how many dice?', in plain words."""

from fractions import Fraction

from engine.campaign.caster import Caster
from engine.play.talent_plan import TalentPlan
from engine.present import glossary
from engine.present.advice import chances_by_tier, severity_of, worst_tier_of
from engine.present.chances import describe_how_often, describe_risk, describe_working
from engine.present.phrases import Phrase, Saying, Stress, joined, say, stressed
from engine.talents.advice import Advice, PoolChances
from engine.talents.mishaps import Triggers
from engine.talents.outcomes import TIERS, Verdict
from engine.talents.ruleset import Ruleset
from engine.talents.stance import Aim, Priorities
from engine.wording import capitalised, n_dice, percent

_WORRYING_RISK = Fraction(1, 10)
_NEARLY_AS_GOOD = Fraction(5, 100)
"""The most that a milder pool may lose, if that is also no more than a fifth of the chance."""
_SELDOM_FAILS = Fraction(9, 10)
_MUCH_SAFER = Fraction(3, 4)


def answer_on_plan(plan: TalentPlan, advice: Advice) -> Saying:
    """The answer for the plan's pool, and what that is likely to leave of any reserve."""
    on_pool = answer_on_pool(plan.rules, advice, plan.pool, plan.caster.priorities)
    return joined(on_pool, on_reserve(plan.caster, plan.pool))


def answer_on_pool(rules: Ruleset, advice: Advice, pool: int, priorities: Priorities) -> Saying:
    """How the chosen pool would go, which pool is best, and any reason to think again."""
    best = advice.best
    if not advice.pools:
        return stressed(advice.why_none, Stress.WARNING)
    if best is None:
        return joined(
            _of_other_pool(rules, advice, pool), stressed(advice.why_none, Stress.WARNING)
        )
    verdict = _on_best_pool(advice, best, priorities)
    milder = _offer_of_milder(rules, advice, best, priorities.aim)
    if pool == best.pool:
        works = capitalised(describe_working(best.works))
        odds = say("{works}.", works=Phrase(works, meaning=glossary.WORKS))
        return joined(verdict, odds, _of_risk(rules, best), milder)
    is_chosen_safe = 0 < pool <= len(advice.pools) and not advice.pools[pool - 1].risk
    if is_chosen_safe and best.risk:
        warning = say(
            "With {pool}, {come}, and can be {severity}.",
            pool=str(best.pool),
            come=describe_how_often("consequences", "come", best.risk),
            severity=_worst(rules, best),
        )
        verdict = joined(verdict, warning)
    return joined(_of_other_pool(rules, advice, pool), verdict, milder)


def has_long_answers(rules: Ruleset) -> bool:
    """Whether they may go on to a reserve, or to several severities."""
    triggers = rules.mishap.when if isinstance(rules.mishap, Triggers) else ()
    return bool(rules.reserve) or len({each.gives for each in triggers} & set(TIERS)) > 1


def on_reserve(caster: Caster, pool: int) -> Saying:
    """How many dice this pool is likely to leave. It says nothing in a game with no reserve."""
    reserve = caster.rules.reserve
    if not (reserve and caster.dice_left and pool):
        return Saying()
    if caster.dice_left == 1:
        return say("It is your last {die}.", die=Phrase("die", meaning=reserve.describe()))
    left = caster.dice_left - reserve.likeliest_spent(pool, caster.rules.die)
    is_sure = reserve.spent_by(range(1, caster.rules.die + 1)) in (0, caster.rules.die)
    return say(
        "Rolling {pool} {leaves} {left} of your {dice}.",
        pool=str(pool),
        leaves="leaves" if is_sure else "most likely leaves",
        left=str(left or "none"),
        dice=Phrase(n_dice(caster.dice_left), meaning=reserve.describe()),
    )


def on_one_more_die(rules: Ruleset, advice: Advice) -> Saying:
    """Why the next pool up is not the best, though it works more often."""
    best = advice.best
    if best is None or best.pool == len(advice.pools):
        return Saying()
    larger = advice.pools[best.pool]
    if percent(larger.works) == percent(best.works) or larger.works < best.works:
        return Saying()
    dice = n_dice(larger.pool)
    if larger.risk and worst_tier_of(rules, larger) > worst_tier_of(rules, best):
        template = "With {dice} it works more often, but its consequences are {worse}."
        return say(template, dice=dice, worse=_severity(rules, larger))
    if larger.risk > best.risk:
        return say("With {dice} it works more often, but goes wrong more often too.", dice=dice)
    return Saying()


def on_trying_again(row: PoolChances) -> Saying:
    """It says nothing of a spell that never works, or that seldom needs a second try."""
    if not 0 < row.works < _SELDOM_FAILS:
        return Saying()
    works = describe_working(row.works_within(2))
    return say("Given two tries with {dice}, {works}.", dice=n_dice(row.pool), works=works)


def _is_bad_bet(row: PoolChances) -> bool:
    """Whether it fails more often than it works, or does harm as often as it goes cleanly."""
    return 2 * row.works < 1 or row.risk >= row.chance(Verdict.CLEAN, Verdict.GLITCH)


def _milder_pool(rules: Ruleset, advice: Advice, best: PoolChances, aim: Aim) -> PoolChances | None:
    """A smaller pool that is nearly as good as the best, and does less harm."""
    if best.risk < _WORRYING_RISK:
        return None
    least = best.of(aim) - min(_NEARLY_AS_GOOD, best.of(aim) / 5)
    milder = []
    for row in advice.pools[: best.pool - 1]:
        is_gentler = (
            worst_tier_of(rules, row) < worst_tier_of(rules, best) and row.risk <= best.risk
        )
        if row.of(aim) >= least and (is_gentler or row.risk <= best.risk * _MUCH_SAFER):
            milder.append(row)
    return max(milder, key=lambda row: row.of(aim), default=None)


def _on_best_pool(advice: Advice, best: PoolChances, priorities: Priorities) -> Saying:
    dice = n_dice(best.pool)
    why = glossary.of_best_pool(priorities)
    if advice.is_over:
        assert priorities.max_risk is not None
        warning = f"but over your limit of {percent(priorities.max_risk)} risk."
        lead = stressed(f"{dice} is safest,", meaning=why)
        return joined(lead, stressed(warning, Stress.WARNING, glossary.STANCE))
    if _is_bad_bet(best):
        lead = stressed(f"{dice} is best,", meaning=why)
        return joined(lead, stressed("but it is a bad bet.", Stress.WARNING))
    return stressed(f"{dice} is best.", meaning=why)


def _of_other_pool(rules: Ruleset, advice: Advice, pool: int) -> Saying:
    if not 0 < pool <= len(advice.pools):
        return say("With no dice, nothing happens.")
    row = advice.pools[pool - 1]
    works = Phrase(describe_working(row.works), meaning=glossary.WORKS)
    return joined(
        say("With {dice}, {works}.", dice=n_dice(pool), works=works), _of_risk(rules, row)
    )


def _of_risk(rules: Ruleset, row: PoolChances) -> Saying:
    consequences = Phrase("consequences", meaning=glossary.of_severity(rules))
    by_tier = chances_by_tier(row)
    if not by_tier:
        return describe_risk(row.risk, _severity(rules, row), consequences)
    mildest, *worse = by_tier
    said = [describe_risk(by_tier[mildest], _named_tier(rules, mildest), consequences)]
    for tier in worse:
        name = _named_tier(rules, tier)
        name = name._replace(text=capitalised(name.text))
        comes = describe_how_often("ones", "come", by_tier[tier])
        said.append(say("{name} {comes}.", name=name, comes=comes))
    return joined(*said)


def _offer_of_milder(rules: Ruleset, advice: Advice, best: PoolChances, aim: Aim) -> Saying:
    milder = _milder_pool(rules, advice, best, aim)
    if milder is None:
        return Saying()
    dice = n_dice(milder.pool)
    if milder.risk and worst_tier_of(rules, milder) < worst_tier_of(rules, best):
        template = "{dice} is nearly as good, with {milder} consequences instead of {worse}."
        worse = _worst(rules, best).text
        return say(template, dice=dice, milder=_worst(rules, milder).text, worse=worse)
    return say("{dice} is nearly as good, with less risk.", dice=dice)


def _severity(rules: Ruleset, row: PoolChances) -> Phrase:
    name = severity_of(rules, row, bound="at worst {tier}")
    return Phrase(name, Stress.WARNING, glossary.of_severity(rules))


def _worst(rules: Ruleset, row: PoolChances) -> Phrase:
    return _named_tier(rules, worst_tier_of(rules, row))


def _named_tier(rules: Ruleset, tier: int) -> Phrase:
    return Phrase(TIERS[tier - 1], Stress.WARNING, glossary.of_severity(rules))
