import runpy
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "bootstrap.py"


@pytest.fixture
def install(monkeypatch):
    """Runs the package step as some user, and returns the commands that it ran."""

    def run(user_id, answer=None):
        ran = []
        monkeypatch.setattr("os.geteuid", lambda: user_id)
        monkeypatch.setattr("shutil.which", lambda name: name)
        monkeypatch.setattr("sys.stdin.isatty", lambda: answer is not None)
        monkeypatch.setattr("builtins.input", lambda _: answer)
        monkeypatch.setattr("subprocess.call", lambda command: ran.append(command) or 0)
        runpy.run_path(str(SCRIPT))["install_packages"](["libegl1"])
        return ran

    if sys.platform == "win32":
        pytest.skip("Windows has no system packages to install")
    return run


def test_root_installs_without_asking(install):
    [command] = install(0)
    assert "sudo" not in command
    assert command[-1].endswith("libegl1")


def test_a_user_who_agrees_installs_through_sudo(install):
    assert install(1000, "y")[0][0] == "sudo"


@pytest.mark.parametrize("answer", ["", "n", None])
def test_otherwise_the_command_is_printed(install, capsys, answer):
    assert install(1000, answer) == []
    assert "sudo sh -c 'apt-get update; apt-get install" in capsys.readouterr().out
