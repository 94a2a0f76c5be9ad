"""A second tap at the same spot, on every control of every screen of a phone."""

import pytest
from browser import middle
from msgspec.structs import replace
from phones import links_of
from waiting import until

from engine import load_ruleset
from engine.campaign.caster import Caster
from engine.play import intents as do
from engine.play.viewers import player_of
from engine.talents.spells import Cell, Spell

LEADS_ELSEWHERE = ("go", "back", "notes", "read")
# A tap that does nothing is answered with the screen as it now is. After it, the page no longer
# takes the next tap for half of a double tap, so that tap counts as a slow one would.
CATCH_UP = """
    const button = all("#screen")[0].appendChild(document.createElement("button"));
    button.dataset.do = "nothing";
    button.click();
    button.remove();
"""


class Table:
    """A phone whose casts are taken at once, so that its next screen is there for a second tap."""

    def __init__(self, app, phone_at, name):
        self.state = app.state
        self.caster_id = next(each.id for each in app.state.view.casters if each.name == name)
        self.phone = phone_at(links_of(app)[name])
        self.takes_casts = True
        self._app = app

    def as_player(self, intent):
        self.state.game.intent(intent, player_of(self.caster_id))

    def casts(self):
        """All that a slip of the finger could spoil."""
        view = self.state.view
        return [each.uid for each in self._app.stored], view.in_play, view.requests

    def let_game_answer(self):
        hub = self._app.window.side.phones.hub
        until(lambda: not hub._intake._taps)
        if self.takes_casts and self.state.view.requests:
            self.state.intent(do.TakeCast(self.state.view.requests[0].id))
        self.state.land()
        # It is in drawing a screen that its sums are asked for.
        until(lambda: not hub._stale)
        until(lambda: not any(each._slicer.is_busy for each in hub._screens.values()))
        self.phone.work(CATCH_UP)

    def start_afresh(self):
        """Leaves the phone on the Cast tab's plan, with no cast under way."""
        for request in self.state.view.requests:
            self.state.intent(do.DeclineCast(request.id))
        if self.state.game.view_for(player_of(self.caster_id)).plan.open_cast:
            self.state.intent(do.Interrupt(self.caster_id))
        self.let_game_answer()
        self.press("go", "cast")
        self.press("read")

    def press(self, does, value=None):
        """Works a control, if it is there, without a finger."""
        which = f"[data-do={does}]" if value is None else f"[data-do={does}][value='{value}']"
        self.phone.work("all(value)[0]?.click()", which)

    def try_every_control(self, set_up):
        set_up()
        self.let_game_answer()
        screen = self.phone.screen
        tried = set()
        for place in range(len(self.phone.controls())):
            if self.phone.screen != screen or tried & {"send", "switch"}:
                set_up()
                self.let_game_answer()
                assert self.phone.screen == screen
            if place < len(self.phone.controls()):
                control = self.phone.reach(place)
                if control["isEnabled"] and control["does"] != "wish":
                    self._tap_twice(control, screen)
                    tried.add(control["does"])
        return tried

    def _tap_twice(self, control, screen):
        phone = self.phone
        phone.touch(middle(control["box"]))
        self.let_game_answer()
        after_one = self.casts()
        is_same_screen = phone.screen == screen
        if is_same_screen and control["does"] != "send":
            assert phone.control_at(middle(control["box"]))["box"] == control["box"], control
        for met in phone.controls_at(spots_on(control["box"])):
            if met and met["isEnabled"] and met["does"] not in LEADS_ELSEWHERE:
                assert (met["does"], met["box"]) == (control["does"], control["box"]), control
        phone.touch(middle(control["box"]))
        self.let_game_answer()
        assert self.casts() == after_one, control


def spots_on(box):
    left, top, right, bottom = box
    return [middle(box), *((x, y) for x in (left + 5, right - 5) for y in (top + 5, bottom - 5))]


@pytest.fixture(autouse=True)
def no_pause_between_writes(monkeypatch):
    """Each tap is waited for until the game has taken it, so a pause would only be sat out."""
    monkeypatch.setattr("gui.phones.intake._SECONDS_BETWEEN_WRITES", 0)


@pytest.fixture
def morwen(app, phone_at):
    table = Table(app, phone_at, "Morwen")
    noted = Spell("Marrow", "Evoke", "Bone", notes="It rattles.")
    table.state.intent(do.ChangeSpell(table.caster_id, None, noted))
    table.state.intent(
        do.Improvise(table.caster_id, "A lance of bone, as long as a church is wide")
    )
    table.state.intent(do.TypeDice(table.caster_id, "5 5"))
    table.as_player(do.ChooseSpell(table.caster_id, noted))
    return table


