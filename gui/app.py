"""The `bonecast` command."""

import argparse
import gc
import os
from collections.abc import Sequence
from pathlib import Path

from engine.version import VERSION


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
    # What exists now lasts to the end. Sweeping it for garbage would stall a frame now and then.
    gc.freeze()
    if os.environ.get("BONECAST_REPORT_READY"):
        # For the start-up benchmarks.
        window.ready.connect(lambda: print("ready", flush=True))
    return QApplication.exec()
