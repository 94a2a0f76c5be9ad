"""Regenerates docs/images from the real window: uv run python docs/screenshots.py"""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.campaign.campaign import Campaign
from engine.campaign.samples import add_samples
from engine.campaign.store import Store
from gui.main_window import MainWindow

IMAGES = Path(__file__).parent / "images"


def save(widget, name):
    QTest.qWait(400)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def cast(desk, caster, spell, need, dice):
    desk.plan.choose_caster(next(c.id for c in desk.campaign.casters if c.name == caster))
    example = next(each for each in desk.campaign.settings.examples if each.name == spell)
    desk.plan.choose_spell(example, sets_need=False)
    desk.plan.change(need=need)
    desk.casting.cast_typed(dice)


def main():
    QApplication([])
    campaign = Campaign(Store.in_memory())
    add_samples(campaign)
    window = MainWindow(campaign)
    window.resize(1366, 740)
    window.show()
    desk = window.desk
    cast(desk, "Morwen", "Shatter bones", 2, (9, 4, 3, 3))
    cast(desk, "Old Tobias", "Cause blindness", 1, (4, 7, 1))
    cast(desk, "Ilse", "Death bolt", 2, (7, 7, 5, 2))
    cast(desk, "Morwen", "Compel ghost", 2, (10, 8, 6, 3, 1))
    save(window, "main-window")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BONECAST_HOME"] = home
        main()
