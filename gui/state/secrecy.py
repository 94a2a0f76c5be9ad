"""The switch that hides secrets in the main window too, for when a player leans over."""

from PySide6.QtCore import QObject, Signal

from gui.state.animator import ThrowAnimator
from gui.state.plan import Plan


class Secrecy(QObject):
    changed = Signal()

    def __init__(self, plan: Plan, animator: ThrowAnimator) -> None:
        super().__init__(plan)
        self._plan, self._animator = plan, animator
        self.is_hiding = False
        plan.turned.connect(self._clear_table)

    @property
    def covers_cast(self) -> bool:
        """Whether the plan or the table would show a secret."""
        on_table = self._animator.on_table
        return self.is_hiding and (self._plan.is_concealed or bool(on_table and on_table.secret))

    def hides(self, is_secret: bool) -> bool:
        return self.is_hiding and is_secret

    def toggle(self) -> None:
        self._animator.finish()
        self.is_hiding = not self.is_hiding
        self._clear_table()
        self.changed.emit()

    def _clear_table(self) -> None:
        on_table = self._animator.on_table
        if on_table and self.hides(on_table.secret) and not self._plan.is_concealed:
            self._animator.show_entry(self._plan.open_cast)
