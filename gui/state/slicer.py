"""Runs the engine's long sums in slices between frames, and remembers their results."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from engine.work import Work

T = TypeVar("T")

SLICE_SECONDS = 0.004


class Question(NamedTuple, Generic[T]):
    """A sum and its arguments. An answer is filed under its question, so it cannot go stale."""

    work: Callable[..., Work[T]]
    arguments: tuple[Hashable, ...]


class Slicer(QObject):
    """Works on the questions that it was last asked, and signals as answers come."""

    answered = Signal()

    def __init__(self, parent: QObject, kept: int = 40) -> None:
        """Keep `kept` answers, or as many as were last asked for if that is more.

        An answer for 100 dice can take a megabyte or two, so few are kept.
        """
        super().__init__(parent)
        self._fewest_kept = kept
        self._kept = kept
        self._answers: OrderedDict[Question[Any], Any] = OrderedDict()
        self._pending: dict[Question[Any], Work[Any]] = {}
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._continue)

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    def ask(self, questions: Iterable[Question[Any]]) -> None:
        """Work on these, in order, and drop all others. Quick ones are answered on return."""
        started = self._pending
        self._pending = {}
        questions = list(questions)
        self._kept = max(self._fewest_kept, len(questions))
        for question in questions:
            if question in self._answers:
                self._answers.move_to_end(question)
            elif question not in self._pending:
                work = started.get(question) or question.work(*question.arguments)
                self._pending[question] = work
        self._run_slice()

    def answer(self, question: Question[T]) -> T | None:
        """The answer to a question, or None if it has not been worked out yet."""
        answer: T | None = self._answers.get(question)
        return answer

    def _continue(self) -> None:
        if self._run_slice():
            self.answered.emit()

    def _run_slice(self) -> bool:
        """Work for one slice of time, and return whether any question was answered."""
        self._timer.stop()
        waiting = len(self._pending)
        deadline = perf_counter() + SLICE_SECONDS
        while self._pending and perf_counter() < deadline:
            question, work = next(iter(self._pending.items()))
            try:
                next(work)
            except StopIteration as done:
                del self._pending[question]
                self._answers[question] = done.value
                while len(self._answers) > self._kept:
                    self._answers.popitem(last=False)
        if self._pending:
            self._timer.start()
        return len(self._pending) < waiting
