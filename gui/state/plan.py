"""The cast being prepared. It is selection, not history: it is never undone."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.campaign.caster import MAX_NEED, Caster, Cell, Spell, with_modifier
from engine.campaign.matrix_cast import MatrixCast, Stage
from engine.dice import MAX_DICE
from engine.matrix.distribution import Policy
from engine.matrix.goals import Goal
from engine.matrix.reading import SIDES
from engine.matrix.spells import Assignment, MatrixSpell, Timing, shipped_spells
from engine.talents.ruleset import MAX_MASTERY, Ruleset
from gui.state.session import Session


class Pick(Struct, frozen=True):
    """What one caster has chosen."""

    cell: Cell
    spell: str = ""
    pool: int = 3
    need: int = 1
    modifier: int = 0
    ritual: bool = False
    veiled: bool = False
    """This cell and spell were last cast in secret, so showing them would give that away."""
    assignment: Assignment | None = None
    timing: Timing | None = None
    """None, here and above, is the Matrix spell's own."""
    policy: Policy = Policy.WIDEST
    goal: Goal = (6, 5, 2)


class _Selection(Struct):
    caster_id: str = ""
    picks: dict[str, Pick] = msgspec.field(default_factory=dict)


class Plan(QObject):
    changed = Signal()
    turned = Signal()
    """It is now another caster's plan."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._picks: dict[str, Pick] = {}
        self.practice = False
        self._secret = False
        self.open_cast: MatrixCast | None = None
        """The caster's unfinished Matrix cast."""
        self._rehearsal: MatrixCast | None = None
        self.caster = session.campaign.casters[0]
        self._restore()
        self.changed.connect(self._note_selection)
        session.opened.connect(self._restore)
        session.changed.connect(self._follow_campaign)

    @property
    def pick(self) -> Pick:
        return self._picks[self.caster.id]

    @property
    def rules(self) -> Ruleset:
        return self.caster.rules

    @property
    def cap(self) -> int:
        if self.is_matrix:
            return max(MAX_DICE - len(self.held), 1)
        return self.rules.cap(self.pick.ritual)

    @property
    def pool(self) -> int:
        """The chosen pool, or as much of it as a chant has room for."""
        return min(self.pick.pool, self.cap)

    @property
    def sides(self) -> int:
        return SIDES if self.is_matrix else self.rules.die

    @property
    def is_matrix(self) -> bool:
        return self.caster.uses_matrix or self.open_cast is not None

    @property
    def is_secret(self) -> bool:
        """Whether the next dice are cast in secret."""
        return self.open_cast.secret if self.open_cast else self._secret or self.caster.secret

    @property
    def is_concealed(self) -> bool:
        """Whether players must not see this plan."""
        return self.is_secret or self.caster.secret or self.pick.veiled

    @property
    def spell_name(self) -> str:
        if self.is_matrix:
            return self.matrix_spell.name
        return self.pick.spell or " ".join(self.caster.cell_names(self.pick.cell))

    @property
    def known_spells(self) -> tuple[MatrixSpell, ...]:
        """An unfinished cast can outlast its caster's spells, through an import or an undo."""
        return self.caster.matrix_spells or shipped_spells()

    @property
    def known_spell(self) -> MatrixSpell:
        """The chosen Matrix spell, as the caster has it."""
        spells = self.known_spells
        return next((each for each in spells if each.name == self.pick.spell), spells[0])

    @property
    def matrix_spell(self) -> MatrixSpell:
        """As it is being cast, or would be."""
        if self.open_cast:
            return self.open_cast.rules.spell
        known, pick = self.known_spell, self.pick
        return replace(
            known,
            assignment=pick.assignment or known.assignment,
            timing=pick.timing or known.timing,
        )

    @property
    def held(self) -> tuple[int, ...]:
        """The dice of a chant that may still grow."""
        return (
            self.open_cast.dice if self.open_cast and self.open_cast.stage is Stage.CHANTING else ()
        )

    @property
    def level(self) -> int:
        return self.open_cast.rules.level if self.open_cast else self.caster.level

    @property
    def every_six(self) -> bool:
        return self.open_cast.rules.every_six if self.open_cast else self.caster.every_six

    @property
    def mastery(self) -> int:
        return self.mastery_at(self.pick.cell)

    def mastery_at(self, cell: Cell) -> int:
        return with_modifier(self.caster.rank_sum(cell), self.pick.modifier)

    def choose_caster(self, caster_id: str) -> None:
        caster = self._session.campaign.caster(caster_id)
        if caster and (caster, self._open_cast_of(caster)) != (self.caster, self.open_cast):
            is_another = caster.id != self.caster.id
            self._settle(caster)
            self.changed.emit()
            if is_another:
                self.turned.emit()

    def choose_cell(self, cell: Cell) -> None:
        if cell != self.pick.cell:
            self.change(cell=cell, spell="")

    def choose_spell(self, spell: Spell, sets_need: bool) -> None:
        self.change(
            cell=spell.cell(self.rules) or self.pick.cell,
            spell=spell.name,
            need=spell.need if sets_need else self.pick.need,
            pool=spell.pool or self.pick.pool,
        )

    def change(self, **choices: Any) -> None:
        if any(
            choices.get(name, now) != now
            for name, now in (("cell", self.pick.cell), ("spell", self.pick.spell))
        ):
            choices["veiled"] = False
        pick = _legal(replace(self.pick, **choices), self.caster, self.is_matrix)
        if pick != self.pick:
            self._picks[self.caster.id] = pick
            self.changed.emit()

    def set_practice(self, practice: bool) -> None:
        if practice != self.practice:
            self.practice, self._rehearsal = practice, None
            self._settle(self.caster)
            self.changed.emit()

    def set_secret(self, secret: bool) -> None:
        """For the next cast only."""
        if secret != self._secret:
            self._secret = secret
            self.changed.emit()

    def note_cast(self, secret: bool) -> None:
        """The veil goes up before the switch goes off, so there is no moment with neither."""
        self.change(veiled=secret)
        self.set_secret(False)

    def rehearse(self, cast: MatrixCast) -> None:
        """A practice cast is stored nowhere, so the plan holds it between its stages."""
        self._rehearsal = cast if cast.is_open else None
        self.choose_caster(self.caster.id)

    def _open_cast_of(self, caster: Caster) -> MatrixCast | None:
        casts = [self._rehearsal] if self.practice else self._session.in_play
        return next(
            (c for c in casts if isinstance(c, MatrixCast) and c.caster_id == caster.id), None
        )

    def _restore(self) -> None:
        campaign = self._session.campaign
        try:
            saved = msgspec.json.decode(campaign.selection, type=_Selection)
        except msgspec.DecodeError:
            saved = _Selection()
        self._picks, self._rehearsal = saved.picks, None
        self._settle(campaign.caster(saved.caster_id) or campaign.casters[0])
        self.changed.emit()

    def _note_selection(self) -> None:
        selection = _Selection(self.caster.id, self._picks)
        self._session.campaign.selection = msgspec.json.encode(selection).decode()

    def _follow_campaign(self) -> None:
        campaign = self._session.campaign
        self.choose_caster((campaign.caster(self.caster.id) or campaign.casters[0]).id)

    def _settle(self, caster: Caster) -> None:
        pick = self._picks.get(caster.id) or Pick(max(caster.cells(), key=caster.rank_sum))
        if caster.id == self.caster.id and caster.uses_matrix != self.caster.uses_matrix:
            pick = replace(pick, spell="")
        self.caster, self.open_cast = caster, self._open_cast_of(caster)
        self._picks[caster.id] = _legal(pick, caster, self.is_matrix)


def _legal(pick: Pick, caster: Caster, is_matrix: bool) -> Pick:
    rules = caster.rules
    ritual = pick.ritual and rules.ritual_dice is not None
    return replace(
        pick,
        cell=Cell(
            _within(pick.cell.talent, 0, len(rules.talents) - 1),
            _within(pick.cell.sphere, 0, len(rules.spheres) - 1),
        ),
        pool=_within(pick.pool, *((1, MAX_DICE) if is_matrix else (0, rules.cap(ritual)))),
        need=_within(pick.need, 1, MAX_NEED),
        modifier=_within(pick.modifier, -MAX_MASTERY, MAX_MASTERY),
        ritual=ritual,
    )


def _within(value: int, lowest: int, highest: int) -> int:
    return min(max(value, lowest), highest)
