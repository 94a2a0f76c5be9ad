"""The round, and what falls due in it."""

from collections.abc import Callable, Sequence
from random import Random

from engine.campaign import play
from engine.campaign.effects import Effect, EffectEvent
from engine.campaign.entries import InPlay
from engine.campaign.matrix_cast import MatrixCast
from engine.dice import draw, parse_dice
from engine.matrix.reading import SIDES
from gui.state.animator import ThrowAnimator
from gui.state.plan import Plan
from gui.state.session import Session
from gui.state.showing import show_checks


class Rounds:
    def __init__(
        self,
        session: Session,
        plan: Plan,
        animator: ThrowAnimator,
        source: Random,
        in_play: Callable[[], list[InPlay]],
    ) -> None:
        self._in_play = in_play
        self._session, self._plan, self._animator, self._source = session, plan, animator, source

    def next_round(self) -> None:
        """The table is cleared when anything is due, so that the verdict's place can say what."""
        self._session.settle()
        if self._session.run(play.next_round(self._session.campaign)) and self.due():
            self._animator.show_entry(None)

    def due(self) -> str:
        return play.describe_due(self._in_play())

    def take_next(self) -> None:
        """Turn to the first cast that is due or, with none left, throw the checks."""
        self._session.settle()
        casts = [each for each in self._in_play() if isinstance(each, MatrixCast) and each.is_due]
        if casts:
            self.turn_to(casts[0])
        else:
            self.check()

    def turn_to(self, cast: MatrixCast) -> None:
        self._session.settle()
        self._plan.set_practice(False)
        self._plan.choose_caster(cast.caster_id)
        self._animator.show_entry(self._plan.open_cast)

    def check(self, keys: Sequence[str] | None = None, typed: str = "") -> bool:
        """The due checks of these effects, or of all. Raises BonecastError for wrong dice."""
        self._session.settle()
        effects = [e for e in play.due_checks(self._in_play()) if keys is None or e.key in keys]
        if not effects:
            return False
        dice = parse_dice(typed, SIDES) if typed else draw(len(effects), SIDES, self._source)
        command = play.check(self._session.campaign, effects, dice, bool(typed))
        events = [write.record for write in command.writes if isinstance(write.record, EffectEvent)]
        return self._animator.present(show_checks(events), command, 0 if typed else len(dice))

    def dismiss(self, effect: Effect) -> None:
        self._session.settle()
        if any(each.key == effect.key for each in self._in_play()):
            self._session.run(play.dismiss(self._session.campaign, effect))
