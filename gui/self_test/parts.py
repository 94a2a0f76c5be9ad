"""Checks on what a build could have left out: resources, sound, readers and files."""

from pathlib import Path
from zipfile import ZipFile

from PySide6.QtGui import QRawFont
from PySide6.QtSvg import QSvgRenderer

import resources
from engine import load_ruleset, preset_ids
from engine.campaign.backups import backups_of
from engine.campaign.files import save_copy
from engine.exchange.spell_lists import read_spell_file
from engine.home import home
from engine.talents.files import DEFAULT_PRESET, game_ids
from engine.textfile import is_same_file
from gui import theme
from gui.help.about import AboutDialog
from gui.self_test.tools import SelfTestError, expect, wait_for
from gui.shell.main_window import MainWindow
from gui.sound.speaker import Speaker
from gui.sound.synth import cue
from gui.theme.typeface import FAMILY


def check_resources(window: MainWindow) -> None:
    wait_for(lambda: window.windowHandle().isExposed(), "the window to appear")
    for bold in (False, True):
        face = QRawFont.fromFont(theme.font(bold=bold))
        expect(face.familyName().startswith(FAMILY), f"our typeface, not {face.familyName()}")
    expect([load_ruleset(preset) for preset in preset_ids()], "presets")
    settings = window.state.view.settings
    for game in map(load_ruleset, (DEFAULT_PRESET, *game_ids())):
        has_guide = settings.guide(game) or game.scoring.is_a_total
        has_all = settings.examples(game) and settings.chart(game) and has_guide
        expect(has_all, f"the examples and suggestions of {game.name}")
    for name in resources.stems("icons"):
        drawing = resources.text(f"icons/{name}.svg").encode()
        expect(QSvgRenderer(drawing).isValid(), f"the icon {name} to load")
    about = AboutDialog(window)
    texts = [row.value for row in about.parts.source.rows]
    expect(any("GNU LESSER GENERAL PUBLIC" in text for text in texts), "Qt's licence")
    expect(any("SIL OPEN FONT LICENSE" in text for text in texts), "the typeface's licence")


def check_sound(window: MainWindow) -> None:
    speaker = Speaker(["NULL"])
    speaker.play(lambda: cue("clean"))
    wait_for(lambda: speaker.samples_played, "a cue to play, into no device")
    speaker.stop()


def check_importing(window: MainWindow) -> None:
    path = home() / "spells"
    rules = load_ruleset(DEFAULT_PRESET)
    name = "Костяная стена"
    path.write_bytes(f"Name;Talent;Sphere\n{name};Evoke;Bone".encode("cp1251"))
    expect(read_spell_file(path, rules).spells[0].name == name, "Cyrillic to be read")
    _write_workbook(path, ("Bolt", "Evoke", "Bone"))
    expect(read_spell_file(path, rules).spells[0].name == "Bolt", "a workbook to be read")


def _write_workbook(path: Path, texts: tuple[str, ...]) -> None:
    """Writes the smallest .ods file that holds one row."""
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        for text in texts
    )
    with ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        row = f"<table:table-row>{cells}</table:table-row>"
        book.writestr("content.xml", f'<table:table table:name="A">{row}</table:table>')


def check_saving(window: MainWindow) -> None:
    state = window.state
    path = state.campaign.store.path
    before = list(state.campaign.store.oldest_first())
    if path is None:
        raise SelfTestError("Expected the campaign to have a file.")
    copy = path.with_stem("copy")
    save_copy(state.campaign, copy)
    for each in (copy, path):
        window.files.open(each)
        expect(is_same_file(state.campaign.store.path, each), f"{each.name} to open")
        expect(list(state.campaign.store.oldest_first()) == before, "the same casts on reopening")
    expect(backups_of(path), "a backup")
