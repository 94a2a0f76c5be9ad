"""Under a miscast: a prompt from the chart, which the GM can redraw, edit or keep in the log."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.campaign.casts.talents import TalentCast
from engine.campaign.conditions import left_by
from engine.play.intents import KeepConsequence, RedrawPrompt
from engine.talents.suggestions import TIERS
from gui import theme
from gui.cast.condition_dialog import ConditionDialog
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, button
from gui.widgets.dialogs import Dialog
from gui.widgets.fields import notes
from gui.widgets.key_names import key_name
from gui.widgets.layout import column, row
from gui.widgets.text import Text

_PIXELS_BY_TIER = {1: 17, 2: 19, 3: 21}


def _keep_words(cast: TalentCast) -> str:
    return "Keep" if cast.secret else "Keep and show"


class _Prompt(Text):
    """Large enough to read aloud, and larger the worse it is."""

    def __init__(self) -> None:
        self._tier = 1
        super().__init__(lines=2)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def minimumSizeHint(self) -> QSize:
        """A short window has it shrink a little, rather than scroll."""
        return QSize(0, theme.px(42))

    def set_tier(self, tier: int) -> None:
        if tier != self._tier:
            self._tier = tier
            self.updateGeometry()

    def text_font(self) -> QFont:
        return theme.sized_font(theme.px(_PIXELS_BY_TIER[self._tier]))


class ConsequenceBar(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.label = Text(size="small", token="miscast", bold=True, rigid=True)
        self.prompt = _Prompt()
        self.keep = button(
            "",
            self._keep,
            "chip",
            f"Keep it with the cast. Whoever sees that will see it ({key_name('Ctrl+K')})",
        )
        redraw = IconButton("repeat", "Draw another suggestion", self._redraw)
        edit = IconButton("edit", "Edit the consequence", self._edit)
        self.leave = button(
            "Leave on caster…", self._leave, "chip", "Make it a condition of the caster"
        )
        tools = column(self.label, row(redraw, edit, self.keep, self.leave, gap=1), gap=1)
        self.setLayout(row((self.prompt, 1), tools, margins=(6, 0, 0, 0)))
        state.changed.connect(self._refresh)
        self.hide()

    def press(self) -> None:
        """Keep it, or, once it is kept, offer it as a condition."""
        (self.leave if self.leave.isVisible() else self.keep).click()

    def miscast(self) -> TalentCast | None:
        result = self._state.view.tray.result
        cast = result.entry if result and result.severity else None
        return cast if isinstance(cast, TalentCast) else None

    def _redraw(self) -> None:
        if cast := self.miscast():
            self._state.try_intent(RedrawPrompt(cast.ref))

    def _keep(self) -> None:
        if cast := self.miscast():
            self._state.try_intent(KeepConsequence(cast.ref))

    def _leave(self) -> None:
        cast = self.miscast()
        if cast and (caster := self._state.view.caster(cast.caster_id)):
            scar = left_by(cast.consequence, cast.sphere, bool(self._state.view.settings.fight))
            ConditionDialog(self, self._state, caster, scar, is_of_a_secret=cast.secret).open()

    def _edit(self) -> None:
        if cast := self.miscast():
            _EditDialog(self, self._state, cast).open()

    def _refresh(self) -> None:
        cast = self.miscast()
        self.setVisible(cast is not None)
        self.prompt.setText(cast.prompt if cast else "")
        if cast:
            self.prompt.set_tier(cast.prompt_tier)
            is_kept = bool(cast.prompt) and cast.prompt == cast.consequence
            tier = TIERS[cast.prompt_tier - 1].capitalize()
            self.label.setText(f"{tier} · {'kept' if is_kept else 'suggestion'}")
            is_shown = is_kept and cast.is_consequence_open
            has_caster = self._state.view.caster(cast.caster_id) is not None
            is_offered = is_shown and has_caster and not cast.is_practice
            self.keep.setText(_keep_words(cast))
            self.keep.setEnabled(bool(cast.prompt) and not is_shown)
            self.keep.setVisible(not is_offered)
            self.leave.setVisible(is_offered)


class _EditDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, cast: TalentCast) -> None:
        super().__init__(parent, "Consequence", (480, 220))
        self._state = state
        self._cast = cast.ref
        self.text = notes(cast.prompt, "Consequence")
        when = "once the cast is revealed" if cast.secret else "on the player display"
        note = Text(f"The table will see it {when}.", "small", "muted")
        self.fill(column(self.text, note), _keep_words(cast))

    def commit(self) -> bool:
        self._state.intent(KeepConsequence(self._cast, self.text.toPlainText()))
        return True
