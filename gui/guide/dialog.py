"""The guide's window: one step at a time, from a name to a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from engine.campaign.caster import Caster
from engine.campaign.files import scratch_campaign
from engine.exchange.caster_files import write_caster
from engine.play.intents import AddCaster
from engine.talents.ruleset import Ruleset
from gui.guide.practice import PracticeStep
from gui.guide.steps import NameStep, RanksStep, SendStep, SpellsStep, Step
from gui.state.app_state import AppState
from gui.widgets.dialogs import Dialog
from gui.widgets.files import choose_to_save
from gui.widgets.layout import column, row, stack
from gui.widgets.text import RIGHT, Text


class CasterGuide(Dialog):
    kept = Signal()
    """The caster has joined the open campaign."""

    def __init__(
        self, parent: QWidget, state: AppState, rules: Ruleset, open_in_lab: Callable[[], None]
    ) -> None:
        super().__init__(parent, "Make a Caster", (860, 580))
        self._state = state
        self._caster = Caster.new("Your caster", rules)
        self._scratch = AppState(
            scratch_campaign(rules, [self._caster]), state.dice, state.preferences, self
        )
        self._scratch.animator.speed = state.animator.speed
        self.naming = NameStep(rules)
        self.practice = PracticeStep(self._scratch)
        self.choosing = SpellsStep(self._caster, self._scratch.view.examples)
        self.ranking = RanksStep(self._caster)
        self.sending = SendStep()
        self._steps: list[Step] = [
            self.naming,
            self.choosing,
            self.ranking,
            self.practice,
            self.sending,
        ]
        self._pages = stack(*self._steps)
        self.heading = Text(size="large", bold=True)
        self.progress = Text(size="small", token="muted", align=RIGHT)
        self.back = self.add_action("Back", self._go_back)
        # This role puts it at the left, apart from Next.
        self.buttons.addButton(self.back, QDialogButtonBox.ButtonRole.ResetRole)
        self.fill(column(row((self.heading, 3), (self.progress, 2)), (self._pages, 1)), "Next")
        self.naming.to_lab.clicked.connect(self.cancel)
        self.naming.to_lab.clicked.connect(lambda: open_in_lab())
        self._scratch.refused.connect(self.show_fault)
        self.finished.connect(self._close_scratch)
        self._go_to(0)

    def commit(self) -> bool:
        at = self._pages.currentIndex()
        self._caster = self._steps[at].leave(self._caster)
        if self._steps[at] is self.sending:
            choose_to_save(self, "Save the Caster", self._caster.name, "toml", self._finish)
        else:
            self._go_to(at + 1)
        return False

    def _go_back(self) -> bool:
        at = self._pages.currentIndex()
        if self._steps[at] is self.ranking:
            # Ranks that they dealt for themselves outlast a change of spells.
            self._caster = self.ranking.grid.caster
        self._go_to(at - 1)
        return False

    def _go_to(self, at: int) -> None:
        step = self._steps[at]
        step.enter(self._caster)
        self._pages.setCurrentWidget(step)
        self.heading.setText(step.heading)
        self.progress.setText(f"{self._caster.rules.name} · step {at + 1} of {len(self._steps)}")
        self.back.setEnabled(at > 0)
        assert self.confirm
        self.confirm.setText("Save the File…" if step is self.sending else "Next")
        self.show_fault("")
        step.first_focus.setFocus()

    def _finish(self, path: Path) -> None:
        write_caster(path, self._caster)
        is_kept = self.sending.keeps.isChecked() and self._state.try_intent(AddCaster(self._caster))
        self.accept()
        if is_kept:
            self.kept.emit()

    def _close_scratch(self) -> None:
        self._scratch.animator.stop()
        self._scratch.campaign.close()
