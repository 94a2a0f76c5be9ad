"""Random clicks and keys on the real window raise nothing, and make Qt warn of nothing.

BONECAST_MONKEY_SEEDS=100-140 runs other seeds, and BONECAST_MONKEY_STEPS=700 longer ones.
"""

import os
import shutil
import socket
import sys
from traceback import format_exception

import ifaddr
import pytest
from cases import DATA
from monkey import Monkey
from PySide6.QtGui import QDesktopServices

from engine import load_ruleset
from engine.play.intents import ChooseGame
from gui.widgets.files import TRAIL

FIRST_SEED, LAST_SEED = map(int, os.environ.get("BONECAST_MONKEY_SEEDS", "0-5").split("-"))
STEPS = int(os.environ.get("BONECAST_MONKEY_STEPS", "200"))


@pytest.fixture(autouse=True)
def fenced_in(monkeypatch, tmp_path):
    """No file browser opens, file dialogs start in `tmp_path`, and phones get only 127.0.0.1."""
    create_server = socket.create_server

    def create_local_server(address):
        assert address[0] == "127.0.0.1"
        return create_server(address)

    loopback = ifaddr.Adapter("lo", "lo", [ifaddr.IP("127.0.0.1", 8, "lo")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [loopback])
    monkeypatch.setattr(socket, "create_server", create_local_server)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)


@pytest.fixture
def files(tmp_path):
    """Spell lists, a caster and campaigns, for whatever asks to open a file."""
    folder = shutil.copytree(DATA / "spell-lists", tmp_path / "files")
    for path in DATA.glob("*.*"):
        shutil.copy(path, folder)
    return folder


@pytest.fixture
def faults(monkeypatch):
    """Exceptions raised in code that Qt calls, runaway recursion among them."""
    raised = []

    def note(_kind, error, _trace):
        raised.append("".join(format_exception(error)))

    monkeypatch.setattr(sys, "excepthook", note)
    return raised


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
def test_a_monkey_breaks_nothing(app, files, faults, seed):
    TRAIL.folder = files
    if seed % 2:
        app.press("Ctrl+4")  # The sample who uses the Spell Matrix.
    else:
        game = ("candle-ends", "draft", "undercity", "the-collegium")[seed // 2 % 4]
        app.state.intent(ChooseGame(load_ruleset(game)))
    if seed % 3 == 0:
        app.press("Ctrl+D")
    with Monkey(app, seed, files) as monkey:
        for _ in range(STEPS):
            monkey.step()
            assert not faults, faults[0]
