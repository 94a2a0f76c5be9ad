from contextlib import suppress
from queue import Queue
from random import Random
from threading import Event

import numpy as np
import pytest
from driver import choose_in_menu
from PySide6.QtWidgets import QMenu

from engine.play.intents import EditCaster
from engine.talents.outcomes import Verdict
from gui.sound.speaker import Speaker, system_backends
from gui.sound.synth import RATE, clatter, cue
from gui.tray.slide import TUMBLE_SECONDS, Hit, Surface
from gui.tray.throw import THROW_SECONDS, Throw


@pytest.fixture
def heard(monkeypatch):
    """The samples of each sound that is played, and "stop" for each stop."""
    sounds = []
    monkeypatch.setattr(Speaker, "play", lambda _, render, __: sounds.append(render()))
    monkeypatch.setattr(Speaker, "stop", lambda _: sounds.append("stop"))
    return sounds


def loudness(samples, start, end):
    return np.abs(samples[max(round(start * RATE), 0) : max(round(end * RATE), 1)]).max(initial=0)


@pytest.mark.parametrize("speed", [0.6, 1, 1.8])
def test_each_click_comes_within_10_ms_of_its_collision(speed):
    surfaces = set()
    for seed in range(12):
        hits = Throw(10, [1] * (1 + seed % 4), Random(seed)).hits
        samples, times = clatter(hits, speed), np.array([hit.seconds / speed for hit in hits])
        for hit, seconds in zip(hits, times, strict=True):
            is_alone = not ((times < seconds) & (times > seconds - 0.09)).any()
            if hit.strength > 0.01:
                assert loudness(samples, seconds, seconds + 0.01) > 0.01
            if hit.strength > 0.01 and is_alone:
                assert loudness(samples, seconds - 0.01, seconds - 0.0005) < 0.003
                surfaces.add(hit.surface)
        # And nothing sounds where nothing has hit.
        loud = np.flatnonzero(np.abs(samples) > 0.01) / RATE + 1 / RATE
        assert (loud - times[np.searchsorted(times, loud) - 1] < 0.07).all()
    assert surfaces == set(Surface)


def test_the_collisions_are_those_that_are_seen():
    for seed in range(10):
        throw = Throw(6, [1, 2], Random(seed))
        for seconds, surface, _ in throw.hits:
            moment = throw.at(seconds)
            places = moment.places * (throw.width - 2, throw.depth - 2)
            gap = {
                Surface.FELT: moment.hops.min(),
                Surface.DIE: np.linalg.norm(places[0] - places[1]) - 2,
                Surface.RIM: min(places.min(), ((throw.width - 2, throw.depth - 2) - places).min()),
            }
            assert 0 <= seconds <= TUMBLE_SECONDS
            assert gap[surface] < (1e-9 if surface is Surface.FELT else 0.5)


@pytest.mark.parametrize("count", [1, 12, 30, 100])
def test_no_throw_clips(count):
    assert 0.1 < np.abs(clatter(Throw(20, [1] * count, Random(count)).hits, 1.8)).max() < 0.9


@pytest.mark.parametrize("surface", Surface)
def test_a_harder_hit_is_louder(surface):
    soft, hard = (np.abs(clatter([Hit(0, surface, each)])).max() for each in (0.1, 0.9))
    assert hard > 3 * soft


def test_each_verdict_has_a_short_quiet_cue_of_its_own():
    cues = [cue(verdict) for verdict in Verdict] + [cue("miscast", 3)]
    assert len({each.tobytes() for each in cues}) == len(cues)
    assert all(len(each) < 0.6 * RATE and np.abs(each).max() < 0.2 for each in cues)


