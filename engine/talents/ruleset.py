"""A ruleset, and all that can be asked of it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from engine.talents import counting, judging, pool_advice, prose, rank_advice
from engine.talents.advice import Advice
from engine.talents.mishaps.base import Terms
from engine.talents.outcomes import Cast, Odds
from engine.talents.placings import Placing, Worth
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset_schema import MAX_MASTERY, MAX_RANK, MOST_NAMES, Ranks, RulesetSchema
from engine.talents.stance import STEADY, Priorities
from engine.work import Work, finish

__all__ = ["MAX_MASTERY", "MAX_RANK", "MOST_NAMES", "Ranks", "Ruleset"]


class Ruleset(RulesetSchema, frozen=True):
    """The rules of one game of Talents and Spheres. `RulesetSchema` lists its fields."""

    def resolve(
        self,
        dice: Iterable[int],
        mastery: int,
        need: int = 1,
        prefer: str = "miscast",
        *,
        added: Iterable[int] = (),
    ) -> Cast:
        """Judge a roll. Where dice roll again, `added` has the added dice, wave after wave."""
        return judging.resolve(self, dice, mastery, need, prefer, added)

    def odds(self, pool: int, mastery: int, need: int = 1, prefer: str = "miscast") -> Odds:
        """The exact distribution of successes and mishaps."""
        return finish(self.count_odds(pool, self.terms(mastery, need, prefer)))

    def best_pool(
        self,
        mastery: int,
        need: int = 1,
        ritual: bool = False,
        *,
        aim: str = "clean",
        max_risk: Fraction | float | None = None,
        prefer: str = "miscast",
    ) -> int:
        """The pool with the highest chance of the aim within the risk; fewest dice on a tie."""
        priorities = Priorities.checked(aim, max_risk, prefer)
        return pool_advice.best_pool(self, mastery, need, PoolLimit(bool(ritual)), priorities)

    def suggest_ranks(
        self, wanted: Iterable[tuple[str, str, int]], *, count: int = 5
    ) -> list[Placing]:
        """The best placings of the ruleset's ranks for these (Talent, Sphere, need), best first."""
        return rank_advice.suggest_ranks(self, wanted, count)

    def advise(
        self,
        masteries: Iterable[int],
        need: int,
        cap: int | PoolLimit,
        priorities: Priorities = STEADY,
    ) -> Work[dict[int, Advice]]:
        """The chances of every pool up to the cap, and the best pool, at each Mastery."""
        return pool_advice.advise(self, masteries, need, self._limit(cap), priorities)

    def weigh(
        self, wanted: Sequence[tuple[int, int, int]], masteries: set[int], cap: int | PoolLimit
    ) -> Work[Worth]:
        """What each of these Masteries is worth to some (Talent, Sphere, need)."""
        return rank_advice.weigh(self, wanted, masteries, self._limit(cap))

    def count_odds(self, pool: int, terms: Terms) -> Work[Odds]:
        """Counts the same odds as `odds`, in steps."""
        return counting.count_odds(self, pool, terms)

    def summary(self) -> str:
        """The dice in a few words, such as 'd10, 5+'."""
        return prose.summary(self)

    def describe(self) -> list[str]:
        """The rules in plain sentences."""
        return prose.describe(self)

    def describe_severity(self, pool: int) -> str:
        """Names a miscast's tier with this pool. Where successes decide it, names the worst."""
        return prose.describe_severity(self, pool)

    def severity(self, pool: int, successes: int) -> int:
        """A miscast's tier. 1 or 2 dice or successes give 1, 3 or 4 give 2, and more give 3."""
        return judging.severity(self, pool, successes)

    def _limit(self, cap: int | PoolLimit) -> PoolLimit:
        return cap if isinstance(cap, PoolLimit) else PoolLimit(change=cap - self.max_dice)
