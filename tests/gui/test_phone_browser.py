"""Players' phones, as a real browser, against the real window."""

import pytest
from browser import middle
from msgspec.structs import replace
from phones import links_of, take
from waiting import until

from engine import load_ruleset
from engine.campaign.conditions import Condition
from engine.play import intents as do
from engine.talents.spells import Spell

LONG_NAME = "The Most Reverend Perpetua Wolfeschlegelsteinhausenbergerdorff of Łódź"
LONG_SPELL = "Archibald's Unreasonably Thorough Banishment of Everything Within Earshot"
CONSEQUENCE = ("Every candle in the parish gutters, and the dead turn over to listen. " * 5)[
    :299
] + "!"


def test_two_players_plan_cast_choose_and_come_back_after_a_restart(start, phone_at):
    app = start()
    links, before = links_of(app), app.plan
    morwen, ansel = phone_at(links["Morwen"]), phone_at(links["Brother Ansel"], "light")
    assert app.window.top_bar.phones.text() == "● 2 phones"

    morwen.tap("Change", "Manipulate Essence", "Compel ghost")
    morwen.look("change")
    morwen.tap("‹ To the cast", "4 dice")
    morwen.sees("Compel ghost Manipulate Essence · Mastery 1 · need 2")
    morwen.sees(
        "4 dice is best. It works 4 times in 5. About 1 cast in 8 has serious consequences."
    )
    morwen.sees("4 dice ★ 68% 80% 13%")
    morwen.look("cast")
    morwen.tap("Histogram")
    morwen.sees("Successes with 4 dice")
    morwen.look("histogram")
    assert app.plan == before

    morwen.tap("Back", "Cast with 4")
    morwen.sees("Manipulate Essence · Mastery 1 · need 2 Your cast is waiting for the GM")
    morwen.look("waiting")
    assert "Compel ghost, Take · F8, need 2 · 4 dice, Change or decline…" in app.roster
    take(app, 10, 8, 6, 1)
    morwen.sees("The dice are rolling")
    assert "Miscast ·" not in morwen.text
    app.wait(5)
    morwen.sees("Miscast · 3 successes It works, with serious consequences.")
    morwen.look("verdict")
    morwen.tap("Let it fizzle instead")
    morwen.sees("Let it miscast instead")
    assert ([each.verdict for each in app.stored], app.state.view.requests) == (["fizzle"], ())
    app.press("Ctrl+Z")
    morwen.sees("Let it fizzle instead")
    app.press("Ctrl+Z")
    morwen.sees("The GM undid the Compel ghost that you sent.")
    morwen.tap("Done")

    ansel.choose("Wish for Potency", "Any Potency")
    ansel.sees("Friendliness · Power · Potency ★")
    ansel.sees(
        "Will it turn on me? “Hostile” comes up 1 time in 65 if you take the most matching dice."
    )
    ansel.look("matrix")
    ansel.tap("Swap Power with the factor above")
    ansel.sees("Length the top die Power")
    ansel.look("board")
    ansel.tap("Swap Potency with the factor above")
    ansel.tap("My own dice", *"12155", "Send 5 dice")
    take(app)
    ansel.sees("6 Hit Dice Height 5, Width 2 Helpful or better 42% Never hostile")
    assert ansel.dice() == ["5 5", "2", "1 1"]
    ansel.look("height")

    app = start()
    ansel.sees("Cut off")
    ansel.look("cut-off")
    assert links_of(app) == links
    for phone in (morwen, ansel):
        phone.loses("Cut off")
    assert "Compel ghost" in morwen.text
    ansel.tap("Height 5")
    ansel.sees("“Hostile” never comes up with these dice. wary 17% · neutral 42%")
    ansel.look("reaction")
    app.dice.next = [4, 4]
    ansel.tap("Roll the reaction")
    ansel.sees("The dice are rolling")
    app.wait(5)
    ansel.sees("Friendliness 8 + 2 = 10, helpful")
    ansel.sees("Your wish is met")
    ansel.look("matrix-verdict")
    if morwen.tab.name == "chromium":
        assert all(url.startswith((links["Morwen"], "data:")) for url in morwen.tab.requests)


