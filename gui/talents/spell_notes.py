"""Under the chosen spell: its notes and, if it is not the caster's own, a button to keep it."""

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

    def unlearned(self) -> Spell | None:
        """The chosen example or made-up spell, or one just cast, if it is not in the book."""
        spell = self._made_up_spell() or self._feed.plan.chosen_spell(self._state.view.examples)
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
        self._state.try_intent(ChangeSpell(self._feed.plan.caster.id, None, self.unlearned()))

    def _refresh(self) -> None:
        plan = self._feed.plan
        unlearned = self.unlearned()
        chosen = plan.chosen_spell(self._state.view.examples)
        if chosen or unlearned is None:
            self.notes.show_text(chosen.notes if chosen else "", "text")
        elif plan.choices.improvised:
            self.notes.show_text("Improvised, for one cast", "muted")
        else:
            self.notes.show_text(f"“{unlearned.name}” was improvised", "muted")
        self.learn.setVisible(unlearned is not None)
        has_content = bool(self.notes.text() or unlearned)
        self.setVisible(has_content and plan == self._state.view.plan)
