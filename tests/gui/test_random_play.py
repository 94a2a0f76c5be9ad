from random import Random

import pytest
from waiting import process_events

from engine import load_ruleset, preset_ids
from engine.campaign.caster import SPELL_MATRIX
from engine.campaign.store import LogFilter
from engine.play.intents import DeleteCasters, StartFight
from engine.play.trays import SECRET_TRAY, Tray
from engine.play.viewers import TABLE

KEYS = (
    *("Space",) * 5,
    *("Up", "Down", "Left", "Right", "Return", "Return", "Escape", "Ctrl+R", "Ctrl+I", "Ctrl+J"),
    *("Ctrl+1", "Ctrl+2", "Ctrl+4", "Ctrl+4", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+G", "Ctrl+K"),
    *("Ctrl+U", "Ctrl+Return", "Ctrl+Return", "Ctrl+Return", "Ctrl+Shift+Return"),
    *(f"Ctrl+Shift+{letter}" for letter in "FRPVHADCLIB"),
    *("F3", "F4", "F6", "F6", "F7", "Alt+Up", "Alt+Down"),
)
LETTERS = "+++-[]<>bd"


@pytest.mark.parametrize("seed", range(3))
def test_random_play_raises_nothing_and_keeps_every_view_true(app, seed):
    random, state = Random(seed), app.state
    display = app.window.side.show_display()
    if seed:
        state.intent(StartFight("", tuple(each.id for each in state.view.casters)))
    display.resize(480, 300)
    app.activate()

    def act_if_offered():
        name = random.choice(["duplicate_caster", "delete_entry", "first_round"])
        if app.window.menus.actions[name].isEnabled():
            app.act(name)

    def delete_caster():
        if len(state.campaign.casters) > 2:
            state.try_intent(DeleteCasters((app.plan.caster.id,)))

    moves = {
        lambda: app.press(random.choice(KEYS)): 16,
        lambda: app.type(random.choice(LETTERS)): 14,
        lambda: app.cast("".join(random.choices("123456", k=random.choice([1, 2, 2, 4])))): 6,
        lambda: app.press("Escape"): 3,
        lambda: app.wait(random.choice([0.5, 1.1, 2])): 2,
        lambda: app.use_rules(
            random.choice([SPELL_MATRIX, load_ruleset(random.choice(preset_ids()))])
        ): 1,
        act_if_offered: 1,
        delete_caster: 0.2,
    }
    for move in random.choices(list(moves), list(moves.values()), k=300):
        move()
        process_events()
        assert app.dialog is None
        on_table, said = state.game._table.showing, display.accessibleDescription()
        if state.animator.flight:
            assert app.verdict == ""
            assert on_table.headline not in said
            continue
        wanted = app.window.workspace.journal.model
        shown = [row.value for row in wanted.rows]
        assert shown == state.campaign.store.entries(
            max(len(shown), 1), LogFilter(public_only=state.is_hiding)
        )
        if on_table and on_table.secret:
            assert on_table.why not in said
        if app.plan.holds_a_secret and not on_table:
            tray = state.game.view_for(TABLE).tray
            assert tray == SECRET_TRAY or (tray == Tray() and not app.plan.is_secret)
