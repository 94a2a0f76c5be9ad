"""What stands in the verdict's place: a result, or else what the GM could do next."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from engine.campaign.casts.base import Owed
from engine.campaign.entries import AnyCast
from engine.play.counters import able_to_counter, why_no_counter
from engine.play.in_play import due_casts, due_checks
from engine.play.requests import Request
from engine.play.showing import Showing
from engine.play.turns import Slot, scene, waiting
from engine.play.views import View
from engine.present.glossary import OF_VERDICTS
from engine.present.in_play import describe_due, describe_ended
from engine.present.sent_casts import describe_request
from engine.talents.outcomes import Mishap, Verdict

_LAST_NUMBERED_ROW = 9


class Notice(Enum):
    """What sort of thing the banner says. It decides the icon and the colour."""

    RESULT = auto()
    READY = auto()
    """Dice are in the air, or could be."""
    QUIET_TURN = auto()
    WAITING = auto()
    """Something is due, has just ended, or has come from a phone."""


class Banner(NamedTuple):
    """The words in the verdict's place."""

    notice: Notice
    headline: str
    why: str
    spoken: str = ""
    """For a screen reader. It is empty when there is no news."""
    is_request: bool = False
    """It tells of a cast from a phone, so the button that takes one is offered."""
    meaning: str = ""
    """What the verdict's word means."""


class Offers(NamedTuple):
    """The buttons beside the verdict. One with no label is not offered."""

    switch: str = ""
    can_release: bool = False
    can_interrupt: bool = False
    can_counter: bool = False
    can_delay: bool = False
    next_step: str = ""
    checks: int = 0
    """How many real dice the due Potency checks would take."""


def banner(view: View, key_name: Callable[[str], str]) -> Banner:
    """The words for this view. `key_name` writes a key as this computer's keyboard has it."""
    if result := view.tray.result:
        spoken = f"{result.headline}. {result.why}"
        meaning = OF_VERDICTS[Verdict(result.mood)] if result.mood in list(Verdict) else ""
        return Banner(Notice.RESULT, result.headline, result.why, spoken, meaning=meaning)
    if view.tray.in_air:
        return Banner(Notice.READY, "Rolling…", "Space or a click skips to the end.")
    due = describe_due(view.in_play)
    if view.requests and not due:
        return _of_request(view, view.requests[0])
    if any(seat.has_turn for seat in view.order):
        return _of_turn(view, due, key_name)
    if due:
        return Banner(Notice.WAITING, f"Round {view.settings.round}", due, due)
    if view.plan and view.plan.caster.dice_left == 0:
        return Banner(Notice.READY, "No dice left", "Click Rest in the roster to bring them back.")
    if view.plan and not view.plan.cap:
        return Banner(Notice.READY, "Ready to roll", "Type a roll, and press Enter.")
    return Banner(Notice.READY, "Ready to cast", "Press Space to roll, or type your own dice.")


def offers(view: View) -> Offers:
    if view.tray.result:
        return _offers_on(view, view.tray.result)
    casts = due_casts(view.in_play)
    checks = due_checks(view.in_play)
    if view.tray.in_air:
        return Offers()
    if not (casts or checks):
        return Offers(can_delay=bool(to_wait_for(view)) and not view.requests)
    is_check_next = checks and (view.settings.fight or not casts)
    return Offers(next_step="Check" if is_check_next else "Go ›", checks=len(checks))


def counterable(view: View) -> AnyCast | None:
    """The cast on the GM's table, if anyone in the scene could counter it."""
    cast = view.tray.result.entry if view.tray.result else None
    if not isinstance(cast, AnyCast) or why_no_counter(cast):
        return None
    return cast if able_to_counter(view.casters, cast) else None


def to_wait_for(view: View) -> list[Slot]:
    """Those whom the one who has the turn could delay for."""
    fight = view.settings.fight
    return waiting(fight, scene(view.casters, fight)) if fight and fight.turn else []


def _switch_label(result: Showing) -> str:
    """The label of the button that swaps a miscast and a fizzle. It is empty with no choice."""
    if not result.has_choice:
        return ""
    return "Miscast instead" if result.mood == Mishap.FIZZLE else "Fizzle instead"


def _offers_on(view: View, result: Showing) -> Offers:
    open_cast = view.plan.open_cast if view.plan else None
    owed = open_cast.owed if open_cast and open_cast.ref == result.entry.ref else None
    return Offers(
        switch=_switch_label(result),
        can_counter=counterable(view) is not None,
        can_release=owed is Owed.CHANT,
        can_interrupt=owed in (Owed.CHANT, Owed.DECLARED_ROLL, Owed.DICE),
    )


def _of_request(view: View, request: Request) -> Banner:
    sender = view.caster(request.caster_id)
    assert sender  # Only the party sends, and the GM always sees the party.
    terms = f"{request.terms.spell} · {describe_request(request)}"
    return Banner(Notice.WAITING, f"From {sender.name}’s phone", terms, terms, is_request=True)


def _of_turn(view: View, due: str, key_name: Callable[[str], str]) -> Banner:
    name = next(seat.name for seat in view.order if seat.has_turn)
    news = " ".join(filter(None, (due, describe_ended(view.ended))))
    why = news or _on_a_quiet_turn(view, key_name)
    notice = Notice.WAITING if news else Notice.QUIET_TURN
    return Banner(notice, f"Turn: {name}", why, f"Turn: {name}. {why}")


def _on_a_quiet_turn(view: View, key_name: Callable[[str], str]) -> str:
    fight = view.settings.fight
    for number, slot in enumerate(scene(view.casters, fight), 1):
        if not (fight and slot.key == fight.turn and len(slot.members) > 1):
            continue
        if number > _LAST_NUMBERED_ROW:
            return "Click the group, for its other members."
        return f"Press {key_name(f'Ctrl+{number}')}, or click the group, for its other members."
    return "Nothing is due."
