"""How fast the real window is. Needs Linux and a display: see docs/dev/performance.md."""

import gc
import linecache
import os
import sys
import tempfile
from pathlib import Path
from random import Random

from measure import milliseconds, report, spread, start_times
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from engine import load_ruleset
from engine.campaign.caster import SPELL_MATRIX
from engine.play.intents import EditCaster, Roll, Select
from engine.talents.mishaps import Faces
from engine.talents.outcomes import Odds
from engine.talents.scoring import Sum
from gui.shell.launch import open_window
from gui.sound.speaker import Speaker

BARE_WINDOW = """
import pyqtgraph as pg
from PySide6.QtCore import QTimer
class Bare(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, lambda: print("ready", flush=True))
app = pg.mkQApp()
plot = Bare()
plot.resize(1366, 740)
plot.addItem(pg.BarGraphItem(x=[0, 1], height=[1, 2], width=0.8))
plot.show()
app.exec()
"""


class TimerWatch(QObject):
    def __init__(self):
        super().__init__()
        self.owners = []

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Timer:
            self.owners.append(watched.metaObject().className())
        return False


def run_for(ms):
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


def repainted(window, change):
    """Milliseconds for a change, its sums, and every paint that follows from it."""

    def step():
        change()
        while window.page.system.feed.slicer.is_busy:
            QApplication.processEvents()
        for _ in range(3):
            QApplication.processEvents()

    return milliseconds(step)


def forget_histograms(window):
    answers = window.page.system.feed.slicer._answers
    for question in [each for each, answer in answers.items() if isinstance(answer, Odds)]:
        del answers[question]


def changes(window):
    random, times = Random(1), []
    for turn in range(400):
        plan = window.state.plan
        forget_histograms(window)
        if turn % 2:
            choice = {"pool": random.choice([n for n in range(1, 6) if n != plan.choices.pool])}
        else:
            choice = {
                "cell": random.choice([c for c in plan.caster.cells() if c != plan.choices.cell])
            }
        times.append(repainted(window, lambda choice=choice: window.state.choose(**choice)))
    return times


def frames(window, dice=12):
    """Each frame of five throws, with their line-ups and reveals, in every open window."""
    state, animator, caster, times = (
        window.state,
        window.state.animator,
        window.state.plan.caster,
        [],
    )
    state.intent(EditCaster(caster.id, system=replace(caster.rules, max_dice=dice)))
    state.choose(pool=dice, practice=True)
    while window.page.system.feed.slicer.is_busy:
        QApplication.processEvents()
    real_clock, now = animator._clock, 0
    animator._clock = lambda: now
    for _ in range(5):
        now = 0
        state.intent(Roll(caster.id))
        animator._timer.stop()
        run_for(30)
        while state.animator.flight or animator.reveal_progress < 1:
            now += 1 / 60
            times.append(repainted(window, animator._tick))
            animator._timer.stop()
    animator._clock = real_clock
    state.intent(EditCaster(caster.id, system=caster.rules))
    state.choose(practice=False)
    return times


def longest_pause(window, rules):
    """The longest turn of the event loop in the first seconds of the odds for 100 dice."""
    state = window.state
    state.intent(EditCaster(state.plan.caster.id, system=rules))
    run_for(200)
    times = [milliseconds(lambda: state.choose(pool=100, need=state.plan.choices.need + 1))]
    while sum(times) < 4000 and window.page.system.feed.slicer.is_busy:
        times.append(milliseconds(QApplication.processEvents))
    state.choose(pool=3)
    return f"{max(times):.0f} ms in {sum(times) / 1000:.2f} s of counting"


def timer_events_while_idle():
    run_for(2500)
    timers = TimerWatch()
    QApplication.instance().installEventFilter(timers)
    run_for(3000)
    QApplication.instance().removeEventFilter(timers)
    return ", ".join(timers.owners[:-1]) or "None"  # The last one ends the wait itself.


def visit_every_page(window):
    workspace, first = window.workspace, window.state.plan.caster
    for caster in (window.state.view.casters[-1], first):
        window.state.intent(Select(caster.id))
        for page in (workspace.plan, workspace.journal, workspace.play):
            workspace.show_page(page)
            run_for(300)


def peak_megabytes():
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def main():
    bonecast, bare = start_times(
        [[sys.executable, "-m", "gui"], [sys.executable, "-c", BARE_WINDOW]], runs=101
    )
    report("Start", f"{bonecast:.0f} ms against {bare:.0f} ms: {bonecast / bare:.2f} ×", "1.4 ×")
    window = open_window()
    linecache.clearcache()  # The command does not let PySide fill it.
    window.sound.speaker = Speaker(["NULL"])
    gc.freeze()  # As the command does.
    run_for(500)
    report("Change of cell or pool", spread(changes(window)), "16 ms")
    report("Frame of 12 dice", spread(frames(window)), "8 ms")
    display = window.side.show_display()
    display.move(window.width(), 0)
    for width, height in ((1120, 630), (1920, 1080)):
        display.resize(width, height)
        run_for(500)
        size = f"Display at {width} × {height}"
        report(f"{size}: change of cell or pool", spread(changes(window)), "16 ms")
        report(f"{size}: both windows' frames", spread(frames(window)), "16 ms")
    report("Timer events in 3 idle seconds", timer_events_while_idle(), 0)
    report("Sound streams while idle", int(window.sound.speaker.is_playing), 0)
    report("Peak memory", f"{peak_megabytes():.0f} MB", "200 MB")
    visit_every_page(window)
    report("Peak memory, with every page built", f"{peak_megabytes():.0f} MB", "200 MB")
    display.close()
    report("Frame of 100 dice", spread(frames(window, 100)), "16 ms")
    uncapped = load_ruleset("uncapped")
    hardest = replace(uncapped, die=20, scoring=Sum(1), mishap=Faces((1,), (20,)))
    for name, rules in (
        ("`uncapped`", uncapped),
        ("Matrix", SPELL_MATRIX),
        ("d20 summed", hardest),
    ):
        report(f"Longest pause at 100 dice, {name}", longest_pause(window, rules), "")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BONECAST_HOME"] = home
        main()
