"""A cast's odds in brief: a title, and a few shares for one bar."""

from fractions import Fraction
from typing import NamedTuple

from engine.campaign.casts.forecast import Forecast, MatrixForecast, TalentForecast
from engine.matrix.reading import Dimension
from engine.talents.outcomes import Odds, Verdict, clean_and_works
from engine.wording import n_dice, percent
from engine.work import Work

_LENGTHS_SHOWN = 6


class OutlookPart(NamedTuple):
    verdict: Verdict | None
    name: str
    chance: Fraction


class Outlook(NamedTuple):
    title: str = ""
    shares: tuple[OutlookPart, ...] = ()


def outlook(forecast: Forecast) -> Work[Outlook]:
    """Count a forecast's odds, for the bar on the player display."""
    if isinstance(forecast, TalentForecast):
        return _verdicts(forecast)
    return _lengths(forecast)


def describe_odds(odds: Odds) -> str:
    return f"{clean_and_works(odds)} · risk {percent(odds.risk())}"


def describe_forecast(forecast: Forecast) -> str:
    """What the odds are for, such as '5 dice, Mastery 1, need 2'."""
    if isinstance(forecast, MatrixForecast):
        return f"The Length with {n_dice(forecast.added + len(forecast.held))}"
    terms = f"{n_dice(forecast.pool)}, Mastery {forecast.mastery}, need {forecast.need}"
    return f"{terms}, taking fizzles" if forecast.takes_fizzles else terms


def _verdicts(forecast: TalentForecast) -> Work[Outlook]:
    odds = yield from forecast.count()
    title = f"{describe_forecast(forecast)}: {clean_and_works(odds).lower()}"
    shares = [OutlookPart(each, each.label, odds.chance(each)) for each in Verdict]
    return Outlook(title, tuple(each for each in shares if each.chance))


def _lengths(forecast: MatrixForecast) -> Work[Outlook]:
    odds = yield from forecast.count()
    likeliest = sorted(odds.along(Dimension.LENGTH).most_common(_LENGTHS_SHOWN))
    shares = [
        OutlookPart(None, f"Length {x}:", Fraction(rolls, odds.total)) for x, rolls in likeliest
    ]
    dice = n_dice(forecast.added)
    if forecast.held:
        return Outlook(f"The likeliest Lengths with {dice} more", tuple(shares))
    return Outlook(f"The likeliest Lengths with {dice}", tuple(shares))
