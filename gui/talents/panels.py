"""What Talents × Spheres puts on the Play page, and the actions that it answers."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.play.talent_plan import TalentPlan
from gui.cast.system_panels import SystemPanels
from gui.state.app_state import AppState
from gui.talents import spellbook
from gui.talents.feed import OddsFeed
from gui.talents.odds_panel import OddsPanel
from gui.talents.panel import GridPanel
from gui.talents.ranks import fill_rank_menu
from gui.talents.rules_page import rules_page
from gui.talents.spell_dialog import SpellDialog
from gui.widgets.handler import Handler
from gui.widgets.text import shortened


class TalentPanels(SystemPanels[TalentPlan]):
    def __init__(self, page: QWidget, state: AppState) -> None:
        self._state = state
        # Every caster has ranks, so there is a grid to build whichever system they use.
        first = TalentPlan(state.plan.caster, state.plan.choices).choosing()
        self.feed = feed = OddsFeed(first, page)
        self.left = self.grid_panel = GridPanel(state, feed)
        self.odds = OddsPanel(state, feed)
        self.lower = (self.odds,)
        self.home, self.at_least = self.grid_panel.grid, self.odds.at_least
        finder = self.grid_panel.finder
        self.on_enter = dict.fromkeys((finder.search, finder.list), finder.choose_current)
        self.handlers = {
            "ranks": Handler(fill=partial(fill_rank_menu, state=state)),
            "add_spell": Handler(lambda: SpellDialog(page, state).open()),
            "find": Handler(finder.start_search),
            "spellbook": Handler(lambda: spellbook.SpellbookDialog(page, state).open()),
            "import_spells": Handler(partial(spellbook.choose_spell_list, page, state)),
            "paste_spells": Handler(partial(spellbook.paste_spells, page, state)),
            "export_spells": Handler(partial(spellbook.export_spells, page, state)),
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

    def rules_summary(self) -> str:
        rules = self.feed.plan.rules
        return f"{shortened(rules.name, 22)} · {rules.summary()}"

    def rules_page(self) -> str:
        return rules_page(self.feed.plan.rules)

    def spoken_odds(self) -> str:
        return ". ".join(
            each.accessibleDescription() for each in (self.odds.legend, self.odds.advisor)
        )

    def _use_best_pool(self) -> None:
        advice = self.feed.advice(self.feed.plan.mastery)
        if advice and advice.best:
            self._state.choose(pool=advice.best.pool)
