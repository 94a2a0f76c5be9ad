"""Under a miscast: a prompt from the chart, which the GM can redraw, edit or keep in the log."""

from random import Random

from PySide6.QtWidgets import QWidget

from engine.campaign.settings import TIERS
from engine.campaign.talent_cast import TalentCast
from gui.state.app_state import AppState
from gui.widgets.controls import IconButton, button
from gui.widgets.dialogs import Dialog
from gui.widgets.fields import notes
from gui.widgets.layout import column, row
from gui.widgets.text import Text


class ConsequenceBar(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self._random = state, Random()
        self._cast: TalentCast | None = None
        self._severity = 0
        self.label = Text(size="small", token="miscast", rigid=True)
        self.prompt = Text(size="small", lines=2)
        self.keep = button(
            "Keep", lambda: self.keep_text(self.prompt.text()), "chip", "Keep it in the log (K)"
        )
        redraw = IconButton("repeat", "Draw another suggestion", self.redraw)
        edit = IconButton("edit", "Edit the consequence", lambda: _EditDialog(self).open())
        tools = row(redraw, edit, self.keep, gap=1)
        self.setLayout(row(self.label, (self.prompt, 1), tools, margins=(6, 0, 0, 0)))
        state.animator.changed.connect(self._follow_table)
        self.hide()

    def redraw(self) -> None:
        if self._cast:
            settings, before = self._state.campaign.settings, self.prompt.text()
            self._show(
                settings.draw_prompt(self._cast.sphere, self._severity, self._random, before)
            )

    def _follow_table(self) -> None:
        showing, before = self._state.animator.revealed, self._cast
        cast = showing.entry if showing and showing.severity else None
        self._cast = cast if isinstance(cast, TalentCast) else None
        self._severity = showing.severity if showing else 0
        self.setVisible(self._cast is not None)
        if self._cast and self._cast.consequence:
            self._show(self._cast.consequence)
        elif self._cast and before and before.time == self._cast.time:
            self._show(self.prompt.text())
        else:
            self.redraw()

    def _show(self, text: str) -> None:
        is_kept = bool(self._cast and text and text == self._cast.consequence)
        self.prompt.setText(text)
        self.label.setText(
            f"{TIERS[self._severity - 1].capitalize()} · {'kept' if is_kept else 'suggestion'}"
        )
        self.keep.setEnabled(bool(text) and not is_kept)

    def keep_text(self, text: str) -> bool:
        cast = self._cast
        return bool(
            cast and self._state.casting.amend(cast.amended(consequence=text), "Keep Consequence")
        )


class _EditDialog(Dialog):
    def __init__(self, bar: ConsequenceBar) -> None:
        super().__init__(bar, "Consequence", (480, 190))
        self._bar = bar
        self.text = notes(bar.prompt.text(), "Consequence")
        self.fill(column(self.text), "Keep in the log")

    def commit(self) -> bool:
        return self._bar.keep_text(self.text.toPlainText().strip())
