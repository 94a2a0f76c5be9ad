"""The left panel for a Talents × Spheres caster: the grid, the spell and its Mastery."""

from PySide6.QtWidgets import QWidget

from engine.play.talent_plan import TalentPlan
from engine.present import glossary
from engine.talents.prose import describe_mastery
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
        choices = plan.choices
        effect = describe_mastery(plan.rules, plan.mastery)
        self.key.setText(self._key_to_cells())
        mastery = glossary.of_mastery(plan.rules, plan.mastery)
        self.sum.setToolTip(tip(mastery))
        self.key.setToolTip(tip(f"{mastery}\n{glossary.OF_AIMS[plan.caster.priorities.aim]}"))
        self.cell_name.setText(plan.deed)
        self.sum.show_text(
            f"Mastery {plan.mastery} = {_mastery_terms(plan)} · {effect}",
            "accent" if choices.modifier else "muted",
        )
        self.modifier.show_value(choices.modifier)
        self.ritual.setVisible(plan.rules.ritual_dice is not None)
        self.ritual.setChecked(choices.ritual)

    def _key_to_cells(self) -> str:
        """What the numbers in the grid's cells are."""
        if not self.grid.shows_chances:
            return "Mastery; hover for odds"
        priorities = self._feed.plan.caster.priorities
        if priorities.max_risk is None:
            return f"Mastery · best {priorities.aim.chance}"
        return f"Mastery · works, within {percent(priorities.max_risk)} risk"


def _mastery_terms(plan: TalentPlan) -> str:
    """The sum that gives the Mastery, such as "Evoke 3 + Bone 2 − 1 (modifier)" for a 4."""
    caster = plan.caster
    cell = plan.choices.cell
    modifier = plan.choices.modifier
    talent, sphere = caster.cell_names(cell)
    terms = f"{talent} {caster.talent_ranks[cell.talent]}"
    terms += f" + {sphere} {caster.sphere_ranks[cell.sphere]}"
    for condition in caster.conditions_at(cell):
        terms += _signed_term(shortened(condition.name, 20), condition.change)
    if modifier:
        terms += _signed_term("modifier", modifier)
    if plan.mastery != plan.terms_at(cell).mastery_sum:
        terms += f", kept within 0 to {MAX_MASTERY}"
    return terms


def _signed_term(name: str, change: int) -> str:
    sign = "+" if change > 0 else "−"
    return f" {sign} {abs(change)} ({name})"
