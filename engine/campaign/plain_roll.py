"""A roll that is no spell, such as 2d6+1."""

from engine.campaign.base_entry import BaseEntry


class PlainRoll(BaseEntry, frozen=True, kw_only=True, tag="roll"):
    """The entry for a roll that is no spell. Its `spell` is its formula, after any name."""

    die: int
    bonus: int = 0
    name: str = ""

    @property
    def sides(self) -> int:
        return self.die

    @property
    def total(self) -> int:
        return sum(self.dice) + self.bonus

    @property
    def headline(self) -> str:
        return f"Rolled {self.total}".replace("-", "−")

    @property
    def why(self) -> str:
        terms = " + ".join(map(str, self.dice))
        if self.bonus:
            terms += f" {'+' if self.bonus > 0 else '−'} {abs(self.bonus)}"
        return f"{self.spell}: {terms}."
