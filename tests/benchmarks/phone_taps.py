"""Eight phones that each tap twice a second, while the GM throws 12 dice again and again."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from random import Random
from time import perf_counter

import aiohttp
from measure import report, spread

SECONDS = 20


async def tap_away(link, seed):
    source, times = Random(seed), []
    taps = [("cell", f"{t} {s}") for t in range(4) for s in range(4)]
    taps += [("step_need", "1"), ("step_need", "-1"), ("pool", "4"), ("go", "histogram")] * 3
    taps += [("go", "cast")] * 8 + [("go", "change")] * 3 + [("go", "spells"), ("go", "table")]
    origin = {"Origin": link.partition("/p/")[0]}
    async with aiohttp.ClientSession(headers=origin) as session:
        seen = 0

        async def post(name, body=""):
            nonlocal seen
            async with session.post(f"{link}/{name}", data=body) as response:
                response.raise_for_status()
                await response.read()
                seen = max(seen, int(response.headers.get("Screen-Number", 0)))
                return response

        async def listen():
            while True:
                await post(f"news?page={page}&seen={seen}")

        page = (await post("open")).headers["Page-Id"]
        await asyncio.sleep(source.random())
        listening = asyncio.create_task(listen())
        for number in range(1, 2 * SECONDS + 1):
            await asyncio.sleep(0.5)
            do, value = source.choice(taps)
            start = perf_counter()
            await post(f"tap?page={page}&number={number}", json.dumps({"do": do, "value": value}))
            times.append((perf_counter() - start) * 1000)
        assert not listening.done(), listening.exception()
        listening.cancel()
    return times


async def phones(links):
    times = await asyncio.gather(*(tap_away(link, seed) for seed, link in enumerate(links)))
    report("From a tap to its screen", spread([each for own in times for each in own]), "50 ms")


def window():
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from engine import load_ruleset
    from engine.play import intents as do
    from gui.shell.launch import open_window

    os.environ["BONECAST_HOME"] = tempfile.mkdtemp()
    window = open_window()
    state, hub = window.state, window.side.phones.hub
    for caster in state.view.casters[:3] + state.view.casters[:1]:
        state.intent(do.DuplicateCaster(caster.id))
    state.intent(do.EditCaster(state.plan.caster.id, system=load_ruleset("overreach")))
    state.choose(pool=12)
    hub.turn_on("127.0.0.1")
    frames, late, ticks = [], [], []

    def note_frame():
        # From when this frame was due until it is painted.
        start = perf_counter()
        window.page.cast_panel.tray.repaint()
        frames.append((perf_counter() - start) * 1000)
        if ticks:
            late.append((start - ticks[-1]) * 1000)
        ticks.append(start)

    def throw():
        ticks.clear()
        state.roll_or_skip()

    state.animator.frame.connect(note_frame)
    thrower = QTimer(interval=2500, timeout=throw)
    thrower.start()
    with subprocess.Popen(
        [sys.executable, __file__, *(link for _, link in hub.links())]
    ) as players:
        while players.poll() is None:
            loop = QEventLoop()
            QTimer.singleShot(500, loop.quit)
            loop.exec()
    report("Painting a frame of 12 dice meanwhile", spread(frames), "16 ms")
    report("From one frame to the next, at 16 ms a tick", spread(late), "")
    window.close()
    QApplication.processEvents()


if __name__ == "__main__":
    asyncio.run(phones(sys.argv[1:])) if sys.argv[1:] else window()
