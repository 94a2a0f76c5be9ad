"""A cache of pictures, limited by their size. One die on a TV is as large as fifty on a laptop."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVarTuple

from PySide6.QtGui import QImage

Key = TypeVarTuple("Key")


def kept(megabytes: float) -> Callable[[Callable[[*Key], QImage]], Callable[[*Key], QImage]]:
    def decorate(draw: Callable[[*Key], QImage]) -> Callable[[*Key], QImage]:
        pictures: dict[object, QImage] = {}  # The one used longest ago is first.
        room = megabytes * 1e6

        @wraps(draw)
        def lookup(*arguments: *Key) -> QImage:
            nonlocal room
            picture = pictures.pop(arguments, None)
            if picture is None:
                picture = draw(*arguments)
                room -= picture.sizeInBytes()
                while room < 0 and pictures:
                    room += pictures.pop(next(iter(pictures))).sizeInBytes()
            pictures[arguments] = picture
            return picture

        return lookup

    return decorate
