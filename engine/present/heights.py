"""The choice after a Matrix roll: a card for each set of dice that may be taken."""

from typing import NamedTuple

from engine.campaign.casts.matrix import MatrixCast, Stage
from engine.matrix.factors import Factor, Potency, Reaction, chance_to_reach, expected_checks
from engine.matrix.reading import SIDES, Dimension
from engine.matrix.wishes import Wish
from engine.present.chances import describe_how_often, how_often
from engine.wording import capitalised, percent

QUESTION = "Which dice do you take?"
# From the lowest band up. Each has a pattern of its own.
_BAND_TONES = ("backfire", "miscast", "weak", "fizzle", "glitch", "clean")


class HeightCard(NamedTuple):
    face: int
    width: int
    gives: str
    """The chief thing, such as '6 Hit Dice'."""
    also: str
    """What else these dice decide, such as '2 targeted' or 'Helpful or better 42%'."""
    shares: tuple[tuple[str, float], ...]
    """The tone and the chance of each band of the reaction."""
    footnote: str
    """The risk of the worst reaction or, for a spell with none, whether the wish is met."""
    hint: str
    is_best: bool

    @property
    def terms(self) -> str:
        return f"Height {self.face}, Width {self.width}"


class HeightChoice(NamedTuple):
    shared: str = ""
    """What the Length gives, whichever is taken."""
    cards: tuple[HeightCard, ...] = ()
    legend: tuple[tuple[str, str], ...] = ()
    """The tone and the name of each band."""


def band_tones(reaction: Reaction) -> dict[str, str]:
    """By each band's name. The bands are spread evenly over the tones."""
    last_tone = len(_BAND_TONES) - 1
    last_band = max(len(reaction.bands) - 1, 1)
    return {
        band.name: _BAND_TONES[round(at * last_tone / last_band)]
        for at, band in enumerate(reaction.bands)
    }


def height_choice(cast: MatrixCast | None, wish: Wish | None) -> HeightChoice:
    """The cards, the highest face first. With no wish to judge by, none is the best."""
    if cast is None or cast.stage is not Stage.HEIGHT:
        return HeightChoice()
    rules = cast.rules
    length = cast.reading.length
    choices = list(reversed(cast.reading.choices))
    assumed = wish or Wish.fitted(rules.spell, rules.level, rules.every_six, None)
    cards = [_card(assumed, length, face, width) for face, width in choices]
    if wish:
        chances = [wish.chance_with(length, face, width) for face, width in choices]
        # Of equals, the highest face gives the most.
        best = cards[chances.index(max(chances))] if any(chances) else None
        cards = [_judged(card, wish, length, is_best=card is best) for card in cards]
    shared = _meaning(rules.spell.on(Dimension.LENGTH), length, rules.level)
    return HeightChoice(f"All have {shared}", tuple(cards), _legend(assumed))


def _card(wish: Wish, length: int, face: int, width: int) -> HeightCard:
    spell = wish.spell
    values = dict(zip(Dimension, (length, face, width), strict=True))
    chief, other = Dimension.HEIGHT, Dimension.WIDTH
    if isinstance(spell.on(chief), Reaction):
        chief, other = other, chief
    card = HeightCard(
        face=face,
        width=width,
        gives=capitalised(spell.on(chief).meaning(values[chief], wish.level)),
        also=capitalised(_meaning(spell.on(other), values[other], wish.level)),
        shares=(),
        footnote="",
        hint=capitalised(spell.describe_reactions(length, face, width)),
        is_best=False,
    )
    if wish.reaction is None:
        return card
    reaction, dimension, least = wish.reaction
    x = values[dimension]
    tones = band_tones(reaction)
    return card._replace(
        also=_good_enough(reaction, x, least) if dimension is other else card.also,
        shares=tuple((tones[name], float(chance)) for name, chance in reaction.band_chances(x)),
        footnote=_risk_of_worst(reaction, x),
    )


def _judged(card: HeightCard, wish: Wish, length: int, is_best: bool) -> HeightCard:
    chance = wish.chance_with(length, card.face, card.width)
    missed = wish.missed_with(length, card.face, card.width)
    comes_true = describe_how_often("your wish", "comes true", chance)
    star = " The star marks the best dice for it." if is_best else ""
    return card._replace(
        footnote=card.footnote or (f"You wished for {missed[0]}" if missed else "Grants your wish"),
        hint=f"{card.hint}\nWith these dice, {comes_true}.{star}".strip(),
        is_best=is_best,
    )


def _meaning(factor: Factor, x: int, level: int) -> str:
    meaning = factor.meaning(x, level)
    if not isinstance(factor, Potency) or x > SIDES:
        return meaning
    lasts = "1 round" if x == 1 else f"about {float(expected_checks(x)):g} rounds"
    return f"{meaning}: {lasts}"


def _good_enough(reaction: Reaction, x: int, least: int | None) -> str:
    """Such as 'Helpful or better 42%'. With no band wished for, it takes one from the middle."""
    totals = reaction.wishes()
    if not totals:
        return ""
    total = totals[len(totals) // 2] if least is None else least
    band = capitalised(reaction.band(total))
    chance = percent(chance_to_reach(total, x))
    return f"{band} {chance}" if total == totals[-1] else f"{band} or better {chance}"


def _risk_of_worst(reaction: Reaction, x: int) -> str:
    worst = reaction.bands[0].name
    risk = reaction.chance_of_worst(x)
    return f"{capitalised(worst)} {how_often(risk)}" if risk else f"Never {worst}"


def _legend(wish: Wish) -> tuple[tuple[str, str], ...]:
    if wish.reaction is None:
        return ()
    reaction, _, _ = wish.reaction
    return tuple((tone, name) for name, tone in band_tones(reaction).items())
