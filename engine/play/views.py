"""The one projection of the game for a viewer. What a viewer may not see is not in their view."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster, DiceColour
from engine.campaign.casts.base import Owed
from engine.campaign.casts.forecast import Forecast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.casts.terms import MatrixTerms
from engine.campaign.effects import EffectEvent
from engine.campaign.entries import AnyCast, Entry, InPlay
from engine.campaign.settings import Settings
from engine.dice import Piece
from engine.play import public
from engine.play.answers import Answer, answer_for
from engine.play.in_play import describe_due
from engine.play.plan import Plan
from engine.play.requests import Request
from engine.play.selection import Selection
from engine.play.showing import Showing, show
from engine.play.tabletop import Tabletop, Veil
from engine.play.turns import as_seen, scene
from engine.play.viewers import TABLE, Viewer
from engine.talents.spells import Spell


class Tray(NamedTuple):
    """A planned pool, dice in the air, or a result."""

    who: str = ""
    what: str = ""
    title: str = ""
    sides: int = 10
    colour: DiceColour = "ivory"
    blanks: int = 0
    """Dice with no faces yet."""
    in_air: bool = False
    is_veiled: bool = False
    result: Showing | None = None
    forecast: Forecast | None = None
    """On the GM's tray, only for a cast from a phone. The plan has the odds of any other."""
    is_logged: bool = False
    """It holds a real cast or roll, and not a plan or a practice one."""
    held: tuple[Piece, ...] = ()
    """The dice of a cast that waits, while the verdict's place says what is due."""


# Every secret cast looks the same: neither its die nor the size of its pool shows.
VEILED = Tray("Something is being cast", blanks=3, is_veiled=True)
_RECENT = 12


class Seat(NamedTuple):
    """A place in the turn order."""

    name: str
    colour: DiceColour
    has_turn: bool


class View(NamedTuple):
    settings: Settings
    casters: tuple[Caster, ...]
    """Those whose sheets the viewer may read."""
    order: tuple[Seat, ...]
    """Empty with no fight."""
    in_play: tuple[InPlay, ...]
    ended: tuple[EffectEvent, ...]
    """What ran out as this turn began."""
    plan: Plan | None
    """The selected caster's for the GM, and their own for a player. None while it is concealed."""
    is_empty: bool
    """The campaign has no casters."""
    tray: Tray
    requests: tuple[Request, ...]
    """The casts that wait: all of them for the GM, and their own for a player."""
    is_rolling: bool = False
    """A player's own cast is in the air."""
    answer: Answer = Answer()
    """For a player."""
    recent: tuple[Entry, ...] = ()
    """For a player: the latest casts and rolls, newest first."""

    @property
    def due(self) -> str:
        return describe_due(self.in_play)

    @property
    def examples(self) -> tuple[Spell, ...]:
        """For the caster of the plan."""
        return self.settings.examples(self.plan.caster.rules) if self.plan else ()

    def caster(self, caster_id: str) -> Caster | None:
        return next((each for each in self.casters if each.id == caster_id), None)


def project(campaign: Campaign, selection: Selection, table: Tabletop, viewer: Viewer) -> View:
    if viewer.is_gm:
        return _gm_view(campaign, selection, table, viewer)
    view = _table_view(campaign, selection, table)
    caster = campaign.caster(viewer.caster_id)
    if caster is None or not viewer.may_see(caster):
        return view
    return _player_view(campaign, selection, table, caster, view)


def _gm_view(campaign: Campaign, selection: Selection, table: Tabletop, viewer: Viewer) -> View:
    everyone = campaign.casters
    caster = campaign.caster(selection.caster_id)
    plan = selection.plan(caster, table.revealed) if caster else None
    in_play = list(filter(viewer.may_see, table.revealed.values()))
    if not viewer.sees_secrets:
        plan = None if plan and plan.is_concealed else plan
        in_play = [replace(each, details=replace(each.details, note="")) for each in in_play]
    settings = as_seen(campaign.settings, everyone, viewer)
    return View(
        settings=settings,
        casters=tuple(filter(viewer.may_see, everyone)),
        order=_order(everyone, settings, viewer),
        in_play=tuple(in_play),
        ended=tuple(filter(viewer.may_see, table.ended)),
        plan=plan,
        is_empty=not everyone,
        tray=_gm_tray(campaign, table, plan, viewer),
        requests=tuple(_requests_to_take(campaign, selection, table, viewer)),
    )


def _table_view(campaign: Campaign, selection: Selection, table: Tabletop) -> View:
    everyone = campaign.casters
    settings = as_seen(campaign.settings, everyone, TABLE)
    items = sorted((table.revealed | table.lingering).values(), key=lambda e: (e.time, e.key))
    told = (public.in_play(campaign, item) for item in items if not item.secret)
    return View(
        settings=Settings(settings.round, fight=settings.fight),
        casters=(),
        order=_order(everyone, settings, TABLE),
        in_play=tuple(filter(None, told)),
        ended=(),
        plan=None,
        is_empty=not everyone,
        tray=_public_tray(campaign, selection, table),
        requests=(),
    )


def _player_view(
    campaign: Campaign, selection: Selection, table: Tabletop, caster: Caster, table_view: View
) -> View:
    """What the table sees, and their own caster's part."""
    plan = selection.of_players().plan(caster, table.revealed)
    request = selection.requests.get(caster.id)
    receipt = selection.receipts.get(caster.id)
    flying = table.showing if table.in_air else None
    return table_view._replace(
        settings=_with_examples(table_view.settings, campaign.settings),
        casters=(caster,),
        plan=None if plan.is_concealed else plan,
        requests=(request,) if request else (),
        is_rolling=bool(flying and not flying.secret and flying.entry.caster_id == caster.id),
        answer=answer_for(campaign, caster.id, receipt, table.revealed, table.log_end),
        recent=_recent(campaign, table.log_end),
    )


