"""What the actions of a fight do. Most of them ask who."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.wounds import WoundEntry
from engine.play import intents
from engine.present.verdict import counterable, to_wait_for
from gui.shell.dialogs import Dialogs
from gui.shell.handlers import Handlers
from gui.state.app_state import AppState
from gui.widgets.handler import Handler
from gui.widgets.rows import ListRow
from gui.widgets.who_dialog import WhoDialog


def of_fights(window: QWidget, state: AppState, dialogs: Dialogs) -> Handlers:
    def counter() -> None:
        if cast := counterable(state.view):
            dialogs.counter(cast)

    def unlink() -> None:
        state.try_intent(intents.UnlinkWounds(tuple(each.ref for each in _to_unlink(state))))

    return {
        "prepare": Handler(dialogs.prepare, enabled=lambda: not state.is_hiding),
        "new_order": Handler(dialogs.new_order, enabled=lambda: state.view.order),
        "counter": Handler(counter, enabled=lambda: counterable(state.view)),
        "give_help": Handler(lambda: _give_help(window, state), enabled=lambda: _helpers(state)),
        "delay": Handler(lambda: _delay(window, state), enabled=lambda: to_wait_for(state.view)),
        "interrupt": Handler(lambda: _interrupt(window, state), enabled=lambda: _open_casts(state)),
        "unlink": Handler(unlink, enabled=lambda: _to_unlink(state)),
    }


def _helpers(state: AppState) -> list[Caster]:
    """Those in the scene who could help the selected caster, with their own side first."""
    helped = state.plan.caster
    if not helped.has_grid:
        return []
    present = (each for each in state.view.casters if not (each.is_elsewhere or each.is_down))
    others = (each for each in present if each.id != helped.id)
    return sorted(others, key=lambda each: each.is_gms != helped.is_gms)


def _give_help(window: QWidget, state: AppState) -> None:
    helped = state.plan.caster
    WhoDialog(
        window,
        "Help",
        f"Who helps {helped.name}?",
        [ListRow(each.id, each.name) for each in _helpers(state)],
        lambda helper_id: state.intent(intents.Help(helped.id, helper_id)),
        "Their next cast has +1 Mastery, and may have one more die.",
    ).open()


def _delay(window: QWidget, state: AppState) -> None:
    name = next(seat.name for seat in state.view.order if seat.has_turn)
    WhoDialog(
        window,
        "Delay",
        f"{name} acts after whom?",
        [ListRow(slot.ids[0], slot.name) for slot in to_wait_for(state.view)],
        lambda after_id: state.intent(intents.Delay(after_id)),
    ).open()


def _open_casts(state: AppState) -> list[AnyCast]:
    """The casts under way, with the selected caster's first. In practice, there is only that."""
    plan = state.view.plan
    own = [plan.open_cast] if plan and plan.open_cast else []
    if plan and plan.choices.practice:
        return own
    in_play = (each for each in state.view.in_play if isinstance(each, AnyCast))
    return own + [each for each in in_play if each not in own]


def _interrupt(window: QWidget, state: AppState) -> None:
    casts = _open_casts(state)
    if len(casts) == 1:
        state.try_intent(intents.Interrupt(casts[0].caster_id))
        return
    WhoDialog(
        window,
        "Interrupt",
        "Whose spell is interrupted?",
        [
            ListRow(each.caster_id, f"{each.caster} · {each.label}", tag=each.status)
            for each in casts
        ],
        lambda caster_id: state.intent(intents.Interrupt(caster_id)),
    ).open()


def _to_unlink(state: AppState) -> Sequence[Entry]:
    """The wound that is on the table, or else those that were just entered."""
    result = state.view.tray.result
    if result and isinstance(result.entry, WoundEntry):
        return [result.entry] if result.entry.cause else []
    return state.view.linked_wounds
