"""A player's own cast, as their phone tells it."""

from itertools import groupby
from operator import attrgetter

from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.terms import CastTerms, MatrixTerms, TalentTerms
from engine.campaign.entries import AnyCast
from engine.dice import Piece
from engine.matrix.reading import Dimension
from engine.matrix.wishes import Wish
from engine.play.plan import Plan
from engine.play.showing import Showing
from engine.talents.outcomes import TIERS, Mishap, Verdict

_MEANINGS = {
    Verdict.CLEAN: "It works.",
    Verdict.GLITCH: "It works, with a harmless oddity.",
    Verdict.MISCAST: "It works, with {severity} consequences.",
    Verdict.BACKFIRE: "It fails, with {severity} consequences.",
    Verdict.WEAK: "It fails, and nothing else happens.",
    Verdict.FIZZLE: "It fails, and nothing else happens.",
}


def describe_terms(terms: CastTerms) -> str:
    """The line under a cast's name, such as 'Evoke Bone · Mastery 1 · need 2'."""
    if isinstance(terms, TalentTerms):
        line = f"{terms.cell_name} · Mastery {terms.mastery} · need {terms.need}"
        return f"{line} · ritual" if terms.ritual else line
    if isinstance(terms, MatrixTerms):
        spell = terms.rules.spell
        placed = ", ".join(f"{spell.on(each).name} on {each.capitalize()}" for each in Dimension)
        return f"{spell.timing.capitalize()} · level {terms.rules.level} · {placed}"
    return ""


def describe_switch(shown: Showing) -> str:
    """The label of the button that swaps a miscast and a fizzle."""
    return "Let it miscast instead" if shown.mood == Mishap.FIZZLE else "Let it fizzle instead"


def describe_meaning(cast: AnyCast, plan: Plan | None) -> str:
    """What a finished cast comes to: whether it works, or whether it met its player's wish."""
    if isinstance(cast, MatrixCast):
        return _describe_wish(cast, plan) if plan and cast.took_effect else ""
    if not cast.is_judged:
        return ""
    severity = TIERS[cast.severity - 1] if cast.severity else ""
    if cast.counter:
        return f"It is stopped, but its {severity} consequences stand." if severity else ""
    return _MEANINGS[cast.verdict].format(severity=severity)


def dice_in_sets(shown: Showing) -> list[list[Piece]]:
    """The dice as they are laid out. Where matching faces matter, each face is one set."""
    if not shown.groups_matches:
        return [[piece] for piece in shown.pieces]
    in_order = sorted(shown.pieces, key=lambda piece: (piece.heap, -piece.face))
    return [list(each) for _, each in groupby(in_order, key=attrgetter("heap", "face"))]


def _describe_wish(cast: MatrixCast, plan: Plan) -> str:
    rules = cast.rules
    leasts = dict(plan.choices.wishes).get(cast.spell)
    wish = Wish.fitted(rules.spell, rules.level, rules.every_six, leasts)
    if all(least is None for least in wish.leasts):
        return ""
    length, height, width = cast.values.values()
    if wish.is_met(length, height, width, cast.reaction_totals):
        return f"Your wish is met: {wish.words}."
    return f"Your wish is not met: {wish.words}."
