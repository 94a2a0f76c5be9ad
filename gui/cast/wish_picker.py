"""The wish for the chosen Matrix spell: the least that is wanted of each factor."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from engine.matrix.factors import Factor, Reaction
from engine.matrix.reading import Dimension
from engine.matrix.wishes import Wish
from engine.play.intents import ChooseWish
from engine.present import glossary
from gui.state.app_state import AppState
from gui.widgets.fields import DropDown
from gui.widgets.layout import row
from gui.widgets.text import Text, tip


class WishPicker(QWidget):
    def __init__(self, state: AppState, role: str = "") -> None:
        super().__init__()
        self._state = state
        self._shown: object = None
        self._spell_name = ""
        self.choices = [DropDown() for _ in Dimension]
        for at, choice in enumerate(self.choices):
            choice.setProperty("role", role)
            choice.activated.connect(partial(self._choose, at))
        name = Text("Wish: at least", "small" if role else "body", "muted", rigid=True)
        name.setToolTip(tip(glossary.WISH))
        self.setLayout(row(name, *((each, 1) for each in self.choices), gap=5))

    def show_wish(self, wish: Wish) -> None:
        self._spell_name = wish.spell.name
        shown = (wish.spell.factors, wish.level, wish.leasts)
        if shown == self._shown:
            return
        self._shown = shown
        fields = zip(self.choices, wish.spell.factors, wish.leasts, strict=True)
        for at, (choice, factor, least) in enumerate(fields):
            offered = wish.options(at)
            anything = (None, f"Any {factor.name}")
            with QSignalBlocker(choice):
                choice.offer([anything, *((each, factor.wish_words(each)) for each in offered)])
                choice.set_value(least)
            choice.setEnabled(bool(offered))
            choice.setAccessibleName(f"Wish for {factor.name}")
            choice.setToolTip(tip(_hint(factor, bool(offered))))

    def _choose(self, at: int, _index: int) -> None:
        self._shown = None
        least = self.choices[at].value()
        self._state.try_intent(ChooseWish(self._state.plan.caster.id, at, least, self._spell_name))


def _hint(factor: Factor, is_offered: bool) -> str:
    if isinstance(factor, Reaction):
        return f"{factor.name}: this band or a higher one. A wish names one reaction at most."
    if not is_offered:
        return f"{factor.name} falls as X rises, so a wish cannot name it."
    return f"The least {factor.name} that will do"
