import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest
from cases import DATA

from engine.campaign.files import open_campaign


@pytest.mark.timeout(900)  # Twenty starts take minutes under Wine.
def test_killing_the_app_never_loses_a_cast_that_was_shown(home):
    random, shown = Random(20), {}
    command = [sys.executable, DATA.parent / "support" / "endless_caster.py"]
    for _ in range(20):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
            lines = [app.stdout.readline()]
            time.sleep(random.uniform(0, 0.25))
            app.kill()
            lines += app.stdout.readlines()
        assert lines[0].endswith(".\n")
        for line in filter(lambda line: line.endswith(".\n"), lines):
            number, *dice = map(int, line.split()[:-1])
            assert shown.setdefault(number, tuple(dice)) == tuple(dice)
        with closing(open_campaign(home / "default.bonecast")) as campaign:
            stored = {entry.id: entry.dice for entry in campaign.store.oldest_first()}
        assert shown.items() <= stored.items()
