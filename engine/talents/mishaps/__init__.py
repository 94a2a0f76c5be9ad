"""The kinds of mishap. A new kind is one class, and one more name in `MishapRule`."""

from engine.talents.mishaps.doubles import Doubles
from engine.talents.mishaps.exact import Exact
from engine.talents.mishaps.faces import Faces
from engine.talents.mishaps.overreach import Overreach
from engine.talents.mishaps.triggers import Triggers

__all__ = ["Doubles", "Exact", "Faces", "MishapRule", "Overreach", "Triggers"]

MishapRule = Faces | Doubles | Overreach | Exact | Triggers
