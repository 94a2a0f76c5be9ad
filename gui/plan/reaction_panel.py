"""How a Matrix spell may react, at each value of the dimension that decides it."""

from engine.matrix.factors import Reaction
from engine.matrix.reading import SIDES
from engine.play.matrix_plan import MatrixPlan
from engine.wording import percent
from gui.charts.bar_list import BarList
from gui.charts.legend import Legend
from gui.widgets.layout import Panel, column, row
from gui.widgets.rows import ListRow
from gui.widgets.text import Text, title

# From the lowest band up. Each has a pattern of its own.
_BAND_TONES = ("backfire", "miscast", "weak", "fizzle", "glitch", "clean")


class ReactionPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.key = Text(size="small", token="muted")
        self.legend = Legend()
        self.list = BarList("Reactions", words_share=0.26)
        self.list.only_show()
        heading = column(title("Will it turn on me?"), self.key, gap=0, margins=(8, 0, 0, 0))
        self.fill(
            column(heading, (self.list, 1), row(self.legend, margins=(8, 0, 0, 0)), gap=2),
            (6, 8, 8, 8),
        )

    def follow(self, plan: MatrixPlan) -> None:
        """For the reaction that the wish names, or else the first."""
        spell = plan.spell
        factors = zip(spell.factors, spell.assignment, plan.wish.leasts, strict=True)
        reactions = [(n is None, f, on) for f, on, n in factors if isinstance(f, Reaction)]
        self.setVisible(bool(reactions))
        if not reactions:
            return
        _, reaction, on = min(reactions, key=lambda each: each[0])
        names = [band.name for band in reaction.bands]
        last = len(_BAND_TONES) - 1
        tones = {
            name: _BAND_TONES[round(at * last / max(len(names) - 1, 1))]
            for at, name in enumerate(names)
        }
        rows = []
        for x in range(1, SIDES + 2):
            chances = reaction.band_chances(x)
            rows.append(
                ListRow(
                    x,
                    f"{on.capitalize()} {x}",
                    reaction.describe_chances(x),
                    percent(chances[0][1]) if chances[0][0] == names[0] else "0%",
                    shares=tuple((tones[name], float(chance)) for name, chance in chances),
                )
            )
        self.key.setText(f"{reaction.name}, and the chance of “{names[0]}”")
        self.list.source.show_rows(rows)
        self.legend.show_entries([(tone, name) for name, tone in tones.items()])
