"""Under a miscast: a prompt from the chart, which the GM can redraw, edit or keep in the log."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.campaign.casts.talents import TalentCast
from engine.campaign.conditions import left_by
from engine.play.intents import KeepConsequence, RedrawPrompt
from engine.talents.outcomes import TIERS
from gui import theme
from gui.cast.condition_dialog import ConditionDialog
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, button
from gui.widgets.dialogs import Dialog
from gui.widgets.fields import notes
from gui.widgets.key_names import key_name
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Text

_PIXELS_BY_TIER = {1: 17, 2: 19, 3: 21}


def _keep_words(cast: TalentCast) -> str:
    return "Keep" if cast.secret else "Keep and show"


class _Prompt(Text):
    """The prompt's text: large enough to read aloud, and larger the worse the miscast is."""

    def __init__(self) -> None:
        self._tier = 1
        super().__init__(lines=2)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def minimumSizeHint(self) -> QSize:
        """In a short window the text shrinks a little, so that the page need not scroll."""
        return QSize(0, theme.px(42))

    def set_tier(self, tier: int) -> None:
        if tier != self._tier:
            self._tier = tier
            self.updateGeometry()

    def text_font(self) -> QFont:
        return theme.sized_font(theme.px(_PIXELS_BY_TIER[self._tier]))


class ConsequenceBar(Panel):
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
        self.setProperty("warns", True)
        self.fill(row((self.prompt, 1), tools), (13, 1, 7, 1))
        state.changed.connect(self._refresh)
        self.hide()

    def minimumSizeHint(self) -> QSize:
        """The same whether it shows or not, since the page keeps this much room for it."""
        return QSize(0, theme.px(50))

    def press(self) -> None:
        """Keep the prompt, or, once it is kept, offer it as a condition of the caster."""
        if self.leave.isVisible():
            self.leave.click()
        else:
            self.keep.click()

    def miscast(self) -> TalentCast | None:
        """The cast on the table, if it is one that has consequences."""
        result = self._state.view.tray.result
        if result and result.severity and isinstance(result.entry, TalentCast):
            return result.entry
        return None

    def _redraw(self) -> None:
        if cast := self.miscast():
            self._state.try_intent(RedrawPrompt(cast.ref))

    def _keep(self) -> None:
        if cast := self.miscast():
            self._state.try_intent(KeepConsequence(cast.ref))

    def _leave(self) -> None:
        cast = self.miscast()
        if cast is None:
            return
        view = self._state.view
        if caster := view.caster(cast.caster_id):
            is_fighting = view.settings.fight is not None
            scar = left_by(cast.consequence, cast.sphere, is_fighting)
            ConditionDialog(self, self._state, caster, scar, is_of_a_secret=cast.secret).open()

    def _edit(self) -> None:
        if cast := self.miscast():
            _EditDialog(self, self._state, cast).open()

    def _refresh(self) -> None:
        cast = self.miscast()
        self.setVisible(cast is not None)
        self.prompt.setText(cast.prompt if cast else "")
        if cast is None:
            return
        self.prompt.set_tier(cast.prompt_tier)
        is_kept = bool(cast.prompt) and cast.prompt == cast.consequence
        tier = TIERS[cast.prompt_tier - 1].capitalize()
        self.label.setText(f"{tier} · kept" if is_kept else f"{tier} · suggestion")
        is_told = is_kept and cast.is_consequence_open
        has_caster = self._state.view.caster(cast.caster_id) is not None
        can_leave = is_told and has_caster and not cast.is_practice
        self.keep.setText(_keep_words(cast))
        self.keep.setEnabled(bool(cast.prompt) and not is_told)
        self.keep.setVisible(not can_leave)
        self.leave.setVisible(can_leave)


class _EditDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, cast: TalentCast) -> None:
        super().__init__(parent, "Consequence", (480, 220))
        self._state = state
        self._cast = cast.ref
        self.text = notes(cast.prompt, "Consequence")
        if cast.secret:
            who_sees = "The table will see it once the cast is revealed."
        else:
            who_sees = "The table will see it on the player display."
        where = "To change the suggestions themselves, choose Edit › The Campaign's Game."
        note = Text(f"{who_sees} {where}", "small", "muted", lines=2)
        self.fill(column(self.text, note), _keep_words(cast))

    def commit(self) -> bool:
        self._state.intent(KeepConsequence(self._cast, self.text.toPlainText()))
        return True
