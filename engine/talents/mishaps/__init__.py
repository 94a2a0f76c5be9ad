"""The kinds of mishap. A new kind is one class, and one more name in `MishapRule`."""

from engine.talents.mishaps.doubles import Doubles
from engine.talents.mishaps.exact import Exact
from engine.talents.mishaps.faces import Faces
from engine.talents.mishaps.overreach import Overreach

MishapRule = Faces | Doubles | Overreach | Exact
