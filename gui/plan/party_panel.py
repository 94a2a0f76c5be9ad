"""Who should cast the selected spell."""

from engine.campaign.caster import Caster
from engine.present import glossary
from engine.present.party_answer import Candidate, answer_on_caster, ranked
from engine.present.phrases import say
from engine.present.spell_table import Listed, best_in_party, best_pools
from engine.talents.advice import Advice
from engine.wording import listed, n_dice, percent, shortened
from gui.cast.sentence import Sentence
from gui.charts.bar_list import BarList
from gui.charts.mastery_map import MasteryMap, Square
from gui.state.slicer import Question, Slicer
from gui.widgets.controls import chip
from gui.widgets.layout import Panel, column, holder, row, stack
from gui.widgets.rows import ListRow
from gui.widgets.text import title


class PartyPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self._refresh)
        self.title = title()
        self.answer = Sentence()
        self.as_map = chip(
            "Map", lambda _: self._refresh(), "The party's best Mastery in each cell"
        )
        self.list = BarList("Who should cast it", lines=2)
        self.map = MasteryMap("Party map")
        self.list.only_show()
        self._map_view = holder(row(self.map, margins=(8, 2, 0, 0)))
        self._views = stack(self.list, self._map_view)
        heading = column(row(self.title, self.as_map), self.answer, gap=2, margins=(8, 0, 0, 0))
        self.fill(column(heading, (self._views, 1), gap=0), (6, 8, 8, 8))

    def follow(
        self, planner: Caster, party: list[Caster], chosen: Listed | None, ritual: bool
    ) -> None:
        self._planner = planner
        self._party = party
        self._chosen = chosen
        self._able: list[tuple[Caster, Question[dict[int, Advice]]]] = []
        for each in party:
            cell = chosen.spell.cell(each.rules) if chosen else None
            if chosen and cell:
                masteries = frozenset([each.mastery(cell)])
                terms = (
                    each.rules,
                    masteries,
                    chosen.spell.need,
                    each.limit(ritual),
                    each.priorities,
                )
                self._able.append((each, Question(best_pools, terms)))
        self.slicer.ask(question for _, question in self._able)
        self._refresh()

    def _refresh(self) -> None:
        if self.as_map.isChecked():
            self._views.setCurrentWidget(self._map_view)
            self._show_map()
        else:
            self._views.setCurrentWidget(self.list)
            self._show_list()

    def _show_list(self) -> None:
        aim = self._planner.priorities.aim
        candidates = []
        for caster, question in self._able:
            by_mastery = self.slicer.answer(question) or {}
            candidates += [Candidate(caster, *each) for each in by_mastery.items()]
        self.title.setText("Who should cast it?")
        self.list.source.show_rows([self._row(each) for each in ranked(candidates, aim)])
        if self._chosen is None:
            words = "Select a spell."
        elif len(candidates) < len(self._able):
            words = "Counting…"
        else:
            words = answer_on_caster(candidates, aim)
        self.answer.say(say("{words}", words=words))

    def _row(self, candidate: Candidate) -> ListRow:
        caster, mastery, advice = candidate
        cell = self._chosen.spell.cell(caster.rules) if self._chosen else None
        hints = [f"Mastery {mastery}, and {caster.stance}"]
        hints += [each.words for each in (caster.conditions_at(cell) if cell else ())]
        if best := advice.best:
            hints.append(f"Clean {percent(best.clean)}, with {n_dice(best.pool)}")
        hints += [advice.why_none, glossary.WORKS, glossary.RISK]
        return ListRow(
            caster.id,
            _name_and_state(caster),
            candidate.figures,
            hint="\n".join(filter(None, hints)),
            shares=best.shares if best else (),
        )

    def _show_map(self) -> None:
        planner = self._planner
        squares = {}
        self.title.setText("Who should cast what?")
        self.answer.say(say("The party's best Mastery in each cell, and whose it is."))
        for cell, (mastery, names) in best_in_party(planner, self._party).items():
            caption = names[0] if len(names) == 1 else f"{shortened(names[0], 7)} +{len(names) - 1}"
            hint = f"{' '.join(planner.cell_names(cell))}: Mastery {mastery}, {listed(names)}"
            squares[cell.talent, cell.sphere] = Square(mastery, caption, hint)
        outlined = [self._chosen.cell] if self._chosen and self._chosen.cell else []
        self.map.show_squares(squares, outlined, planner.rules.talents, planner.rules.spheres)


def _name_and_state(caster: Caster) -> str:
    if caster.is_down:
        return f"{caster.name} (down)"
    return f"{caster.name} (elsewhere)" if caster.is_elsewhere else caster.name
