import csv

import msgspec
import pytest
from driver import (
    choose_file,
    choose_in_menu,
    choose_option,
    click,
    click_button,
    click_row,
    clipped,
    fill_in,
    overlapping_labels,
    painted_labels,
)
from PySide6.QtGui import QImage
from waiting import process_events, until_counted

from engine import load_ruleset
from engine.campaign.caster import SPELL_MATRIX
from engine.errors import BonecastError
from engine.play import intents as do
from engine.talents.house import house_rules
from engine.talents.mishaps import Faces
from engine.talents.ruleset import Ruleset
from gui.lab.form import RulesForm
from gui.lab.measures import MEASURES
from gui.lab.state import dice_of


@pytest.fixture
def lab(app):
    app.press("Ctrl+L")
    app.window.side.lab.resize(1280, 640)
    return counted(app.window.side.lab)


def counted(lab):
    until_counted(lab.state.slicer)
    process_events()
    return lab


def test_the_lab_plots_the_rules_and_says_what_it_finds(lab):
    assert "35.000% = 7/20" in lab.plots.heat_map.hover_text(3, 0)
    assert "At need 2, more than 3 dice is worse at Mastery 0" in lab.dice.reading.toPlainText()
    choose_option(lab.plots.measure, "Fizzle")
    assert "40.951%" in counted(lab).plots.heat_map.hover_text(5, 0)
    assert clipped(lab) == []


def test_four_rulesets_are_compared(lab):
    for box, name in zip(lab.plots.others, ("Doubles", "Exact", "Overreach"), strict=True):
        choose_option(box, name)
    lines = counted(lab).plots.curves.hover_text(2, 0).splitlines()
    assert [line.split(":")[0] for line in lines] == [
        "2 dice",
        "Draft (copy)",
        "Doubles",
        "Exact",
        "Overreach",
    ]
    assert "= 1/6," in lines[2]


def test_an_edit_moves_the_plots_and_saves_for_casters_to_use(app, lab):
    fields = lab.dice.form.fields
    fill_in(fields["name"], "<b>Gentle</b> & kind")
    fill_in(fields["mishap.fizzle"], "")
    fill_in(fields["scoring.target"], "3")
    assert "49.000%" in counted(lab).plots.heat_map.hover_text(2, 0)
    assert "shows 3 or more" in lab.dice.reading.toPlainText()
    click_button(lab, "Save as house game")
    assert app.state.campaign.undo_label == ""
    app.choose_system("<b>Gentle")
    assert app.plan.rules.scoring.target == 3

    fill_in(fields["scoring.target"], "4")
    click_button(lab, "Save as house game")
    click_button(app.dialog, "Replace")
    assert lab.editor.start.value().scoring.target == 4
    assert app.plan.rules.scoring.target == 3


def test_an_illegal_form_says_why_and_cannot_be_saved(lab):
    fill_in(lab.dice.form.fields["mishap.miscast"], "1")
    assert "Face 1 is in both “Fizzle faces” and “Wild faces”" in lab.editor.status.text()
    assert not lab.editor.save.isEnabled()


@pytest.mark.parametrize("preset", ["uncapped", "ritual", "doubles", "exact", "saltwind"])
def test_the_form_holds_any_preset(lab, preset):
    lab.dice.form.show_rules(load_ruleset(preset))
    assert lab.dice.form.applied_to(load_ruleset(preset)) == load_ruleset(preset)


class LaterFaces(Faces, frozen=True, tag="faces"):
    explodes: bool = False


class LaterRuleset(Ruleset, frozen=True, kw_only=True):
    """A ruleset as a later release might have it, with fields that the Lab has not heard of."""

    mishap: LaterFaces
    rerolls: int = 0


def later_ruleset():
    fields = msgspec.structs.asdict(load_ruleset("saltwind"))
    return LaterRuleset(**fields | {"mishap": LaterFaces((1,), explodes=True), "rerolls": 2})


def test_the_form_carries_over_every_field_that_it_does_not_edit(qtbot):
    game = later_ruleset()
    form = RulesForm()
    qtbot.addWidget(form)
    form.show_rules(game)
    form.fields["name"].setText("Edited")
    assert form.applied_to(game) == msgspec.structs.replace(game, name="Edited")


def test_the_sums_are_given_every_field_but_the_names_and_text():
    game = later_ruleset()
    dice = dice_of(game)
    assert (dice.rerolls, dice.mishap, dice.scoring) == (2, game.mishap, game.scoring)
    assert dice == dice_of(msgspec.structs.replace(game, name="Other", description="", examples=()))


