"""Sentences whose parts can be stressed or explained, on whichever screen shows them."""

from enum import StrEnum, auto
from string import Formatter
from typing import NamedTuple


class Stress(StrEnum):
    PLAIN = auto()
    ANSWER = auto()
    WARNING = auto()


class Phrase(NamedTuple):
    text: str
    stress: Stress = Stress.PLAIN
    meaning: str = ""
    """What a hover or a tap on it says."""


class Saying(NamedTuple):
    """Some sentences, as phrases that run on from each other."""

    phrases: tuple[Phrase, ...] = ()

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.phrases)


def say(template: str, **parts: str | Phrase) -> Saying:
    """Fills in a whole sentence, such as 'About 1 cast in 8 has {consequences}.'"""
    phrases = []
    for literal, name, _, _ in Formatter().parse(template):
        phrases.append(Phrase(literal))
        if name:
            part = parts[name]
            phrases.append(part if isinstance(part, Phrase) else Phrase(part))
    return Saying(tuple(each for each in phrases if each.text))


def stressed(text: str, stress: Stress = Stress.ANSWER, meaning: str = "") -> Saying:
    return Saying((Phrase(text, stress, meaning),))


def joined(*sayings: Saying) -> Saying:
    """One after another. Those that say nothing are left out."""
    phrases: list[Phrase] = []
    for saying in sayings:
        if phrases and saying.phrases:
            phrases.append(Phrase(" "))
        phrases += saying.phrases
    return Saying(tuple(phrases))
