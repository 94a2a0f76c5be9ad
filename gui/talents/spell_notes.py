"""Under the chosen spell: its notes or, if it is improvised, a button to keep it."""

from PySide6.QtWidgets import QWidget

from engine.campaign.casts.talents import TalentCast
from engine.play.intents import ChangeSpell
from engine.talents.spells import Spell
from gui.state.app_state import AppState
from gui.talents.feed import OddsFeed
from gui.widgets.controls import button
from gui.widgets.layout import row
from gui.widgets.text import Text


class SpellNotes(QWidget):
    def __init__(self, state: AppState, feed: OddsFeed) -> None:
        super().__init__()
        self._state = state
        self._feed = feed
        self.notes = Text(size="small", lines=2)
        self.learn = button("Add to spellbook", self._learn, "chip")
        self.setLayout(row(self.notes, self.learn))
        self.hide()
        feed.plan_changed.connect(self._refresh)
        state.changed.connect(self._refresh)

    def improvised(self) -> Spell | None:
        """The made-up spell that is about to be cast, or just was, if it is not in the book."""
        spell = self._made_up_spell()
        if spell is None:
            return None
        in_book = (known.identity for known in self._feed.plan.caster.spells)
        return None if spell.identity in in_book else spell

    def _made_up_spell(self) -> Spell | None:
        caster = self._feed.plan.caster
        choices = self._feed.plan.choices
        if choices.improvised:
            talent, sphere = caster.cell_names(choices.cell)
            return Spell(choices.spell, talent, sphere, choices.need)
        result = self._state.view.tray.result
        if choices.spell or result is None:
            return None
        cast = result.entry
        if isinstance(cast, TalentCast) and cast.improvised and cast.caster_id == caster.id:
            return cast.as_spell
        return None

    def _learn(self) -> None:
        self._state.try_intent(ChangeSpell(self._feed.plan.caster.id, None, self.improvised()))

    def _refresh(self) -> None:
        made_up = self.improvised()
        if made_up and self._feed.plan.choices.improvised:
            self.notes.show_text("Improvised, for one cast", "muted")
        elif made_up:
            self.notes.show_text(f"“{made_up.name}” was improvised", "muted")
        else:
            chosen = self._feed.plan.chosen_spell(self._state.view.examples)
            self.notes.show_text(chosen.notes if chosen else "", "text")
        self.learn.setVisible(made_up is not None)
        self.setVisible(bool(self.notes.text()) and self._feed.plan == self._state.view.plan)
