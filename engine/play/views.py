"""The one projection of the game for a viewer. What a viewer may not see is not in their view."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster, DiceColour
from engine.campaign.casts.base import Owed
from engine.campaign.casts.forecast import Forecast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.casts.terms import MatrixTerms
from engine.campaign.chapters import PAST_THE_END
from engine.campaign.effects import EffectEvent
from engine.campaign.entries import AnyCast, Entry, InPlay
from engine.campaign.settings import Settings
from engine.dice import Piece
from engine.play import public
from engine.play.in_play import describe_due
from engine.play.log import Log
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
    held: tuple[Piece, ...] = ()
    """The dice of a cast that waits, while the verdict's place says what is due."""


# Every secret cast looks the same: neither its die nor the size of its pool shows.
VEILED = Tray("Something is being cast", blanks=3, is_veiled=True)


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
    log: Log
    requests: tuple[Request, ...]
    """Casts from players: for the GM those that wait, and for a player their own."""
    is_rolling: bool
    """A player's own cast is in the air."""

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
    everyone = campaign.casters
    caster = campaign.caster(selection.caster_id if viewer.is_gm else viewer.caster_id)
    own = selection if viewer.is_gm else selection.of_players()
    plan = own.plan(caster, table.revealed) if caster else None
    if plan and plan.is_concealed and not viewer.sees_secrets:
        plan = None
    settings = as_seen(campaign.settings, everyone, viewer)
    fight, seen = settings.fight, [each for each in everyone if viewer.may_see(each)]
    order = (
        tuple(
            Seat(slot.name, slot.members[0].dice_colour, slot.key == fight.turn)
            for slot in scene(seen, fight)
        )
        if fight
        else ()
    )
    if viewer.is_gm:
        tray, in_play = _gm_tray(campaign, table, plan, viewer), list(table.revealed.values())
        if not viewer.sees_secrets:
            in_play = [replace(e, details=replace(e.details, note="")) for e in in_play]
    else:
        settings, tray = (
            _public_settings(settings, viewer),
            _public_tray(campaign, selection, table),
        )
        items = sorted((table.revealed | table.lingering).values(), key=lambda e: (e.time, e.key))
        in_play = [each for item in items if (each := public.in_play(campaign, item))]
    flying = table.showing.entry.id if table.showing and table.in_air else 0
    own_cast = table.showing if table.showing and viewer.may_see(table.showing) else None
    return View(
        settings,
        tuple(each for each in seen if viewer.may_play(each.id)),
        order,
        tuple(filter(viewer.may_see, in_play)),
        tuple(each for each in table.ended if viewer.is_gm and viewer.may_see(each)),
        plan,
        not everyone,
        tray,
        Log(campaign, viewer, flying or PAST_THE_END),
        tuple(
            each
            for each in selection.live_requests(campaign, table.revealed)
            if (not each.is_declined if viewer.is_gm else each.caster_id == viewer.caster_id)
        ),
        bool(own_cast and table.in_air and own_cast.entry.caster_id == viewer.caster_id != ""),
    )


def _public_settings(settings: Settings, viewer: Viewer) -> Settings:
    """A player has the campaign's examples too, but not what the GM wrote about them."""
    bare = Settings(settings.round, fight=settings.fight)
    if not viewer.caster_id:
        return bare
    examples = tuple(replace(each, notes="") for each in settings.own_examples or ())
    return replace(bare, own_examples=examples, dropped_examples=settings.dropped_examples)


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
    return _of_cast(campaign, shown, in_air, viewer)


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
    tray = Tray(shown.title, "", title, entry.sides)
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
