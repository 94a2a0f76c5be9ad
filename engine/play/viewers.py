"""Who is looking, or acting."""

from typing import NamedTuple, Protocol

from engine.errors import BonecastError


class HiddenError(BonecastError):
    """Refuses an intent on what its sender may not see. The message gives nothing away."""

    def __init__(self, message: str = "That is hidden for now.") -> None:
        super().__init__(message)


class _MaybeSecret(Protocol):
    @property
    def secret(self) -> bool: ...


class Viewer(NamedTuple):
    """The GM, the GM with secrets hidden, the whole table, or one player."""

    is_gm: bool = False
    sees_secrets: bool = False
    caster_id: str = ""
    """A player's own caster."""

    def may_see(self, thing: _MaybeSecret) -> bool:
        return self.sees_secrets or not thing.secret

    def may_play(self, caster_id: str) -> bool:
        return self.is_gm or caster_id == self.caster_id


GM = Viewer(is_gm=True, sees_secrets=True)
GM_HIDING_SECRETS = Viewer(is_gm=True)
TABLE = Viewer()


def player_of(caster_id: str) -> Viewer:
    return Viewer(caster_id=caster_id)
