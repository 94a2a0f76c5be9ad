"""The odds of a cast in brief, as the table is shown them."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from engine.matrix.distribution import Policy, count_odds
from engine.matrix.reading import Dimension
from engine.talents.outcomes import Prefer, Verdict, clean_and_works
from engine.talents.ruleset import Ruleset
from engine.wording import n_dice
from engine.work import Work

_LENGTHS_SHOWN = 6


class Share(NamedTuple):
    verdict: Verdict | None
    name: str
    chance: Fraction


class Outlook(NamedTuple):
    title: str = ""
    shares: tuple[Share, ...] = ()


class Forecast(Struct, frozen=True):
    """The terms of a sum, which is left for whoever shows it to run."""

    def count(self) -> Work[Outlook]:
        raise NotImplementedError


class TalentForecast(Forecast, frozen=True):
    rules: Ruleset
    pool: int
    mastery: int
    need: int
    prefer: Prefer

    def count(self) -> Work[Outlook]:
        odds = yield from self.rules.count_odds(
            self.pool, self.rules.terms(self.mastery, self.need, self.prefer)
        )
        terms = f"{n_dice(self.pool)}, Mastery {self.mastery}, need {self.need}"
        if self.prefer is Prefer.FIZZLE and self.rules.mishap.offers_choice:
            terms += ", taking fizzles"
        shares = (Share(each, each.label, odds.chance(each)) for each in Verdict)
        return Outlook(
            f"{terms}: {clean_and_works(odds).lower()}", tuple(s for s in shares if s.chance)
        )


class MatrixForecast(Forecast, frozen=True):
    added: int
    held: tuple[int, ...]
    every_six: bool

    def count(self) -> Work[Outlook]:
        odds = yield from count_odds(self.added, Policy.HIGHEST, self.held, self.every_six)
        likeliest = sorted(odds.along(Dimension.LENGTH).most_common(_LENGTHS_SHOWN))
        return Outlook(
            f"The likeliest Lengths with {n_dice(self.added)}{' more' if self.held else ''}",
            tuple(Share(None, f"Length {x}:", Fraction(n, odds.total)) for x, n in likeliest),
        )
