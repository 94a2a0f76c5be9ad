"""What Talents × Spheres puts on the Play page, and the actions that it answers."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.play.plan import Plan
from engine.play.search import Found
from engine.play.talent_plan import TalentPlan
from engine.talents.spells import Spell
from engine.wording import percent, shortened
from gui.cast.stance import fill_stance_menu
from gui.cast.system_panels import SystemPanels
from gui.editors.spell_dialog import SpellDialog
from gui.state.app_state import AppState
from gui.talents.feed import OddsFeed
from gui.talents.odds_panel import OddsPanel
from gui.talents.panel import GridPanel
from gui.talents.ranks import fill_rank_menu
from gui.talents.rules_page import rules_page
from gui.talents.spell_notes import SpellNotes
from gui.widgets.handler import Handler


# The readers of spell lists are many, so these import them late and a start does not wait.
def _import_spells(page: QWidget, state: AppState) -> None:
    from gui.talents.spell_exchange import import_spells

    import_spells(page, state)


def _paste_spells(page: QWidget, state: AppState) -> None:
    from gui.talents.spell_exchange import paste_spells

    paste_spells(page, state)


def _export_spells(page: QWidget, state: AppState) -> None:
    from gui.talents.spell_exchange import export_spells

    export_spells(page, state)


class TalentPanels(SystemPanels[TalentPlan]):
    def __init__(self, page: QWidget, state: AppState, plan: Plan) -> None:
        self._state = state
        # Every caster has ranks, so there is a grid to build whichever system they use.
        first = TalentPlan(plan.caster, plan.choices).choosing()
        self.feed = OddsFeed(first, page)
        self.grid_panel = GridPanel(state, self.feed)
        self.odds = OddsPanel(state, self.feed)
        self.notes = SpellNotes(state, self.feed)
        self.left = self.grid_panel
        self.about = self.notes
        self.lower = (self.odds,)
        self.home = self.grid_panel.grid
        self.at_least = self.odds.at_least
        self.when_no_spells = "No spells in this cell yet. Type a name to improvise one."
        self.handlers = self._build_handlers(page)

    def _build_handlers(self, page: QWidget) -> dict[str, Handler]:
        state = self._state
        feed = self.feed
        return {
            "ranks": Handler(fill=partial(fill_rank_menu, state=state)),
            "stance": Handler(fill=partial(fill_stance_menu, state=state)),
            "add_spell": Handler(lambda: SpellDialog(page, state).open()),
            "edit_spell": Handler(partial(self._edit_spell, page), self._chosen_spell),
            "learn_spell": Handler(self.notes.learn.click, self.notes.unlearned),
            "import_spells": Handler(partial(_import_spells, page, state)),
            "paste_spells": Handler(partial(_paste_spells, page, state)),
            "export_spells": Handler(partial(_export_spells, page, state)),
            "best_pool": Handler(self._use_best_pool),
            "more_need": Handler(partial(state.nudge, "need", 1)),
            "less_need": Handler(partial(state.nudge, "need", -1)),
            "more_modifier": Handler(partial(state.nudge, "modifier", 1)),
            "less_modifier": Handler(partial(state.nudge, "modifier", -1)),
            "ritual": Handler(
                lambda: state.choose(ritual=not feed.plan.choices.ritual),
                enabled=lambda: feed.plan.rules.ritual_dice,
                checked=lambda: feed.plan.choices.ritual,
            ),
        }

    def follow(self, plan: TalentPlan) -> QWidget:
        self.feed.follow(plan)
        return self.odds

    def rest(self) -> None:
        self.feed.slicer.ask(())

    def has_at_hand(self, found: Found) -> bool:
        return found.spell is not None and found.cell == self.feed.plan.choices.cell

    def chance_of(self, found: Found) -> str:
        """The grid's odds are for the present need, so a spell that sets another has none here."""
        plan = self.feed.plan
        if found.cell is None:
            return ""
        if found.spell and found.spell.need != plan.choices.need:
            return ""
        advice = self.feed.advice(plan.mastery_at(found.cell))
        if advice is None or advice.best is None:
            return ""
        return percent(advice.best.of(plan.caster.priorities.aim))

    def rules_summary(self) -> str:
        rules = self.feed.plan.rules
        return f"{shortened(rules.name, 22)} · {rules.summary()}"

    def rules_page(self) -> str:
        return rules_page(self.feed.plan.rules)

    def spoken_odds(self) -> str:
        figures = (each.accessibleDescription() for each in (self.odds.legend, self.odds.advisor))
        return f"{self.odds.answer.text()} {'. '.join(figures)}"

    def _chosen_spell(self) -> Spell | None:
        return self.feed.plan.chosen_spell(self._state.view.examples)

    def _edit_spell(self, page: QWidget) -> None:
        spell = self._chosen_spell()
        is_example = spell not in self.feed.plan.caster.spells
        SpellDialog(page, self._state, spell, is_example).open()

    def _use_best_pool(self) -> None:
        advice = self.feed.advice(self.feed.plan.mastery)
        if advice and advice.best:
            self._state.choose(pool=advice.best.pool)
