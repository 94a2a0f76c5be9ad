"""What the Cast tab shows in place of a plan: a cast that is on its way, or how one ended."""

from typing import NamedTuple

from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import AnyCast
from engine.play.answers import Answer
from engine.play.requests import Ending, Request
from engine.play.showing import Showing, show
from engine.play.views import View
from engine.present.sent_casts import describe_answer
from gui.phones.page_state import PageState


class CastNews(NamedTuple):
    is_pending: bool = False
    """The cast waits for the GM, or its dice are in the air."""
    request: Request | None = None
    answer: str = ""
    """How a sent cast ended, if its verdict does not say it all."""
    result: Showing | None = None
    is_later_cast: bool = False
    """`result` came after the cast that `answer` speaks of, and has nothing to do with it."""


def news_of(view: View, page_state: PageState) -> CastNews | None:
    """The news that the player has not yet put away, if there is any."""
    if view.is_rolling:
        return CastNews(is_pending=True)
    if view.requests:
        return CastNews(is_pending=True, request=view.requests[0])
    answer = describe_answer(view.answer)
    cast = _cast_to_show(view.answer, page_state)
    # An open cast is shown with its plan, since the player has more to do.
    if not answer and (cast is None or cast.is_open):
        return None
    receipt = view.answer.receipt
    is_overtaken = receipt is not None and receipt.ending is Ending.OVERTAKEN
    return CastNews(
        answer=answer,
        result=show(cast) if cast else None,
        is_later_cast=bool(answer) and view.answer.is_superseded and not is_overtaken,
    )


def _cast_to_show(answer: Answer, page_state: PageState) -> AnyCast | None:
    """The player's latest cast, until they put it away."""
    cast = answer.latest
    if cast is None or cast.is_open or cast == answer.made:
        return cast
    if cast.time <= page_state.read_until:
        return None
    has_choice = isinstance(cast, TalentCast) and cast.has_choice and not cast.consequence
    return cast if has_choice or cast.time > page_state.planned_at else None
