"""What both commands need of their output streams."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def keep_every_letter() -> None:
    """Writes pipes and files as UTF-8. Windows would use its old code page, which lacks letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_settled = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(
                encoding=stream.encoding if is_settled else "utf-8", errors="replace"
            )


@contextmanager
def until_the_reader_leaves() -> Iterator[None]:
    """Printing stops quietly once a reader such as `head` has seen enough."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        # Windows calls a closed pipe an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        # Keep the flush at exit quiet too.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
