"""The `bonecast` command."""

import argparse
import builtins
import gc
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

from engine.console import keep_every_letter, until_the_reader_leaves
from engine.errors import BonecastError
from engine.version import VERSION
from engine.wording import one_line

if TYPE_CHECKING:
    from gui.shell.main_window import MainWindow


def _address_and_port(text: str) -> tuple[str, int]:
    address, _, port = text.rpartition(":")
    if not (address and port.isdecimal() and int(port) < 2**16):
        raise argparse.ArgumentTypeError("it takes an address and a port, such as 192.168.1.5:8123")
    return address, int(port)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bonecast", description="A spellcasting companion.")
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="CAMPAIGN",
        help="a campaign to open or create; or a caster, ruleset or spell list",
    )
    parser.add_argument("--version", action="version", version=f"Bonecast {VERSION}")
    parser.add_argument("--self-test", action="store_true", help="check this copy, then exit")
    parser.add_argument(
        "--phones",
        type=_address_and_port,
        metavar="ADDRESS:PORT",
        help="start with phones on, and print each player's link; port 0 picks a free one",
    )
    return parser


def _options(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    options, others = parser.parse_known_args(argv)
    if not others:
        return options
    if not any(each.startswith("-") for each in others):
        parser.exit(
            2,
            f"Bonecast starts with one file, and was given {len(others) + 1}. Open the campaign, "
            "and then drop the others on its window. A path with spaces needs quotes.\n",
        )
    # This refuses the unknown option, in argparse's own words.
    return parser.parse_args(argv)


@contextmanager
def _never_silent() -> Iterator[None]:
    """A windowed program on Windows has no console, so what it prints goes into a window."""
    if sys.stdout and sys.stderr:
        yield
        return
    said = StringIO()
    try:
        with redirect_stdout(sys.stdout or said), redirect_stderr(sys.stderr or said):
            yield
    finally:
        if text := said.getvalue().strip():
            from gui.shell.launch import say_in_a_window

            say_in_a_window(text)


def _load_pyside() -> None:
    """Load PySide, and keep Python's own way of importing.

    PySide's way reads the source of every later module, and holds it in memory. It is only there
    for `from __feature__ import`, which nothing here uses. The standalone app has loaded PySide
    before this runs, but it has no source to read.
    """
    plain_import = builtins.__import__
    import_module("PySide6")
    builtins.__import__ = plain_import


def _start_phones(window: "MainWindow", address: str, port: int) -> None:
    """Turn phones on and print each player's link, or exit if they cannot be served."""
    hub = window.side.phones.hub
    try:
        hub.turn_on(address, port)
    except BonecastError as error:
        window.close()
        with _never_silent():
            _parser().exit(2, f"bonecast: {error}\n")
    with until_the_reader_leaves():
        for caster, link in hub.links():
            print(f"{one_line(caster.name)}\t{link}")


def main(argv: Sequence[str] | None = None) -> int:
    keep_every_letter()
    # The matrices here are 3 × 3, and a pool of BLAS threads would only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with _never_silent():
        options = _options(argv)
        # Qt loads only now, so that --version and --help are quick and need no display.
        _load_pyside()
        if options.self_test:
            from gui import self_test

            return self_test.run()

    # What a start makes lasts to the end. Sweeping it for garbage would slow the start, and stall a
    # frame now and then afterwards.
    gc.disable()
    from PySide6.QtWidgets import QApplication

    from gui.shell.faults import report_exceptions
    from gui.shell.launch import open_window

    window = open_window(options.file.absolute() if options.file else None)
    report_exceptions(window)
    if options.phones:
        _start_phones(window, *options.phones)
    gc.freeze()
    gc.enable()
    if os.environ.get("BONECAST_REPORT_READY"):
        # For the start-up benchmarks.
        window.ready.connect(lambda: print("ready", flush=True))
    return QApplication.exec()
