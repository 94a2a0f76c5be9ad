"""What an action does, and when it is on offer."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QMenu


class Handler(NamedTuple):
    run: Callable[[], object] | None = None
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    fill: Callable[[QMenu], None] | None = None
    """For a submenu, which is filled each time that it opens."""