def _order(everyone: list[Caster], settings: Settings, viewer: Viewer) -> tuple[Seat, ...]:
    fight = settings.fight
    if fight is None:
        return ()
    slots = scene(filter(viewer.may_see, everyone), fight)
    return tuple(
        Seat(slot.name, slot.members[0].dice_colour, slot.key == fight.turn) for slot in slots
    )


def _requests_to_take(
    campaign: Campaign, selection: Selection, table: Tabletop, viewer: Viewer
) -> Iterator[Request]:
    for request in selection.requests.values():
        caster = campaign.caster(request.caster_id)
        assert caster  # A request is lost with its caster.
        terms = selection.plan_to_take(request, caster, table.revealed).terms
        if not viewer.sees_secrets:
            terms = replace(terms, secret=False)
        yield replace(request, terms=terms)


def _recent(campaign: Campaign, end: int) -> tuple[Entry, ...]:
    entries = campaign.tail.newest_first()
    in_the_open = (each for each in entries if each.id < end and each.is_play and not each.secret)
    told = (public.entry(campaign, each) for each in in_the_open)
    return tuple(islice(filter(None, told), _RECENT))


def _with_examples(bare: Settings, whole: Settings) -> Settings:
    """A player has the campaign's examples, but not what the GM wrote about them."""
    examples = tuple(replace(each, notes="") for each in whole.own_examples or ())
    return replace(bare, own_examples=examples, dropped_examples=whole.dropped_examples)


def _gm_tray(campaign: Campaign, table: Tabletop, plan: Plan | None, viewer: Viewer) -> Tray:
    shown, in_air = table.showing, table.in_air
    if plan is None:
        return Tray()
    if shown and not viewer.may_see(shown):
        shown, in_air = show(plan.open_cast) if plan.open_cast else None, 0
    if shown is None:
        return _of_plan(plan)._replace(held=show(plan.open_cast).pieces if plan.open_cast else ())
    if shown.severity and isinstance(shown.entry, TalentCast):
        shown = shown._replace(entry=shown.entry.with_prompt(campaign.settings))
    if shown.is_practice and not plan.choices.practice:
        # The banner that said so has gone.
        shown = shown._replace(title=f"Practice · {shown.title}")
    tray = _of_cast(campaign, shown, in_air, viewer)
    if isinstance(shown.entry, AnyCast) and shown.entry.uid == table.sent_cast:
        return tray._replace(forecast=_forecast(shown.entry, in_air, None))
    return tray


def _public_tray(campaign: Campaign, selection: Selection, table: Tabletop) -> Tray:
    cast, in_air, plan = table.public_cast, table.public_in_air, None
    if table.public_plan and (caster := campaign.caster(table.public_plan[0])):
        plan = selection.plan(caster, table.revealed, table.public_plan[1])
    is_current = in_air or table.public_plan == table.plan_when_cast
    if cast is Veil.VEIL and is_current:
        return VEILED._replace(in_air=bool(in_air))
    if isinstance(cast, Showing):
        is_planned = bool(plan and plan.open_cast and plan.open_cast.ref == cast.entry.ref)
        if is_current or is_planned:
            tray = _of_cast(campaign, public.showing(campaign, cast), in_air, TABLE)
            if not public.is_partys(campaign, cast.entry.caster_id):
                return tray
            forecast = _forecast(cast.entry, in_air, plan if is_planned else None)
            return tray._replace(forecast=forecast)
    if plan is None:
        return Tray()
    if plan.is_secret or (plan.is_concealed and cast is Veil.VEIL):
        return VEILED
    if plan.is_concealed:
        # Nothing is being cast, but the spell and the pool are still those of a secret.
        return Tray()
    # What a foe is about to cast is for the GM to tell.
    tray = _of_plan(plan)
    return (
        tray._replace(what="")
        if plan.caster.is_gms
        else tray._replace(forecast=plan.terms.forecast)
    )


def _of_plan(plan: Plan) -> Tray:
    caster = plan.caster
    return Tray(caster.name, plan.spell_name, "", plan.sides, caster.dice_colour, plan.pool)


def _of_cast(campaign: Campaign, shown: Showing, in_air: int, viewer: Viewer) -> Tray:
    entry = shown.entry
    title = f"Secret · {shown.title}" if shown.secret else shown.title
    tray = Tray(shown.title, "", title, entry.sides, is_logged=not shown.is_practice)
    if shown.is_one_cast:
        caster = campaign.caster(entry.caster_id)
        tray = tray._replace(
            who=entry.caster,
            what=f"{entry.spell} (practice)" if shown.is_practice else entry.spell,
            colour=caster.dice_colour if caster and viewer.may_see(caster) else "ivory",
        )
    return tray._replace(blanks=in_air, in_air=True) if in_air else tray._replace(result=shown)


def _forecast(entry: Entry, in_air: int, plan: Plan | None) -> Forecast | None:
    """The odds that the dice were thrown at or, for a cast that waits for more, of the next."""
    if not isinstance(entry, AnyCast):
        return None
    terms = entry.terms
    if isinstance(terms, MatrixTerms) and entry.owed is Owed.CHANT and in_air:
        return replace(terms, held=entry.dice[:-in_air]).forecast
    if plan and entry.owed in (Owed.CHANT, Owed.DECLARED_ROLL):
        return plan.terms.forecast
    return terms.forecast if entry.dice else None
