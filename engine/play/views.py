"""The one projection of the game for a viewer. What a viewer may not see is not in their view."""

from collections.abc import Iterable, Iterator
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster
from engine.campaign.casts.terms import TalentTerms
from engine.campaign.effects import EffectEvent
from engine.campaign.entries import AnyCast, Entry, InPlay
from engine.campaign.fight import Fight
from engine.campaign.settings import Settings
from engine.play import public
from engine.play.answers import Answer, answer_for
from engine.play.choices import Choices
from engine.play.counters import open_to_player
from engine.play.encounters import Prepared, all_prepared
from engine.play.in_play import round_due
from engine.play.latest import last_linked_wounds
from engine.play.plan import Plan
from engine.play.requests import Request
from engine.play.seats import Seat, order_of, party_with_news
from engine.play.selection import Selection
from engine.play.tabletop import Tabletop
from engine.play.trays import Tray, gm_tray, public_tray
from engine.play.turns import as_seen
from engine.play.viewers import TABLE, Viewer
from engine.talents.contents import examples_of
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Spell

_RECENT_CASTS = 12
_RECENT_ROLLS = 4


class View(NamedTuple):
    """The game as one viewer may see it. It is plain data, with no way back to the campaign."""

    settings: Settings
    casters: tuple[Caster, ...]
    """Those whose sheets the viewer may read."""
    order: tuple[Seat, ...]
    """Empty with no fight."""
    in_play: tuple[InPlay, ...]
    """For the GM. Others have `told_in_play`."""
    ended: tuple[EffectEvent, ...]
    """What ran out as this turn began."""
    plan: Plan | None
    """The selected caster's for the GM, and their own for a player. None if they may not see it."""
    is_empty: bool
    """The campaign has no casters."""
    tray: Tray
    requests: tuple[Request, ...]
    """The casts that wait: all of them for the GM, and their own for a player."""
    told_in_play: tuple[public.ToldItem, ...] = ()
    is_rolling: bool = False
    """A player's own cast is in the air."""
    answer: Answer = Answer()
    """For a player."""
    recent: tuple[Entry, ...] = ()
    """For a player: the latest casts, newest first."""
    recent_rolls: tuple[Entry, ...] = ()
    """For a player: the latest plain rolls, Potency checks and endings, newest first."""
    round_due: int = 0
    """For a player whose open cast must wait: the round in which it next comes due."""
    counterable: Entry | None = None
    """For a player: the cast that they could counter now."""
    linked_wounds: tuple[Entry, ...] = ()
    """For the GM: those just entered, if they were taken for a cast's doing."""
    prepared: tuple[Prepared, ...] = ()
    """For the GM, while secrets show."""
    party: tuple[Seat, ...] = ()
    """For players, with no fight on: those who have hit points or conditions."""

    @property
    def examples(self) -> tuple[Spell, ...]:
        """The example spells for the plan's caster."""
        return self.settings.examples(self.plan.caster.rules) if self.plan else ()

    @property
    def counts_rounds(self) -> bool:
        """Whether the viewer knows of a fight, or of anything that is timed in rounds."""
        if self.settings.fight:
            return True
        if any(each.is_timed for each in self.in_play + self.told_in_play):
            return True
        bearers = self.casters + self.party
        return any(condition.rounds_left for each in bearers for condition in each.conditions)

    def caster(self, caster_id: str) -> Caster | None:
        return next((each for each in self.casters if each.id == caster_id), None)


def project(campaign: Campaign, selection: Selection, table: Tabletop, viewer: Viewer) -> View:
    """Build a viewer's view."""
    if viewer.is_gm:
        return _gm_view(campaign, selection, table, viewer)
    view = _table_view(campaign, selection, table)
    caster = campaign.caster(viewer.caster_id)
    if caster is None or not viewer.may_see(caster):
        return view
    return _player_view(campaign, selection, table, table.as_landed(caster), view)


def _gm_view(campaign: Campaign, selection: Selection, table: Tabletop, viewer: Viewer) -> View:
    everyone = list(map(table.as_landed, campaign.casters))
    caster = next((each for each in everyone if each.id == selection.caster_id), None)
    settings = as_seen(campaign.settings, everyone, viewer)
    view = View(
        settings=settings,
        casters=tuple(everyone),
        order=order_of(everyone, settings.fight, viewer),
        in_play=tuple(table.landed.values()),
        ended=tuple(filter(viewer.may_see, table.ended)),
        plan=selection.plan(caster, table.landed) if caster else None,
        is_empty=not everyone,
        tray=Tray(),
        requests=tuple(_requests_to_take(campaign, selection, table, viewer)),
        prepared=all_prepared(campaign, everyone),
        linked_wounds=tuple(last_linked_wounds(campaign)),
    )
    if not viewer.sees_secrets:
        view = _without_secrets(view, selection, table)
    return view._replace(tray=gm_tray(campaign, table, view.plan, viewer))


def _without_secrets(view: View, selection: Selection, table: Tabletop) -> View:
    """The GM's view as Hide Secrets leaves it."""
    seen = (each for each in view.casters if not (each.secret or each.is_prepared))
    in_play = (public.under_told_name(each) for each in view.in_play if not each.secret)
    wounds = (public.under_told_name(each) for each in view.linked_wounds if not each.secret)
    view = view._replace(
        casters=tuple(each.without_secrets() for each in seen),
        in_play=tuple(map(_without_note, in_play)),
        ended=tuple(map(public.under_told_name, view.ended)),
        prepared=(),
        linked_wounds=tuple(each for each in wounds if each.cause),
    )
    caster = view.caster(selection.caster_id)
    plan = selection.plan(caster, table.landed) if caster else None
    is_seen = plan is not None and not plan.holds_a_secret
    return view._replace(plan=_with_told_counter(plan) if plan and is_seen else None)


