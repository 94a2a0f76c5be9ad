"""A tap on a phone, and the intent that it comes to. A phone can name no caster but its own."""

import re
from collections.abc import Callable
from hashlib import blake2s

from msgspec import Struct

from engine.errors import BonecastError, one_of
from engine.matrix.reading import Dimension
from engine.matrix.spells import Timing
from engine.play import intents
from engine.play.change import Intent
from engine.play.plan import Plan
from engine.play.views import View
from engine.present.spell_table import Listed, listed_spells
from engine.talents.spells import Cell, Spell
from engine.talents.stance import Stance


class Tap(Struct, frozen=True):
    """A message from the page's script."""

    do: str
    """The id of what was tapped, from its `data-do` in the templates."""
    value: str = ""
    ticket: str = ""


def key_of(spell: Spell) -> str:
    """The key by which a tap names a spell. It is short, since a message must be."""
    return blake2s(repr(spell.identity).encode(), digest_size=6).hexdigest()


def intent_of(tap: Tap, view: View) -> Intent | None:
    """The intent that a tap comes to, or None for a tap that only arranges the page."""
    if not view.casters:
        return None
    if tap.do in _WITHOUT_A_PLAN:
        return _WITHOUT_A_PLAN[tap.do](tap.value, view)
    if view.plan and tap.do in _WITH_A_PLAN:
        return _WITH_A_PLAN[tap.do](tap.value, view.plan, view)
    return None


def _withdraw(value: str, view: View) -> Intent:
    return intents.WithdrawCast(view.casters[0].id)


def _put_away(value: str, view: View) -> Intent:
    return intents.PutAway(view.casters[0].id)


def _switch_mishap(value: str, view: View) -> Intent | None:
    """The value names the cast and the verdict that were shown, so a resend cannot switch back."""
    cast = view.answer.latest
    if cast and value == f"{cast.id} {cast.outcome}":
        return intents.SwitchMishap(cast.ref)
    return None


def _choose_cell(value: str, plan: Plan, view: View) -> Intent:
    talent, _, sphere = value.partition(" ")
    return intents.ChooseCell(plan.caster.id, Cell(_number(talent), _number(sphere)))


def _choose_spell(value: str, plan: Plan, view: View) -> Intent:
    if not value:
        return intents.Unchoose(plan.caster.id)
    listed = _find_spell(value, plan, view)
    return intents.ChooseSpell(plan.caster.id, listed.spell, sets_need=not listed.is_example)


def _take_spell(value: str, plan: Plan, view: View) -> Intent:
    """The value is a spell's key and its best pool, which is 0 if it has none."""
    key, _, pool = value.partition(" ")
    spell = _find_spell(key, plan, view).spell
    return intents.ChooseSpell(plan.caster.id, spell, pool=_number(pool) or None)


def _improvise(value: str, plan: Plan, view: View) -> Intent:
    return intents.Improvise(plan.caster.id, value)


def _choose_pool(value: str, plan: Plan, view: View) -> Intent:
    return intents.Choose(plan.caster.id, pool=_number(value))


def _step_pool(value: str, plan: Plan, view: View) -> Intent:
    return intents.Choose(plan.caster.id, pool=max(plan.pool + _number(value), 1))


def _step_need(value: str, plan: Plan, view: View) -> Intent:
    return intents.Choose(plan.caster.id, need=plan.choices.need + _number(value))


def _step_interruption(value: str, plan: Plan, view: View) -> Intent:
    return intents.Choose(plan.caster.id, interruption=plan.choices.interruption + _number(value))


def _choose_ritual(value: str, plan: Plan, view: View) -> Intent:
    return intents.Choose(plan.caster.id, ritual=bool(value))


def _take_stance(value: str, plan: Plan, view: View) -> Intent:
    return intents.TakeStance(plan.caster.id, one_of("The stance", value, Stance))


def _choose_matrix_spell(value: str, plan: Plan, view: View) -> Intent:
    return intents.ChooseMatrixSpell(plan.caster.id, value)


def _choose_timing(value: str, plan: Plan, view: View) -> Intent:
    return intents.ChooseTiming(plan.caster.id, one_of("The timing", value, Timing))


def _choose_wish(value: str, plan: Plan, view: View) -> Intent:
    """The value is a factor's place, and then the least that is wished of it, if anything is."""
    factor, _, least = value.partition(" ")
    return intents.ChooseWish(plan.caster.id, _number(factor), _number(least) if least else None)


def _assign(value: str, plan: Plan, view: View) -> Intent:
    assignment = tuple(one_of("Each", word, Dimension) for word in value.split())
    return intents.Assign(plan.caster.id, assignment)


def _send_cast(value: str, plan: Plan, view: View) -> Intent:
    return intents.SendCast(plan.caster.id, None)


def _send_own_dice(value: str, plan: Plan, view: View) -> Intent:
    return intents.SendCast(plan.caster.id, value)


def _pick_height(value: str, plan: Plan, view: View) -> Intent:
    return intents.PickHeight(plan.caster.id, _number(value))


def _release(value: str, plan: Plan, view: View) -> Intent:
    return intents.Release(plan.caster.id)


# Both tables are by the tap's id, and each function takes the tap's value.
_WITHOUT_A_PLAN: dict[str, Callable[[str, View], Intent | None]] = {
    "withdraw": _withdraw,
    "read": _put_away,
    "switch": _switch_mishap,
}
_WITH_A_PLAN: dict[str, Callable[[str, Plan, View], Intent]] = {
    "cell": _choose_cell,
    "spell": _choose_spell,
    "take": _take_spell,
    "improvise": _improvise,
    "pool": _choose_pool,
    # A step is sent as one, so that quick taps add up even if the page has not caught up.
    "step_pool": _step_pool,
    "step_need": _step_need,
    "step_interruption": _step_interruption,
    "ritual": _choose_ritual,
    "stance": _take_stance,
    "matrix_spell": _choose_matrix_spell,
    "timing": _choose_timing,
    "wish": _choose_wish,
    "assign": _assign,
    "send": _send_cast,
    "own": _send_own_dice,
    "height": _pick_height,
    "release": _release,
}


def _number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise BonecastError("That was not understood. Reload the page.")
    return int(text)


def _find_spell(key: str, plan: Plan, view: View) -> Listed:
    for listed in listed_spells(plan.caster, view.examples):
        if listed.cell and key_of(listed.spell) == key:
            return listed
    raise BonecastError("That spell is no longer there.")
