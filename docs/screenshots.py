"""Regenerates docs/images from the real window: uv run python docs/screenshots.py"""

import os
import tempfile
from pathlib import Path
from random import Random

from engine.play.bodies import Target

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from msgspec.structs import replace
from PIL import Image, ImageQt
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest

from engine import load_ruleset
from engine.campaign.caster import NO_MAGIC
from engine.campaign.conditions import Condition
from engine.play import intents as do
from gui.roster.caster_sheet import CasterSheet
from gui.shell.launch import open_window
from gui.tray.reveal import REVEAL_SECONDS
from gui.tray.throw import THROW_SECONDS

IMAGES = Path(__file__).parent / "images"
FRAME_SECONDS = 0.04


class Scripted(Random):
    faces = iter((10, 3, 8, 1, 6))

    def randint(self, lowest, highest):
        return next(self.faces)


def save(widget, name):
    QTest.qWait(500)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def choose(state, caster, spell, need=1):
    caster = next(each for each in state.view.casters if each.name == caster)
    examples = [each for each in state.view.examples if each.name == spell]
    state.intent(do.Select(caster.id))
    state.intent(
        do.ChooseSpell(caster.id, *examples) if examples else do.ChooseMatrixSpell(caster.id, spell)
    )
    state.choose(need=need)


def type_dice(state, text):
    state.intent(do.TypeDice(state.plan.caster.id, text))


def edit_newest(state, **facts):
    for fact, text in facts.items():
        state.intent(do.EditInPlay(state.view.in_play[-1].key, fact, text))


def animate_roll(window):
    animator, stage, frames, now = window.state.animator, window.page.cast_panel, [], 0
    animator._clock = lambda: now
    window.state.choose(pool=5)
    window.state.roll_or_skip()
    while now < THROW_SECONDS + REVEAL_SECONDS + 2 * FRAME_SECONDS:
        QTest.qWait(40)
        frames.append(ImageQt.fromqpixmap(stage.grab()).convert("RGB"))
        now += FRAME_SECONDS
    colours = frames[-1].quantize(255, Image.Quantize.FASTOCTREE)
    frames = [frame.quantize(palette=colours) for frame in frames]
    times = [FRAME_SECONDS * 1000] * (len(frames) - 1) + [2500]
    frames[0].save(
        IMAGES / "roll.gif", save_all=True, append_images=frames[1:], duration=times, loop=0
    )


def main():
    # Windows are fitted to the screen, and the offscreen platform's is only 800 × 800.
    QScreen.availableGeometry = lambda _: QRect(0, 0, 1920, 1080)
    window = open_window(dice_source=Scripted())
    state = window.state
    state.preferences.change(theme="dark", muted=True)
    window.resize(1366, 740)
    morwen, tobias, ilse, ansel = state.view.casters
    foe = replace(morwen, is_gms=True, dice_colour="aqua")
    state.intent(do.Place((ansel.id,), is_gms=True))
    state.intent(do.AddCaster(replace(foe, name="Cultist"), how_many=6, hit_points="8"))
    state.intent(
        do.AddCaster(replace(foe.with_system(NO_MAGIC), name="Gate guards", dice_colour="lemon"))
    )
    state.intent(do.AddCaster(replace(foe, name="The Lich", secret=True, dice_colour="orchid")))
    for caster, most in ((morwen, 12), (tobias, 9), (ilse, 10), (ansel, 14)):
        state.intent(do.Wound((Target(caster.id),), f"={most}"))
    state.intent(do.Wound((Target(morwen.id),), "-7"))
    state.intent(do.AddEncounter("The bell tower", foes=(replace(foe, name="Bell ringer"),)))
    present = [each for each in state.view.casters if not each.is_elsewhere]
    order = (tobias, ilse, ansel, morwen, *present[4:])
    state.intent(do.StartFight("The barrow gate", tuple(each.id for each in order)))

    state.intent(do.Improvise(tobias.id, "Bone wolves"))
    type_dice(state, "985")
    state.intent(do.Pin(state.view.tray.result.entry.ref))
    edit_newest(state, count="3", hit_points="6", rounds_left="2")
    state.intent(do.NextTurn())
    choose(state, "Ilse", "Death bolt", 2)
    type_dice(state, "7752")
    state.intent(do.Wound((Target(present[6].id),), "-8"))
    state.intent(do.Wound((Target(present[7].id),), "-4"))
    state.intent(do.NextTurn())
    type_dice(state, "12155")
    state.intent(do.PickHeight(ansel.id, 5))
    type_dice(state, "13")
    edit_newest(state, name="Ash hound", hit_points="27")
    choose(state, "Brother Ansel", "Circle of Salt")
    type_dice(state, "5562")
    state.choose(pool=2)
    state.intent(do.ChooseWish(ansel.id, 0, 15))
    window.page.system.odds.wish.unfolds.click()
    save(window, "matrix")

    state.intent(do.NextTurn())
    choose(state, "Morwen", "Compel ghost", 2)
    animate_roll(window)
    save(window, "main-window")
    display = window.side.show_display()
    display.resize(960, 540)
    save(display, "player-display")

    needs = {"Cause blindness": 1, "Shatter bones": 3, "Compel ghost": 2, "Animate dead": 3}
    needs |= {"Travel through shadows": 2, "Speak with dead": 2}
    known = (replace(s, need=needs[s.name]) for s in state.view.examples if s.name in needs)
    state.intent(do.ImportSpells(morwen.id, tuple(known)))
    window.menus.actions["plan"].trigger()
    save(window, "plan")

    state.intent(do.NameEvening(state.log.evenings()[0].first_id, "Under the barrow"))
    state.intent(do.KeepConsequence(state.view.tray.result.entry.ref))
    state.intent(do.ChangeCondition(morwen.id, None, Condition("Withered hand", -1, sphere="Bone")))
    state.intent(do.WriteNote("The guards saw everything."))
    window.menus.actions["journal"].trigger()
    save(window, "journal")
    sheet = CasterSheet(window, state, state.plan.caster)
    sheet.open()
    save(sheet, "sheet")
    sheet.cancel()

    state.preferences.change(theme="light")
    lab = window.side.show_lab()
    lab.resize(1280, 680)
    for box, preset in zip(lab.plots.others, ("doubles", "exact"), strict=False):
        box.set_value(load_ruleset(preset))
    save(lab, "rules-lab")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BONECAST_HOME"] = home
        main()
