"""The Play page's answers: the sentence, the terms, a ruling and the steps of need."""

from driver import click_row, clipped, fill_in
from PySide6.QtCore import QPointF, Qt
from waiting import process_events, until_counted

from engine.talents.contents import meanings_in
from engine.talents.spells import Cell

RATS = "Ask the rats who came through the gate"


def answer(app):
    app.counted()
    assert clipped(app.window) == []
    return app.talents.odds.answer


def offered(app):
    return [row.value.about for row in app.window.page.finder.list.source.rows]


def test_the_sentence_follows_the_pool_and_names_the_best(app):
    app.state.choose(cell=Cell(0, 1), need=2, pool=3)
    assert answer(app).text().startswith("3 dice is best")
    app.type("+")
    assert answer(app).text().startswith("With 4 dice, it works 4 times in 7. About 1 cast in 4")
    assert "3 dice is best" in answer(app).text()


def test_a_bad_bet_is_called_one(app):
    app.state.choose(cell=Cell(0, 1), need=3, pool=5)
    said = answer(app).text()
    assert said.startswith("5 dice is best, but it is a bad bet.")
    assert said.endswith("4 dice is nearly as good, with serious consequences instead of dire.")


def test_the_sentences_terms_explain_themselves_under_the_pointer(app):
    app.state.choose(cell=Cell(0, 1), need=3, pool=5)
    sentence = answer(app)
    points = (QPointF(x, y) for x in range(0, sentence.width(), 6) for y in (8, 25))
    meanings = {sentence.meaning_at(point)[:18] for point in points}
    assert meanings >= {"For a Steady caste", "A cast works when ", "Consequences come "}


def test_a_header_says_what_its_sphere_is_for(app):
    model = app.named("spellGrid").model()
    hint = model.headerData(0, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)
    assert meanings_in(app.plan.rules, "sphere")[0].about[:30] in hint


def test_the_suggested_cell_comes_first_unless_one_was_picked(app):
    app.type(RATS)
    assert offered(app)[0] == "Commune Beast"
    app.press("Escape")
    app.pick_cell(0, 1)
    picked = app.plan.terms.cell_name
    app.type(RATS)
    assert offered(app)[:2] == [picked, "Commune Beast"]


def test_an_improvised_spell_does_not_inherit_the_last_spells_need(app):
    app.cast("compel gh")
    assert app.plan.choices.need == 2
    app.cast(RATS)
    assert app.plan.choices.need == 1


def test_a_best_pool_that_brings_a_risk_says_so(app):
    assert (
        answer(app)
        .text()
        .endswith(
            "5 dice is best. With 5, consequences come less than 1 time in 1,000, and can be dire."
        )
    )


def test_a_click_on_a_step_sets_the_need_and_the_spell_comes_back_with_it(start):
    app = start()
    app.cast(RATS)
    steps = app.window.page.finder.steps
    until_counted(steps.slicer)
    assert (steps.isVisible(), app.window.page.finder.list.isVisible()) == (True, False)
    chances = [int(row.tag.strip("<%")) for row in steps.list.source.rows]
    assert (len(chances), chances) == (5, sorted(set(chances), reverse=True))
    click_row(steps.list, 2)
    app.cast("777")
    assert (app.stored[0].talent, app.stored[0].need) == ("Commune", 3)

    app = start()
    app.state.choose(cell=Cell(0, 0), need=1)
    app.cast("ask the ra")
    assert (app.plan.terms.cell_name, app.plan.choices.need) == ("Commune Beast", 3)


def test_words_typed_in_the_lab_point_to_their_cell(app):
    lab = app.window.side.show_lab()
    lab.tabs.setCurrentWidget(lab.meanings)
    process_events()
    page = lab.meanings
    fill_in(page.trial, "zorp")
    assert page.outcome.text() == "No word of it points to a cell."
    fill_in(page.words, "zorp, <b>")
    assert page.outcome.text().startswith("Commune Darkness (“zorp”)")
    assert meanings_in(lab.draft.rules, "talent")[0].words == ("zorp", "<b>")
    assert clipped(lab) == []
