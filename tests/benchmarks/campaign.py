"""A campaign of 100,000 casts against an empty one. Needs a display."""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from measure import report, spread, start_times
from msgspec.structs import replace
from window import repainted, run_for

from engine.campaign.casts.talents import TalentCast
from engine.campaign.casts.terms import TalentTerms
from engine.campaign.chapters import Evening
from engine.campaign.files import create_campaign
from engine.campaign.store import StoreTable
from engine.dice import draw
from engine.play.intents import TypeDice
from gui.shell.launch import open_window


def fill(path, casts):
    random = Random(1)
    with closing(create_campaign(path)) as campaign, campaign.store.transaction():
        samples = [
            TalentCast.begin(caster, TalentTerms.in_cell(caster, cell, pool=5)).with_dice(
                draw(5, 10, random), typed=False
            )
            for caster in campaign.casters[:3]
            for cell in caster.cells()
        ]
        for number in range(1, casts + 1):
            campaign.store.put(StoreTable.LOG, number, replace(random.choice(samples), id=number))
        for first in range(1, casts, 500):
            evening = Evening(first, samples[0].time - (casts - first) * 200)
            campaign.store.put(StoreTable.CHAPTERS, evening.key, evening)


def main(home):
    full, empty = home / "full.bonecast", home / "empty.bonecast"
    fill(full, 100_000)
    fill(empty, 0)
    large, small = start_times([[sys.executable, "-m", "gui", path] for path in (full, empty)])
    report(
        "Start with 100,000 casts",
        f"{large:.0f} ms against {small:.0f} ms: {large / small:.2f} ×",
        "1.3 ×",
    )
    window, random = open_window(full), Random(2)
    caster = window.state.plan.caster
    run_for(3000)
    times = [
        repainted(
            window,
            lambda: window.state.intent(
                TypeDice(caster.id, " ".join(map(str, draw(5, 10, random))))
            ),
        )
        for _ in range(200)
    ]
    report("A cast in it, stored and shown", spread(times), "30 ms")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BONECAST_HOME"] = home
        main(Path(home))
