"""A stock of dice that casting uses up."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from engine.schema import Name
from engine.talents.face_lists import FaceList, any_of

LARGEST_RESERVE = 99
ReserveSize = Annotated[int, Meta(ge=1, le=LARGEST_RESERVE)]


class Reserve(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    size: ReserveSize
    """A new caster's."""
    spent: FaceList | None = None
    """The faces on which a die leaves the reserve. None is all of them."""

    def spends(self, face: int) -> bool:
        return self.spent is None or face in self.spent

    def spent_by(self, pool: Iterable[int]) -> int:
        return sum(map(self.spends, pool))

    def likeliest_spent(self, pool: int, sides: int) -> int:
        """The number of dice that a pool most often spends. Of two such, it is the larger."""
        spending_faces = self.spent_by(range(1, sides + 1))
        return min((pool + 1) * spending_faces // sides, pool)

    def describe_shortage(self, left: int) -> str:
        stock = f"only {left}" if left else "none"
        return f"{self.name}: {stock} left. A rest brings them back."

    def describe(self) -> str:
        stock = f"The dice come from a caster's {self.name}, of which a new caster has {self.size}."
        if self.spent == ():
            return f"{stock} None is ever spent."
        which = "Each die" if self.spent is None else f"Each die that shows {any_of(self.spent)}"
        return f"{stock} {which} is spent until a rest."
