"""The Spell Matrix: a pool of d6 read as Length, Height and Width."""

from engine.matrix.chants import chant
from engine.matrix.distribution import odds
from engine.matrix.goals import chance
from engine.matrix.reading import read

__all__ = ["chance", "chant", "odds", "read"]