def test_own_dice_are_tapped_and_shown_before_they_are_sent(app, phone_at):
    phone = phone_at(links_of(app)["Morwen"])
    phone.tap("My own dice", "7", "1", "3", "Remove the last die", "10")
    assert phone.dice() == ["7", "1", "10"]
    phone.look("pad")
    phone.tap("2", "4")
    phone.sees("That is the most: 5 dice.")
    phone.tap("Remove the last die", "Remove the last die", "Send 3 dice")
    phone.sees("need 1 7 1 10 Your cast is waiting")
    take(app)
    assert app.stored[0].dice == (7, 1, 10)
    phone.tap("Done", "My own dice")
    assert phone.dice() == []


def test_a_chant_is_carried_on_and_released(app, phone_at):
    app.window.side.phones.hub.let_through(True)
    ansel = phone_at(links_of(app)["Brother Ansel"])
    ansel.tap("Spells", "Circle of Salt")
    ansel.look("wishes")
    ansel.tap("‹ To the cast")
    for round_due, faces, button in ((2, [5, 2, 5], "Chant with 3"), (3, [6, 5, 1], "Chant on")):
        app.dice.next = faces
        ansel.tap(button)
        ansel.sees("The dice are rolling")
        app.wait(5)
        ansel.sees(f"Your next dice are due when round {round_due} begins.")
        ansel.look("chant")
        app.press("Ctrl+Return")
        ansel.sees("Your next dice are due now.")
    assert ansel.dice() == ["6", "5 5 5", "2", "1"]
    ansel.sees("Release now. These dice grant your wish.")
    ansel.tap("Raise: Dice each round", "Release", "Height 5")
    ansel.sees("Length 6 · Height 5 · Width 3")


def test_a_reserve_and_added_dice_fit_a_small_phone(app, phone_at):
    app.window.side.phones.hub.let_through(True)
    app.state.intent(do.ChooseGame(load_ruleset("candle-ends")))
    phone = phone_at(links_of(app)["Morwen"])
    phone.tap("Change", "Burn Hearth", "‹ To the cast", "Raise: Need")
    phone.sees("Dire ones come 1 time in 36.")
    phone.look("reserve")
    phone.tap("My own dice", "5", "4", "4", "Send 3 dice")
    phone.sees("Candle dice: 1 of 4 left")
    phone.look("spent")
    phone.tap("Done")

    app.state.intent(do.ChooseGame(load_ruleset("undercity")))
    phone.tap("My own dice", "10", "Send 1 die")
    phone.sees("Roll 1 more die")
    phone.look("added")
    app.dice.next = [8]
    phone.tap("Roll 1 more")
    phone.sees("The dice are rolling")
    app.wait(5)
    phone.sees("2 successes")
    phone.look("again")


def test_a_tap_on_a_term_explains_it_and_moves_nothing(app, phone_at):
    phone = phone_at(links_of(app)["Morwen"])
    phone.sees("is best.")
    controls = phone.controls()
    box = phone.run("return describe(all('.term').find(e => e.innerText === 'need')).box")
    phone.touch(middle(box))
    phone.sees("Need is how many successes the spell calls for.")
    assert phone.controls() == controls
    phone.tap("Raise: Need")
    phone.loses("Need is how many")


def test_an_improvised_name_is_used_as_typed_and_offered_again(app, phone_at):
    phone = phone_at(links_of(app)["Morwen"])
    phone.tap("Change")
    phone.type("Improvised name", "<img src=x> lance")
    phone.tap("Manipulate Essence", "‹ To the cast", "Raise: Need")
    phone.tap("My own dice", "5", "6", "Send 2 dice")
    take(app)
    cast = app.stored[0]
    assert (cast.spell, cast.improvised, cast.talent) == ("<img src=x> lance", True, "Manipulate")
    phone.tap("Done", "Lower: Need", "Change", "Evoke Bone")
    assert phone.value_of("Improvised name") == ""
    phone.tap("<img src=x> lance")
    phone.look("improvised")
    phone.tap("‹ To the cast")
    phone.sees("<img src=x> lance Manipulate Essence · Mastery 1 · need 2")


