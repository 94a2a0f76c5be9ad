"""The typeface that ships with the app, so that a layout is the same on every system."""

from functools import cache

from PySide6.QtGui import QFontDatabase

import resources

# Under the plain name Inter, a system's own release of Inter could take its place.
FAMILY = "Inter Bonecast"


@cache
def loaded_family() -> str:
    """The family's name, once Qt has its faces. The system supplies the scripts that it lacks."""
    for face in resources.folder("fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(face))
    return FAMILY
