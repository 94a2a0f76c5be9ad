"""Edits this campaign's miscast chart and its guide to successes."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.campaign.settings import GENERAL, GUIDE_STEPS, TIERS, Settings
from engine.play.intents import EditSuggestions
from engine.wording import folded, n_successes
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import Choice, line, notes, show_line
from gui.widgets.layout import STRETCH, column, holder, row
from gui.widgets.text import Text


def _choices(names: list[str]) -> Choice:
    unique = {folded(name): name for name in reversed([*names, GENERAL])}
    order = sorted(
        unique.values(), key=lambda name: (name == GENERAL, [*names, GENERAL].index(name))
    )
    return Choice((name, name) for name in order)


class SuggestionsDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent, "Suggestions", (780, 560))
        self._state = state
        settings, casters = state.view.settings, state.view.casters
        self._shown = settings
        self._chart, self._guide = dict(settings.chart), dict(settings.guide)
        self.sphere = _choices([*self._chart, *(n for c in casters for n in c.rules.spheres)])
        self.talent = _choices([*self._guide, *(n for c in casters for n in c.rules.talents)])
        self.tiers = {tier: notes("") for tier in TIERS}
        self.steps = [line(placeholder=f"As under {GENERAL}") for _ in range(GUIDE_STEPS)]
        for field in self.tiers.values():
            field.setPlaceholderText(f"One prompt on each line. With none, {GENERAL} is used.")
            field.textChanged.connect(self._note_chart)
        for step in self.steps:
            step.textEdited.connect(self._note_guide)

        self.tabs = QTabWidget()
        chart = form(
            ("Sphere", self.sphere), *((tier.capitalize(), f) for tier, f in self.tiers.items())
        )
        guide = form(
            ("Talent", self.talent), *((n_successes(n), f) for n, f in enumerate(self.steps, 1))
        )
        self.tabs.addTab(holder(column(chart)), "Miscast chart")
        self.tabs.addTab(holder(column(guide, STRETCH)), "What successes achieve")
        note = Text(
            "These are suggestions, not rules. Edits apply to this campaign alone.",
            "small",
            "muted",
        )
        self.fill(
            column(
                (self.tabs, 1), row(note, button("Restore Bonecast's own", self._restore, "link"))
            ),
            "Save",
        )
        self.sphere.currentIndexChanged.connect(self._show)
        self.talent.currentIndexChanged.connect(self._show)
        self._show()

    def commit(self) -> bool:
        self._state.intent(EditSuggestions(self._shown, self._chart, self._guide))
        return True

    def _show(self) -> None:
        tiers, steps = (
            self._chart.get(self.sphere.value(), {}),
            self._guide.get(self.talent.value(), ()),
        )
        for tier, field in self.tiers.items():
            with QSignalBlocker(field):
                field.setPlainText("\n".join(tiers.get(tier, ())))
        for at, step in enumerate(self.steps):
            show_line(step, steps[at] if at < len(steps) else "")

    def _note_chart(self) -> None:
        self._chart[self.sphere.value()] = {
            tier: tuple(filter(None, map(str.strip, field.toPlainText().splitlines())))
            for tier, field in self.tiers.items()
        }

    def _note_guide(self) -> None:
        self._guide[self.talent.value()] = tuple(step.text().strip() for step in self.steps)

    def _restore(self) -> None:
        if self.tabs.currentIndex() == 0:
            self._chart = dict(Settings().chart)
        else:
            self._guide = dict(Settings().guide)
        self._show()
