"""The phone's templates, style sheet and script."""

from functools import cache
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

import resources
from engine.present.sent_casts import describe_request
from engine.present.verdict import switch_label
from engine.wording import counted, n_dice, percent
from gui.theme.palettes import DARK, LIGHT, Palette

_TEMPLATES = ("page", "screen", "parts", "cast", "matrix", "spells", "wishes", "table")
_SCRIPTS = ("phone.js", "line.js", "morph.js")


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
    templates.filters.update(terms=describe_request, switch_label=switch_label)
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
