"""A cache of pictures, limited by their size. One die on a TV is as large as fifty on a laptop."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVarTuple

from PySide6.QtGui import QImage

Key = TypeVarTuple("Key")


def kept(megabytes: float) -> Callable[[Callable[[*Key], QImage]], Callable[[*Key], QImage]]:
    """Cache what a function draws. When room runs out, the picture used longest ago is dropped."""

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
