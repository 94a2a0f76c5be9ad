"""How a Matrix spell may react, at each value of the dimension that decides it."""

from engine.matrix.factors import Reaction
from engine.matrix.reading import SIDES, Dimension
from engine.present.heights import band_tones
from engine.present.matrix_advice import REACTION_QUESTION
from engine.present.matrix_answer import MatrixAnswers
from engine.wording import percent
from gui.cast.sentence import Sentence
from gui.charts.bar_list import BarList
from gui.charts.legend import Legend
from gui.widgets.layout import Panel, column, row
from gui.widgets.rows import ListRow
from gui.widgets.text import title

_MARGINS = (6, 8, 8, 8)
_INDENT = (8, 0, 0, 0)


class ReactionPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.answer = Sentence(lines=2)
        self.legend = Legend()
        self.list = BarList("Reactions", words_share=0.26)
        self.list.only_show()
        heading = column(title(REACTION_QUESTION), self.answer, gap=0, margins=_INDENT)
        legend = row(self.legend, margins=_INDENT)
        self.fill(column(heading, (self.list, 1), legend, gap=2), _MARGINS)

    def show_answers(self, answers: MatrixAnswers) -> None:
        """Show the chances of the spell's reaction, or hide the panel if it has none."""
        found = answers.plan.wish.reaction
        self.setVisible(found is not None)
        if found is None:
            return
        reaction, dimension, _ = found
        tones = band_tones(reaction)
        rows = [_row(reaction, dimension, value, tones) for value in range(1, SIDES + 1)]
        self.answer.say(answers.on_reaction)
        self.list.source.show_rows(rows)
        self.legend.show_entries([(tone, name) for name, tone in tones.items()])


def _row(reaction: Reaction, dimension: Dimension, value: int, tones: dict[str, str]) -> ListRow:
    chances = reaction.band_chances(value)
    return ListRow(
        value,
        f"{dimension.capitalize()} {value}",
        reaction.describe_chances(value),
        percent(reaction.chance_of_worst(value)),
        shares=tuple((tones[name], float(chance)) for name, chance in chances),
    )
