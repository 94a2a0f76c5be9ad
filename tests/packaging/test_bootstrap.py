import shutil
import sys
from subprocess import CompletedProcess

import bootstrap
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no system packages")

LOCKED = "E: Could not get lock /var/lib/apt/lists/lock. It is held by process 7 (apt)\n"
BY_HAND = "sudo sh -c 'apt-get update; apt-get install"


@pytest.fixture
def install(monkeypatch):
    """Runs the package step as some user, and returns the commands that it ran.

    The first of them fail, each with one of the `faults`.
    """

    def run(user_id, answer=None, faults=()):
        ran = []
        faults = iter(faults)

        def pretend(command, **_):
            ran.append(command)
            fault = next(faults, "")
            return CompletedProcess(command, 100 if fault else 0, stderr=fault)

        monkeypatch.setattr("os.geteuid", lambda: user_id)
        monkeypatch.setattr("shutil.which", lambda name: name)
        monkeypatch.setattr("sys.stdin.isatty", lambda: answer is not None)
        monkeypatch.setattr("builtins.input", lambda _: answer)
        monkeypatch.setattr("subprocess.run", pretend)
        monkeypatch.setattr("bootstrap.APT_PAUSE_SECONDS", 0)
        bootstrap.install_packages(["libegl1"])
        return ran

    return run


def last_words(commands):
    return [command[-1] for command in commands]


def test_root_installs_without_asking(install):
    commands = install(0)
    assert last_words(commands) == ["update", "libegl1"]
    assert not any("sudo" in command for command in commands)


def test_a_user_who_agrees_installs_through_sudo(install):
    assert [command[0] for command in install(1000, "y")] == ["sudo", "sudo"]


@pytest.mark.parametrize("answer", ["", "n", None])
def test_otherwise_the_command_is_printed(install, capsys, answer):
    assert install(1000, answer) == []
    assert BY_HAND in capsys.readouterr().out


def test_each_step_waits_for_another_apt(install, capsys):
    commands = install(0, faults=[LOCKED, LOCKED, "", LOCKED])
    assert last_words(commands) == ["update"] * 3 + ["libegl1"] * 2
    said = capsys.readouterr()
    assert "Waiting" in said.out
    assert BY_HAND not in said.out
    assert said.err == ""


def test_it_does_not_wait_for_ever(install, capsys):
    assert len(install(0, faults=[LOCKED] * 9999)) == 2 * bootstrap.APT_TRIES
    said = capsys.readouterr()
    assert BY_HAND in said.out
    assert LOCKED in said.err


def test_another_failure_is_shown_and_not_tried_again(install, capsys):
    commands = install(0, faults=["E: No network\n", "E: No such package\n"])
    assert last_words(commands) == ["update", "libegl1"]
    said = capsys.readouterr()
    assert BY_HAND in said.out
    assert said.err == "E: No network\nE: No such package\n"


@pytest.fixture
def apt_root(tmp_path, monkeypatch):
    """The real apt takes this folder for the whole system. It has no sources and no packages."""
    for folder in ("etc/apt/apt.conf.d", "lists/partial", "cache/archives/partial", "dpkg"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "etc/apt/sources.list").touch()
    (tmp_path / "dpkg/status").touch()
    places = {"": "", "::State": "", "::State::status": "dpkg/status", "::Cache": "cache"}
    settings = (f'Dir{key} "{tmp_path / place}";\n' for key, place in places.items())
    (tmp_path / "apt.conf").write_text("".join(settings))
    monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))
    return tmp_path


@pytest.mark.skipif(not shutil.which("apt-get"), reason="It needs apt")
@pytest.mark.parametrize(
    ("lock", "step"),
    [("lists/lock", "update"), ("dpkg/lock-frontend", "install"), ("cache/archives/lock", "clean")],
)
def test_the_real_apt_is_tried_again_once_its_lock_is_free(apt_root, monkeypatch, lock, step):
    import fcntl  # Windows has none.

    with (apt_root / lock).open("w") as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        monkeypatch.setattr("bootstrap.time", type("Clock", (), {"sleep": lambda _: held.close()}))
        assert bootstrap.apt_get([step], sudo=[])
        assert held.closed
