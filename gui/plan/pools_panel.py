"""What another die buys, for up to four spells."""

from collections.abc import Sequence

from engine.campaign.caster import Caster
from engine.present.spell_table import Listed
from engine.talents.advice import Advice
from engine.talents.ruleset import Ruleset
from gui.charts.curves import LINE_STYLES
from gui.charts.trade_curves import Trade, TradeCurves
from gui.state.slicer import Question, Slicer
from gui.widgets.layout import Panel, column
from gui.widgets.text import RIGHT, Text, title


class PoolsPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.slicer = Slicer(self, kept=12)
        self.slicer.answered.connect(self._refresh)
        self.curves = TradeCurves("What another die buys")
        self.key = Text(size="small", token="muted")
        axis = Text("risk of a miscast or backfire →", "tiny", "muted", align=RIGHT)
        self.fill(
            column(title("What another die buys"), self.key, (self.curves, 1), axis, gap=0),
            (14, 9, 10, 6),
        )

    def follow(self, caster: Caster, selected: Sequence[Listed], cap: int) -> None:
        spells = [each for each in selected if each.cell]
        # Spells of one Mastery and need have one line.
        self._names: dict[Question[dict[int, Advice]], list[str]] = {}
        for each in spells[: len(LINE_STYLES)]:
            terms = (caster.rules, (each.mastery,), each.spell.need, cap, caster.priorities)
            self._names.setdefault(Question(Ruleset.advise, terms), []).append(each.spell.name)
        self._limit = caster.priorities.max_risk
        if len(spells) > len(LINE_STYLES):
            self.key.setText("↑ Chance to work, by dice. The first four.")
        else:
            self.key.setText("↑ Chance to work, by dice. The best is ringed.")
        self.slicer.ask(self._names)
        self._refresh()

    def _refresh(self) -> None:
        trades = []
        for question, names in self._names.items():
            by_mastery = self.slicer.answer(question) or {}
            trades += [_trade(names, advice) for advice in by_mastery.values()]
        when_empty = "Counting…" if self._names else "Select a spell."
        self.curves.show_trades(trades, self._limit, when_empty)


def _trade(names: list[str], advice: Advice) -> Trade:
    """The line of the spells that share this advice."""
    pools = {}
    for row in advice.pools:
        if works := row.works:
            pools[row.pool] = (row.risk, works)
    name = ", ".join(names)
    best = advice.best.pool if advice.best else None
    return Trade(name if pools else f"Never works: {name}", pools, best)
