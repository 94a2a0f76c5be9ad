"""A whole fight, by keyboard alone."""

from driver import click_button, clipped, cut_names

NEXT = "Ctrl+Return"


def add(app, name, how_many="", keys=()):
    app.press("Ctrl+T")
    app.type(name)
    app.press("Tab")
    app.type(how_many)
    app.press(*keys, "Return")
    app.activate()


def enter(app, *texts):
    for text in texts:
        app.cast(text)


def looks_right(app):
    assert (clipped(app.window), cut_names(app.named("roster"))) == ([], [])
    said = app.window.side.display.accessibleDescription()
    assert not any(word in said for word in ("Lich", "Soul jar", "hp"))
    return said


def sit_down(start):
    app = start()
    app.window.resize(1280, 640)
    app.press("Ctrl+D")
    app.activate()
    return app


def test_three_rounds_with_a_mistake_and_a_restart(start):
    app = sit_down(start)
    add(app, "Sister Vashti")
    add(app, "Cultist", "6", (*["Tab"] * 9, "R"))
    add(app, "The Lich", keys=(*["Tab"] * 7, "Space"))
    enter(app, "ansel")
    app.press("F2", *["Tab"] * 4, "Down", "Return")
    app.activate()
    app.press("Ctrl+Shift+N")
    app.type("The barrow gate")
    app.press("Tab")
    enter(app, "15", "19", "17", "11", "9", "4", "6")
    app.press("Return")
    app.activate()
    assert app.roster == [
        "Old Tobias, ▶ turn",
        "Ilse",
        "Morwen",
        "Sister Vashti",
        "Brother Ansel",
        "The Lich, hidden",
        "Cultist × 6",
    ]

    enter(app, "bone wolves", "985")
    app.press(
        "Ctrl+I", "F6", "Down", "Return", "Tab", "Tab", "3", "Tab", "Tab", "2", "Return", NEXT
    )
    enter(app, "death", "7752")
    app.press(NEXT)
    enter(app, "com gh", "0 8 6 3 1")
    app.press("Ctrl+K")
    assert app.stored[-1].consequence in looks_right(app)
    app.press(NEXT, "Space", "Space", NEXT)
    enter(app, "circ", "552")
    before = looks_right(app)
    app.press(NEXT)
    assert (app.verdict, looks_right(app)) == ("Turn: The Lich. Nothing is due.", before)
    enter(app, "soul jar", "99")
    app.press(NEXT)
    enter(app, "57", "cult 3", "blood hex", "66")
    assert "Mastery" not in looks_right(app)

    app.press(NEXT, NEXT)
    enter(app, "222")
    app.press("Ctrl+Z")
    enter(app, "888")
    app.press(NEXT, NEXT, "Ctrl+Shift+Return")
    app = sit_down(start)
    assert (app.window.top_bar.round.text(), app.verdict) == (
        "Round 2",
        "Turn: Morwen. Nothing is due.",
    )
    assert "Bone wolves × 3, 1 round" in app.roster
    app.press(NEXT, NEXT)
    assert app.verdict == "Turn: Brother Ansel. Due now: Brother Ansel's chant."
    enter(app, "613")
    assert "Brother Ansel ▶, Cultist × 6, In play, A spell, Brother Ansel 6 dice" in looks_right(
        app
    )

    app.press(NEXT, NEXT, NEXT)
    assert app.verdict == "Turn: Old Tobias. Just ended: Bone wolves."
    app.press(NEXT, NEXT, NEXT, NEXT)
    enter(app, "566")
    app.press("Return", "5", "F6", "Down", "Return", "Tab", "Tab", "Tab")
    enter(app, "24")
    app.press("F6")
    enter(app, "-7")
    assert any(row.startswith("Circle of Salt, 17") for row in app.roster)
    looks_right(app)
    app.press(NEXT, NEXT, "Ctrl+Shift+E", "Return")
    assert app.roster[:2] + app.roster[-1:] == ["PARTY", "Morwen", "The Lich, hidden"]
    assert [(each.round, each.caster, each.spell) for each in app.stored] == [
        (1, "Old Tobias", "Bone wolves"),
        (1, "Ilse", "Death bolt"),
        (1, "Morwen", "Compel ghost"),
        (1, "Sister Vashti", "Assume Beast"),
        (1, "The Lich", "Soul jar"),
        (1, "Cultist 1", app.stored[5].spell),
        (1, "Cultist 3", "Blood hex"),
        (2, "Ilse", "Death bolt"),
        (3, "Old Tobias", "Bone wolves"),
        (3, "Brother Ansel", "Circle of Salt"),
        (3, "Circle of Salt", "Wound"),
        (3, "", ""),
    ]
    assert app.stored[7].dice == (8, 8, 8)


def test_the_manuals_first_fight(app):
    add(app, "Cultist", "4")
    click_button(app.window, "Start a fight…")
    app.type("The gate")
    app.confirm()
    enter(app, "compel")
    assert (app.plan.spell_name, app.plan.choices.need) == ("Compel ghost", 2)
    app.counted()
    app.press("Ctrl+G", "Space", NEXT)
    enter(app, "bone wolves", "9 8 5")
    app.press("Ctrl+I")
    app.click_roster("Bone wolves")
    enter(app, "")
    assert app.roster[-1] == "Cultist × 4"
    app.press(NEXT)
    enter(app, "0 0 0 0 0")
    click_button(app.window, "Keep and show")
    assert [(each.caster, each.mood) for each in app.stored[1:]] == [
        ("Old Tobias", "clean"),
        ("Ilse", "miscast"),
    ]
