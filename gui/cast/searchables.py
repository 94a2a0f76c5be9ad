"""What the spell field searches, kept for as long as its sources stay the same."""

from functools import cached_property

from engine.play.search import Found, offers, spell_offers
from engine.play.views import View
from engine.talents.spells import Spell


class Searchables:
    """Each part waits until it is asked for, since most turns pass with nothing typed."""

    def __init__(self, view: View, improvised: list[Spell]) -> None:
        """The view must have a plan."""
        self._view = view
        self._improvised = improvised

    def fit(self, view: View, improvised: list[Spell]) -> bool:
        """Whether they are also those of this view."""
        return _sources(view) == _sources(self._view) and improvised == self._improvised

    @cached_property
    def spells(self) -> list[Found]:
        return spell_offers(self._view, self._improvised)

    @cached_property
    def everything(self) -> list[Found]:
        return offers(self._view, self._improvised)


def _sources(view: View) -> tuple[object, ...]:
    assert view.plan
    is_fighting = view.settings.fight is not None
    return (
        type(view.plan),
        view.plan.caster,
        view.casters,
        view.examples,
        view.prepared,
        is_fighting,
    )
