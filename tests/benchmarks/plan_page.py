"""How soon the Plan page follows a change, with 500 spells."""

import os
import tempfile
from itertools import cycle

from measure import milliseconds, report, spread
from PySide6.QtWidgets import QApplication

from engine.play import intents as do
from engine.talents.spells import Spell
from engine.talents.stance import Stance
from gui.plan.spell_model import Column
from gui.shell.launch import Application, open_window


def main():
    os.environ["BONECAST_HOME"] = tempfile.mkdtemp()
    _app, window = Application([]), open_window()
    state, casters = window.state, window.state.view.casters[:2]
    for caster in casters:
        cells = cycle(map(caster.cell_names, caster.cells()))
        spells = tuple(Spell(f"Spell {n}", *next(cells), n % 5 + 1) for n in range(500))
        state.intent(do.ImportSpells(caster.id, spells))
    window.menus.actions["plan"].trigger()
    page = window.workspace.planning

    def timed(change, n):
        change(n)
        while page.is_busy:
            QApplication.processEvents()
        QApplication.processEvents()

    changes = {
        "Stance": lambda n: page.spells.stances[list(Stance)[n % 3]].click(),
        "Caster": lambda n: state.intent(do.Select(casters[n % 2].id)),
        "Selected spell": lambda n: page.table.selectRow(n * 7 % 500),
        "A spell's need": lambda n: page.table.nudge_need(1 if n % 2 else -1),
        "Order": lambda n: page.table.spells.sort_by(Column(n % len(Column))),
        "Filter": lambda n: page.filter.setText(str(n % 10) if n % 2 else ""),
    }
    for name, change in changes.items():
        times = [milliseconds(lambda: timed(change, n)) for n in range(103)]  # noqa: B023
        report(name, spread(times[3:]), "50 ms")
    window.close()


if __name__ == "__main__":
    main()
