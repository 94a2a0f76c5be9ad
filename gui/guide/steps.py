"""The guide's steps. Each is given the caster as they stand, and hands them back changed."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign.caster import Caster
from engine.errors import BonecastError
from engine.present import glossary
from engine.present.rank_answer import describe_worth, has_better_placing, with_placing
from engine.schema import MAX_NAME
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Cell, Spell
from engine.wording import first_few, one_line
from gui.cast.rank_advisor import RankCounter
from gui.editors.spell_dialog import SpellForm
from gui.roster.rank_grid import RankGrid
from gui.roster.spell_picker import SpellPicker
from gui.widgets.controls import button
from gui.widgets.dialogs import bullet_page, form
from gui.widgets.fields import line
from gui.widgets.layout import STRETCH, column, row
from gui.widgets.text import Text, paragraph, title

_MOST_SPELLS_NAMED = 8


class Step(QWidget):
    heading: str
    first_focus: QWidget

    def enter(self, caster: Caster) -> None:
        """Show the caster, as the steps before have made them."""

    def leave(self, caster: Caster) -> Caster:
        """The caster with what was chosen here. A BonecastError says what is still missing."""
        return caster


class NameStep(Step):
    heading = "Who are you?"

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self.name = line(longest=MAX_NAME)
        self.player = line(longest=MAX_NAME)
        self.first_focus = self.name
        self.to_lab = button("I am the GM: open this game in the Rules Lab", role="link")
        fields = form(("Your caster's name", self.name), ("Your own name", self.player))
        rules_page = bullet_page("The game's rules", rules.describe())
        self.setLayout(
            column(fields, title("How magic works"), (rules_page, 1), row(self.to_lab, STRETCH))
        )

    def leave(self, caster: Caster) -> Caster:
        return replace(caster, name=one_line(self.name.text()), player=one_line(self.player.text()))


class SpellsStep(Step):
    heading = "Which spells should you be good at?"

    def __init__(self, caster: Caster, examples: Sequence[Spell]) -> None:
        super().__init__()
        self._caster = caster
        self.spells = SpellPicker(caster, examples)
        self.first_focus = self.spells
        how = paragraph(
            "Tick a few. You can still improvise any other at the table. Each spell is one Talent "
            f"(what you do) and one Sphere (what you do it to). {glossary.of_need(caster.rules)}"
        )
        own = button("Write Your Own…", self._write_own)
        self.setLayout(column(how, (self.spells, 1), row(own, STRETCH)))

    def leave(self, caster: Caster) -> Caster:
        if not self.spells.spells():
            raise BonecastError("Tick at least one spell, or write your own.")
        return replace(caster, spells=()).with_spells(self.spells.spells())

    def _write_own(self) -> None:
        blank = Spell("", *self._caster.cell_names(Cell(0, 0)))
        SpellForm(self, self._caster.rules, blank, False, self._add).open()

    def _add(self, spell: Spell | None) -> None:
        if spell:
            self.spells.add(spell)


class RanksStep(Step):
    heading = "Where do your ranks go?"

    def __init__(self, caster: Caster) -> None:
        super().__init__()
        self._wants_the_best = True
        self.counter = RankCounter(self)
        self.grid = RankGrid(caster)
        self.first_focus = self.grid
        self.answer = Text(bold=True, lines=2)
        self.use_best = button("Use the Best Ranks", self._use_best)
        how = paragraph(
            f"{glossary.RANKS} The higher it is, the better. To choose for yourself, "
            "drag one name onto another."
        )
        self.setLayout(column(row(self.answer, self.use_best), how, (self.grid, 1)))
        self.grid.dealt.connect(self._follow_own_deal)
        self.counter.answered.connect(self._refresh)

    def enter(self, caster: Caster) -> None:
        self.grid.show_caster(caster)
        self._count()

    def leave(self, caster: Caster) -> Caster:
        if self._wants_the_best and self.counter.advice is None:
            raise BonecastError("It is still counting.")
        return self.grid.caster

    def _follow_own_deal(self) -> None:
        self._wants_the_best = False
        self._count()

    def _use_best(self) -> None:
        self._wants_the_best = True
        self._refresh()

    def _count(self) -> None:
        self.counter.follow(self.grid.caster, self.grid.caster.spells)
        self._refresh()

    def _refresh(self) -> None:
        advice = self.counter.advice
        is_best = advice is not None and not has_better_placing(advice)
        self.use_best.setEnabled(advice is not None and not is_best)
        if advice is None:
            self.answer.setText("Counting…")
        elif self._wants_the_best and not is_best:
            self.enter(with_placing(self.grid.caster, advice.best))
        else:
            lead = "These are the best ranks for your spells." if is_best else ""
            self.answer.setText(f"{lead} {describe_worth(advice.present, self.counter.spells)}")


class SendStep(Step):
    heading = "Send your caster to your GM"

    def __init__(self) -> None:
        super().__init__()
        self.summary = paragraph()
        self.keeps = QCheckBox("Keep this caster here too, to plan and practise")
        self.keeps.setChecked(True)
        self.first_focus = self.keeps
        how = paragraph(
            "Save the file, and send it to your GM by mail or chat. They drop it on their "
            "Bonecast window, and your caster joins the party."
        )
        self.setLayout(column(self.summary, how, row(self.keeps, STRETCH), STRETCH, gap=14))

    def enter(self, caster: Caster) -> None:
        spells = first_few([each.name for each in caster.spells], _MOST_SPELLS_NAMED)
        self.summary.setText(f"{caster.name} knows {spells}.")
