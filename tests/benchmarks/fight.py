"""A fight of 50 casters with 200 effects, and a roster of 200. Needs a display."""

import gc
import os
import tempfile

from measure import report, spread
from msgspec.structs import replace
from window import repainted, run_for

from engine.play import intents as do
from gui.shell.launch import open_window


def add_casters(state, total):
    while (count := len(state.view.casters)) < total:
        model = state.view.casters[3 if count % 2 else 0]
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


def turns(window, count):
    return spread(
        [repainted(window, window.menus.actions["next_turn"].trigger) for _ in range(count)]
    )


def main():
    window = open_window()
    state = window.state
    add_casters(state, 50)
    add_effects(state, 4)
    assert len(state.view.in_play) == 200
    gc.freeze()  # As the command does.
    run_for(500)
    report("Next Round, with no fight", turns(window, 20), "")
    state.intent(do.StartFight("", tuple(each.id for each in state.view.casters)))
    report("Next Turn", turns(window, 200), "30 ms")
    display = window.side.show_display()
    display.move(window.width(), 0)
    run_for(500)
    report("Next Turn, with the display open", turns(window, 200), "30 ms")
    display.close()
    add_casters(state, 200)
    report("Next Turn, with a roster of 200", turns(window, 200), "")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BONECAST_HOME"] = home
        main()
