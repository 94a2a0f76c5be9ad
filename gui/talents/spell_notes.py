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
        plan = self._feed.plan
        result = self._state.view.tray.result
        cast = result.entry if result else None
        choices = plan.choices
        spell = None
        if choices.improvised:
            spell = Spell(choices.spell, *plan.caster.cell_names(choices.cell), choices.need)
        elif isinstance(cast, TalentCast) and cast.improvised and not choices.spell:
            spell = cast.as_spell if cast.caster_id == plan.caster.id else None
        return (
            None if spell and spell.identity in (s.identity for s in plan.caster.spells) else spell
        )

    def _learn(self) -> None:
        self._state.try_intent(ChangeSpell(self._feed.plan.caster.id, None, self.improvised()))

    def _refresh(self) -> None:
        made_up = self.improvised()
        chosen = self._feed.plan.chosen_spell(self._state.view.examples)
        if made_up:
            is_next = self._feed.plan.choices.improvised
            self.notes.show_text(
                "Improvised, for one cast" if is_next else f"“{made_up.name}” was improvised",
                "muted",
            )
        else:
            self.notes.show_text(chosen.notes if chosen else "", "text")
        self.learn.setVisible(made_up is not None)
        self.setVisible(bool(self.notes.text()) and self._feed.plan == self._state.view.plan)
