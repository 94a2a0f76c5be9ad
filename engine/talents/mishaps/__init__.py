"""The kinds of mishap. A new kind is one class, and one more name in `MishapRule`."""

from engine.talents.mishaps.faces import Faces

MishapRule = Faces
