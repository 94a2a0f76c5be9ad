"""What becomes of half-typed text when the turn, the caster or the campaign changes."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from driver import choose_file, click, click_button, fill_in
from phones import links_of
from waiting import until

from engine.campaign.files import create_campaign
from gui.widgets.text import Text

NEXT = "Ctrl+Return"
BACK = "Ctrl+Shift+Return"
HIDE = "Ctrl+Shift+H"


def start_fight(app):
    app.act("start_fight")
    app.confirm()


def open_editor(app):
    app.cast("bone wolves")
    app.cast("77")
    app.press("Ctrl+I")
    app.click_roster("Bone wolves")
    return app.named("roster").editor


def open_another_campaign(app, tmp_path):
    path = tmp_path / "Other.bonecast"
    create_campaign(path).close()
    app.drop(str(path))
    assert app.state.campaign.name == "Other"


@contextmanager
def file_held(app):
    app.window.files.backups.wait()
    with closing(sqlite3.connect(app.state.campaign.store.path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        yield


def shown_texts(app):
    return [each for each in app.window.findChildren(Text) if each.isVisible()]


def has_keys_at_home(app):
    return app.window.workspace.home().hasFocus()


@pytest.fixture(params=["dice", "spell", "check dice"])
def half_type(request, app):
    """Types a little into one of the fields, and returns that field."""

    def half_type():
        if request.param == "check dice":
            app.press("F7")
        app.type("gho" if request.param == "spell" else "5")
        field = app.window.focusWidget()
        assert field.text()
        return field

    # A summon, whose check is due from the next round on.
    app.press("Ctrl+4")
    app.cast("55")
    app.cast("534")
    app.press(NEXT, "Ctrl+1")
    return half_type


@pytest.mark.parametrize(
    ("in_a_fight", "key"), [(False, NEXT), (False, "Ctrl+2"), (True, NEXT), (True, BACK)]
)
def test_half_typed_text_does_not_cross(app, half_type, in_a_fight, key):
    if in_a_fight:
        start_fight(app)
        app.press(NEXT)
    field = half_type()
    app.press(key)
    assert field.text() == ""
    assert has_keys_at_home(app)


def test_half_typed_text_does_not_cross_to_another_campaign(app, half_type, tmp_path):
    field = half_type()
    open_another_campaign(app, tmp_path)
    assert field.text() == ""


@pytest.mark.parametrize("is_secret", [False, True])
def test_half_typed_text_outlasts_hiding_secrets(app, half_type, is_secret):
    if is_secret:
        app.press("Ctrl+U")
    field = half_type()
    typed = field.text()
    app.press(HIDE)
    assert app.window.page.hidden_notice.isVisible() == is_secret
    app.press(HIDE)
    app.type("6")
    assert field.text() == typed + "6"


def test_half_typed_text_outlasts_a_phones_tap(app, half_type, room):
    phone = room.join(links_of(app)["Ilse"])
    field = half_type()
    typed = field.text()
    phone.tap("send", ticket=phone.ticket)
    until(lambda: app.state.view.requests)
    assert field.text() == typed
    assert field.hasFocus()


def test_half_typed_text_outlasts_a_refused_turn_and_the_move_to_a_copy(app, half_type, tmp_path):
    field = half_type()
    typed = field.text()
    with file_held(app):
        app.press(NEXT)
        click_button(app.dialog, "Save a Copy and Use It…")
    choose_file(app.window, tmp_path / "Copy.bonecast")
    assert app.state.campaign.name == "Copy"
    assert field.text() == typed


def test_a_number_field_hands_the_keys_back(app):
    click(app.window.page.controls.need.field)
    app.press("Ctrl+2")
    app.cast("56")
    assert (app.stored[0].dice, app.stored[0].need) == ((5, 6), 1)


@pytest.mark.parametrize(
    ("in_a_fight", "key"),
    [(False, NEXT), (False, "Ctrl+1"), (False, "Ctrl+2"), (True, NEXT), (True, "Ctrl+2")],
)
def test_a_rows_editor_saves_closes_and_hands_the_keys_back(app, in_a_fight, key):
    if in_a_fight:
        start_fight(app)
    editor = open_editor(app)
    app.type("Pack")
    app.press(key)
    assert not editor.isVisible()
    app.cast("marrow lance")
    app.cast("56")
    assert app.stored[-1].spell == "Marrow lance"
    assert app.state.view.in_play[0].details.name == "Pack"


def test_rounds_that_were_typed_count_down_with_the_turn_that_saves_them(app):
    fill_in(open_editor(app).fields["rounds_left"], "3")
    app.press(NEXT)
    assert app.roster[1] == "Bone wolves, 2 rounds"


def test_a_bad_number_is_dropped_with_a_word_and_the_rest_is_saved(app):
    editor = open_editor(app)
    fill_in(editor.fields["count"], "lots")
    fill_in(editor.fields["note"], "Loyal")
    app.press(NEXT)
    assert app.roster[1] == "Bone wolves, lasting, Loyal"
    assert "not saved" in app.message
    assert has_keys_at_home(app)


def test_a_phones_tap_leaves_a_rows_editor_as_it_is(app, room):
    phone = room.join(links_of(app)["Ilse"])
    open_editor(app)
    app.type("Pa")
    phone.tap("send", ticket=phone.ticket)
    until(lambda: app.state.view.requests)
    app.cast("ck")
    assert app.roster[1] == "Pack, lasting"


def test_a_refused_write_keeps_the_editor_and_the_turn(app):
    editor = open_editor(app)
    app.type("Pack")
    with file_held(app):
        app.press(NEXT)
    app.dialog.reject()
    app.activate()
    assert app.dialog is None
    assert app.state.view.settings.round == 1
    assert editor.fields["name"].text() == "Pack"
    assert editor.fields["name"].hasFocus()


def test_an_edit_is_saved_in_the_campaign_that_is_left(app, tmp_path):
    first = app.state.campaign.store.path
    editor = open_editor(app)
    app.type("Pack")
    open_another_campaign(app, tmp_path)
    assert not editor.isVisible()
    app.drop(str(first))
    assert app.roster[1] == "Pack, lasting"


def test_hiding_secrets_keeps_an_editor_open_without_its_note(app):
    editor = open_editor(app)
    app.type("Pa")
    app.press(HIDE)
    assert not editor.fields["note"].isVisible()
    app.press(HIDE)
    app.cast("ck")
    assert app.roster[1] == "Pack, lasting"


def test_hiding_secrets_saves_and_closes_the_editor_of_a_secret(app):
    app.press("Ctrl+U")
    editor = open_editor(app)
    app.type("Pack")
    app.press(HIDE)
    assert not editor.isVisible()
    app.press(HIDE)
    assert app.roster[1].startswith("Pack")


@pytest.mark.parametrize("key", [NEXT, "Ctrl+2"])
def test_the_plan_pages_editor_saves_for_the_caster_it_was_opened_on(app, key):
    app.open_plan()
    app.press("F2")
    app.type("Rib cage")
    app.press(key)
    morwen, second = app.state.view.casters[:2]
    assert [each.name for each in morwen.spells] == ["Rib cage"]
    assert "Rib cage" not in [each.name for each in second.spells]
    assert app.named("planTable").hasFocus()


def test_the_plan_pages_editor_drops_a_bad_name_with_a_word(app):
    app.open_plan()
    app.press("F2", "Del", NEXT)
    assert not app.named("planTable").editor.isVisible()
    assert app.state.view.settings.round == 2
    assert any("not saved" in each.text() for each in shown_texts(app))


def test_a_refused_write_keeps_the_plan_pages_editor_and_is_told_once(app):
    app.open_plan()
    app.press("F2")
    app.type("Rib cage")
    with file_held(app):
        app.press(NEXT)
    app.dialog.reject()
    app.activate()
    assert app.dialog is None
    assert app.state.view.settings.round == 1
    app.press(NEXT)
    assert [each.name for each in app.plan.caster.spells] == ["Rib cage"]
