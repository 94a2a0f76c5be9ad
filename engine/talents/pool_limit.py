"""How many dice a caster may roll. In some games that depends on their Mastery."""

from typing import NamedTuple

from engine.talents.ruleset_schema import MAX_MASTERY, RulesetSchema


class PoolLimit(NamedTuple):
    """All but the rules and the Mastery that decides the largest pool."""

    ritual: bool = False
    change: int = 0
    """What conditions add to the cap."""
    dice_left: int | None = None
    """In the caster's reserve, if the game has one."""

    def cap(self, rules: RulesetSchema, mastery: int) -> int:
        """The cap that the rules and conditions set, however few dice are left."""
        cap = rules.cap(self.ritual)
        if rules.mastery == "caps":
            cap += min(max(mastery, 1), rules.max_dice) - rules.max_dice
        return min(max(cap + self.change, 1), rules.largest_pool)

    def at(self, rules: RulesetSchema, mastery: int) -> int:
        cap = self.cap(rules, mastery)
        return cap if self.dice_left is None else min(cap, self.dice_left)

    def at_most(self, rules: RulesetSchema) -> int:
        """The largest pool at any Mastery."""
        return self.at(rules, MAX_MASTERY)
