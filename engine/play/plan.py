"""The cast that a caster is preparing. Each system answers the same few questions about it."""

from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.campaign.casts.forecast import Forecast
from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import Entry
from engine.campaign.plain_roll import PlainRoll
from engine.dice import Formula, parse_dice, refuse_slip
from engine.matrix.distribution import Policy
from engine.matrix.spells import Assignment, Timing
from engine.matrix.wishes import Leasts
from engine.talents.ruleset import MAX_MASTERY
from engine.talents.spells import MAX_NEED, Cell


class Choices(Struct, frozen=True, omit_defaults=True):
    """What one caster has chosen. It is selection, not history: it is never undone."""

    cell: Cell
    spell: str = ""
    improvised: bool = False
    """The spell's name is for one cast only."""
    pool: int = 3
    need: int = 1
    modifier: int = 0
    ritual: bool = False
    matrix_spell: str = ""
    assignment: Assignment | None = None
    timing: Timing | None = None
    """None, here and above, is the Matrix spell's own."""
    policy: Policy = Policy.WIDEST
    wishes: tuple[tuple[str, Leasts], ...] = ()
    """By the name of the Matrix spell."""
    interruption: int = 10
    """The risk to a chant in each further round, in percent."""
    secret: bool = False
    """For the next cast only."""
    veiled: bool = False
    """This spell was last cast in secret, so showing it would give that away."""
    practice: bool = False


class Step(Enum):
    """What comes next."""

    NO_SPELL = auto()
    ROLL = auto()
    ROLL_PREPARED = auto()
    DECLARE = auto()
    WAIT_A_ROUND = auto()
    ROLL_DECLARED = auto()
    BEGIN_CHANT = auto()
    CHANT = auto()
    CHANT_AGAIN = auto()
    """This round's dice are in. More are allowed, since the GM sets how many."""
    PICK_HEIGHT = auto()
    ROLL_REACTION = auto()


class Move(NamedTuple):
    """A cast, or one stage of it, and the choices that it leaves."""

    cast: TalentCast | MatrixCast | PlainRoll
    choices: Choices
    label: str


class Plan(Struct, frozen=True):
    caster: Caster
    choices: Choices
    open_cast: MatrixCast | None = None
    """The caster's unfinished cast."""

    has_stages: ClassVar[bool] = False
    has_need: ClassVar[bool] = True
    fewest: ClassVar[int] = 0
    """The smallest pool."""

    @property
    def system_name(self) -> str:
        raise NotImplementedError

    @property
    def spell_name(self) -> str:
        raise NotImplementedError

    @property
    def sides(self) -> int:
        raise NotImplementedError

    @property
    def cap(self) -> int:
        raise NotImplementedError

    @property
    def step(self) -> Step:
        raise NotImplementedError

    @property
    def forecast(self) -> Forecast | None:
        raise NotImplementedError

    def move_without_dice(self) -> Move | None:
        """What Roll does, if the next step takes no dice."""
        return None

    def dice_to_throw(self) -> int:
        raise NotImplementedError

    def check(self, dice: tuple[int, ...]) -> None:
        """Refuse dice that cannot be the next ones."""
        raise NotImplementedError

    def cast(self, dice: tuple[int, ...], typed: bool) -> Move:
        raise NotImplementedError

    def repeating(self, entry: Entry) -> Self | None:
        """Set up for the same cast again, if the caster still can."""
        raise NotImplementedError

    @property
    def pool(self) -> int:
        """The chosen pool, or as much of it as there is room for."""
        return min(self.choices.pool, self.cap)

    @property
    def is_secret(self) -> bool:
        """Whether the next dice are cast in secret."""
        if self.open_cast:
            return self.open_cast.secret
        return self.choices.secret or self.caster.secret

    @property
    def is_concealed(self) -> bool:
        """Whether players must not see this plan."""
        return self.is_secret or self.caster.secret or self.choices.veiled

    def read(self, text: str) -> tuple[int, ...]:
        """The dice that typed text would cast."""
        dice = parse_dice(text, self.sides)
        refuse_slip(text, self.sides)
        if dice:
            self.check(dice)
        return dice

    def roll_plainly(self, formula: Formula, dice: tuple[int, ...]) -> Move:
        """It takes the Secret switch, and leaves the spell as it is planned."""
        roll = PlainRoll(
            caster_id=self.caster.id,
            caster=self.caster.name,
            spell=str(formula),
            dice=dice,
            die=formula.sides,
            bonus=formula.bonus,
            secret=self.choices.secret or self.caster.secret,
        )
        return Move(roll, replace(self.choices, secret=False), "Roll")

    def choosing(self, **changes: Any) -> Self:
        """With these choices, each brought within its limits."""
        rules, before = self.caster.rules, self.choices
        wanted = replace(before, **changes)
        ritual = wanted.ritual and rules.ritual_dice is not None
        is_same_spell = all(
            getattr(wanted, name) == getattr(before, name)
            for name in ("cell", "spell", "matrix_spell")
        )
        legal = replace(
            wanted,
            cell=Cell(
                _within(wanted.cell.talent, 0, len(rules.talents) - 1),
                _within(wanted.cell.sphere, 0, len(rules.spheres) - 1),
            ),
            pool=_within(wanted.pool, self.fewest, self._largest_pool(ritual)),
            need=_within(wanted.need, 1, MAX_NEED),
            modifier=_within(wanted.modifier, -MAX_MASTERY, MAX_MASTERY),
            ritual=ritual,
            interruption=_within(wanted.interruption, 0, 100),
            veiled=changes.get("veiled", before.veiled and is_same_spell),
        )
        return replace(self, choices=legal)

    def _largest_pool(self, ritual: bool) -> int:
        raise NotImplementedError

    def _move(self, cast: TalentCast | MatrixCast, label: str, **changes: Any) -> Move:
        """The veil goes up as the switch goes off, so there is no moment with neither."""
        return Move(cast, self.choosing(secret=False, veiled=cast.secret, **changes).choices, label)


def _within(value: int, lowest: int, highest: int) -> int:
    return min(max(value, lowest), highest)
