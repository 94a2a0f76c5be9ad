"""Every sound is a sum of decaying tones and noise. There are no recordings."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from gui.tray.slide import Hit, Surface
from gui.tray.solids import Array

RATE = 44_100
"""Samples a second."""

_LOUDEST = 0.85
_CUE_LEVEL = 0.16
_MOST_HITS = 250
"""More cannot be told apart, so only the hardest are sounded."""
_VOICES = 5


class _TimedSound(NamedTuple):
    start_seconds: float
    samples: Array
    level: float


class _Knock(NamedTuple):
    hertz: tuple[float, ...]
    decay: float
    """Seconds to fall to 1/e."""
    noise: float
    level: float


_KNOCKS = {
    Surface.DIE: _Knock((2300, 3650, 5400), 0.005, 0.5, 0.7),
    Surface.RIM: _Knock((420, 890, 1530), 0.013, 0.3, 0.75),
    Surface.FELT: _Knock((130, 215, 340), 0.014, 0.08, 0.4),
}

# Notes, in semitones from the A above middle C.
_CUES = {
    "clean": (3, 7, 10),
    "glitch": (3, 7, 9),
    "miscast": (3, 9, 4),
    "backfire": (-3, -9, -14),
    "weak": (-2, -4),
    "fizzle": (10, 3, -5),
    "lasts": (3, 10),
    "ends": (3, -2),
    "matrix": (-2, 3, 10),
}
_PLAIN_CUE = (3,)
_SEMITONES_LOWER_PER_SEVERITY = 4

# In seconds.
_NOTE_GAP = 0.075
_NOTE_ATTACK = 0.006
_NOTE_DECAY = 0.07
_SNAP_DECAY = 0.0015


def clatter(hits: Sequence[Hit], speed: float = 1) -> Array:
    """The samples of a throw: a knock at the moment of each hit."""
    hardest = sorted(hits, key=lambda hit: hit.strength)[-_MOST_HITS:]
    knocks = [
        _TimedSound(hit.seconds / speed, _knock(hit.surface, at % _VOICES), hit.strength**0.7)
        for at, hit in enumerate(hardest)
    ]
    mix = _mixed(knocks)
    return mix * (_LOUDEST / max(_peak(mix), _LOUDEST))


def cue(mood: str, severity: int = 0) -> Array:
    """The samples of the few notes that tell a result's mood. A worse miscast sounds lower."""
    drop = _SEMITONES_LOWER_PER_SEVERITY * max(severity - 1, 0)
    chimes = []
    for at, note in enumerate(_CUES.get(mood, _PLAIN_CUE)):
        hertz = 440 * 2 ** ((note - drop) / 12)
        chimes.append(_TimedSound(at * _NOTE_GAP, _chime(hertz), level=1))
    mix = _mixed(chimes)
    return mix * (_CUE_LEVEL / _peak(mix))


def _mixed(sounds: Sequence[_TimedSound]) -> Array:
    placed = [(round(seconds * RATE), samples, level) for seconds, samples, level in sounds]
    mix = np.zeros(max(start + len(samples) for start, samples, _ in placed))
    for start, samples, level in placed:
        mix[start : start + len(samples)] += samples * level
    return mix


def _peak(samples: Array) -> float:
    return float(np.abs(samples).max())


def _times(decay: float) -> Array:
    """The time of each sample, for as long as a sound with this decay can be heard."""
    return np.arange(round(decay * 6 * RATE)) / RATE


@cache
def _knock(surface: Surface, voice: int) -> Array:
    """The samples of one knock. Voices differ a little in pitch, as dice do."""
    knock = _KNOCKS[surface]
    times = _times(knock.decay)
    pitch = 0.88 + 0.06 * voice
    ring = sum(
        np.sin(2 * np.pi * hertz * pitch * times) / (at + 1) for at, hertz in enumerate(knock.hertz)
    )
    # The sine of a fast-growing square is as good as noise, and the same every time.
    noise = np.sin((np.arange(len(times)) + 50.0 * voice) ** 2)
    snap = noise * np.exp(-times / _SNAP_DECAY)
    samples: Array = ring * np.exp(-times / knock.decay) + 2 * knock.noise * snap
    return samples * (knock.level / _peak(samples))


def _chime(hertz: float) -> Array:
    times = _times(_NOTE_DECAY)
    tone = np.sin(2 * np.pi * hertz * times) + 0.25 * np.sin(4 * np.pi * hertz * times)
    samples: Array = tone * np.minimum(times / _NOTE_ATTACK, 1) * np.exp(-times / _NOTE_DECAY)
    return samples