@pytest.fixture
def ansel(app, phone_at):
    return Table(app, phone_at, "Brother Ansel")


@pytest.mark.parametrize("rules", ["draft", "ritual", "uncapped"])
def test_the_plan_of_a_cast(morwen, rules):
    morwen.state.intent(do.EditCaster(morwen.caster_id, system=load_ruleset(rules)))
    tried = morwen.try_every_control(morwen.start_afresh)
    assert tried >= {"go", "notes", "step_need", "pool", "stance", "send"}
    assert ("ritual" in tried, "step_pool" in tried) == (rules == "ritual", rules != "draft")


@pytest.mark.parametrize(
    ("place", "controls"),
    [
        ("change", {"improvise", "cell", "again", "spell", "back"}),
        ("spells", {"filter", "examples", "order", "take", "notes"}),
        ("histogram", {"back"}),
        ("table", {"go"}),
    ],
)
def test_the_screens_round_the_plan(morwen, place, controls):
    def set_up():
        morwen.start_afresh()
        morwen.press("go", place)

    assert morwen.try_every_control(set_up) >= controls


@pytest.mark.parametrize(
    ("place", "does"), [("cast", "counter"), ("table", "counter"), ("countering", "give_up")]
)
def test_a_counter(morwen, place, does):
    foe = replace(Caster.new("Vex", load_ruleset("draft")), is_gms=True)
    morwen.state.intent(do.AddCaster(foe))

    def set_up():
        morwen.as_player(do.GiveUpCounter(morwen.caster_id))
        morwen.state.intent(do.TypeDice(foe.id, "5 5"))
        morwen.start_afresh()
        if place == "countering":
            morwen.press("counter")
        else:
            morwen.press("go", place)

    assert does in morwen.try_every_control(set_up)


def test_the_pad(morwen):
    def set_up():
        morwen.start_afresh()
        morwen.press("go", "pad")
        morwen.press("die", 5)

    morwen.state.intent(do.EditCaster(morwen.caster_id, system=load_ruleset("uncapped")))
    assert morwen.try_every_control(set_up) >= {"die", "remove_die", "back", "own"}


@pytest.mark.parametrize(
    ("is_taken", "controls"), [(False, {"withdraw"}), (True, {"switch", "read"})]
)
def test_a_sent_cast_and_its_verdict(morwen, is_taken, controls):
    def set_up():
        morwen.start_afresh()
        morwen.as_player(do.ChooseCell(morwen.caster_id, Cell(2, 1)))
        morwen.as_player(do.SendCast(morwen.caster_id, "10 1 6"))
        morwen.let_game_answer()

    morwen.takes_casts = is_taken
    assert morwen.try_every_control(set_up) >= controls


@pytest.mark.parametrize(
    ("spell", "rolls", "then", "controls"),
    [
        ("Summon", 0, "", {"timing", "step_pool", "assign", "send"}),
        ("Summon", 0, "change", {"matrix_spell", "back"}),
        ("Summon", 1, "", {"height"}),
        ("Summon", 1, "height", {"send"}),
        ("Circle of Salt", 0, "", {"step_interruption", "send"}),
        ("Circle of Salt", 1, "", {"release", "send"}),
        ("Circle of Salt", 1, "pad", {"die", "back", "own"}),
    ],
)
def test_each_step_of_a_matrix_cast(ansel, spell, rolls, then, controls):
    def set_up():
        ansel.start_afresh()
        ansel.as_player(do.ChooseMatrixSpell(ansel.caster_id, spell))
        if rolls:
            ansel.state.intent(do.ChooseMatrixSpell(ansel.caster_id, spell))
            ansel.state.intent(do.TypeDice(ansel.caster_id, "1 2 3 4 5 6"))
            ansel.state.intent(do.NextTurn())
        if then == "height":
            ansel.state.intent(do.PickHeight(ansel.caster_id, 5))
        ansel.let_game_answer()
        ansel.press("go", then)

    assert ansel.try_every_control(set_up) >= controls


def test_a_quick_double_tap_acts_once(morwen):
    phone = morwen.phone
    morwen.start_afresh()
    morwen.takes_casts = False
    phone.touch(middle(phone.reach("My own dice")["box"]), times=2)
    assert phone.screen == "pad"
    phone.touch(middle(phone.reach("5")["box"]), times=2)
    assert phone.dice() == ["5", "5"]
