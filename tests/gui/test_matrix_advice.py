"""The Spell Matrix's board, its Heights and its advice, in the window and on the display."""

import pytest
from driver import choose_option, click, click_row, clipped, fill_in
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from waiting import process_events, until_counted

from engine import matrix
from engine.play import intents as do

CHANT = 1


@pytest.fixture
def priest(app):
    app.window.resize(1280, 640)
    app.press("Ctrl+4")
    return app


def counted(app):
    until_counted(app.matrix.odds.wish.slicer)
    assert clipped(app.window) == []
    return app.matrix.odds.wish


def figures(odds):
    return [(row.text, row.tag, row.icon) for row in odds.list.source.rows]


def factors(app):
    return [each.tile.name for each in app.matrix.spell_panel.board.tiles.values()]


def drag(tile, down):
    top, button = tile.window(), Qt.MouseButton.LeftButton
    start = tile.mapTo(top, tile.rect().center())
    QTest.mousePress(top.windowHandle(), button, pos=start)
    for part in (0.5, 1):
        QTest.mouseMove(top.windowHandle(), start + QPoint(0, round(down * part)))
    QTest.mouseRelease(top.windowHandle(), button, pos=start + QPoint(0, down))
    process_events()


def test_factors_swap_by_a_drag_or_an_arrow_and_undo_puts_them_back(priest):
    tiles = priest.matrix.spell_panel.board.tiles
    places = [each.pos() for each in tiles.values()]
    drag(tiles["length"], tiles["width"].y() - tiles["length"].y())
    assert factors(priest) == ["Friendliness", "Power", "Potency"]
    drag(tiles["length"], -120)
    assert [each.pos() for each in tiles.values()] == places
    tiles["width"].setFocus()
    priest.press("Up", "Up", "Up")
    assert factors(priest) == ["Potency", "Friendliness", "Power"]
    priest.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert factors(priest) == ["Potency", "Power", "Friendliness"]


def test_the_answer_comes_first_and_follows_the_dice(priest):
    priest.type("++")
    assert counted(priest).answer.text() == (
        "With 5 dice, your wish comes true 3 times in 10. Will it turn on me? "
        "“Hostile” comes up 1 time in 400 if you take the most matching dice."
    )
    priest.cast("12155")
    click(priest.matrix.height_picker.choices[2])
    assert counted(priest).answer.text().endswith("comes up 1 time in 36 with these dice.")


def test_a_wish_ranks_the_assignments_and_a_click_takes_one(priest):
    priest.type("++")
    wish = counted(priest)
    for at, words in enumerate(("Any Power", "Any Potency", "devoted")):
        choose_option(wish.picker.choices[at], words)
    best = matrix.chance(5, (1, 1, 1), reaction=("length", 13))
    ranked = figures(counted(priest).assignments)
    assert len(ranked) == 6
    assert ranked[0] == ("Friendliness · Power · Potency", f"{float(best):.0%}", "star")
    assert not priest.state.campaign.undo_label
    click_row(wish.assignments.list, 0)
    assert priest.plan.spell.assignment == ("height", "width", "length")
    priest.press("Ctrl+Z")
    assert wish.assignments.list.current_value() == ("height", "length", "width")


def test_a_chant_says_whether_to_go_on(priest):
    click_row(priest.window.page.finder.list, CHANT)
    click(counted(priest).compares)
    assert figures(counted(priest).assignments)[0] == ("Radius · Strength · Potency", "87%", "star")
    priest.cast("521")
    later = matrix.chant(3, (5, 4, 2), [5, 2, 1], interruption=0.6).later
    fill_in(counted(priest).chant.risk.field, "60")
    assert figures(counted(priest).chant) == [
        ("Release now", "0%", ""),
        ("Chant again", f"{later:.0%}", "star"),
    ]
    priest.press("Return", "Ctrl+Return")
    assert figures(counted(priest).chant)[1][1] == f"{later / 0.4:.0%}"
    priest.cast("513")
    assert counted(priest).answer.text() == "Release now. These dice grant your wish."


def test_plan_shows_other_spells_during_a_chant(priest):
    click_row(priest.window.page.finder.list, CHANT)
    priest.cast("521")
    click_row(priest.open_plan().spells, 0)
    page = priest.open_plan()
    assert (page.name.text(), priest.plan.spell_name) == ("Summon", "Circle of Salt")
    choose_option(page.wish.choices[1], "Any Potency")
    assert priest.open_plan().spells.source.rows[0].detail == "6 Hit Dice, helpful"
    assert page.reactions.answer.text().startswith("“Hostile” comes up 1 time in 65")
    assert clipped(priest.window) == []
    click_row(page.spells, CHANT)
    assert priest.open_plan().answer.text().startswith("Chant again.")


def test_a_foes_wish_is_folded_away_until_it_is_asked_for(priest):
    priest.state.intent(do.EditCaster(priest.plan.caster.id, is_gms=True))
    process_events()
    wish = counted(priest)
    assert (wish.picker.isVisible(), wish.assignments.isVisible()) == (False, False)
    assert wish.answer.text().startswith("Will it turn on me?")
    click(wish.unfolds)
    assert counted(priest).assignments.isVisible()


def test_the_display_shows_the_board_and_then_the_heights(priest):
    display = priest.window.side.show_display()
    priest.activate()
    priest.type("+")
    until_counted(display.slicer)
    assert "likeliest Lengths" in display.accessibleDescription()
    assert "Length: Potency; Height: Power; Width: Friendliness" in display.accessibleDescription()
    priest.cast("12155")
    assert "likeliest" not in display.accessibleDescription()
    assert "Height 5, Width 2: 6 Hit Dice; Height 2" in display.accessibleDescription()
