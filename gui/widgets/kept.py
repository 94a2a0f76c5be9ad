"""Pictures that are kept, so that what has not changed is not drawn again."""

from collections.abc import Callable, Hashable
from functools import wraps
from math import ceil
from typing import NamedTuple, Self, TypeVarTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from gui import theme

Key = TypeVarTuple("Key")

_SIZES_KEPT = 2


def kept(megabytes: float) -> Callable[[Callable[[*Key], QImage]], Callable[[*Key], QImage]]:
    """Cache what a function draws. When room runs out, the picture used longest ago is dropped.

    The room is a size, since one die on a TV is as large as fifty on a laptop.
    """

    def decorate(draw: Callable[[*Key], QImage]) -> Callable[[*Key], QImage]:
        pictures: dict[object, QImage] = {}  # The one used longest ago is first.
        free_bytes = megabytes * 1e6

        @wraps(draw)
        def lookup(*arguments: *Key) -> QImage:
            nonlocal free_bytes
            picture = pictures.pop(arguments, None)
            if picture is None:
                picture = draw(*arguments)
                free_bytes -= picture.sizeInBytes()
                while free_bytes < 0 and pictures:
                    oldest = next(iter(pictures))
                    free_bytes += pictures.pop(oldest).sizeInBytes()
            pictures[arguments] = picture
            return picture

        return lookup

    return decorate


class Patch(NamedTuple):
    """A piece of a panel. It has all that a picture there depends on, but for its subject."""

    width: int
    height: int
    pixel_ratio: float
    look: Hashable

    @classmethod
    def on(cls, widget: QWidget, size: QSize) -> Self:
        return cls(size.width(), size.height(), widget.devicePixelRatioF(), theme.look())

    def blank(self) -> QImage:
        """It has the panel's colour, since text on a clear picture would be smoothed less well."""
        width = ceil(self.width * self.pixel_ratio)
        height = ceil(self.height * self.pixel_ratio)
        picture = QImage(width, height, QImage.Format.Format_RGB32)
        picture.setDevicePixelRatio(self.pixel_ratio)
        picture.fill(theme.colour("panel"))
        return picture


class _Drawn(NamedTuple):
    subject: object
    picture: QImage


class LastPicture:
    """The last picture of a widget that lies on a panel.

    Qt has all of a page painted again when it comes back into sight, changed or not. A picture is
    also kept for the size before, to which the widget returns when a neighbour comes and goes.
    """

    def __init__(self) -> None:
        self._drawn: dict[Patch, _Drawn] = {}  # The one used longest ago is first.

    def paint(self, widget: QWidget, subject: object, draw: Callable[[QPainter], object]) -> None:
        """Paint the widget. `subject` must have all that `draw` reads, but for size and theme."""
        patch = Patch.on(widget, widget.size())
        drawn = self._drawn.pop(patch, None)
        if drawn is None or drawn.subject != subject:
            drawn = _Drawn(subject, patch.blank())
            with QPainter(drawn.picture) as painter:
                draw(painter)
        self._drawn[patch] = drawn
        if len(self._drawn) > _SIZES_KEPT:
            del self._drawn[next(iter(self._drawn))]
        # Qt then leaves out the backgrounds under it. Each new style sheet turns this off.
        widget.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        with QPainter(widget) as painter:
            painter.drawImage(0, 0, drawn.picture)
