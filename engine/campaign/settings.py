"""What belongs to a campaign as a whole, and the suggestions that it starts with."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.caster import MagicSystem
from engine.campaign.fight import Fight
from engine.talents.contents import chart_in, examples_of, guide_in, under_names, with_contents
from engine.talents.outcomes import TIERS
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Identity, Incoming, Spell, merged
from engine.talents.suggestions import (
    GENERAL,
    Chart,
    Guide,
    usual_chart,
    usual_examples,
    usual_guide,
)
from engine.wording import folded

T = TypeVar("T")


class Settings(Struct, frozen=True, omit_defaults=True):
    """The round, the fight and the game, and the GM's edits to the game's suggestions.

    Its own examples, chart and guide hold only those edits, which win over any game's.
    """

    round: int = 1
    own_examples: tuple[Spell, ...] | None = None
    own_chart: Chart | None = None
    own_guide: Guide | None = None
    dropped_examples: tuple[Identity, ...] = ()
    game: MagicSystem | None = None
    """None until one is chosen: it is then whatever most of the casters use."""
    fight: Fight | None = None
    beat: int = 0
    """Counts rounds too, but never starts again, so that nothing comes due twice in one."""
    turn_from: int = 0
    """The id of the first entry of this turn or, with no fight, of this round."""

    def examples(self, rules: Ruleset) -> tuple[Spell, ...]:
        """The game's example spells, with the GM's edits."""
        return _examples(rules, self.own_examples or (), self.dropped_examples)

    def chart(self, rules: Ruleset) -> Chart:
        """The game's miscast chart, with the GM's edits laid over it tier by tier."""
        of_game = chart_in(rules)
        edits = under_names(self.own_chart or {}, rules.spheres)
        return {name: of_game.get(name, {}) | edits.get(name, {}) for name in of_game | edits}

    def guide(self, rules: Ruleset) -> Guide:
        """The game's guide to what successes achieve, with the GM's edits."""
        return guide_in(rules) | under_names(self.own_guide or {}, rules.talents)

    def folded_into(self, rules: Ruleset) -> Ruleset:
        """The game as this campaign plays it, with the GM's edits written in."""
        return with_contents(rules, self.examples(rules), self.chart(rules), self.guide(rules))

    def with_examples(self, rules: Ruleset, old: Sequence[Spell], new: Sequence[Spell]) -> Self:
        """The settings with the edits that turn these examples into those. Others stay."""
        before = set(old)
        edited = {each.identity: each for each in new if each not in before}
        staying = {each.identity for each in new}
        gone = [each.identity for each in old if each.identity not in staying]
        # One that is as the game has it is no edit, and so follows a newer game.
        restored = set(edited.values()).intersection(examples_of(rules))
        outdated = {*gone, *(each.identity for each in restored)}
        own = (each for each in self.own_examples or () if each.identity not in outdated)
        edits = (Incoming(each) for each in edited.values() if each not in restored)
        dropped = (each for each in (*self.dropped_examples, *gone) if each not in edited)
        return replace(
            self,
            own_examples=merged(own, edits) or None,
            dropped_examples=tuple(dict.fromkeys(dropped)),
        )

    def with_suggestions(self, rules: Ruleset, chart: Chart, guide: Guide) -> Self:
        """The settings with the edits that make this game's chart and guide these.

        The edits for other games' Talents and Spheres stay.
        """
        own_chart = _apart_from(self.own_chart or {}, rules.spheres)
        of_game = chart_in(rules)
        for name, tiers in chart.items():
            usual = of_game.get(name, {})
            edits = {
                tier: prompts for tier, prompts in tiers.items() if prompts != usual.get(tier, ())
            }
            if edits:
                own_chart[name] = edits
        own_guide = _apart_from(self.own_guide or {}, rules.talents)
        own_guide |= _guide_edits(guide, guide_in(rules))
        return replace(self, own_chart=own_chart or None, own_guide=own_guide or None)

    def with_only_edits(self) -> Self:
        """Settings from before format 3, in which one edit made a whole copy of Bonecast's text."""
        chart = {}
        for name, tiers in (self.own_chart or {}).items():
            if edits := dict(tiers.items() - usual_chart().get(name, {}).items()):
                chart[name] = edits
        guide = {}
        for name, steps in (self.own_guide or {}).items():
            if steps != usual_guide().get(name):
                guide[name] = steps
        settings = replace(self, own_chart=chart or None, own_guide=guide or None)
        return settings._with_only_edited_examples()

    def _with_only_edited_examples(self) -> Self:
        # In those formats, Bonecast's own examples had no need and no notes.
        usual = tuple(Spell(each.name, each.talent, each.sphere) for each in usual_examples())
        kept = usual if self.own_examples is None else self.own_examples
        edited = tuple(each for each in kept if each not in usual)
        identities = {each.identity for each in kept}
        dropped = tuple(each.identity for each in usual if each.identity not in identities)
        return replace(self, own_examples=edited or None, dropped_examples=dropped)

    def draw_prompt(
        self, rules: Ruleset, sphere: str, severity: int, source: Random, other_than: str = ""
    ) -> str:
        """A suggested consequence, from the Sphere's column of the chart or else a general one."""
        columns = _own_then_general(self.chart(rules), sphere)
        if rules.chart is not None:
            columns.append(usual_chart()[GENERAL])
        for column in columns:
            if prompts := column.get(TIERS[severity - 1]):
                others = [each for each in prompts if each != other_than]
                return source.choice(others or prompts)
        return ""

    def achievement(self, rules: Ruleset, talent: str, need: int) -> str:
        """What this many successes achieve. It is empty if the guide does not say."""
        for steps in _own_then_general(self.guide(rules), talent):
            if need <= len(steps) and steps[need - 1]:
                return steps[need - 1]
        return ""


def _guide_edits(guide: Guide, of_game: Guide) -> Guide:
    """The lines that differ from the game's. A blank line counts only if it replaces one."""
    return {
        name: steps
        for name, steps in guide.items()
        if steps != of_game.get(name) and (any(steps) or name in of_game)
    }


def _own_then_general(table: Mapping[str, T], name: str) -> list[T]:
    return list(under_names(table, [name]).values())


def _apart_from(table: Mapping[str, T], names: tuple[str, ...]) -> dict[str, T]:
    keys = set(map(folded, (*names, GENERAL)))
    return {name: value for name, value in table.items() if folded(name) not in keys}


@lru_cache(maxsize=16)
def _examples(
    rules: Ruleset, own: tuple[Spell, ...], dropped: tuple[Identity, ...]
) -> tuple[Spell, ...]:
    gone = set(dropped)
    kept = (each for each in examples_of(rules) if each.identity not in gone)
    return merged(kept, (Incoming(each) for each in own if each.cell(rules)))
