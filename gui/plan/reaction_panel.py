"""How a Matrix spell may react, at each value of the dimension that decides it."""

from engine.matrix.factors import Reaction
from engine.matrix.reading import SIDES, Dimension
from engine.play.matrix_plan import MatrixPlan
from engine.wording import percent
from gui.charts.bar_list import BarList
from gui.charts.legend import Legend
from gui.widgets.layout import Panel, column, row
from gui.widgets.rows import ListRow
from gui.widgets.text import Text, title

_MARGINS = (6, 8, 8, 8)
_INDENT = (8, 0, 0, 0)
# From the lowest band up. Each has a pattern of its own.
_BAND_TONES = ("backfire", "miscast", "weak", "fizzle", "glitch", "clean")


class ReactionPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.key = Text(size="small", token="muted")
        self.legend = Legend()
        self.list = BarList("Reactions", words_share=0.26)
        self.list.only_show()
        heading = column(title("Will it turn on me?"), self.key, gap=0, margins=_INDENT)
        legend = row(self.legend, margins=_INDENT)
        self.fill(column(heading, (self.list, 1), legend, gap=2), _MARGINS)

    def follow(self, plan: MatrixPlan) -> None:
        """Show the chances of the spell's reaction, or hide the panel if it has none."""
        found = _reaction_to_show(plan)
        self.setVisible(found is not None)
        if found is None:
            return
        reaction, dimension = found
        tones = _tones_by_band(reaction)
        rows = [_row(reaction, dimension, value, tones) for value in range(1, SIDES + 2)]
        self.key.setText(f"{reaction.name}, and the chance of “{reaction.bands[0].name}”")
        self.list.source.show_rows(rows)
        self.legend.show_entries([(tone, name) for name, tone in tones.items()])


def _reaction_to_show(plan: MatrixPlan) -> tuple[Reaction, Dimension] | None:
    """The reaction that the wish names, or else the first, with the dimension that decides it."""
    spell = plan.spell
    reactions = []
    factors = zip(spell.factors, spell.assignment, plan.wish.leasts, strict=True)
    for factor, dimension, least in factors:
        if isinstance(factor, Reaction):
            if least is not None:
                return factor, dimension
            reactions.append((factor, dimension))
    return reactions[0] if reactions else None


def _tones_by_band(reaction: Reaction) -> dict[str, str]:
    """Spread the bands evenly over the tones."""
    last_tone = len(_BAND_TONES) - 1
    last_band = max(len(reaction.bands) - 1, 1)
    return {
        band.name: _BAND_TONES[round(at * last_tone / last_band)]
        for at, band in enumerate(reaction.bands)
    }


def _row(reaction: Reaction, dimension: Dimension, value: int, tones: dict[str, str]) -> ListRow:
    chances = reaction.band_chances(value)
    lowest_possible, its_chance = chances[0]
    can_be_worst = lowest_possible == reaction.bands[0].name
    return ListRow(
        value,
        f"{dimension.capitalize()} {value}",
        reaction.describe_chances(value),
        percent(its_chance) if can_be_worst else "0%",
        shares=tuple((tones[name], float(chance)) for name, chance in chances),
    )
