"""A fight of 50 casters with 200 effects, and a roster of 200. Needs a display."""

import gc
import os
import tempfile
from itertools import cycle

from measure import report, spread
from msgspec.structs import replace
from window import repainted, run_for

from engine.play import intents as do
from gui.shell.launch import open_window


def add_casters(state, total):
    while (count := len(state.view.casters)) < total:
        model = state.view.casters[3 if count % 6 < 3 else 0]
        state.intent(do.AddCaster(replace(model, is_gms=True), as_copy=True))


def add_effects(state, each):
    """Summons that owe a check each round, and pinned casts that count their rounds."""
    for caster in state.view.casters:
        for _ in range(each):
            if caster.uses_matrix:
                steps = (do.TypeDice(caster.id, "55"), do.PickHeight(caster.id, 5))
                for step in (*steps, do.TypeDice(caster.id, "34")):
                    state.intent(step)
            else:
                state.intent(do.TypeDice(caster.id, "777"))
                state.intent(do.Pin(state.view.tray.result.entry.ref))
                state.intent(do.EditInPlay(state.view.in_play[-1].key, "rounds_left", "99"))


def make_unlike(state):
    """The casters are copies of two, so that a turn often finds its odds counted and drawn."""
    for at, caster in enumerate(state.view.casters):
        if caster.uses_matrix:
            state.intent(do.Choose(caster.id, pool=2 + at % 7))
        else:
            cells = caster.cells()
            state.intent(do.Choose(caster.id, cell=cells[at % len(cells)], need=1 + at % 4))


def turns(window, name, count, budget=""):
    """A turn that changes the system replaces most of the page, so those are timed apart."""
    times = {"": [], ", to the other system": []}
    for _ in range(count):
        before = window.page.system
        taken = repainted(window, window.menus.actions["next_turn"].trigger)
        times["" if window.page.system is before else ", to the other system"].append(taken)
    for kind, taken in times.items():
        if taken:
            report(name + kind, spread(taken), budget)


def main():
    window = open_window()
    state = window.state
    add_casters(state, 50)
    add_effects(state, 4)
    assert len(state.view.in_play) == 200
    gc.freeze()  # As the command does.
    run_for(500)
    turns(window, "Next Round, with no fight", 20)
    state.intent(do.StartFight("", tuple(each.id for each in state.view.casters)))
    turns(window, "Next Turn", 200, "30 ms")
    cells = cycle(state.view.casters[0].cells())
    state.intent(do.Select(state.view.casters[0].id))
    changes = [repainted(window, lambda: state.choose(cell=next(cells))) for _ in range(100)]
    report("A change of cell, to compare", spread(changes), "16 ms")
    display = window.side.show_display()
    display.move(window.width(), 0)
    run_for(500)
    turns(window, "Next Turn, with the display open", 200, "30 ms")
    make_unlike(state)
    turns(window, "Next Turn, with the display open and unlike casters", 200)
    display.close()
    add_casters(state, 200)
    turns(window, "Next Turn, with a roster of 200", 200)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BONECAST_HOME"] = home
        main()