def test_the_speaker_plays_it_all_and_then_lets_the_device_go(qtbot):
    speaker, samples = Speaker(["NULL"]), np.zeros(RATE // 20)
    speaker.play(lambda: samples)
    qtbot.waitUntil(lambda: not speaker.is_playing)
    assert speaker.samples_played >= len(samples)
    speaker.play(lambda: np.zeros(60 * RATE))
    speaker.stop()
    qtbot.waitUntil(lambda: not speaker.is_playing)


@pytest.fixture
def sleeping_device(monkeypatch):
    """A device that takes no samples by itself. Gives the queue of the streams started on it."""
    streams = Queue()
    monkeypatch.setattr("miniaudio.PlaybackDevice.start", lambda _, stream: streams.put(stream))
    return streams


def test_a_device_that_wakes_late_still_gets_the_whole_sound(qtbot, monkeypatch, sleeping_device):
    monkeypatch.setattr("gui.sound.speaker._PATIENCE_SECONDS", 600)
    speaker = Speaker(["NULL"])
    speaker.play(lambda: np.ones(100))
    stream = sleeping_device.get()
    qtbot.wait(300)  # Longer than the sound and the silence after it.
    assert speaker.is_playing

    taken = b""
    with suppress(StopIteration):
        while True:
            taken += stream.send(64)
    samples = np.frombuffer(taken, np.float32)
    assert samples[:100].all()
    assert set(samples[100:]) == {0}
    qtbot.waitUntil(lambda: not speaker.is_playing)


def test_a_device_that_never_wakes_is_let_go(qtbot, monkeypatch, sleeping_device):
    monkeypatch.setattr("gui.sound.speaker._PATIENCE_SECONDS", 0)
    speaker = Speaker(["NULL"])
    speaker.play(lambda: np.ones(100))
    qtbot.waitUntil(lambda: not speaker.is_playing)
    assert (sleeping_device.qsize(), speaker.samples_played) == (1, 0)


def test_with_no_device_it_is_silent_and_says_nothing(qtbot, capfd):
    speaker, rendered = Speaker(["OPENSL"]), Event()
    speaker.play(rendered.set)
    qtbot.waitUntil(lambda: not speaker.is_playing)
    assert (rendered.is_set(), capfd.readouterr()) == (False, ("", ""))


def test_the_systems_own_backends_print_nothing(qtbot, capfd):
    speaker = Speaker(system_backends())
    speaker.play(lambda: np.zeros(10))
    qtbot.waitUntil(lambda: not speaker.is_playing)
    assert capfd.readouterr() == ("", "")


def test_a_throw_clatters_and_its_verdict_chimes(app, heard):
    app.roll(7, 8)
    assert np.array_equal(heard[0], clatter(app.named("diceTray").scene.throw.hits) * 0.6)
    app.wait(THROW_SECONDS + 0.01)
    assert np.array_equal(heard[1], cue("clean") * 0.6)
    app.type("2 3\r")
    assert np.array_equal(heard[2], cue("weak") * 0.6)
    app.press("Ctrl+Z")
    assert len(heard) == 3


def test_skipping_stops_the_sound(app, heard):
    app.roll(7, 8)
    app.type(" ")
    assert heard[1:] == ["stop"]


@pytest.mark.parametrize("is_the_caster", [False, True])
def test_a_secret_cast_is_silent(app, heard, is_the_caster):
    if is_the_caster:
        app.state.intent(EditCaster(app.state.plan.caster.id, is_gms=True, secret=True))
    else:
        app.press("Ctrl+U")
    app.roll(7, 8)
    app.wait(THROW_SECONDS + 0.01)
    assert (app.verdict[:5], heard) == ("Clean", [])


def test_mute_and_volume_are_kept(start, heard):
    app = start()
    app.press("Ctrl+Shift+M")
    app = start()
    heard.clear()
    app.type("7 7\r")
    assert heard == []
    view = next(menu for menu in app.window.findChildren(QMenu) if menu.title() == "&View")
    choose_in_menu(view, "Volume", "Loud")
    app.type("7 7\r")
    assert np.array_equal(heard[-1], cue("clean"))
    assert start().state.preferences.values.volume == 1
