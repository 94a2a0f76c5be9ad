"""The `bonecast` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from engine.version import VERSION


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="bonecast", description="A spellcasting companion.")
    parser.add_argument("--version", action="version", version=f"Bonecast {VERSION}")
    parser.parse_args(argv)
    # The matrices here are 3 × 3, and a pool of BLAS threads would only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    # Qt loads only now, so that --version and --help are quick and need no display.
    from PySide6.QtWidgets import QApplication

    from engine.campaign.campaign import Campaign
    from engine.campaign.samples import add_samples
    from engine.campaign.store import Store
    from gui.main_window import MainWindow

    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("Bonecast")
    campaign = Campaign(Store.in_memory())
    add_samples(campaign)
    window = MainWindow(campaign)
    if os.environ.get("BONECAST_REPORT_READY"):
        window.ready.connect(lambda: print("ready", flush=True))
    # Loaded after the first frame, but before the first throw would wait for it.
    window.ready.connect(lambda: import_module("pymunk"))
    window.show()
    return app.exec()
