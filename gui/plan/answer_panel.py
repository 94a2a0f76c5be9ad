"""How many dice to roll for the selected spell, and what a hundred such casts would come to."""

from random import Random

from engine.campaign.caster import Caster
from engine.present import glossary
from engine.present.advice import chances_by_tier, worst_tier_of
from engine.present.hundred_casts import hundred_casts
from engine.present.phrases import Saying, joined, say
from engine.present.pool_answer import answer_on_pool, on_one_more_die, on_reserve, on_trying_again
from engine.present.spell_table import Listed
from engine.talents.advice import Advice, PoolChances
from engine.talents.outcomes import TIERS
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import Ruleset
from engine.wording import n_dice, shortened
from gui.cast.pool_picker import PoolPicker
from gui.cast.sentence import Sentence
from gui.plan.hundred import HundredCasts
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.layout import STRETCH, Panel, column, row
from gui.widgets.text import Text, tip


class AnswerPanel(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._question: Question[dict[int, Advice]] | None = None
        self._picked_pool: int | None = None
        self.slicer = Slicer(self, kept=12)
        self.title = Text(size="large", bold=True)
        self.pools = PoolPicker("pool")
        self.pools.setToolTip(tip(glossary.POOL))
        self.answer = Sentence(lines=3, size=14)
        self.hundred = HundredCasts()
        self.sample_name = Text(size="small", token="muted")
        self.sample = Sentence(lines=6)
        sample = column(self.sample_name, self.sample, STRETCH, gap=0)
        evidence = row((self.hundred, 2), (sample, 1), gap=6)
        heading = row((self.title, 1), self.pools)
        self.fill(column(heading, self.answer, (evidence, 1), gap=3), (14, 8, 12, 10))
        self.slicer.answered.connect(self._refresh)
        self.pools.picked.connect(self._pick)

    @property
    def pool(self) -> int | None:
        """The pool that is being looked at: the best, until another is picked."""
        advice = self._advice()
        return self._picked_pool or (advice.best.pool if advice and advice.best else None)

    def follow(self, caster: Caster, listed: Listed | None, limit: PoolLimit) -> None:
        self._caster = caster
        self._listed = listed
        question = None
        if listed and listed.cell:
            terms = (caster.rules, (listed.mastery,), listed.spell.need, limit, caster.priorities)
            question = Question(Ruleset.advise, terms)
        if question != self._question:
            self._picked_pool = None
        self._question = question
        self.slicer.ask([question] if question else [])
        self._refresh()

    def _advice(self) -> Advice | None:
        by_mastery = self.slicer.answer(self._question) if self._question else None
        return next(iter(by_mastery.values())) if by_mastery else None

    def _pick(self, pool: int) -> None:
        self._picked_pool = pool
        self._refresh()

    def _refresh(self) -> None:
        advice = self._advice()
        name = shortened(self._listed.spell.name, 40) if self._listed else "How many dice?"
        best = advice.best if advice else None
        self.title.setText(f"{name}: roll {n_dice(best.pool)}" if best else name)
        self.pools.setVisible(self._question is not None and self._caster.dice_left != 0)
        if advice is None or not advice.pools:
            self.answer.say(say("{why}", why=advice.why_none) if advice else self._why_no_answer())
            self._show_casts(None)
            return
        cap = len(advice.pools)
        chosen = advice.pools[(self.pool or cap) - 1]
        self.pools.show_pool(chosen.pool, cap, fewest=1)
        self.pools.star(best.pool if best else None)
        rules = self._caster.rules
        self.answer.say(
            joined(
                answer_on_pool(rules, advice, chosen.pool, self._caster.priorities),
                on_one_more_die(rules, advice) if chosen is best else Saying(),
                # A second try would have fewer dice to choose from.
                on_reserve(self._caster, chosen.pool) if rules.reserve else on_trying_again(chosen),
            )
        )
        self._show_casts(chosen)

    def _why_no_answer(self) -> Saying:
        if self._listed is None:
            return say("Select a spell.")
        if self._listed.cell is None:
            return say("{place} is not in this grid, so it has no odds.", place=self._listed.place)
        return say("Counting…")

    def _show_casts(self, chosen: PoolChances | None) -> None:
        self.hundred.show_shares(hundred_casts(chosen) if chosen else ())
        rules = self._caster.rules
        prompt = ""
        if chosen and chosen.risk and self._listed:
            spell = self._listed.spell
            by_tier = chances_by_tier(chosen)
            tier = max(by_tier, key=by_tier.__getitem__, default=worst_tier_of(rules, chosen))
            settings = self._state.view.settings
            prompt = settings.draw_prompt(rules, spell.sphere, tier, Random(spell.name))
            self.sample_name.setText(f"A {TIERS[tier - 1]} consequence might be:")
        self.sample_name.setToolTip(tip(glossary.of_severity(rules)))
        self.sample_name.setVisible(bool(prompt))
        self.sample.say(say("“{prompt}”", prompt=prompt) if prompt else Saying())
