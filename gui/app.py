"""The `bonecast` command."""

import argparse
import gc
import os
from collections.abc import Sequence
from pathlib import Path

from engine.errors import BonecastError
from engine.version import VERSION
from engine.wording import one_line


def _place(text: str) -> tuple[str, int]:
    address, _, port = text.rpartition(":")
    if not (address and port.isdecimal() and int(port) < 2**16):
        raise argparse.ArgumentTypeError("it takes an address and a port, such as 192.168.1.5:8123")
    return address, int(port)


def main(argv: Sequence[str] | None = None) -> int:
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
        type=_place,
        metavar="ADDRESS:PORT",
        help="start with phones on, and print each player's link; port 0 picks a free one",
    )
    options = parser.parse_args(argv)
    # The matrices here are 3 × 3, and a pool of BLAS threads would only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    # Qt loads only now, so that --version and --help are quick and need no display.
    if options.self_test:
        from gui import self_test

        return self_test.run()

    from PySide6.QtWidgets import QApplication

    from gui.shell.faults import report_exceptions
    from gui.shell.launch import open_window

    window = open_window(options.file and options.file.absolute())
    report_exceptions(window)
    if options.phones:
        hub = window.side.phones.hub
        try:
            hub.turn_on(*options.phones)
        except BonecastError as error:
            window.close()
            parser.exit(2, f"bonecast: {error}\n")
        for caster, link in hub.links():
            print(f"{one_line(caster.name)}\t{link}", flush=True)
    # What exists now lasts to the end. Sweeping it for garbage would stall a frame now and then.
    gc.freeze()
    if os.environ.get("BONECAST_REPORT_READY"):
        # For the start-up benchmarks.
        window.ready.connect(lambda: print("ready", flush=True))
    return QApplication.exec()
