import subprocess

import pytest
from cases import app_command
from driver import click_row

from engine.version import VERSION
from gui.theme.palettes import PALETTES


def bonecast(*arguments, before=""):
    return subprocess.run(
        app_command(*arguments, before=before), capture_output=True, text=True, timeout=120
    )


def test_version():
    assert bonecast("--version").stdout == f"Bonecast {VERSION}\n"


@pytest.mark.parametrize("desktop", PALETTES)
def test_the_self_test_passes_in_every_theme_and_leaves_the_users_data_alone(home, desktop):
    done = bonecast(
        "--self-test",
        before=f"import gui.shell.appearance as a; a.system_theme = lambda: {desktop!r}",
    )
    assert (done.returncode, done.stdout) == (0, f"Bonecast {VERSION}: self-test passed\n"), (
        done.stderr
    )
    assert not home.exists()


def test_the_self_test_names_what_is_broken():
    damage = (
        "import resources; stems = resources.stems\nresources.stems = lambda f: [*stems(f), 'lost']"
    )
    done = bonecast("--self-test", before=damage)
    assert done.returncode == 1
    assert "lost" in done.stderr


def test_about_shows_the_version_and_licences(app):
    app.act("about")
    assert app.dialog.version.text() == f"Bonecast {VERSION}"
    assert app.dialog.licence.toPlainText().startswith("MIT License")
    click_row(app.dialog.parts, 1)
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in app.dialog.licence.toPlainText()
    names = {row.text.split()[0] for row in app.dialog.parts.source.rows}
    assert names >= {"numpy", "pymunk", "pyqtgraph", "msgspec", "cffi", "Python"}