def test_spells_and_the_table_keep_names_as_text(app, phone_at):
    state, (morwen, tobias, *_) = app.state, app.state.view.casters
    notes = "It <u>rattles</u>.\n" + "The marrow remembers. " * 40 + "The end."
    state.intent(do.ChangeSpell(morwen.id, None, Spell("Marrow", "Evoke", "Bone", notes=notes)))
    state.intent(do.EditCaster(morwen.id, "<b>x</b> the Unready, of Łódź & Beyond"))
    state.intent(do.StartFight("<i>The gate</i>", (morwen.id, tobias.id)))
    phone = phone_at(next(iter(links_of(app).values())), "light")
    phone.tap("Careful")
    until(lambda: app.plan.caster.stance == "careful")
    phone.tap("Spells", "Examples")
    phone.sees("for the Careful stance, with up to 5 dice.")
    phone.sees("Death bolt")
    phone.look("spells")
    phone.type("Filter", "rattles bone")
    phone.loses("Death bolt")
    phone.tap("It <u>rattles</u>")
    phone.sees("The marrow remembers. The end.")
    phone.tap("Back", "Marrow", "‹ To the cast")
    phone.sees("Marrow Evoke Bone")
    phone.look("notes")

    phone.tap("Table")
    state.intent(do.ChangeCondition(morwen.id, None, Condition("<script>1</script>", -1)))
    state.intent(do.TypeDice(tobias.id, "9 8 5"))
    state.intent(do.Pin(app.stored[-1].ref))
    for words in ("<b>x</b> the", "<i>The gate</i>", "<script>1</script>", "Clean · 3 successes"):
        phone.sees(words)
    phone.look("table")
    assert phone.run("return all('#screen :is(i, u, img, script), h1 b').length") == 0

    names = tuple(f"Name {letter}" for letter in "ABCDEFGHIJKL")
    large = replace(load_ruleset("uncapped"), talents=names, spheres=names, ranks=(0, 1, 2) * 4)
    state.intent(do.EditCaster(morwen.id, system=large))
    phone.tap("Cast", "Change", "Name L Name L")
    phone.look("large")


def test_the_phone_vibrates_and_its_title_changes_on_its_players_turn(app, phone_at):
    morwen, tobias, *_ = app.state.view.casters
    app.state.intent(do.StartFight("The gate", (morwen.id, tobias.id)))
    phone = phone_at(links_of(app)["Old Tobias"])
    phone.run("window.buzzes = 0; navigator.vibrate = () => { buzzes += 1; };")
    assert phone.title == "Old Tobias · Bonecast"
    app.press("Ctrl+Return")
    until(lambda: phone.title == "▶ Your turn · Old Tobias · Bonecast")
    phone.tap("Raise: Need", "Table")
    app.press("Ctrl+Return")
    until(lambda: phone.title == "Old Tobias · Bonecast")
    assert phone.run("return buzzes") == 1


@pytest.mark.parametrize("sides", [10, 20])
def test_long_names_a_long_consequence_and_30_dice_fit_a_small_phone(app, phone_at, sides):
    state, (morwen, tobias, *_) = app.state, app.state.view.casters
    rules = replace(load_ruleset("uncapped"), die=sides)
    spell = Spell(LONG_SPELL, "Manipulate", "Essence", need=12)
    state.intent(do.EditCaster(morwen.id, LONG_NAME, system=rules))
    state.intent(do.EditCaster(tobias.id, LONG_NAME[::-1]))
    state.intent(do.ChangeSpell(morwen.id, None, spell))
    state.intent(do.StartFight(LONG_SPELL, (tobias.id, morwen.id)))
    phone = phone_at(links_of(app)[LONG_NAME], size=(360, 560))
    phone.tap("Spells", LONG_SPELL)
    phone.look(f"small-spells-{sides}")
    phone.tap("‹ To the cast")
    phone.sees("is best.")
    phone.look(f"small-cast-{sides}")
    phone.tap("My own dice", *[str(sides), "5", "6", "7", "8"] * 6)
    phone.look(f"small-pad-{sides}")
    phone.tap("Send 30 dice")
    take(app)
    phone.sees("Miscast")
    state.intent(do.KeepConsequence(app.stored[-1].ref, CONSEQUENCE))
    phone.sees(CONSEQUENCE)
    assert len(" ".join(phone.dice()).split()) == 30
    phone.look(f"small-verdict-{sides}")
    phone.tap("Table")
    phone.look(f"small-table-{sides}")
