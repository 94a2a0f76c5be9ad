"""A list of spells to tick, each with its line of description, for a caster to learn."""

from collections.abc import Iterable

from engine.campaign.caster import Caster
from engine.present.spell_table import Listed, listed_spells
from engine.talents.spells import Spell
from gui.widgets.rows import ListRow
from gui.widgets.tick_list import TickList


class SpellPicker(TickList):
    """The caster's own spells start ticked."""

    def __init__(self, caster: Caster, examples: Iterable[Spell]) -> None:
        in_grid = (each for each in listed_spells(caster, examples) if each.cell)
        super().__init__(
            "Wanted spells", ((_row(each), not each.is_example) for each in in_grid), 2
        )
        self.when_empty = "This game has no example spells."

    def spells(self) -> list[Spell]:
        return [each.value.spell for each in self.ticked()]

    def add(self, spell: Spell) -> None:
        """Put one at the top, ticked, in place of any with its name and cell."""
        others = [each for each in self.source.rows if each.value.spell.identity != spell.identity]
        self.source.show_rows([_row(Listed(spell, True, None, 0)), *others])
        self.tick(0, True)
        self.select_row(0)


def _row(listed: Listed) -> ListRow:
    spell = listed.spell
    return ListRow(listed, spell.name, spell.notes[:400], f"{listed.place} · need {spell.need}")
