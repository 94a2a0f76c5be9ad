"""The cast that a caster is preparing. Each system answers the same few questions about it."""

from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.campaign.caster import Caster
from engine.campaign.casts.terms import CastTerms
from engine.campaign.entries import AnyCast, Entry
from engine.campaign.links import Link
from engine.campaign.plain_roll import PlainRoll
from engine.campaign.telling import Telling
from engine.dice import Formula, parse_dice, refuse_slip
from engine.errors import BonecastError
from engine.play.choices import Choices, ChosenSpell, Countering, OneCast, SecretScope
from engine.talents.contents import usual_need
from engine.talents.ruleset import MAX_MASTERY
from engine.talents.spells import MAX_NEED, Cell


class Step(Enum):
    """What comes next in a caster's cast."""

    NO_SPELL = auto()
    ROLL = auto()
    ROLL_ADDED = auto()
    """Real dice have called for more."""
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

    @property
    def is_reading_matrix_dice(self) -> bool:
        """Whether a Matrix pool has been rolled in full, so that its odds are past."""
        return self in (Step.PICK_HEIGHT, Step.ROLL_REACTION)

    @property
    def is_follow_up(self) -> bool:
        """Whether it only finishes a cast whose pool has been rolled."""
        return self in (Step.ROLL_ADDED, Step.ROLL_REACTION)


class Move(NamedTuple):
    """One step of a cast."""

    cast: AnyCast
    """The cast as it is after the step."""
    label: str
    """It completes 'Undo …'."""
    pool: int | None = None
    """The pool that the caster keeps for next time, if the step sets one."""