@pytest.mark.parametrize("typed", ["{key}", "`die`"])
def test_the_form_labels_the_wrong_field_and_quotes_what_was_typed(qtbot, typed):
    game = load_ruleset("draft")
    form = RulesForm()
    qtbot.addWidget(form)
    form.show_rules(game)
    form.fields["mishap.fizzle"].setText(typed)
    with pytest.raises(BonecastError) as refusal:
        form.applied_to(game)
    assert form.with_labels(refusal.value) == (
        f"“Fizzle faces” must be a list of the die's faces, such as [1], not “{typed}”."
    )


def test_rules_export_and_import_and_a_wrong_file_changes_nothing(app, lab, tmp_path):
    choose_option(lab.editor.start, "Exact")
    click_button(lab, "Export game…")
    choose_file(lab, tmp_path / "exact.toml")
    choose_option(lab.editor.start, "Draft")
    click_button(lab, "Import…")
    choose_file(lab, tmp_path / "exact.toml")
    assert lab.state.view.rules.name == "Exact (copy)"
    (tmp_path / "bad.toml").write_text("die = 7")
    click_button(lab, "Import…")
    choose_file(lab, tmp_path / "bad.toml")
    assert "bad.toml: `die` must be" in app.dialog.text.text()
    assert lab.state.view.rules.name == "Exact (copy)"


def test_the_table_and_plots_export(lab, tmp_path):
    fill_in(lab.dice.form.fields["name"], "=1+1")
    choose_in_menu(counted(lab).plots.export.menu(), "Table")
    choose_file(lab, tmp_path / "odds.csv")
    rows = list(csv.DictReader((tmp_path / "odds.csv").read_text("utf-8-sig").splitlines()))
    assert [rows[2][key] for key in ("Ruleset", "Pool", "Clean", "Clean rolls")] == [
        "'=1+1",
        "3",
        "0.35",
        "350",
    ]
    choose_in_menu(lab.plots.export.menu(), "Heat Map")
    choose_file(lab, tmp_path / "heat.png")
    assert QImage(str(tmp_path / "heat.png")).width() > 500


def turn_to(lab, page):
    lab.tabs.setCurrentWidget(page)
    process_events()
    assert clipped(lab) == []
    return page


def test_a_game_made_in_the_lab_miscasts_into_its_own_chart_elsewhere(start, tmp_path, monkeypatch):
    app = start()
    app.press("Ctrl+L")
    lab = app.window.side.lab
    lab.resize(1280, 640)
    fill_in(lab.dice.form.fields["name"], "Hearth")
    choose_option(lab.dice.form.fields["scoring.kind"], "Faces with values")
    fill_in(lab.dice.form.face_values.fields[9], "2")
    grid = turn_to(lab, lab.grid)
    for _ in range(2):
        click(grid.talents.rows[0].remove)
    click(grid.spheres.add)
    for row, name in zip(grid.talents.rows, ("Bake", "Brew"), strict=False):
        fill_in(row.name, name)
    fill_in(grid.spheres.rows[4].name, "Bone")
    assert not lab.editor.export.isEnabled()
    fill_in(grid.spheres.rows[4].name, "Ember")
    choose_option(grid.spheres.rows[4].icon, "fire")
    assert grid.grid.squares[1, 4].mastery == 2
    click(grid.grid, grid.grid._boxes()[0, 4].center().toPoint())
    click(grid.examples.add)
    fill_in(app.dialog.name, "Crust ward")
    click(app.dialog.confirm)
    texts = turn_to(lab, lab.suggestions)
    choose_option(texts.chart.sphere, "Ember")
    fill_in(texts.chart.tiers["minor"], "The oven sulks.")
    fill_in(texts.guide.steps[0], "one bun")
    click(turn_to(lab, lab.matrix_spells).add)
    fill_in(app.dialog.name, "Proving song")
    click(app.dialog.confirm)
    turn_to(lab, lab.grid)
    fill_in(grid.spheres.rows[4].name, "Coal")
    click(lab.editor.export)
    choose_file(lab, tmp_path / "hearth.toml")
    assert not lab.draft.has_edits

    monkeypatch.setenv("BONECAST_HOME", str(tmp_path / "fresh"))
    app = start()
    app.drop(tmp_path / "hearth.toml")
    click(app.dialog.naming.to_lab)
    click(app.window.side.lab.editor.play)
    app.activate()
    assert app.plan.rules.sphere_icons[4] == "fire"
    app.cast("crust")
    assert app.window.page.finder.steps.list.source.rows[0].text == "one bun"
    app.cast("0 0")
    assert app.verdict.startswith("Miscast · 4 successes. Both 10s count for 4")
    assert (app.stored[-1].spell, app.stored[-1].prompt) == ("Crust ward", "The oven sulks.")
    app.use_rules(SPELL_MATRIX)
    assert app.plan.spell_name == "Proving song"


