"""An X server with no screen, for programs that need a real one."""

import subprocess
from contextlib import contextmanager


@contextmanager
def x_server():
    """Gives the name of its display."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x800x24"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
