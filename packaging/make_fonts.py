"""Copies the faces of Inter that we use to resources/fonts, under a family name of our own.

With its own name, no other release of Inter on a system can be taken for it. Only names change.

    uv run --with fonttools python packaging/make_fonts.py FOLDER_OF_INTER
"""

import sys
from pathlib import Path

from fontTools.ttLib import TTFont

import resources
from gui.theme.typeface import FAMILY

_WEIGHTS = ("Regular", "SemiBold", "Bold")
# Rows of the OpenType name table. The rest, such as the copyright, stay as they are.
_FAMILY_ROWS = (1, 4, 16)
_IDENTIFIER_ROWS = (3, 6)
_IDENTIFIER = FAMILY.replace(" ", "")


def rename(font: TTFont) -> None:
    for row in font["name"].names:
        if row.nameID in _FAMILY_ROWS:
            row.string = str(row).replace("Inter", FAMILY)
        elif row.nameID in _IDENTIFIER_ROWS:
            row.string = str(row).replace("Inter", _IDENTIFIER)
    # The outlines' table names the font once more.
    outlines = font["CFF "].cff
    outlines.fontNames = [font["name"].getDebugName(6)]
    outlines[0].FullName = font["name"].getDebugName(4)
    outlines[0].FamilyName = FAMILY


def main(source: Path) -> None:
    for weight in _WEIGHTS:
        font = TTFont(source / f"Inter-{weight}.otf", recalcBBoxes=False, recalcTimestamp=False)
        rename(font)
        font.save(resources.folder("fonts") / f"{_IDENTIFIER}-{weight}.otf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
