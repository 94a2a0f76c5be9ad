"""Editors of a miscast chart and of a guide to successes."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from engine.talents.contents import under_names
from engine.talents.outcomes import TIERS
from engine.talents.suggestions import GENERAL, GUIDE_STEPS, Chart, Guide
from engine.wording import n_successes
from gui.widgets.dialogs import form
from gui.widgets.fields import DropDown, line, notes, show_line
from gui.widgets.layout import STRETCH, column
from gui.widgets.text import caption


def _offer_with_general(choice: DropDown, names: Sequence[str]) -> None:
    """Offers these names and General, which comes only once if it is among them."""
    offered = under_names(dict.fromkeys((*names, GENERAL)), names)
    choice.offer((name, name) for name in offered)


def _filled_lines(text: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in text.splitlines() if each.strip())


class ChartEditor(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart = {}
        self.sphere = DropDown()
        self.tiers = {tier: notes("", tier.capitalize()) for tier in TIERS}
        for field in self.tiers.values():
            field.setPlaceholderText(f"One prompt on each line. With none, {GENERAL} is used.")
            field.textChanged.connect(self._keep_edit)
        tiers = (
            (column(caption(tier.capitalize()), (field, 1), gap=2), 1)
            for tier, field in self.tiers.items()
        )
        self.setLayout(column(form(("Sphere", self.sphere)), *tiers))
        self.sphere.currentIndexChanged.connect(self._show)

    def show_chart(self, chart: Chart, spheres: Sequence[str]) -> None:
        self.chart = dict(chart)
        _offer_with_general(self.sphere, spheres)
        self._show()

    def _show(self) -> None:
        tiers = self.chart.get(self.sphere.value(), {})
        for tier, field in self.tiers.items():
            with QSignalBlocker(field):
                field.setPlainText("\n".join(tiers.get(tier, ())))

    def _keep_edit(self) -> None:
        self.chart[self.sphere.value()] = {
            tier: _filled_lines(field.toPlainText()) for tier, field in self.tiers.items()
        }
        self.edited.emit()


class GuideEditor(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.guide: Guide = {}
        self.talent = DropDown()
        self.steps = [line(placeholder=f"As under {GENERAL}") for _ in range(GUIDE_STEPS)]
        for step in self.steps:
            step.textEdited.connect(self._keep_edit)
        steps = ((n_successes(count), field) for count, field in enumerate(self.steps, 1))
        self.setLayout(column(form(("Talent", self.talent), *steps), STRETCH))
        self.talent.currentIndexChanged.connect(self._show)

    def show_guide(self, guide: Guide, talents: Sequence[str]) -> None:
        self.guide = dict(guide)
        _offer_with_general(self.talent, talents)
        self._show()

    def _show(self) -> None:
        steps = self.guide.get(self.talent.value(), ())
        for at, step in enumerate(self.steps):
            show_line(step, steps[at] if at < len(steps) else "")

    def _keep_edit(self) -> None:
        self.guide[self.talent.value()] = tuple(step.text().strip() for step in self.steps)
        self.edited.emit()
