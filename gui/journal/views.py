"""The Journal's views. They stand apart so that the shell can name one without loading it."""

from enum import Enum, auto


class JournalView(Enum):
    LOG = auto()
    LUCK = auto()
