"""Spending the terms that last for one cast, and giving them back when that cast is undone.

The GM and a caster's player each have choices of their own, so a step may spend from both.
"""

from msgspec.structs import replace

from engine.campaign.campaign import Command
from engine.campaign.entries import AnyCast
from engine.play.change import Change, planned
from engine.play.choices import Choices, OneCast, Spending
from engine.play.plan import Plan
from engine.play.requests import Ending, Receipt, Request
from engine.play.selection import Selection
from engine.play.situation import Situation


def for_gms_cast(situation: Situation, plan: Plan, command: Command, cast: AnyCast) -> Change:
    """The change for a step played at the laptop. It overtakes a request for that caster."""
    terms = plan.terms_to_spend()
    spent = Spending(plan.caster.id, terms)
    change = planned(plan.after_casting(cast).spending(terms))
    request = situation.selection.requests.get(plan.caster.id)
    players_plan = situation.players_plan(plan.caster)
    # Their phone was set up for the same counter.
    is_countered_here = terms.counter and players_plan.choices.countering
    if request or is_countered_here:
        spent = spent._replace(player_terms=players_plan.terms_to_spend())
        change = change._replace(
            players_choices=planned(players_plan.spending(spent.player_terms)).choices,
            receipt=request.ended(Ending.OVERTAKEN) if request else None,
        )
    return change._replace(command=command._replace(memo=spent))


def for_sent_cast(situation: Situation, plan: Plan, command: Command, request: Request) -> Change:
    """The change for a step from a phone. Of the GM's, it spends the modifier and Secret."""
    gm_plan = situation.selection.plan(plan.caster, situation.landed)
    if plan.open_cast is None:
        # The GM may have changed it while taking the cast.
        gm_plan = gm_plan.choosing(modifier=plan.choices.modifier)
    used = plan.terms_to_spend()
    players_plan = situation.players_plan(plan.caster)
    # The GM may have asked them for this counter, and set it up at the laptop too.
    counter = gm_plan.terms_to_spend().counter if used.counter else None
    spent = Spending(
        plan.caster.id,
        gm_terms=OneCast(modifier=used.modifier, secret=used.secret, counter=counter),
        player_terms=players_plan.terms_to_spend(),
        request_id=request.id,
    )
    return Change(
        command._replace(memo=spent),
        choices=planned(gm_plan.spending(spent.gm_terms)).choices,
        players_choices=planned(players_plan.spending(spent.player_terms)).choices,
        receipt=request.ended(Ending.TAKEN, plan.terms.differences_from(request.terms)),
    )


def with_name_for_a_retry(selection: Selection, spent: Spending, cast: AnyCast) -> Selection:
    """The selection once a cast's verdict is seen. A failed improvised spell has its name back."""
    if cast.has_worked or cast.is_open or cast.cause:
        return selection
    gm_choices = selection.choices.get(spent.caster_id)
    if gm_choices:
        selection = selection.with_choices(spent.caster_id, _renamed(gm_choices, spent.gm_terms))
    players_choices = selection.players.get(spent.caster_id)
    # A player is not told that a secret cast has failed.
    if players_choices and not cast.secret:
        renamed = _renamed(players_choices, spent.player_terms)
        selection = selection.with_players_choices(spent.caster_id, renamed)
    return selection


def _renamed(choices: Choices, terms: OneCast) -> Choices:
    """The choices with the name that was spent, unless another spell has been chosen since."""
    if terms.improvised_name and not choices.spell and choices.cell == terms.cell:
        return replace(choices, spell=terms.improvised_name, improvised=True)
    return choices


def undone(situation: Situation, spent: Spending, later: Spending) -> Change:
    """The change that gives back what an undone step spent.

    `later` is the caster's next undone step. What that gave back makes way for this one's.
    """
    change = _exchanged(situation, spend=later, give_back=spent)
    if spent.caster_id in situation.selection.requests:
        # The player's choices are those of the cast that waits, so they stay as they are.
        return change._replace(players_choices=None)
    return change._replace(receipt=_told_again(situation, spent, is_undone=True))


def redone(situation: Situation, spent: Spending, later: Spending) -> Change:
    """The change that spends a redone step's terms again.

    A request that was sent since the undo was for this same cast, so it is overtaken.
    """
    change = _exchanged(situation, spend=spent, give_back=later)
    if request := situation.selection.requests.get(spent.caster_id):
        return change._replace(receipt=request.ended(Ending.OVERTAKEN))
    return change._replace(receipt=_told_again(situation, spent, is_undone=False))


def _exchanged(situation: Situation, spend: Spending, give_back: Spending) -> Change:
    caster = situation.campaign.caster(spend.caster_id)
    if caster is None:
        return Change()
    gm_plan = situation.selection.plan(caster, situation.landed)
    gm_plan = gm_plan.spending(spend.gm_terms).given_back(give_back.gm_terms)
    players_plan = situation.players_plan(caster)
    players_plan = players_plan.spending(spend.player_terms).given_back(give_back.player_terms)
    return planned(gm_plan)._replace(players_choices=planned(players_plan).choices)


def _told_again(situation: Situation, spent: Spending, is_undone: bool) -> Receipt | None:
    receipt = situation.selection.receipts.get(spent.caster_id)
    if receipt is None or receipt.request_id != spent.request_id:
        return None
    return replace(receipt, is_undone=is_undone, is_read=False)