def test_edits_are_never_dropped_silently(app, lab):
    fill_in(lab.dice.form.fields["name"], "Mine")
    choose_option(lab.editor.start, "Exact", is_taken=False)
    click_button(app.dialog, "Keep Editing")
    assert (lab.draft.rules.name, lab.editor.start.currentText()) == ("Mine", "Draft")
    choose_option(lab.editor.start, "Exact", is_taken=False)
    click_button(app.dialog, "Save Them")
    assert [each.name for each in house_rules().rulesets.values()] == ["Mine"]
    assert (lab.draft.rules.name, lab.editor.start.currentText()) == ("Exact (copy)", "Exact")

    fill_in(lab.dice.form.fields["name"], "")
    lab.close()
    app.activate()
    app.press("Ctrl+Q")
    assert (app.window.isVisible(), lab.isVisible()) == (True, True)
    click_button(app.dialog, "Drop Them")
    assert not app.window.isVisible()


def test_a_house_game_is_renamed_and_deleted(app, lab):
    assert not lab.editor.delete.isEnabled()
    click(lab.editor.save)
    click(lab.editor.rename)
    fill_in(app.dialog.name, "Ours")
    click(app.dialog.confirm)
    assert (lab.editor.start.currentText(), lab.draft.rules.name) == ("Ours (house)", "Ours")
    assert not lab.draft.has_edits
    click(lab.editor.delete)
    click_button(app.dialog, "Delete")
    assert house_rules().rulesets == {}
    assert lab.plots.others[0].findText("Ours (house)") == -1


def test_removing_a_sphere_asks_before_its_text_goes(app, lab):
    choose_option(lab.editor.start, "Saltwind")
    grid = turn_to(lab, lab.grid)
    click_row(grid.examples.list, 0)
    click(grid.spheres.rows[0].remove)
    assert (
        app.dialog.text.text()
        == "With it go 6 example spells, its miscast prompts and its list of words."
    )
    click_button(app.dialog, "Remove")
    assert lab.draft.rules.spheres[0] == "Gale"


def test_a_campaigns_edits_open_in_the_lab_to_be_saved(app):
    app.state.intent(do.ChangeSpell(app.plan.caster.id, app.state.view.examples[0], None, True))
    app.act("game")
    click(app.dialog.lab)
    lab = app.window.side.lab
    assert lab.draft.has_edits
    click(lab.editor.save)
    [saved] = house_rules().rulesets.values()
    assert saved.examples == app.state.view.examples


def test_every_measure_is_plotted_with_its_values_while_comparing(lab, tmp_path):
    for box, name in zip(lab.plots.others, ("Doubles", "Exact", "Saltwind"), strict=True):
        choose_option(box, name)
    read = {}
    for as_odds in (True, False):
        click(lab.plots.as_odds)
        for measure in MEASURES:
            choose_option(lab.plots.measure, measure.name)
            read[measure.name, as_odds] = counted(lab).plots.curves.hover_text(2, 0).splitlines()[1]
            charts = (lab.plots.curves, lab.plots.heat_map)
            assert [*clipped(lab), *(p for each in charts for p in overlapping_labels(each))] == []
    assert read["Risk", True].startswith("Draft (copy): 32 to 1 against")
    assert read["Any mishap", False].startswith("Draft (copy): 4.000%")
    assert read["Mean successes", False] == "Draft (copy): 1.200 = 6/5"
    assert read["Least Mastery for a risk", False] == "Draft (copy): 1"
    assert read["Largest pool within a risk", False] == "Draft (copy): 5"
    assert lab.plots.heat_map.heat.bold >= {(1, 0), (3, 1)}

    choose_option(lab.plots.measure, "Clean")
    painted = [text for text, _ in painted_labels(counted(lab).plots.curves)]
    assert {"35%", "17%", "25%"} <= set(painted)
    assert "Bold: the highest in its row" in dict(painted_labels(lab.plots.heat_map))
    choose_in_menu(lab.plots.export.menu(), "Table")
    choose_file(lab, tmp_path / "odds.csv")
    rows = list(csv.DictReader((tmp_path / "odds.csv").read_text("utf-8-sig").splitlines()))
    assert {row["Ruleset"] for row in rows} == {"Draft (copy)", "Doubles", "Exact", "Saltwind"}
    assert (rows[1]["Risk"], rows[1]["Mean successes"]) == ("0.17", "1.2")
