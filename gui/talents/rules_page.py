"""A ruleset in words, for F1."""

from html import escape

from engine.present import glossary
from engine.talents.outcomes import Verdict
from engine.talents.ruleset import Ruleset
from gui.widgets.dialogs import html_table

_MEANINGS = {
    Verdict.CLEAN: "It works.",
    Verdict.GLITCH: "It works, with a harmless oddity.",
    Verdict.MISCAST: "It works, with consequences.",
    Verdict.BACKFIRE: "Short of the need, and consequences too.",
    Verdict.WEAK: "Short of the need. Nothing else happens.",
    Verdict.FIZZLE: "A dud, however good the dice were.",
}


def rules_page(rules: Ruleset) -> str:
    lines = "".join(f"<li>{escape(line)}</li>" for line in rules.describe())
    verdicts = html_table((verdict.label, meaning) for verdict, meaning in _MEANINGS.items())
    return (
        f"<h3>{escape(rules.name)}</h3><p>{escape(rules.description)}</p>"
        "<p>A spell is a Talent applied to a Sphere. <b>Mastery</b> is their two ranks, plus any "
        f"modifier from the GM. {escape(glossary.of_need(rules))}</p>"
        f"<ul>{lines}</ul><h3>Verdicts</h3>{verdicts}"
        "<h3>Real dice</h3><p>Type the faces, such as <b>0 1 6</b> or <b>346</b>, and press Enter. "
        "On a d10, 0 is ten.</p>"
    )
