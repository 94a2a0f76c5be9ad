"""The look of Qt's own widgets, from the theme's tokens."""

import re
from string import Template

import resources
from gui.theme.palettes import Palette

TEXT_SIZES = {"tiny": 11, "small": 12, "body": 14, "title": 15, "large": 18, "huge": 24}


def stylesheet(palette: Palette, scale: float, family: str) -> str:
    """Fill in `style.qss`. Its sizes are written `12dp`, and grow with the scale."""
    sheet = Template(resources.text("style.qss")).substitute(
        palette,
        family=family,
        icons=resources.folder("icons").as_posix(),
        **{name: f"{size}dp" for name, size in TEXT_SIZES.items()},
    )

    def in_pixels(size: re.Match[str]) -> str:
        return f"{round(int(size[1]) * scale)}px"

    return re.sub(r"(?<=[ :])(\d+)dp\b", in_pixels, sheet)
