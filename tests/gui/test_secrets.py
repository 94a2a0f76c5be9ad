"""Secrets, on the real display, real phones and the GM's own switches."""

import pytest
from cases import DATA
from driver import click, click_button, clipped, fill_in
from marked_evening import MarkedEvening
from msgspec.structs import replace
from phones import links_of
from waiting import process_events

from engine import load_ruleset
from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.exchange.caster_files import write_caster
from engine.play import intents as do
from engine.play.intents import ChangeCondition
from gui import theme


def villain(name="Lich", **facts):
    return replace(Caster.new(name, load_ruleset("draft")), is_gms=True, **facts)


def on_display(app):
    return app.window.side.show_display().accessibleDescription()


class Host:
    """The app with its display open, and a phone on each of two tabs."""

    def __init__(self, start, room):
        self._start = start
        self._room = room
        self.restart()

    @property
    def game(self):
        return self.app.state.game

    def restart(self):
        self.app = self._start()
        links = links_of(self.app)
        self.phones = [self._room.join(links[name]) for name in ("Ilse", "Brother Ansel")]
        self.display = self.app.window.side.show_display()

    def hear_phones(self, tab):
        """Gets the news that each phone has waiting, and then its screen on this tab."""
        for phone in self.phones:
            self._room.post(phone.link, f"news?page={phone.page}&seen=0")
            phone.tap("go", tab)


def test_no_marker_reaches_the_display_or_a_phone_until_it_is_revealed(start, room, brisk):
    host = Host(start, room)
    evening = MarkedEvening(host, seed=101)
    shown = []
    for moment, _ in enumerate(evening.moments(50)):
        host.hear_phones(("cast", "table", "spells", "table")[moment % 4])
        shown += [host.display.accessibleDescription(), *room.traffic]
        evening.check(host.display.accessibleDescription() + "".join(room.traffic))
        room.traffic.clear()
    evening.check(evening.recap())
    assert evening.markers > 10
    assert any(marker in each for marker in evening.revealed for each in shown)


def test_a_spell_typed_under_secret_is_kept_off_the_display_by_the_keys_too(start):
    app = start()
    on_display(app)
    app.activate()
    app.press("Ctrl+U")
    app.cast("animate dead")
    assert app.plan.spell_name.lower() == "animate dead"
    app.cast("d20")
    app.wait(5)
    app.press("Ctrl+2")
    app.cast("77")
    app.press("Ctrl+1")
    assert "animate" not in on_display(app).lower()
    app = start()
    assert (app.plan.spell_name.lower(), app.plan.is_secret) == ("animate dead", True)
    assert "animate" not in on_display(app).lower()


def test_secrets_stay_hidden_through_a_restart(start):
    app = start()
    app.state.intent(do.AddCaster(villain(secret=True)))
    app.press("Ctrl+Shift+H")
    app = start()
    assert app.window.page.hidden_notice.isVisible()
    assert "Lich" not in " ".join(app.roster)
    assert clipped(app.window) == []
    app.press("Ctrl+Shift+H")
    assert (app.window.page.hidden_notice.isVisible(), start().state.is_hiding) == (False, False)


def test_opening_another_campaign_keeps_its_selected_foe_off_the_display(start, tmp_path):
    start(tmp_path / "crypt.bonecast").state.intent(do.AddCaster(villain("Cultist")))
    app = start(tmp_path / "mill.bonecast")
    on_display(app)
    app.window.files.open(tmp_path / "crypt.bonecast")
    assert (app.plan.caster.name, "Cultist" in on_display(app)) == ("Cultist", False)


def test_a_new_caster_is_the_gms_once_they_have_one_unless_a_player_is_named(app):
    app.state.intent(do.AddCaster(villain("Cultist")))
    app.act("add_caster")
    assert app.dialog.side.currentText() == "The GM's"
    fill_in(app.dialog.player, "Jo")
    assert app.dialog.side.currentText() == "The party"


def test_an_imported_villain_stays_hidden_and_gets_no_link(app, tmp_path):
    write_caster(tmp_path / "lich.toml", villain(secret=True))
    app.drop(str(tmp_path / "lich.toml"))
    assert (app.dialog, app.plan.caster.name, app.plan.caster.secret) == (None, "Lich", True)
    assert "Lich" not in links_of(app)


@pytest.mark.parametrize(
    ("answer", "is_gms"), [("Add to the GM's Side", True), ("Add to the Party", False)]
)
def test_an_older_file_with_no_side_is_asked_about(app, answer, is_gms):
    app.state.intent(do.AddCaster(villain()))
    app.drop(str(DATA / "caster-2.toml"))
    assert (clipped(app.dialog), len(app.state.view.casters)) == ([], 5)
    click_button(app.dialog, answer)
    assert (app.plan.caster.name, app.plan.caster.is_gms) == ("Cultist", is_gms)


def test_updating_one_of_the_party_from_a_villains_file_warns_of_it(app, tmp_path):
    write_caster(tmp_path / "double.toml", villain("Ilse", secret=True))
    app.drop(str(tmp_path / "double.toml"))
    assert app.dialog.warning.isVisible()
    click_button(app.dialog, "Add as Another")
    assert (app.plan.caster.name, app.plan.caster.is_partys) == ("Ilse 2", False)


def test_a_conditions_secret_switch(app, room, brisk):
    phone = room.join(links_of(app)["Morwen"])
    app.act("condition")
    fill_in(app.dialog.name, "Lycanthropy")
    app.dialog.secret.click()
    assert clipped(app.dialog) == []
    app.confirm()
    assert app.roster[app.roster_row("Morwen") + 1] == "Lycanthropy, secret"
    phone.tap("go", "table")
    phone.wait_for("Latest casts")
    assert "Lyc" not in "".join(room.traffic)
    app.click_roster("Lycanthropy")
    app.dialog.secret.click()
    app.confirm()
    phone.wait_for("Lycanthropy")


def test_a_casters_sheet_says_which_conditions_are_secret(app):
    for condition in (Condition("Lycanthropy", secret=True), Condition("Limp")):
        app.state.intent(ChangeCondition(app.plan.caster.id, None, condition))
    app.act("edit_caster")
    rows = app.dialog.conditions.source.rows
    assert [(row.text, row.tag) for row in rows] == [("Lycanthropy", "secret"), ("Limp", "")]


def test_an_effects_secret_switch(app):
    app.cast("77")
    app.act("pin")
    app.press("Ctrl+2")
    assert "Evoke Bone" in on_display(app).partition("In play")[2]
    app.activate()
    app.click_roster("Evoke Bone")
    switch = app.named("roster").editor.secret
    click(switch)
    process_events()
    assert (switch.isChecked(), clipped(app.window)) == (True, [])
    assert switch.grab().toImage().pixelColor(5, switch.height() // 2) == theme.colour("accent")
    assert "In play" not in on_display(app)
