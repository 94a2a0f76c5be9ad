"""The rules of the game and their exact odds.

What this module exports is public and stays compatible. Everything below it is internal.
"""

from engine import matrix
from engine.dice import parse_dice
from engine.errors import BonecastError
from engine.talents.files import load_ruleset, preset_ids

__all__ = ["BonecastError", "load_ruleset", "matrix", "parse_dice", "preset_ids"]
