"""The plan of a plain name, who can make plain rolls and nothing else."""

from typing import ClassVar, NoReturn

from engine.campaign.caster import NO_MAGIC
from engine.campaign.casts.terms import CastTerms
from engine.campaign.entries import Entry
from engine.dice import MAX_DICE
from engine.errors import BonecastError
from engine.play.plan import Move, Plan, Step


class NoMagicPlan(Plan, frozen=True):
    has_need: ClassVar[bool] = False

    @property
    def system_name(self) -> str:
        return NO_MAGIC

    @property
    def chosen_name(self) -> str:
        return ""

    @property
    def sides(self) -> int:
        return 20

    @property
    def cap(self) -> int:
        return 0

    @property
    def step(self) -> Step:
        return Step.NO_SPELL

    @property
    def terms(self) -> CastTerms:
        return CastTerms(spell="", pool=0, secret=self.is_secret, practice=self.choices.practice)

    def dice_to_throw(self) -> int:
        self._refuse()

    def read(self, text: str) -> tuple[int, ...]:
        return self._refuse() if text.strip() else ()

    def check(self, dice: tuple[int, ...]) -> None:
        self._refuse()

    def cast(self, dice: tuple[int, ...], typed: bool) -> Move:
        self._refuse()

    def repeating(self, entry: Entry) -> None:
        return None

    def _largest_pool(self, ritual: bool) -> int:
        return MAX_DICE

    def _refuse(self) -> NoReturn:
        raise BonecastError("With no magic, there are only plain rolls, such as d20 or 2d6+1.")
