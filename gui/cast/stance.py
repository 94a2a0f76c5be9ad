"""Choosing the selected caster's stance."""

from functools import partial

from PySide6.QtWidgets import QMenu

from engine.play.intents import TakeStance
from engine.talents.stance import Stance
from gui.state.app_state import AppState
from gui.widgets.controls import add_option


def take_stance(state: AppState, stance: Stance) -> None:
    state.try_intent(TakeStance(state.plan.caster.id, stance))


def fill_stance_menu(menu: QMenu, state: AppState) -> None:
    caster = state.plan.caster
    gists = {
        Stance.CAREFUL: f"make it work at a risk of {caster.risk_limit}% or less, and take fizzles",
        Stance.STEADY: "cast it cleanly",
        Stance.DESPERATE: "make it work, whatever the risk",
    }
    for stance, gist in gists.items():
        take = partial(take_stance, state, stance)
        add_option(menu, f"&{stance.capitalize()}: {gist}", stance is caster.stance, take)
