"""Who should cast the selected spell, and what comes of trying it again and again."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtWidgets import QGridLayout

from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.present.spell_table import Listed, best_in_party, best_pools
from engine.talents.advice import Advice, PoolChances
from engine.talents.stance import Stance
from engine.wording import listed, n_dice, percent, shortened
from gui.charts.bar_list import BarList
from gui.charts.mastery_map import MasteryMap, Square
from gui.state.slicer import Question, Slicer
from gui.widgets.controls import chip
from gui.widgets.layout import Panel, column, holder, row, stack
from gui.widgets.rows import ListRow
from gui.widgets.text import RIGHT, Text, tip, title

_TRIES = range(1, 6)


class PartyPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self._refresh)
        self.title = title()
        self.key = Text(size="small", token="muted")
        self.as_map = chip(
            "Map", lambda _: self._refresh(), "The party's best Mastery in each cell"
        )
        self.list = BarList("Who should cast it", lines=2)
        self.map = MasteryMap("Party map")
        self.list.only_show()
        self.list.when_empty = "Select a spell."
        self._tries_title = Text(size="small", bold=True)
        self.works = [Text(size="small", token="text", align=RIGHT) for _ in _TRIES]
        self.trouble = [Text(size="small", token="miscast", align=RIGHT) for _ in _TRIES]
        self.tries = holder(self._tries_grid())
        self.tries.setToolTip(tip("With the best pool each time, and stopping once it works"))
        self._list_view = holder(column((self.list, 1), self.tries, gap=0))
        self._map_view = holder(row(self.map, margins=(8, 2, 0, 0)))
        self._views = stack(self._list_view, self._map_view)
        heading = column(row(self.title, self.as_map), self.key, gap=0, margins=(8, 0, 0, 0))
        self.fill(column(heading, (self._views, 1), gap=0), (6, 8, 8, 8))

    def _tries_grid(self) -> QGridLayout:
        headings = ["1 try", *(str(tries) for tries in _TRIES[1:])]
        rows = (
            (self._tries_title, *(Text(each, "small", "muted", align=RIGHT) for each in headings)),
            (Text("It works", "small", "muted"), *self.works),
            (Text("Any consequence", "small", "muted"), *self.trouble),
        )
        grid = QGridLayout()
        grid.setContentsMargins(8, 6, 8, 0)
        grid.setSpacing(0)
        for down, texts in enumerate(rows):
            for across, text in enumerate(texts):
                grid.addWidget(text, down, across)
                grid.setColumnStretch(across, 3 if across == 0 else 1)
        return grid

    def follow(
        self, planner: Caster, party: list[Caster], chosen: Listed | None, ritual: bool
    ) -> None:
        self._planner = planner
        self._party = party
        self._chosen = chosen
        self._able: list[tuple[Caster, int, Question[dict[int, Advice]]]] = []
        for each in party:
            cell = chosen.spell.cell(each.rules) if chosen else None
            if chosen and cell:
                mastery = each.mastery(cell)
                cap = each.cap(ritual)
                terms = (each.rules, frozenset([mastery]), chosen.spell.need, cap, each.priorities)
                self._able.append((each, mastery, Question(best_pools, terms)))
        self.list.when_empty = "Nobody's grid has this spell." if chosen else "Select a spell."
        self.slicer.ask(question for *_, question in self._able)
        self._refresh()

    def _refresh(self) -> None:
        if self.as_map.isChecked():
            self._views.setCurrentWidget(self._map_view)
            self._show_map()
        else:
            self._views.setCurrentWidget(self._list_view)
            self._show_list()

    def _show_list(self) -> None:
        name = self._chosen.spell.name if self._chosen else "it"
        aim = self._planner.priorities.aim
        self.title.setText(f"Who should cast {shortened(name, 22)}?")
        self.key.setText(f"The {aim.chance}, each at their own best pool")
        ranked = []
        planners_best = None
        for caster, mastery, question in self._able:
            by_mastery = self.slicer.answer(question) or {}
            advice = by_mastery.get(mastery)
            best = advice.best if advice else None
            if caster.id == self._planner.id:
                planners_best = best
            chance = best.of(aim) if best else Fraction(0)
            ranked.append((chance, self._row(caster, mastery, advice)))
        ranked.sort(key=lambda pair: pair[0], reverse=True)
        self.list.source.show_rows([each for _, each in ranked])
        self._show_tries(planners_best)

    def _show_tries(self, best: PoolChances | None) -> None:
        self.tries.setVisible(best is not None)
        self._tries_title.setText(f"{shortened(self._planner.name, 12)}, within")
        if best is None:
            return
        for tries, works, trouble in zip(_TRIES, self.works, self.trouble, strict=True):
            chance_to_work, chance_of_trouble = best.over_tries(tries)
            works.setText(percent(chance_to_work))
            trouble.setText(percent(chance_of_trouble))

    def _row(self, caster: Caster, mastery: int, advice: Advice | None) -> ListRow:
        cell = self._chosen.spell.cell(caster.rules) if self._chosen else None
        conditions = caster.conditions_at(cell) if cell else []
        row = ListRow(caster.id, caster.name, _facts(caster, conditions, mastery, advice))
        hints = [each.words for each in conditions]
        if advice is None:
            return row._replace(tag="…", hint="\n".join([*hints, ""]))
        best = advice.best
        if best is None:
            return row._replace(hint="\n".join([*hints, advice.why_none]))
        hints.append(
            f"Clean {percent(best.clean)}, works {percent(best.works)}, risk {percent(best.risk)}"
        )
        figure = percent(best.of(self._planner.priorities.aim))
        return row._replace(tag=figure, hint="\n".join(hints), shares=best.shares)

    def _show_map(self) -> None:
        planner = self._planner
        squares = {}
        self.title.setText("Who should cast what?")
        self.key.setText("The party's best Mastery in each cell")
        for cell, (mastery, names) in best_in_party(planner, self._party).items():
            caption = names[0] if len(names) == 1 else f"{shortened(names[0], 7)} +{len(names) - 1}"
            hint = f"{' '.join(planner.cell_names(cell))}: Mastery {mastery}, {listed(names)}"
            squares[cell.talent, cell.sphere] = Square(mastery, caption, hint)
        outlined = [self._chosen.cell] if self._chosen and self._chosen.cell else []
        self.map.show_squares(squares, outlined, planner.rules.talents, planner.rules.spheres)


def _facts(
    caster: Caster, conditions: Sequence[Condition], mastery: int, advice: Advice | None
) -> str:
    """The line under a caster's name."""
    facts = []
    if caster.is_elsewhere:
        facts.append("elsewhere")
    if caster.stance is not Stance.STEADY:
        facts.append(caster.stance)
    if names := ", ".join(shortened(each.name, 14) for each in conditions):
        facts.append(names)
    facts.append(f"Mastery {mastery}")
    if advice:
        facts.append(n_dice(advice.best.pool) if advice.best else caster.priorities.aim.never)
    return " · ".join(facts)