def _table_view(campaign: Campaign, selection: Selection, table: Tabletop) -> View:
    everyone = campaign.casters
    settings = as_seen(campaign.settings, everyone, TABLE)
    fight = settings.fight
    return View(
        settings=Settings(settings.round, fight=_told_fight(fight, everyone) if fight else None),
        casters=(),
        order=order_of(everyone, fight, TABLE),
        party=() if fight else party_with_news(everyone),
        in_play=(),
        ended=(),
        plan=None,
        is_empty=not everyone,
        tray=public_tray(campaign, selection, table),
        requests=(),
        told_in_play=_told_in_play(campaign, table),
    )


def _told_fight(fight: Fight, everyone: list[Caster]) -> Fight:
    """Its name, and the turn if that is the party's. A foe's key may hold its true name."""
    is_partys = any(each.slot == fight.turn for each in everyone if each.is_partys)
    return Fight(fight.name, (), fight.turn if is_partys else "")


def _told_in_play(
    campaign: Campaign, table: Tabletop, owner_id: str = ""
) -> tuple[public.ToldItem, ...]:
    """What players see in play. The player of `owner_id` is also told what their effects do."""
    items = list(table.landed.values())
    if last_told := table.players.last_told:
        items = sorted((table.landed | last_told).values(), key=attrgetter("time", "key"))
    # What a foe has in play goes elsewhere with them.
    away_ids = {each.id for each in campaign.casters if each.is_elsewhere and not each.is_partys}
    in_sight = [each for each in items if each.caster_id not in away_ids]
    told = [public.told_item(each, each.caster_id == owner_id) for each in in_sight]
    return tuple(filter(None, told))


def _without_note(item: InPlay) -> InPlay:
    return replace(item, details=replace(item.details, note=""))


def _player_view(
    campaign: Campaign, selection: Selection, table: Tabletop, caster: Caster, table_view: View
) -> View:
    """The table's view, with the player's own caster and casts added."""
    caster = replace(caster.as_players_know(), notes="")
    own_cast = table.landed.get(caster.id)
    in_play = {caster.id: _without_note(own_cast)} if own_cast else {}
    plan = _with_told_counter(selection.of_players().plan(caster, in_play))
    counterable = open_to_player(campaign, caster, table.log_end)
    request = selection.requests.get(caster.id)
    receipt = selection.receipts.get(caster.id)
    flying = table.showing if table.in_air else None
    is_plan_open = plan.is_open_to_player
    rolls = (each for each in campaign.tail.newest_first() if not isinstance(each, AnyCast))
    return table_view._replace(
        settings=_with_suggestions(table_view.settings, campaign.settings, caster.rules),
        casters=(caster,),
        plan=plan if is_plan_open else None,
        requests=(_as_sent(request),) if request else (),
        counterable=public.entry(counterable) if counterable and is_plan_open else None,
        is_rolling=bool(flying and not flying.secret and flying.entry.caster_id == caster.id),
        answer=answer_for(campaign, caster.id, receipt, table.landed, table.log_end),
        told_in_play=_told_in_play(campaign, table, caster.id),
        recent=_told(campaign.tail.public_casts(), table.log_end, _RECENT_CASTS),
        recent_rolls=_told(rolls, table.log_end, _RECENT_ROLLS),
        round_due=round_due(campaign, own_cast) if own_cast and is_plan_open else 0,
    )


def _with_told_counter(plan: Plan) -> Plan:
    return replace(plan, choices=_as_told(plan.choices))


def _as_sent(request: Request) -> Request:
    terms = request.terms
    if isinstance(terms, TalentTerms) and terms.cause:
        terms = replace(terms, cause=terms.cause.as_told())
    return replace(request, choices=_as_told(request.choices), terms=terms)


def _as_told(choices: Choices) -> Choices:
    """The choices, with any cast that they would counter under the name that players know."""
    link = choices.countering.cast.as_told() if choices.countering else None
    if link is None or choices.countering is None:
        return choices
    return replace(choices, countering=replace(choices.countering, cast=link))


def _requests_to_take(
    campaign: Campaign, selection: Selection, table: Tabletop, viewer: Viewer
) -> Iterator[Request]:
    for request in selection.requests.values():
        caster = campaign.caster(request.caster_id)
        assert caster  # A request is lost with its caster.
        if not viewer.sees_secrets:
            caster = caster.without_secrets()
        terms = selection.plan_to_take(request, caster, table.landed).terms
        if not viewer.sees_secrets:
            terms = replace(terms, secret=False)
        request = replace(request, terms=terms)
        yield request if viewer.sees_secrets else _as_sent(request)


def _told(entries: Iterable[Entry], end: int, most: int) -> tuple[Entry, ...]:
    """The first few of these that players are told of. Those from the id `end` are in the air."""
    told = (public.entry(each.as_of(end)) for each in entries if each.id < end and each.is_play)
    return tuple(islice(filter(None, told), most))


def _with_suggestions(bare: Settings, whole: Settings, rules: Ruleset) -> Settings:
    """Add the campaign's guide to successes, and its examples without the GM's notes on them."""
    of_game = {each.notes for each in examples_of(rules)} if whole.own_examples else set()
    examples = tuple(
        each if each.notes in of_game else replace(each, notes="")
        for each in whole.own_examples or ()
    )
    return replace(
        bare,
        own_examples=examples,
        dropped_examples=whole.dropped_examples,
        own_guide=whole.own_guide,
    )
