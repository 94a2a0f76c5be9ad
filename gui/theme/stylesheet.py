"""The look of Qt's own widgets, from the theme's tokens."""

import re
from string import Template

import resources
from gui.theme.palettes import Palette

TEXT_SIZES = {"tiny": 11, "small": 12, "body": 14, "title": 15, "large": 18, "huge": 24}


def stylesheet(palette: Palette, scale: float, family: str) -> str:
    """Sizes in the template are written `12dp`, and grow with the scale."""
    sheet = Template(resources.text("style.qss")).substitute(
        palette,
        family=family,
        icons=resources.folder("icons").as_posix(),
        **{name: f"{size}dp" for name, size in TEXT_SIZES.items()},
    )
    return re.sub(r"(?<=[ :])(\d+)dp\b", lambda size: f"{round(int(size[1]) * scale)}px", sheet)
