"""Keeps the laptop and its screen awake while players depend on it."""

from contextlib import ExitStack


class Wakefulness:
    def __init__(self) -> None:
        self._hold: ExitStack | None = None

    def keep_awake(self, is_wanted: bool) -> None:
        if is_wanted and self._hold is None:
            from wakepy import keep  # Most starts never need it.

            self._hold = ExitStack()
            # Some Linux desktops offer no way to ask. The game goes on without it there.
            self._hold.enter_context(keep.presenting(on_fail="pass"))
        elif self._hold and not is_wanted:
            self._hold.close()
            self._hold = None
