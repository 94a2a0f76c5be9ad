"""Long work between frames, with a bar and a way to cancel it."""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.errors import BonecastError
from engine.work import Progress, Work
from gui.widgets.dialogs import Dialog, Message
from gui.widgets.layout import column
from gui.widgets.text import Text

_SLICE_SECONDS = 0.012
_STEPS = 1000


class Job(NamedTuple):
    work: Work[None]
    progress: Progress


class ProgressDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, job: Job, on_done: Callable[[], object]
    ) -> None:
        super().__init__(parent, title)
        self._job = job
        self._on_done = on_done
        self._owner = parent
        self.bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.fill(column(Text("Writing the file…"), self.bar))
        self.dismiss.setText("Cancel")
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._run_slice)
        self.finished.connect(self._stop)

    def begin(self) -> None:
        self.open()
        self._timer.start()

    def _run_slice(self) -> None:
        work, progress = self._job
        deadline = perf_counter() + _SLICE_SECONDS
        try:
            while perf_counter() < deadline:
                next(work)
        except StopIteration:
            self.accept()
            self._on_done()
        except BonecastError as error:
            self.cancel()
            Message(self._owner, f"{self.windowTitle()} failed", str(error)).open()
        else:
            self.bar.setValue(_STEPS * progress.done // max(progress.total, 1))

    def _stop(self) -> None:
        self._timer.stop()
        self._job.work.close()
