"""What lies in the dice tray, on the GM's laptop and on the players' screens."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.campaign.campaign import Campaign
from engine.campaign.caster import DiceColour
from engine.campaign.casts.base import Owed
from engine.campaign.casts.forecast import Forecast
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.casts.terms import MatrixRules, MatrixTerms
from engine.campaign.entries import AnyCast, Entry
from engine.dice import Piece
from engine.play import public
from engine.play.plan import Plan
from engine.play.players_table import SecretCast
from engine.play.selection import Selection
from engine.play.showing import Showing, show
from engine.play.tabletop import Tabletop
from engine.play.viewers import TABLE, Viewer


class Tray(NamedTuple):
    """What a dice tray shows: a planned pool, dice in the air, or a result."""

    who: str = ""
    what: str = ""
    title: str = ""
    sides: int = 10
    colour: DiceColour = "ivory"
    blanks: int = 0
    """Dice with no faces yet."""
    in_air: bool = False
    is_secret: bool = False
    result: Showing | None = None
    forecast: Forecast | None = None
    """On the GM's tray, only for a cast from a phone. The plan has the odds of any other."""
    is_logged: bool = False
    """It holds a real cast or roll, and not a plan or a practice one."""
    held: tuple[Piece, ...] = ()
    """The dice of a cast that waits, while the verdict's place says what is due."""
    matrix_rules: MatrixRules | None = None
    """On the players' tray, the Matrix spell that is planned or cast, if they are told of it."""


# Every secret cast looks the same: neither its die nor the size of its pool shows.
SECRET_TRAY = Tray("Something is being cast", blanks=3, is_secret=True)


def gm_tray(campaign: Campaign, table: Tabletop, plan: Plan | None, viewer: Viewer) -> Tray:
    if plan is None:
        return Tray()
    under_way = show(plan.open_cast) if plan.open_cast else None
    shown = table.showing
    in_air = table.in_air
    if shown and not viewer.may_see(shown):
        shown = under_way
        in_air = 0
    if shown is None:
        return _of_plan(plan)._replace(held=under_way.pieces if under_way else ())
    tray = _of_cast(campaign, _for_the_gm(campaign, shown, plan, viewer), in_air, viewer)
    if isinstance(shown.entry, AnyCast) and shown.entry.uid == table.sent_cast:
        return tray._replace(forecast=_forecast(shown.entry, in_air, None))
    return tray


def public_tray(campaign: Campaign, selection: Selection, table: Tabletop) -> Tray:
    cast = table.players.cast
    in_air = table.players.in_air
    plan = _public_plan(campaign, selection, table)
    is_current = table.players.is_cast_current
    if cast is SecretCast.ANY and is_current:
        return SECRET_TRAY._replace(in_air=bool(in_air))
    if isinstance(cast, Showing):
        is_planned = bool(plan and plan.open_cast and plan.open_cast.ref == cast.entry.ref)
        if is_current or is_planned:
            told = public.showing(cast)
            forecast = _forecast(told.entry, in_air, plan if is_planned else None)
            rules = told.entry.rules if isinstance(told.entry, MatrixCast) else None
            tray = _of_cast(campaign, told, in_air, TABLE)
            return tray._replace(forecast=forecast, matrix_rules=rules)
    return _of_public_plan(plan, cast is SecretCast.ANY) if plan else Tray()


def _for_the_gm(campaign: Campaign, shown: Showing, plan: Plan, viewer: Viewer) -> Showing:
    if not viewer.sees_secrets:
        shown = public.under_told_names(shown)
    if shown.severity and isinstance(shown.entry, TalentCast):
        shown = shown._replace(entry=shown.entry.with_prompt(campaign.settings))
    if shown.is_practice and not plan.choices.practice:
        # The banner that said so has gone.
        shown = shown._replace(title=f"Practice · {shown.title}")
    return shown


def _public_plan(campaign: Campaign, selection: Selection, table: Tabletop) -> Plan | None:
    if table.players.preparation is None:
        return None
    caster_id, choices = table.players.preparation
    caster = campaign.caster(caster_id)
    return (
        selection.plan(table.as_landed(caster).as_players_know(), table.landed, choices)
        if caster
        else None
    )


def _of_public_plan(plan: Plan, follows_a_secret: bool) -> Tray:
    if plan.is_secret or (plan.holds_a_secret and follows_a_secret):
        return SECRET_TRAY
    if plan.holds_a_secret:
        # Nothing is being cast, but the spell and the pool are still those of a secret.
        return Tray()
    is_told = plan.open_cast.told.is_whole if plan.open_cast else plan.choices.is_spell_told
    if plan.caster.is_partys and is_told:
        terms = plan.terms
        rules = terms.rules if isinstance(terms, MatrixTerms) else None
        return _of_plan(plan)._replace(forecast=terms.forecast, matrix_rules=rules)
    # What a foe is about to cast is for the GM to tell.
    return _of_plan(plan)._replace(what="")


def _of_plan(plan: Plan) -> Tray:
    caster = plan.caster
    return Tray(caster.name, plan.deed, "", plan.sides, caster.dice_colour, plan.pool)


def _of_cast(campaign: Campaign, shown: Showing, in_air: int, viewer: Viewer) -> Tray:
    entry = shown.entry
    title = f"Secret · {shown.title}" if shown.secret else shown.title
    tray = Tray(shown.title, "", title, entry.sides, is_logged=not shown.is_practice)
    if shown.is_one_cast:
        caster = campaign.caster(entry.caster_id)
        tray = tray._replace(
            who=entry.caster,
            what=f"{entry.deed} (practice)" if shown.is_practice else entry.deed,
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
    if isinstance(entry, MatrixCast) and not (entry.owed is Owed.HEIGHT and in_air):
        # Once its Length lies on the table, the odds of other Lengths tell nothing.
        return None
    return terms.forecast if entry.dice else None
