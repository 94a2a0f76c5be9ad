"""What every download has: its name, a budget for its size, and a checksum."""

import hashlib
import platform
import sys
from pathlib import Path

from engine.version import VERSION

BUDGET_MEGABYTES = 60


def download_name(system: str = platform.system(), machine: str = platform.machine()) -> str:
    return f"Bonecast-{VERSION}-" + f"{system.replace('Darwin', 'macOS')}-{machine}".lower()


def seal(download: Path) -> None:
    megabytes = download.stat().st_size / 1e6
    print(f"{download}: {megabytes:.1f} MB")
    if megabytes > BUDGET_MEGABYTES:
        print(f"Warning: {download.name} is over {BUDGET_MEGABYTES} MB.", file=sys.stderr)
    checksum = hashlib.sha256(download.read_bytes()).hexdigest()
    Path(f"{download}.sha256").write_text(f"{checksum}  {download.name}\n", newline="\n")
