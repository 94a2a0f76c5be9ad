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
