"""A phone that locks, reloads or loses the Wi-Fi, in a real browser."""

import pytest
from phones import links_of, take
from waiting import until

from engine.play import intents as do

# The laptop gets each tap, but its answer is lost on the way back.
LOSE_ANSWERS = """
    window.losesAnswers = true;
    const realFetch = window.fetch;
    window.fetch = async (url, options) => {
        if (losesAnswers && !url.includes("/tap?")) throw new TypeError();
        const response = await realFetch(url, options);
        if (losesAnswers) throw new TypeError();
        return response;
    };
"""


@pytest.fixture
def lock(app, monkeypatch):
    """Takes a phone off the network until the laptop has forgotten its page."""

    def lock(phone):
        phone.tab.set_offline(True)
        phone.sees("Cut off")
        forget_pages(app, monkeypatch)

    return lock


def forget_pages(app, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("gui.phones.server.SECONDS_OF_SILENCE", 0)
        until(lambda: not app.window.side.phones.hub.connected)


def unlock(phone):
    phone.tab.set_offline(False)
    phone.loses("Cut off")


def go_back(phone, screen):
    phone.run("history.back()")
    until(lambda: phone.screen == screen)


def test_a_lock_or_a_reload_keeps_the_page_as_it_was(app, phone_at, lock):
    phone = phone_at(links_of(app)["Morwen"])
    app.cast("77")
    phone.sees("Clean · 2 successes")
    phone.tap("Done", "Spells")
    phone.sees("Death bolt")
    phone.type("Filter", "ghost")
    phone.loses("Death bolt")
    lock(phone)
    unlock(phone)
    phone.reload()
    assert (phone.screen, phone.value_of("Filter")) == ("spells", "ghost")
    assert ("Compel ghost" in phone.text, "Death bolt" in phone.text) == (True, False)

    phone.tap("Cast", "My own dice", "7", "10")
    lock(phone)
    app.state.intent(do.StartFight("", (app.plan.caster.id,)))
    unlock(phone)
    phone.sees("Round 1")
    phone.tap("1")
    phone.reload()
    assert phone.dice() == ["7", "10", "1"]
    phone.tap("Send 3 dice")
    take(app)
    assert app.stored[-1].dice == (7, 10, 1)


def test_half_entered_dice_outlast_a_restart_of_the_laptop(start, phone_at):
    phone = phone_at(links_of(start())["Morwen"])
    phone.tap("My own dice", "7", "10")
    app = start()
    phone.sees("Cut off")
    links_of(app)
    phone.loses("Cut off")
    phone.tap("Send 2 dice")
    take(app)
    assert app.stored[-1].dice == (7, 10)


def test_back_leads_through_the_screens_before(app, phone_at):
    phone = phone_at(links_of(app)["Morwen"])
    phone.tap("Spells", "Table", "Cast", "My own dice")
    go_back(phone, "cast")
    phone.tap("Change", "‹ To the cast")
    until(lambda: phone.run("return history.state") == 3)
    go_back(phone, "table")
    phone.reload()
    go_back(phone, "spells")
    go_back(phone, "cast")

    # The pad is no longer behind a cast that has been sent from it.
    phone.tap("Table", "Cast", "My own dice", "5", "Send 1 die")
    until(lambda: phone.run("return history.state") == 2)
    go_back(phone, "table")


def test_a_link_that_ends_while_its_phone_is_offline_says_so(app, phone_at, lock):
    ilse = app.state.view.casters[2]
    phone = phone_at(links_of(app)["Ilse"])
    lock(phone)
    app.state.intent(do.Place((ilse.id,), is_gms=True))
    phone.tab.set_offline(False)
    phone.sees("This link has ended")
    assert ("Ilse" in phone.text + phone.title, "Trying again" in phone.text) == (False, False)
    phone.look("ended")

    app.state.intent(do.Undo())
    phone.run("dispatchEvent(new Event('online'))")
    phone.sees("Cast with")

    app.window.side.phones.hub.renew(ilse.id)
    phone.sees("This link has ended")
    phone.tab.reload()
    phone.sees("This link has ended")
    assert phone.run("return getComputedStyle(all('#ended')[0]).textAlign") == "center"
    phone.look("ended-reloaded")


def test_a_tap_whose_answer_is_lost_counts_once(app, phone_at):
    phone = phone_at(links_of(app)["Morwen"])
    phone.run(LOSE_ANSWERS)
    phone.run("""for (let n = 0; n < 3; n++) all('[aria-label="Raise: Need"]')[0].click()""")
    phone.sees("Cut off")
    phone.run("losesAnswers = false")
    phone.sees("Need 4")
    phone.tap("Lower: Need")
    assert "Need 3" in phone.text


def test_dice_that_were_sent_unheard_are_not_offered_again(app, phone_at, monkeypatch):
    phone = phone_at(links_of(app)["Morwen"])
    phone.tap("My own dice", "5", "6")
    phone.run(LOSE_ANSWERS + "dispatchEvent(new Event('offline')); all('.primary')[0].click();")
    take(app)
    forget_pages(app, monkeypatch)
    phone.run("losesAnswers = false")
    phone.sees("Clean · 2 successes")
    phone.tap("Done", "My own dice")
    assert (phone.dice(), len(app.stored), app.state.view.requests) == ([], 1, ())
