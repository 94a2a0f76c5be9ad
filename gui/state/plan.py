"""The cast being prepared. It is selection, not history: it is never undone."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.campaign.caster import MAX_NEED, Caster, Cell, Spell, with_modifier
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


class _Selection(Struct):
    caster_id: str = ""
    picks: dict[str, Pick] = msgspec.field(default_factory=dict)


class Plan(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._picks: dict[str, Pick] = {}
        self.practice = False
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
        return self.rules.cap(self.pick.ritual)

    @property
    def mastery(self) -> int:
        return self.mastery_at(self.pick.cell)

    def mastery_at(self, cell: Cell) -> int:
        return with_modifier(self.caster.rank_sum(cell), self.pick.modifier)

    def choose_caster(self, caster_id: str) -> None:
        caster = self._session.campaign.caster(caster_id)
        if caster and caster != self.caster:
            self._settle(caster)
            self.changed.emit()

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
        pick = _legal(replace(self.pick, **choices), self.caster)
        if pick != self.pick:
            self._picks[self.caster.id] = pick
            self.changed.emit()

    def set_practice(self, practice: bool) -> None:
        self.practice = practice
        self.changed.emit()

    def _restore(self) -> None:
        campaign = self._session.campaign
        try:
            saved = msgspec.json.decode(campaign.selection, type=_Selection)
        except msgspec.DecodeError:
            saved = _Selection()
        self._picks = saved.picks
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
        self.caster = caster
        self._picks[caster.id] = _legal(pick, caster)


def _legal(pick: Pick, caster: Caster) -> Pick:
    rules = caster.rules
    ritual = pick.ritual and rules.ritual_dice is not None
    return replace(
        pick,
        cell=Cell(
            _within(pick.cell.talent, 0, len(rules.talents) - 1),
            _within(pick.cell.sphere, 0, len(rules.spheres) - 1),
        ),
        pool=_within(pick.pool, 0, rules.cap(ritual)),
        need=_within(pick.need, 1, MAX_NEED),
        modifier=_within(pick.modifier, -MAX_MASTERY, MAX_MASTERY),
        ritual=ritual,
    )


def _within(value: int, lowest: int, highest: int) -> int:
    return min(max(value, lowest), highest)
