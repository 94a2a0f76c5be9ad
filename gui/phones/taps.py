"""A tap on a phone, and the intent that it comes to. A phone can name no caster but its own."""

import re
from hashlib import blake2s

from msgspec import Struct

from engine.errors import BonecastError, one_of
from engine.matrix.reading import Dimension
from engine.matrix.spells import Timing
from engine.play import intents as do
from engine.play.change import Intent
from engine.play.plan import Plan
from engine.play.views import View
from engine.present.spell_table import Listed, listed_spells
from engine.talents.spells import Cell, Spell
from engine.talents.stance import Stance


class Tap(Struct, frozen=True):
    do: str
    value: str = ""
    ticket: str = ""


def key_of(spell: Spell) -> str:
    """Short, since a message is."""
    return blake2s(repr(spell.identity).encode(), digest_size=6).hexdigest()


def intent_of(tap: Tap, view: View) -> Intent | None:
    """None for a tap that only arranges the page."""
    if not view.casters:
        return None
    own = view.casters[0].id
    match tap.do:
        case "withdraw":
            return do.WithdrawCast(own)
        case "read":
            return do.PutAway(own)
        case "switch":
            return _switch(tap.value, view)
    return _on_plan(tap, view, view.plan) if view.plan else None


def _on_plan(tap: Tap, view: View, plan: Plan) -> Intent | None:
    own = plan.caster.id
    value = tap.value
    choices = plan.choices
    match tap.do:
        case "cell":
            return do.ChooseCell(own, Cell(*_numbers(value, 2)))
        case "spell" if not value:
            return do.Unchoose(own)
        case "spell":
            spell, is_example, *_ = _spell(value, view)
            return do.ChooseSpell(own, spell, sets_need=not is_example)
        case "take":
            key, _, pool = value.partition(" ")
            return do.ChooseSpell(own, _spell(key, view).spell, pool=_numbers(pool)[0] or None)
        case "improvise":
            return do.Improvise(own, value)
        case "pool":
            return do.Choose(own, pool=_numbers(value)[0])
        # A step is sent as one, so that quick taps add up even if the page has not caught up.
        case "step_pool":
            return do.Choose(own, pool=max(plan.pool + _numbers(value)[0], 1))
        case "step_need":
            return do.Choose(own, need=choices.need + _numbers(value)[0])
        case "step_interruption":
            return do.Choose(own, interruption=choices.interruption + _numbers(value)[0])
        case "ritual":
            return do.Choose(own, ritual=bool(value))
        case "stance":
            return do.TakeStance(own, one_of("The stance", value, Stance))
        case "matrix_spell":
            return do.ChooseMatrixSpell(own, value)
        case "timing":
            return do.ChooseTiming(own, one_of("The timing", value, Timing))
        case "wish":
            factor, _, least = value.partition(" ")
            return do.ChooseWish(own, _numbers(factor)[0], _numbers(least)[0] if least else None)
        case "assign":
            return do.Assign(own, tuple(one_of("Each", e, Dimension) for e in value.split()))
        case "send" | "own":
            return do.SendCast(own, value if tap.do == "own" else None)
        case "height":
            return do.PickHeight(own, _numbers(value)[0])
        case "release":
            return do.Release(own)
    return None


def _numbers(text: str, count: int = 1) -> list[int]:
    if not re.fullmatch(" ".join([r"-?[0-9]{1,9}"] * count), text):
        raise BonecastError("That was not understood. Reload the page.")
    return list(map(int, text.split()))


def _spell(key: str, view: View) -> Listed:
    spells = listed_spells(view.plan.caster, view.examples) if view.plan else []
    if found := next((each for each in spells if each.cell and key_of(each.spell) == key), None):
        return found
    raise BonecastError("That spell is no longer there.")


def _switch(shown: str, view: View) -> Intent | None:
    """It names the cast and the verdict that were shown, so that it cannot switch back."""
    cast = view.answer.latest
    return do.SwitchMishap(cast.ref) if cast and shown == f"{cast.id} {cast.outcome}" else None
