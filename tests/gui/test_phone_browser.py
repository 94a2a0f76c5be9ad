"""Players' phones, as a real browser, against the real window."""

from contextlib import closing

import pytest
from browser import Browser
from msgspec.structs import replace
from phones import links_of
from waiting import until

from engine import load_ruleset
from engine.campaign.conditions import Condition
from engine.play import intents as do


@pytest.fixture(scope="module")
def browser(qapp):
    with closing(Browser()) as browser:
        yield browser


@pytest.fixture
def phone_at(browser, brisk):
    phones = []
    yield lambda *arguments: phones.append(browser.phone(*arguments)) or phones[-1]
    for each in phones:
        each.run(each.context.close)


def take(app, *faces):
    until(lambda: app.state.view.requests)
    app.dice.next = list(faces)
    app.press("F8")


def test_two_players_plan_cast_choose_and_come_back_after_a_restart(start, phone_at):
    app = start()
    links, before = links_of(app), app.plan
    morwen, ansel = phone_at(links["Morwen"]), phone_at(links["Brother Ansel"], "light")
    assert app.window.top_bar.phones.text() == "● 2 phones"

    morwen.tap("Manipulate Essence")
    morwen.choose("Spell", "Compel ghost")
    morwen.tap("Raise: Need")
    morwen.sees("4 dice ★ 68% 13%")
    morwen.tap("4 dice")
    morwen.sees("Cast with 4")
    morwen.look("cast")
    morwen.tap("Histogram")
    morwen.sees("Successes with 4 dice")
    morwen.look("histogram")
    assert app.plan == before

    morwen.tap("Cast with 4", times=2)
    morwen.sees("Compel ghost is waiting for the GM")
    assert "Compel ghost, Take · F8, need 2 · 4 dice, Change or decline…" in app.roster
    take(app, 10, 8, 6, 1)
    morwen.sees("The dice are rolling")
    assert "Miscast ·" not in morwen.text
    app.wait(5)
    morwen.sees("Miscast · 3 successes")
    morwen.look("verdict")
    morwen.tap("Fizzle instead", times=2)
    morwen.sees("Miscast instead")
    assert ([each.verdict for each in app.stored], app.state.view.requests) == (["fizzle"], ())
    app.press("Ctrl+Z")
    morwen.sees("Fizzle instead")
    app.press("Ctrl+Z")
    morwen.loses("3 successes")

    ansel.choose("Wish for Potency", "Any Potency")
    ansel.sees("Friendliness · Power · Potency ★")
    ansel.look("matrix")
    ansel.tap("My own dice")
    ansel.enter("Your dice", "1 2 9")
    ansel.sees("A d6 has no face")
    ansel.look("typing")
    ansel.enter("Your dice", "1 2 1 5 5")
    take(app)
    ansel.sees("wary 17% · neutral 42%")
    ansel.look("height")

    app = start()
    ansel.sees("Cut off")
    ansel.look("cut-off")
    assert links_of(app) == links
    for phone in (morwen, ansel):
        phone.wait_until_live()
    assert "Compel ghost" in morwen.text
    ansel.tap("Height 5")
    app.dice.next = [4, 4]
    ansel.tap("Roll the reaction")
    ansel.sees("The dice are rolling")
    app.wait(5)
    ansel.sees("Friendliness 8 + 2 = 10, helpful")
    assert all(url.startswith((links["Morwen"], "data:")) for url in morwen.requests)


def test_a_chant_is_carried_on_and_released(app, phone_at):
    app.window.side.phones.hub.let_through(True)
    ansel = phone_at(links_of(app)["Brother Ansel"])
    ansel.tap("Spells")
    ansel.tap("Circle of Salt")
    ansel.sees("Radius")
    ansel.look("wishes")
    ansel.tap("Cast")
    for faces, button in (([5, 5, 2], "Chant with 3"), ([6, 5, 1], "Chant on")):
        app.dice.next = faces
        ansel.tap(button)
        ansel.sees("The dice are rolling")
        app.wait(5)
        ansel.sees("Not yet due")
        ansel.look("chant")
        app.press("Ctrl+Return")
        ansel.loses("Not yet due")
    ansel.tap("Release")
    ansel.tap("Height 5")
    ansel.sees("Length 6 · Height 5 · Width 3")


def test_spells_and_the_table_keep_names_as_text_and_catch_up(app, phone_at):
    state, (morwen, tobias, *_) = app.state, app.state.view.casters
    state.intent(do.EditCaster(morwen.id, "<b>x</b> the Unready, of Łódź & Beyond"))
    state.intent(do.StartFight("<i>The gate</i>", (morwen.id, tobias.id)))
    phone = phone_at(next(iter(links_of(app).values())), "light")
    phone.sees("Your turn")
    phone.tap("Careful")
    until(lambda: app.plan.caster.stance == "careful")
    phone.enter("Improvised name", "<img src=x> lance")
    phone.sees("<img src=x> lance")
    phone.tap("Spells")
    phone.sees("Death bolt")
    phone.look("spells")
    phone.enter("Filter", "ghost")
    phone.loses("Death bolt")
    phone.tap("Compel ghost")
    phone.sees("Mastery 1 works risk")
    phone.tap("Table")
    phone.sees("Latest casts")

    phone.run(phone.context.set_offline, True)
    phone.sees("Cut off")
    state.intent(do.ChangeCondition(morwen.id, None, Condition("<script>1</script>", -1)))
    state.intent(do.TypeDice(tobias.id, "9 8 5"))
    state.intent(do.Pin(app.stored[-1].ref))
    phone.run(phone.context.set_offline, False)
    phone.wait_until_live()
    phone.run(phone.page.reload)
    phone.tap("Table")
    for words in ("<b>x</b> the", "<i>The gate</i>", "<script>1</script>", "Clean · 3 successes"):
        phone.sees(words)
    phone.look("table")
    assert phone.run(phone.page.locator("#screen :is(i, img, script), h1 b").count) == 0

    names = tuple(f"Name {letter}" for letter in "ABCDEFGHIJKL")
    large = replace(load_ruleset("uncapped"), talents=names, spheres=names, ranks=(0, 1, 2) * 4)
    state.intent(do.EditCaster(morwen.id, system=large))
    phone.tap("Cast")
    phone.tap("Name L Name L")
    phone.tap("Histogram")
    phone.sees("Successes with")
    phone.look("large")
