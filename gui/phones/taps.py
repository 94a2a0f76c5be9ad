"""A tap on a phone, and the intent that it comes to. A phone can name no caster but its own."""

import re
from collections.abc import Callable, Sequence
from hashlib import blake2s
from typing import NamedTuple

from msgspec import Struct

from engine.errors import BonecastError, one_of
from engine.matrix.reading import Dimension
from engine.matrix.spells import MatrixSpell, Timing
from engine.play import intents
from engine.play.change import Intent
from engine.play.plan import Plan
from engine.play.views import View
from engine.present.spell_table import Listed, listed_spells
from engine.talents.spells import Cell, Spell
from engine.talents.stance import Stance

_NO_SUCH_SPELL = "That spell is no longer there."


class Tap(Struct, frozen=True):
    """A message from the page's script."""

    do: str
    """The id of what was tapped, from its `data-do` in the templates."""
    value: str = ""
    ticket: str = ""


class Sight(NamedTuple):
    """What a page has before it, by which its taps are understood."""

    view: View
    own_dice: tuple[int, ...]
    """Those on its pad."""
    improvised: Sequence[Spell]
    """The earlier improvised spells that it offers."""


def key_of(spell: Spell | MatrixSpell) -> str:
    """The key by which a tap names a spell. It is short, since a message must be."""
    return blake2s(repr(spell.identity).encode(), digest_size=6).hexdigest()


def intent_of(tap: Tap, sight: Sight) -> Intent | None:
    """The intent that a tap comes to, or None for a tap that only arranges the page."""
    view = sight.view
    if not view.casters:
        return None
    if tap.do in _WITHOUT_A_PLAN:
        return _WITHOUT_A_PLAN[tap.do](tap.value, view)
    if view.plan and tap.do in _WITH_A_PLAN:
        return _WITH_A_PLAN[tap.do](tap.value, view.plan, sight)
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


def _choose_cell(value: str, plan: Plan, sight: Sight) -> Intent:
    talent, _, sphere = value.partition(" ")
    return intents.ChooseCell(plan.caster.id, Cell(number_in(talent), number_in(sphere)))


def _choose_spell(value: str, plan: Plan, sight: Sight) -> Intent:
    if not value:
        return intents.Unchoose(plan.caster.id)
    return intents.ChooseSpell(plan.caster.id, _find_spell(value, plan, sight).spell)


def _take_spell(value: str, plan: Plan, sight: Sight) -> Intent:
    """The value is a spell's key and its best pool, which is 0 if it has none."""
    key, _, pool = value.partition(" ")
    spell = _find_spell(key, plan, sight).spell
    return intents.ChooseSpell(plan.caster.id, spell, pool=number_in(pool) or None)


def _improvise(value: str, plan: Plan, sight: Sight) -> Intent | None:
    """The value is the field's text, which is sent as it is typed."""
    if value.strip():
        return intents.Improvise(plan.caster.id, value)
    return intents.Unchoose(plan.caster.id) if plan.choices.improvised else None


def _improvise_again(value: str, plan: Plan, sight: Sight) -> Intent:
    for spell in sight.improvised:
        if key_of(spell) == value:
            return intents.ChooseSpell(plan.caster.id, spell, improvised=True)
    raise BonecastError(_NO_SUCH_SPELL)


def _choose_pool(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.Choose(plan.caster.id, pool=number_in(value))


def _step_pool(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.Choose(plan.caster.id, pool=max(plan.pool + number_in(value), 1))


def _step_need(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.Choose(plan.caster.id, need=plan.choices.need + number_in(value))


def _step_interruption(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.Choose(plan.caster.id, interruption=plan.choices.interruption + number_in(value))


def _choose_ritual(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.Choose(plan.caster.id, ritual=bool(value))


def _take_stance(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.TakeStance(plan.caster.id, one_of("The stance", value, Stance))


def _choose_matrix_spell(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.ChooseMatrixSpell(plan.caster.id, value)


def _choose_timing(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.ChooseTiming(plan.caster.id, one_of("The timing", value, Timing))


def _choose_wish(value: str, plan: Plan, sight: Sight) -> Intent:
    """The value is a factor's place, and then the least that is wished of it, if anything is."""
    factor, _, least = value.partition(" ")
    return intents.ChooseWish(
        plan.caster.id, number_in(factor), number_in(least) if least else None
    )


def _assign(value: str, plan: Plan, sight: Sight) -> Intent:
    assignment = tuple(one_of("Each", word, Dimension) for word in value.split())
    return intents.Assign(plan.caster.id, assignment)


def _send_cast(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.SendCast(plan.caster.id, None)


def _send_own_dice(value: str, plan: Plan, sight: Sight) -> Intent:
    if not sight.own_dice:
        raise BonecastError("Tap each die that you rolled.")
    return intents.SendCast(plan.caster.id, " ".join(map(str, sight.own_dice)))


def _counter(value: str, plan: Plan, sight: Sight) -> Intent:
    """The value is the id of the cast that was offered, so that no later one is countered."""
    cast = sight.view.counterable
    if cast is None or cast.id != number_in(value):
        raise BonecastError("It is too late to counter that. Ask the GM.")
    return intents.Counter(plan.caster.id, cast.ref)


def _give_up_counter(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.GiveUpCounter(plan.caster.id)


def _pick_height(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.PickHeight(plan.caster.id, number_in(value))


def _release(value: str, plan: Plan, sight: Sight) -> Intent:
    return intents.Release(plan.caster.id)


# Both tables are by the tap's id, and each function takes the tap's value.
_WITHOUT_A_PLAN: dict[str, Callable[[str, View], Intent | None]] = {
    "withdraw": _withdraw,
    "read": _put_away,
    "switch": _switch_mishap,
}
_WITH_A_PLAN: dict[str, Callable[[str, Plan, Sight], Intent | None]] = {
    "cell": _choose_cell,
    "spell": _choose_spell,
    "take": _take_spell,
    "improvise": _improvise,
    "again": _improvise_again,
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
    "counter": _counter,
    "give_up": _give_up_counter,
    "height": _pick_height,
    "release": _release,
}


def number_in(text: str) -> int:
    """The whole number that a tap carries. Anything else is refused."""
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise BonecastError("That was not understood. Reload the page.")
    return int(text)


def _find_spell(key: str, plan: Plan, sight: Sight) -> Listed:
    for listed in listed_spells(plan.caster, sight.view.examples):
        if listed.cell and key_of(listed.spell) == key:
            return listed
    raise BonecastError(_NO_SUCH_SPELL)
