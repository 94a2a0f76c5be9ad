"""Random legal rulesets."""

from hypothesis import strategies as st

from engine.dice import DIE_SIZES
from engine.schema import convert
from engine.talents.ruleset import Ruleset


@st.composite
def rulesets(draw, kinds=("faces", "doubles", "overreach", "exact"), dice=DIE_SIZES, ladders=True):
    die, kind = draw(st.sampled_from(dice)), draw(st.sampled_from(kinds))
    scoring = {"kind": "count", "target": draw(st.integers(1, die))}
    if kind in ("faces", "overreach") and draw(st.booleans()):
        scoring = {"kind": "sum", "step": draw(st.integers(1, 12))}
    elif kind in ("faces", "overreach") and draw(st.booleans()):
        points = st.integers(-2, 2) | st.integers(-10, 10)
        scoring = {"kind": "table", "points": draw(st.lists(points, min_size=die, max_size=die))}
    mishap = {"kind": kind}
    if kind == "faces":
        roles = draw(st.lists(st.sampled_from("..fm"), min_size=die, max_size=die))
        for key in ("fizzle", "miscast"):
            mishap[key] = [face for face, role in enumerate(roles, 1) if role == key[0]]
    if kind == "doubles":
        mishap["cancel"] = draw(st.sampled_from(["face", "set", "die", "whole-set"]))
    data = {
        "name": "Random",
        "die": die,
        "max_dice": draw(st.integers(1, 100)),
        "scoring": scoring,
        "mishap": mishap,
    }
    if ladders and draw(st.booleans()):
        glitch = draw(st.integers(0, 3))
        data["ladder"] = {"glitch": glitch, "fizzle": glitch + draw(st.integers(0, 2))}
    return convert(data, Ruleset)


@st.composite
def mixtures(draw, dice=(4, 6)):
    """Any mixture of triggers, what Mastery does, and dice that roll again."""
    die = draw(st.sampled_from(dice))
    faces = st.lists(st.integers(1, die), min_size=1, max_size=3)
    scoring = draw(
        st.fixed_dictionaries({"kind": st.just("count"), "target": st.integers(1, die)})
        | st.fixed_dictionaries({"kind": st.just("sum"), "step": st.integers(1, 5)})
        | st.fixed_dictionaries(
            {
                "kind": st.just("table"),
                "points": st.lists(st.integers(-2, 3), min_size=die, max_size=die),
            }
        )
    )
    scoring["again"] = draw(st.just([]) | faces)
    gives = st.sampled_from(["glitch", "fizzle", "minor", "serious", "dire"])
    trigger = st.fixed_dictionaries({"alike": st.integers(2, 4), "gives": gives})
    trigger |= st.fixed_dictionaries(
        {
            "faces": st.sampled_from([draw(faces), draw(faces)]),
            "dice": st.integers(1, 3) | st.sampled_from(["most", "all"]),
            "gives": gives,
        }
    )
    mishap = {"kind": "triggers", "when": draw(st.lists(trigger, min_size=1, max_size=6))}
    if draw(st.integers(0, 2)) == 0:
        fizzle = draw(st.just([]) | faces)
        miscast = [face for face in draw(faces) if face not in fizzle]
        mishap = {"kind": "faces", "fizzle": fizzle, "miscast": miscast}
    data = {
        "name": "Mixture",
        "die": die,
        "max_dice": draw(st.integers(1, 5)),
        "mastery": draw(st.sampled_from(["cancels", "adds", "caps"])),
        "severity_by": "dice" if scoring["again"] else draw(st.sampled_from(["dice", "successes"])),
        "scoring": scoring,
        "mishap": mishap,
    }
    return convert(data, Ruleset)
