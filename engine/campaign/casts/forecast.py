"""The part of a cast's terms that its odds depend on. Equal forecasts have equal odds."""

from msgspec import Struct

from engine.matrix.distribution import MatrixOdds, Policy, count_odds
from engine.talents.outcomes import Odds, Prefer
from engine.talents.ruleset import Ruleset
from engine.work import Work


class TalentForecast(Struct, frozen=True):
    rules: Ruleset
    pool: int
    mastery: int
    need: int
    prefer: Prefer

    @property
    def takes_fizzles(self) -> bool:
        """Whether these odds turn a miscast into a fizzle wherever the caster could."""
        return self.prefer is Prefer.FIZZLE and self.rules.offers_choice

    def count(self) -> Work[Odds]:
        judged_by = self.rules.terms(self.mastery, self.need, self.prefer)
        return self.rules.count_odds(self.pool, judged_by)


class MatrixForecast(Struct, frozen=True):
    added: int
    held: tuple[int, ...]
    every_six: bool

    def count(self, policy: Policy = Policy.HIGHEST) -> Work[MatrixOdds]:
        return count_odds(self.added, policy, self.held, self.every_six)


Forecast = TalentForecast | MatrixForecast
