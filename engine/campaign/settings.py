"""What belongs to a campaign as a whole, and the suggestions that it starts with."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.caster import MagicSystem
from engine.talents.contents import chart_in, examples_of, guide_in, under_names, with_contents
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Identity, Incoming, Spell, merged
from engine.talents.suggestions import (
    GENERAL,
    TIERS,
    Chart,
    Guide,
    usual_chart,
    usual_examples,
    usual_guide,
)
from engine.wording import folded

T = TypeVar("T")


class Fight(Struct, frozen=True):
    name: str
    order: tuple[str, ...]
    """Of slots. One who has left keeps their place, and a latecomer comes after them all."""
    turn: str


class Settings(Struct, frozen=True, omit_defaults=True):
    """Its own examples, chart and guide hold only the GM's edits, which win over any game's."""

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

    def examples(self, rules: Ruleset) -> tuple[Spell, ...]:
        return _examples(rules, self.own_examples or (), self.dropped_examples)

    def chart(self, rules: Ruleset) -> Chart:
        games = chart_in(rules)
        own = under_names(self.own_chart or {}, rules.spheres)
        return {name: games.get(name, {}) | own.get(name, {}) for name in games | own}

    def guide(self, rules: Ruleset) -> Guide:
        return guide_in(rules) | under_names(self.own_guide or {}, rules.talents)

    def folded_into(self, rules: Ruleset) -> Ruleset:
        """The game as this campaign plays it."""
        return with_contents(rules, self.examples(rules), self.chart(rules), self.guide(rules))

    def with_example(self, old: Spell | None, new: Spell | None) -> Self:
        gone = [old.identity] if old and not (new and new.identity == old.identity) else []
        own = (each for each in self.own_examples or () if each.identity not in gone)
        dropped = (key for key in (*self.dropped_examples, *gone) if not new or key != new.identity)
        return replace(
            self,
            own_examples=merged(own, [Incoming(new)] if new else []) or None,
            dropped_examples=tuple(dict.fromkeys(dropped)),
        )

    def with_suggestions(self, rules: Ruleset, chart: Chart, guide: Guide) -> Self:
        """As it is to be for this game. The edits for other Talents and Spheres stay."""
        games_chart = chart_in(rules)
        games_guide = guide_in(rules)
        own_chart = _apart_from(self.own_chart or {}, rules.spheres)
        for name, tiers in chart.items():
            usual = games_chart.get(name, {})
            if edits := {tier: each for tier, each in tiers.items() if each != usual.get(tier, ())}:
                own_chart[name] = edits
        own_guide = _apart_from(self.own_guide or {}, rules.talents) | {
            name: steps
            for name, steps in guide.items()
            if steps != games_guide.get(name) and (any(steps) or name in games_guide)
        }
        return replace(self, own_chart=own_chart or None, own_guide=own_guide or None)

    def with_only_edits(self) -> Self:
        """Before format 3, one edit made a whole copy of Bonecast's own text."""
        chart = {
            name: edits
            for name, tiers in (self.own_chart or {}).items()
            if (edits := dict(tiers.items() - usual_chart().get(name, {}).items()))
        }
        guide = {k: v for k, v in (self.own_guide or {}).items() if v != usual_guide().get(k)}
        kept = usual_examples() if self.own_examples is None else self.own_examples
        names = {each.identity for each in kept}
        return replace(
            self,
            own_chart=chart or None,
            own_guide=guide or None,
            own_examples=tuple(each for each in kept if each not in usual_examples()) or None,
            dropped_examples=tuple(e.identity for e in usual_examples() if e.identity not in names),
        )

    def draw_prompt(
        self, rules: Ruleset, sphere: str, severity: int, source: Random, other_than: str = ""
    ) -> str:
        columns = _own_then_general(self.chart(rules), sphere)
        if rules.chart is not None:
            columns.append(usual_chart()[GENERAL])
        prompts = next(filter(None, (each.get(TIERS[severity - 1]) for each in columns)), ("",))
        return source.choice([each for each in prompts if each != other_than] or prompts)

    def achievement(self, rules: Ruleset, talent: str, need: int) -> str:
        """What this many successes achieve, or nothing if the guide does not say."""
        lines = _own_then_general(self.guide(rules), talent)
        return next((each[need - 1] for each in lines if len(each) >= need and each[need - 1]), "")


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
