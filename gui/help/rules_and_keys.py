"""F1: the rules in force, and every key."""

from collections.abc import Iterable
from html import escape

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.matrix import reading
from engine.talents.outcomes import Verdict
from gui import theme
from gui.widgets.dialogs import Dialog, page
from gui.widgets.layout import row

_MEANINGS = {
    Verdict.CLEAN: "It works.",
    Verdict.GLITCH: "It works, with a harmless oddity.",
    Verdict.MISCAST: "It works, with consequences.",
    Verdict.BACKFIRE: "Too few successes, and consequences too.",
    Verdict.WEAK: "Too few successes. Nothing else happens.",
    Verdict.FIZZLE: "A dud, whatever the successes.",
}
_OTHER_KEYS = (
    ("Arrows", "Move in the grid"),
    ("0 to 9", "Start typing real dice"),
    ("Enter", "Cast the typed dice"),
    ("Ctrl+1 to 9", "Pick a caster"),
    ("Esc", "Back to the grid"),
)


class HelpDialog(Dialog):
    def __init__(
        self, parent: QWidget, caster: Caster, shortcuts: Iterable[tuple[str, str]]
    ) -> None:
        super().__init__(parent, "Rules and Keys", (960, 580))
        keys = [(key, text.replace("&", "").rstrip("…")) for key, text in shortcuts]
        self.rules = page("Rules", (_matrix_page if caster.uses_matrix else _rules_page)(caster))
        self.keys = page("Keys", f"<h3>Keys</h3>{_table((*_OTHER_KEYS, *keys))}")
        self.fill(row((self.rules, 5), (self.keys, 4), gap=20))


def _matrix_page(caster: Caster) -> str:
    lines = "".join(f"<li>{escape(line)}</li>" for line in reading.describe(caster.every_six))
    return (
        f"<h3>Spell Matrix</h3><ul>{lines}</ul><p>While a Height is pending, a digit picks it.</p>"
    )


def _rules_page(caster: Caster) -> str:
    rules = caster.rules
    lines = "".join(f"<li>{escape(line)}</li>" for line in rules.describe())
    verdicts = _table((verdict.label, meaning) for verdict, meaning in _MEANINGS.items())
    return (
        f"<h3>{escape(rules.name)}</h3><p>{escape(rules.description)}</p>"
        "<p>A spell is a Talent applied to a Sphere. <b>Mastery</b> is their two ranks, plus any "
        "modifier from the GM. The <b>need</b> is the number of successes that the effect calls "
        f"for.</p><ul>{lines}</ul><h3>Verdicts</h3>{verdicts}"
        "<h3>Real dice</h3><p>Type the faces, such as <b>0 1 6</b> or <b>346</b>, and press Enter. "
        "On a d10, 0 is ten.</p>"
    )


def _table(rows: Iterable[tuple[str, str]]) -> str:
    style = f"color: {theme.colour('accent').name()}; padding-right: 14px; white-space: nowrap"
    cells = (f'<tr><td style="{style}">{escape(a)}</td><td>{escape(b)}</td></tr>' for a, b in rows)
    return f'<table cellspacing="3">{"".join(cells)}</table>'
