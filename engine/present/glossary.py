"""What the game's terms mean, for a hover or a tap wherever one of them stands."""

from engine.matrix.reading import Dimension
from engine.matrix.spells import Timing
from engine.talents.outcomes import TIERS, Verdict
from engine.talents.prose import describe_mastery
from engine.talents.ruleset import Ruleset
from engine.talents.stance import Aim, Priorities
from engine.wording import percent

NEED = "Need is how many successes the spell calls for. A bigger effect has a higher need."
MASTERY = "Mastery is your skill at a spell: your Talent's rank plus your Sphere's."
_WHAT_MASTERY_DOES = {
    "cancels": "It keeps bad dice from doing harm.",
    "adds": "It is added to your dice.",
    "caps": "It is the most dice that you may roll.",
}
POOL = "You choose how many dice to roll. More dice bring more power, and more risk."
WORKS = "A cast works when the spell takes effect, with or without consequences."
RISK = "Risk is the chance of consequences: the magic turns on you, whether or not the spell works."
STANCE = (
    "A stance says what you want most, and so which number of dice is best. Careful keeps the "
    "risk low. Steady wants a clean cast. Desperate wants it to work, whatever comes of it."
)
RANKS = "A caster has a rank in each Talent and each Sphere. The two add up to a spell's Mastery."
WISH = "A wish is the least that you hope for. It changes no roll: the odds are counted for it."
ASSIGNMENT = (
    "The order says which factor gets the Length, which the Height and which the Width. "
    "A wish is likeliest when the factor that needs least gets the Width."
)
ASSUMED_HEIGHT = (
    "You choose which dice to take after the roll, and each choice then shows its own chance."
)
INTERRUPTION = "The chance that you are interrupted in each further round, and lose the chant."

OF_VERDICTS = {
    Verdict.CLEAN: "Clean: the spell works, and nothing goes wrong.",
    Verdict.GLITCH: "Glitch: the spell works, with a harmless oddity.",
    Verdict.MISCAST: "Miscast: the spell works, but it has consequences.",
    Verdict.BACKFIRE: "Backfire: the spell fails, and the consequences still come.",
    Verdict.WEAK: "Too weak: the dice fell short of the need. Nothing else happens.",
    Verdict.FIZZLE: "Fizzle: a dud, however good the dice were. Nothing else happens.",
}
OF_AIMS = {Aim.CLEAN: OF_VERDICTS[Verdict.CLEAN], Aim.WORKS: WORKS}
OF_DIMENSIONS = {
    Dimension.LENGTH: "Length is your highest die. More than one 6 takes it past 6.",
    Dimension.HEIGHT: "Height is any face that you rolled. You pick it after the roll.",
    Dimension.WIDTH: "Width is how many dice show the face that you pick.",
}
OF_TIMINGS = {
    Timing.PREPARED: "Prepared: the order was set beforehand, and you roll at once.",
    Timing.DECLARED: "Declared: you set the order now, and roll in the next round.",
    Timing.CHANTED: "Chanted: you add dice each round, and release when you like them.",
}


def of_mastery(rules: Ruleset, mastery: int) -> str:
    does = _WHAT_MASTERY_DOES[rules.mastery]
    return f"{MASTERY} {does} Mastery {mastery}: {describe_mastery(rules, mastery)}."


def of_need(rules: Ruleset) -> str:
    if rules.scoring.is_a_total:
        return "Need is the total that your dice must reach. A bigger effect has a higher need."
    return NEED


def of_severity(rules: Ruleset) -> str:
    if rules.has_triggers:
        when = " ".join(rules.mishap.describe(rules.die))
        return f"Consequences come with a miscast, and the GM says what they are. {when}"
    minor, serious, dire = TIERS
    counted = "dice" if rules.severity_by == "dice" else "successes"
    return (
        "Consequences come when the magic turns on you, and the GM says what they are. They are "
        f"{minor} with 1 or 2 {counted}, {serious} with 3 or 4, and {dire} with 5 or more."
    )


def of_best_pool(priorities: Priorities) -> str:
    if priorities.max_risk is not None:
        limit = percent(priorities.max_risk)
        return f"For a Careful caster, the best is likeliest to work at a risk of {limit} or less."
    if priorities.aim is Aim.WORKS:
        return "For a Desperate caster, the best is likeliest to work, whatever the risk."
    return "For a Steady caster, the best is likeliest to work with nothing going wrong."
