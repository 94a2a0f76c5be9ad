"""A cast from a phone, in words: its terms while it waits, and what became of it."""

from engine.campaign.casts.talents import TalentCast
from engine.campaign.casts.terms import MatrixTerms, TalentTerms, Term
from engine.campaign.entries import AnyCast
from engine.play.answers import Answer
from engine.play.plan import Step
from engine.play.requests import Ending, Request
from engine.wording import listed, n_dice, signed

_ENDINGS = {
    Ending.DECLINED: "The GM declined {spell}.",
    Ending.WITHDRAWN: "You took back {spell}.",
    Ending.OVERTAKEN: "The GM played at the laptop, in place of the {spell} that you sent.",
    Ending.LOST: "{spell} was not cast, since Bonecast restarted or the GM changed your sheet. "
    "Send it again.",
    Ending.TOO_LATE: "Your counter was not cast, since that spell can no longer be countered.",
}


def describe_request(request: Request) -> str:
    """A waiting cast's terms in brief, such as 'need 2 · 4 dice'."""
    terms = request.terms
    facts = []
    if isinstance(terms, TalentTerms):
        if terms.cause:
            facts.append(f"counters {terms.cause.spell}")
        facts.append(f"need {terms.need}")
        if terms.modifier:
            facts.append(f"modifier {signed(terms.modifier)}")
        if terms.ritual:
            facts.append("ritual")
    facts.append(_describe_dice(request))
    if terms.secret:
        facts.append("secret")
    return " · ".join(facts)


def describe_what_is_sent(request: Request) -> str:
    """A sentence for the player whose cast waits, on what happens when the GM takes it."""
    if request.step is Step.DECLARE:
        return "It is declared when the GM takes it."
    if request.dice:
        return "It will be played with your own dice."
    return f"The laptop will roll {_describe_dice(request)}."


def describe_answer(answer: Answer) -> str:
    """A sentence on how a sent cast ended. It is empty if the verdict says it all."""
    receipt = answer.receipt
    if receipt is None:
        return ""
    if receipt.ending is not Ending.TAKEN:
        return _ENDINGS[receipt.ending].format(spell=receipt.spell)
    if answer.is_superseded:
        return ""
    if receipt.is_undone and answer.made:
        return f"The GM undid the last step of {receipt.spell}."
    if receipt.is_undone:
        return f"The GM undid the {receipt.spell} that you sent."
    if answer.is_secret:
        return f"The GM took {receipt.spell}, and is keeping the result secret."
    if answer.made is None:
        return f"The GM has removed {receipt.spell} from your casts."
    if receipt.changes and not answer.made.corrected:
        changes = listed(_describe_term(term, answer.made) for term in receipt.changes)
        return f"The GM took {receipt.spell} with {changes}."
    return ""


def describe_correction(cast: AnyCast) -> str:
    if not cast.corrected:
        return ""
    if isinstance(cast, TalentCast):
        return f"The GM corrected it. It has Mastery {cast.mastery} and need {cast.need}."
    return "The GM corrected it."


def _describe_dice(request: Request) -> str:
    terms = request.terms
    if request.step is Step.DECLARE:
        return "declares it"
    if request.dice:
        return f"own {' '.join(map(str, request.dice))}"
    if request.is_follow_up:
        return "the added dice" if request.step is Step.ROLL_ADDED else "the reaction"
    return n_dice(terms.added if isinstance(terms, MatrixTerms) else terms.pool)


def _describe_term(term: Term, cast: AnyCast) -> str:
    """The words that complete 'The GM took it with …'."""
    if term is Term.DICE:
        return f"a pool of {n_dice(cast.pool)}"
    if not isinstance(cast, TalentCast):
        return f"level {cast.rules.level}" if term is Term.LEVEL else "a change to the spell"
    takes_fizzles = cast.terms.forecast.takes_fizzles
    return {
        Term.NEED: f"need {cast.need}",
        Term.MODIFIER: f"a modifier of {signed(cast.modifier)}",
        Term.MASTERY: f"Mastery {cast.mastery}",
        Term.PREFERENCE: "fizzles preferred" if takes_fizzles else "miscasts preferred",
    }[term]
