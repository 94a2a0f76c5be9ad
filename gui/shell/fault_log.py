"""The file in which the details of a fault are kept."""

import sys
from contextlib import closing, suppress

from engine.home import home
from engine.version import VERSION


def log_fault(details: str) -> None:
    import logging.handlers  # Slow to load, and most runs never need it.

    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            home() / "bonecast.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8"
        )
        with closing(handler):
            handler.setFormatter(logging.Formatter(f"%(asctime)s Bonecast {VERSION}\n%(message)s"))
            handler.emit(logging.makeLogRecord({"msg": details}))
    if sys.stderr:
        sys.stderr.write(details)
