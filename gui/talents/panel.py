"""The left panel for a Talents × Spheres caster: the grid, the spell and its Mastery."""

from PySide6.QtWidgets import QWidget

from engine.talents.ruleset import MAX_MASTERY
from engine.wording import percent, shortened
from gui.state.app_state import AppState
from gui.talents.feed import OddsFeed
from gui.talents.grid import SpellGrid
from gui.widgets.controls import Stepper, chip
from gui.widgets.key_names import key_name
from gui.widgets.layout import column, row
from gui.widgets.text import RIGHT, Text, tip, title


class GridPanel(QWidget):
    def __init__(self, state: AppState, feed: OddsFeed) -> None:
        super().__init__()
        self._feed = feed
        self.grid = SpellGrid(state, feed)
        self.cell_name = Text(size="large", bold=True)
        self.sum = Text(size="small", token="muted", lines=2)
        self.modifier = Stepper("GM modifier to Mastery", -MAX_MASTERY, MAX_MASTERY)
        self.modifier.setToolTip(
            tip(f"Changes Mastery for the next cast only ({key_name('Ctrl+Left')} and Right)")
        )
        self.ritual = chip(
            "Ritual", lambda on: state.choose(ritual=on), "A ritual or sacrifice raises the cap"
        )
        self.key = Text(size="small", token="muted", align=RIGHT)
        modifier_name = Text("Modifier", "small", "muted", rigid=True)
        self.setLayout(
            column(
                row(title("Talents × Spheres", rigid=True), self.key),
                (self.grid, 1),
                column(
                    row(self.cell_name, modifier_name, self.modifier),
                    row(self.sum, self.ritual),
                    gap=0,
                ),
                gap=5,
            )
        )
        self.modifier.picked.connect(lambda modifier: state.choose(modifier=modifier))
        for signal in (feed.plan_changed, self.grid.room_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        plan = self._feed.plan
        caster = plan.caster
        choices = plan.choices
        talent, sphere = caster.cell_names(choices.cell)
        terms = (
            f"{talent} {caster.talent_ranks[choices.cell.talent]} + "
            f"{sphere} {caster.sphere_ranks[choices.cell.sphere]}"
        )
        for each in caster.conditions_at(choices.cell):
            terms += (
                f" {'+' if each.change > 0 else '−'} {shortened(each.name, 20)} {abs(each.change)}"
            )
        if choices.modifier:
            terms += f" {'+' if choices.modifier > 0 else '−'} modifier {abs(choices.modifier)}"
        if (
            plan.mastery
            != caster.rank_sum(choices.cell) + caster.condition_sum(choices.cell) + choices.modifier
        ):
            terms += f", kept within 0 to {MAX_MASTERY}"
        effect = plan.rules.mishap.describe_mastery(plan.mastery)
        aim, limit, _ = caster.priorities
        within = f"best {aim.chance}" if limit is None else f"works, at risk ≤ {percent(limit)}"
        self.key.setText(
            f"Mastery · {within}" if self.grid.shows_chances else "Mastery; hover for odds"
        )
        self.cell_name.setText(plan.spell_name)
        self.sum.show_text(
            f"Mastery {plan.mastery} = {terms} · {effect}",
            "accent" if choices.modifier else "muted",
        )
        self.modifier.show_value(choices.modifier)
        self.ritual.setVisible(plan.rules.ritual_dice is not None)
        self.ritual.setChecked(choices.ritual)
