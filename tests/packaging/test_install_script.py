import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LINUX = Path(__file__).parents[2] / "packaging" / "linux"


@pytest.mark.skipif(sys.platform != "linux", reason="The script is for Linux desktops")
def test_install_then_remove_keeps_campaigns(tmp_path):
    download, user = tmp_path / "mes téléchargements", tmp_path / "a user"
    shutil.copytree(LINUX, download)
    for name in ("bonecast", "bonecast.png"):
        (download / name).write_text(name)
    campaign = user / ".local/share/Bonecast/default.bonecast"
    campaign.parent.mkdir(parents=True)
    campaign.touch()
    environment = {"HOME": str(user), "PATH": "/usr/bin:/bin"}

    subprocess.run(["sh", download / "install.sh"], env=environment, check=True)
    entry = user / ".local/share/applications/bonecast.desktop"
    assert f'Exec="{user}/.local/lib/bonecast/bonecast" %f' in entry.read_text()
    assert "*.bonecast" in (user / ".local/share/mime/packages/bonecast.xml").read_text()
    assert (user / ".local/bin/bonecast").read_text() == "bonecast"

    subprocess.run(["sh", download / "install.sh", "--remove"], env=environment, check=True)
    assert [path.exists() for path in (entry, user / ".local/lib/bonecast", campaign)] == [
        False,
        False,
        True,
    ]
