"""The start of the frozen app against the source version. Build it first."""

import os
import sys
import tempfile
from pathlib import Path

from measure import report, start_times

FROZEN = Path(__file__).parents[2] / "dist" / "Bonecast" / "bonecast"

with tempfile.TemporaryDirectory() as home:
    os.environ["BONECAST_HOME"] = home
    frozen, source = start_times([[FROZEN], [sys.executable, "-m", "gui"]])
report("Frozen start", f"{frozen:.0f} ms against {source:.0f} ms: {frozen / source:.2f} ×", "1.3 ×")
