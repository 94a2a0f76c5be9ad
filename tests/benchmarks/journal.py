"""The Journal and every export, with 100,000 casts and 5,000 spells. Needs a display."""

import gc
import os
import tempfile
from pathlib import Path
from time import perf_counter

from campaign import fill
from measure import milliseconds, report
from PySide6.QtWidgets import QApplication
from window import repainted, run_for

from engine.exchange.recap import Recap
from engine.play.intents import ImportSpells
from engine.talents.spells import Spell
from gui.journal.recap_files import FORMS, write_recap
from gui.roster.sheets import write_sheets
from gui.shell.launch import open_window
from gui.widgets.pdf import Paper
from gui.widgets.progress import ProgressDialog


def time_job(window, name, make_job):
    done, start = [], perf_counter()
    pauses = [
        milliseconds(
            lambda: ProgressDialog(window, name, make_job(), lambda: done.append(1)).begin()
        )
    ]
    while not done:
        pauses.append(milliseconds(QApplication.processEvents))
    report(name, f"longest pause {max(pauses):.0f} ms, in {perf_counter() - start:.1f} s", "50 ms")


def main(home):
    fill(home / "full.bonecast", 100_000)
    window = open_window(home / "full.bonecast")
    state, actions = window.state, window.menus.actions
    gc.freeze()  # As the command does.
    run_for(3000)
    report("The Journal opens", f"{repainted(window, actions['journal'].trigger):.0f} ms", "200 ms")
    export = actions["export_recap"]
    report("Export opens", f"{repainted(window, export.trigger):.0f} ms", "")
    QApplication.activeModalWidget().close()
    recap = Recap("Benchmark", state.log, state.log.evenings())
    for form in FORMS:
        time_job(window, form, lambda form=form: write_recap(home / f"recap.{form}", recap, form))
    caster = state.plan.caster
    cells = [caster.cell_names(cell) for cell in caster.cells()]
    spells = (Spell(f"Spell {n}", *cells[n % len(cells)], notes="It glows.") for n in range(4990))
    state.intent(ImportSpells(caster.id, tuple(spells)))
    run_for(500)
    sheet = ([state.plan.caster], state.view.settings, Paper.A4)
    time_job(window, "A sheet of 5,000 spells", lambda: write_sheets(home / "sheet.pdf", *sheet))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BONECAST_HOME"] = home
        main(Path(home))
