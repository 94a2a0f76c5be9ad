"""Under a miscast: a prompt from the chart, which the GM can redraw, edit or keep in the log."""

from PySide6.QtWidgets import QWidget

from engine.campaign.settings import TIERS
from engine.campaign.talent_cast import TalentCast
from engine.play.intents import KeepConsequence, RedrawPrompt
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, button
from gui.widgets.dialogs import Dialog
from gui.widgets.fields import notes
from gui.widgets.layout import column, row
from gui.widgets.text import Text


class ConsequenceBar(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.label = Text(size="small", token="miscast", rigid=True)
        self.prompt = Text(size="small", lines=2)
        self.keep = button(
            "Keep and show",
            self._keep,
            "chip",
            "Keep it in the log. The table will see it (Ctrl+K)",
        )
        redraw = IconButton("repeat", "Draw another suggestion", self._redraw)
        edit = IconButton("edit", "Edit the consequence", self._edit)
        tools = row(redraw, edit, self.keep, gap=1)
        self.setLayout(row(self.label, (self.prompt, 1), tools, margins=(6, 0, 0, 0)))
        state.changed.connect(self._refresh)
        self.hide()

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

    def _edit(self) -> None:
        if cast := self.miscast():
            _EditDialog(self, self._state, cast).open()

    def _refresh(self) -> None:
        cast = self.miscast()
        self.setVisible(cast is not None)
        self.prompt.setText(cast.prompt if cast else "")
        if cast:
            is_kept = bool(cast.prompt) and cast.prompt == cast.consequence
            tier = TIERS[cast.prompt_tier - 1].capitalize()
            self.label.setText(f"{tier} · {'kept' if is_kept else 'suggestion'}")
            self.keep.setEnabled(bool(cast.prompt) and not (is_kept and cast.is_consequence_open))


class _EditDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, cast: TalentCast) -> None:
        super().__init__(parent, "Consequence", (480, 220))
        self._state, self._cast = state, cast.ref
        self.text = notes(cast.prompt, "Consequence")
        self.fill(
            column(
                self.text, Text("The table will see it on the player display.", "small", "muted")
            ),
            "Keep and show",
        )

    def commit(self) -> bool:
        self._state.intent(KeepConsequence(self._cast, self.text.toPlainText()))
        return True
