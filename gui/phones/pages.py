"""The phone's templates, style sheet and script."""

from functools import cache
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

import resources
from engine.present import glossary
from engine.present.own_cast import describe_meaning, describe_switch, describe_terms, dice_in_sets
from engine.present.seats import describe_health
from engine.present.sent_casts import describe_correction, describe_what_is_sent
from engine.wording import counted, n_dice, percent, shortened
from gui.phones.page_state import MOST_LETTERS, TABS
from gui.phones.taps import key_of
from gui.theme.palettes import DARK, LIGHT, Palette

_TEMPLATES = (
    *("page", "screen", "parts", "cast", "change", "histogram", "matrix", "wishes"),
    *("pad", "sent", "verdict", "notes", "spells", "table", "added"),
)
_SCRIPTS = ("phone.js", "line.js", "morph.js", "fields.js", "trail.js", "terms.js")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FunctionLoader(lambda name: resources.text(f"phone/{name}")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(percent=percent, dice=n_dice, counted=counted)
    templates.filters.update(key=key_of, in_sets=dice_in_sets, shortened=shortened)
    templates.filters.update(terms=describe_terms, meaning=describe_meaning)
    templates.filters.update(correction=describe_correction, switch_label=describe_switch)
    templates.filters.update(sent=describe_what_is_sent)
    templates.filters.update(health=describe_health)
    templates.globals.update(tabs=TABS, most_letters=MOST_LETTERS, glossary=glossary)
    # Compiled now, or the first tap on each page would hold up a frame.
    for name in _TEMPLATES:
        templates.get_template(f"{name}.html")
    return templates


def render(name: str, /, **facts: Any) -> str:
    return _templates().get_template(f"{name}.html").render(facts)


def static_files() -> dict[str, tuple[str, str]]:
    """The content type and the text of the style sheet and the scripts, by file name."""
    _templates()  # Compiles them before any phone arrives.
    scripts = {name: ("text/javascript", resources.text(f"phone/{name}")) for name in _SCRIPTS}
    return scripts | {"phone.css": ("text/css", ended_style() + resources.text("phone/phone.css"))}


@cache
def ended_page() -> str:
    return render("ended", style=Markup(ended_style()))


@cache
def ended_style() -> str:
    """The colours and type of every page, which is all that the page of an ended link needs."""
    # With no panels behind them, light buttons would have the colour of the page.
    light = _colours(LIGHT | {"raised": LIGHT["panel"]})
    colours = f"{_colours(DARK)}\n@media (prefers-color-scheme: light) {{ {light} }}\n"
    return colours + resources.text("phone/base.css")


def _colours(palette: Palette) -> str:
    variables = " ".join(f"--{token}: {value};" for token, value in palette.items())
    return f":root {{ {variables} }}"
