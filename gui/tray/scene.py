"""What a tray is given to draw."""

from typing import NamedTuple

from gui.state.app_state import AppState
from gui.state.plan import Plan
from gui.state.showing import Piece
from gui.tray.throw import Throw


class Scene(NamedTuple):
    sides: int
    pieces: tuple[Piece, ...]
    groups_matches: bool = False
    colour: str = "ivory"
    is_blank: bool = False
    throw: Throw | None = None
    held: tuple[Piece, ...] = ()


def planned_scene(plan: Plan) -> Scene:
    """The planned pool, as blank dice."""
    return Scene(plan.sides, (Piece(1),) * plan.pool, colour=plan.caster.dice_colour, is_blank=True)


def scene_of(state: AppState) -> Scene:
    """The cast on the table or, on an empty one, the planned pool."""
    animator, plan = state.animator, state.plan
    showing = animator.on_table
    if not showing:
        return planned_scene(plan)
    caster = state.campaign.caster(showing.entry.caster_id) if showing.is_one_cast else None
    colour = caster.dice_colour if caster else "ivory"
    held = animator.held if animator.throw else ()
    return Scene(
        showing.sides, showing.pieces, showing.groups_matches, colour, False, animator.throw, held
    )
