"""The menus list what applies, and nothing is out of the keyboard's reach."""

import re

from driver import choose_in_menu

from engine import load_ruleset
from gui.shell.actions import ACTIONS, MENUS, Group, Listed


def entries(menu):
    menu.aboutToShow.emit()
    texts = (each.text() for each in menu.actions() if not each.isSeparator())
    return [text.replace("&", "").partition("\t")[0] for text in texts]


def test_a_first_start_has_few_entries(app):
    menus = [app.menu(title.replace("&", "")) for title in MENUS]
    assert 40 < sum(len(entries(menu)) for menu in menus) <= 65
    for menu in menus:
        lines = "".join("-" if each.isSeparator() else "x" for each in menu.actions())
        assert re.fullmatch("x+(-x+)*", lines)


def test_an_entry_comes_and_goes_with_what_it_is_for(app):
    assert entries(app.menu("Round")) == [
        "Next Turn, or Next Round",
        "Start a Fight…",
        "Prepare an Encounter…",
    ]
    assert "Pin in Play" not in entries(app.menu("Journal"))
    app.cast("777")
    choose_in_menu(app.menu("Journal"), "Pin in Play")
    assert len(app.state.view.in_play) == 1
    app.press("Ctrl+Shift+N")
    app.confirm()
    assert "End the Fight…" in entries(app.menu("Round"))
    assert "Start a Fight…" not in entries(app.menu("Round"))
    assert "Start a Fight…" not in entries(app.window.workspace.roster.menu)


def test_ritual_is_offered_only_in_a_game_that_has_one(app):
    ritual = app.talents.grid_panel.ritual
    assert ("Ritual" in entries(app.menu("Cast")), ritual.isVisible()) == (False, False)
    app.use_rules(load_ruleset("ritual"))
    assert ("Ritual" in entries(app.menu("Cast")), ritual.isVisible()) == (True, True)


def test_a_key_works_before_its_menu_has_listed_it(app):
    app.cast("777")
    app.press("Ctrl+I", "Ctrl+Up", "F4")
    assert (len(app.state.view.in_play), app.plan.choices.need) == (1, 2)
    assert app.plan.caster.is_elsewhere


def test_rare_commands_are_grouped(app):
    choose_in_menu(app.menu("Caster"), "Move", "Move to the GM's Side")
    assert app.plan.caster.is_gms
    choose_in_menu(app.menu("View"), "Text Size", "Larger")
    assert app.state.preferences.values.zoom > 1


def test_f1_lists_every_command_that_no_menu_does(app):
    app.press("F1")
    keys = app.dialog.keys.toPlainText()
    unlisted = [each for each in ACTIONS if each.listed is Listed.NEVER]
    assert unlisted
    for action in unlisted:
        assert action.keys
        assert not action.text or f"{action.key_names}\n{action.text}" in keys


def test_no_two_entries_of_a_menu_share_a_letter():
    groups = [each.actions for menu in MENUS.values() for each in menu if isinstance(each, Group)]
    for menu in (*MENUS.values(), *groups):
        letters = re.findall("&(.)", " ".join(each.text for each in menu).lower())
        assert sorted(letters) == sorted(set(letters))