class Plan(Struct, frozen=True, dict=True):
    """A caster, their choices and any open cast. Each system has a subclass.

    Its `dict` keeps the answers that most panels ask it for.
    """

    caster: Caster
    choices: Choices
    open_cast: AnyCast | None = None
    """The caster's unfinished cast."""

    has_need: ClassVar[bool] = True
    fewest: ClassVar[int] = 0
    """The smallest pool."""

    @property
    def terms(self) -> CastTerms:
        """The terms that the next step would be played under. Nothing else works them out."""
        raise NotImplementedError

    @property
    def system_name(self) -> str:
        raise NotImplementedError

    @property
    def chosen_name(self) -> str:
        """The name of the chosen spell, even while another is being cast."""
        raise NotImplementedError

    @property
    def sides(self) -> int:
        raise NotImplementedError

    @property
    def cap(self) -> int:
        """The most dice that the next roll may have."""
        raise NotImplementedError

    @property
    def step(self) -> Step:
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
        """The next step, played with these dice. `typed` is true of real dice."""
        raise NotImplementedError

    def repeating(self, entry: Entry) -> Self | None:
        """The plan set up for the same cast again, or None if the caster no longer can."""
        raise NotImplementedError

    @property
    def spell_name(self) -> str:
        return self.open_cast.spell if self.open_cast else self.chosen_name

    @property
    def deed(self) -> str:
        """The name of the spell or, for a counter, what that is against."""
        countering = self.choices.countering
        return f"Counter to {countering.cast.spell}" if countering else self.spell_name

    @property
    def pool(self) -> int:
        """The chosen pool, or as much of it as there is room for."""
        return min(self.choices.pool, self.cap)

    @property
    def is_secret(self) -> bool:
        """Whether the Secret switch reads as on."""
        if self.open_cast:
            return self.open_cast.secret
        return self.choices.secret or self.caster.acts_in_secret

    @property
    def holds_a_secret(self) -> bool:
        """Whether anything in it is secret: the next cast, its caster, spell or target."""
        countering = self.choices.countering
        if countering and countering.cast.secret:
            return True
        return self.is_secret or self.caster.secret or self.choices.is_spell_secret

    @property
    def is_open_to_player(self) -> bool:
        """Whether the player may have it. A cast begun on the GM's side is the GM's to finish."""
        if self.open_cast and not self.open_cast.told.is_whole:
            return False
        return not self.holds_a_secret

    def read(self, text: str) -> tuple[int, ...]:
        """The dice that typed text would cast. Text that could not be cast is refused."""
        dice = parse_dice(text, self.sides)
        refuse_slip(text, self.sides)
        if dice:
            self.check(dice)
        return dice

    def interrupt(self) -> Move:
        if self.open_cast is None:
            raise BonecastError(f"{self.caster.name} has no spell under way.")
        return Move(self.open_cast.interrupted(), "Interrupt")

    def roll_plainly(self, formula: Formula, dice: tuple[int, ...], name: str) -> PlainRoll:
        """A plain roll by this caster. Secret applies, but it is no cast and spends nothing."""
        return PlainRoll(
            caster_id=self.caster.id,
            caster=self.caster.name,
            spell=f"{name} {formula}".lstrip(),
            name=name,
            dice=dice,
            die=formula.sides,
            bonus=formula.bonus,
            secret=self.choices.secret or self.caster.acts_in_secret,
            told=Telling.of(self.caster),
        )

    def choosing(self, **changes: Any) -> Self:
        """The plan with these choices changed, each brought within its limits."""
        rules = self.caster.rules
        is_total = rules.scoring.is_a_total
        if is_total != self.choices.is_need_a_total:
            changes = {"need": usual_need(rules), "is_need_a_total": is_total, **changes}
        wanted = replace(self.choices, **changes)
        ritual = wanted.ritual and rules.ritual_dice is not None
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
            secret_scope=wanted.secret_scope if wanted.secret else SecretScope.GOES_ALONG,
        )
        return replace(self, choices=legal)

    def choosing_spell(self, **changes: Any) -> Self:
        """As `choosing`, for choices that pick a spell. It writes down who may see that spell."""
        plan = self.choosing(**changes)
        if plan.choices.secret:
            scope = SecretScope.STAYS_AND_GOES_ALONG
            return plan.choosing(is_spell_secret=True, secret_scope=scope)
        if plan.chosen_name == self.chosen_name:
            return plan
        return plan.with_spell_in_the_open()

    def with_spell_in_the_open(self) -> Self:
        """The plan with its chosen spell no longer secret."""
        plan = self
        if self.choices.is_spell_secret or not self.choices.is_spell_told:
            # It would otherwise come to light when the caster goes back to the other system.
            plan = self._without_other_systems_spell()
        return plan.choosing(is_spell_secret=False, is_spell_told=self.caster.is_partys)

    def countering(self, cast: Link, spell: ChosenSpell) -> Self:
        """The plan for a counter with this spell. The one that was chosen is set aside."""
        countering = Countering(cast, self.choices.without_counter().chosen_spell)
        return self.choosing(**asdict(spell), countering=countering)

    def terms_to_spend(self) -> OneCast:
        """What the next step would spend. An open cast has its terms already, so only Secret."""
        if self.open_cast:
            return OneCast(secret=self.choices.secret)
        secret_spell = self.chosen_name if self.choices.is_spell_secret else ""
        return OneCast.among(self.choices)._replace(secret_spell=secret_spell)

    def spending(self, terms: OneCast) -> Self:
        return self.choosing(**terms.changes_to_spend(self.choices))

    def given_back(self, terms: OneCast) -> Self:
        """The plan with what an undone cast spent, and its spell as secret as it was before."""
        changes = terms.changes_to_give_back()
        if terms.counter:
            return self.countering(*terms.counter).choosing(**changes)
        plan = self.choosing_spell(**changes) if terms.improvised_name else self.choosing(**changes)
        if terms.secret_spell and terms.secret_spell == plan.chosen_name:
            return plan.choosing(is_spell_secret=True)
        return plan

    def after_casting(self, cast: AnyCast) -> Self:
        """The plan after a real cast. Its chosen spell is as secret as that cast."""
        if cast.secret:
            return self.choosing(is_spell_secret=True)
        if cast.spell == self.chosen_name:
            return self.with_spell_in_the_open()
        return self

    def as_secret_as(self, cast: AnyCast) -> Self:
        """The plan after a cast is revealed or made secret. The same spell, if chosen, follows."""
        if cast.spell != self.chosen_name:
            return self
        if cast.secret:
            return self.choosing(is_spell_secret=True)
        return self if self.choices.secret else self.with_spell_in_the_open()

    @property
    def _rolls_in_secret(self) -> bool:
        """Whether the next roll is secret. Practice at a secret spell must not show it."""
        return self.is_secret or (self.choices.practice and self.choices.is_spell_secret)

    def _largest_pool(self, ritual: bool) -> int:
        raise NotImplementedError

    def _without_other_systems_spell(self) -> Self:
        return self


def _within(value: int, lowest: int, highest: int) -> int:
    return min(max(value, lowest), highest)
