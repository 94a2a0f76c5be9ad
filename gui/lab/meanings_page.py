"""The Lab's page for what each Talent and Sphere is for, and the words that point to it."""

import re
from typing import get_args

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.errors import BonecastError
from engine.present.rulings import describe_rulings
from engine.schema import MAX_NAME
from engine.talents.contents import examples_of, meanings_in, with_meaning
from engine.talents.meanings import LONGEST_MEANING, MOST_WORDS, Meaning
from engine.talents.rulings import Lexicon
from engine.talents.spells import Axis, Cell
from engine.wording import one_line
from gui.lab.draft import Draft
from gui.widgets.dialogs import form
from gui.widgets.fields import line, notes, show_line
from gui.widgets.layout import Panel, column, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text, caption, title

_HOW = (
    "When a spell is improvised, these words suggest its cell. One form of a word is enough. "
    "The examples and the table's own casts count too."
)


class MeaningsPage(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.headings = RowList("Talents and Spheres")
        self.name = title()
        self.about = line(placeholder="One line, for the grid's tooltip", longest=LONGEST_MEANING)
        self.words = notes("", "Words that point to it")
        self.words.setPlaceholderText("With commas between them, such as: ask, listen, speak with")
        self.trial = line(placeholder="Such as: ask the rats who came by", longest=MAX_NAME)
        self.outcome = Text(token="accent")
        listing = Panel(column(title("Talents and Spheres"), (self.headings, 1)))
        editing = Panel(
            column(
                self.name,
                form(("What it is for", self.about)),
                column(caption("Words that point to it"), Text(_HOW, "small", "muted"), gap=0),
                (self.words, 1),
                form(("Try a spell", self.trial), ("It would go in", self.outcome)),
            )
        )
        self.setLayout(row((listing, 1), (editing, 3), gap=7))
        self.headings.selectionModel().currentChanged.connect(self._show_meaning)
        self.about.textEdited.connect(self._store)
        self.words.textChanged.connect(self._store)
        self.trial.textChanged.connect(self._show_trial)
        draft.replaced.connect(self._list_headings)

    def showEvent(self, event: QShowEvent) -> None:
        self._list_headings()

    def _list_headings(self) -> None:
        at = max(self.headings.currentIndex().row(), 0)
        rows = [
            ListRow((axis, place), meaning.name, tag=axis.capitalize())
            for axis in get_args(Axis)
            for place, meaning in enumerate(meanings_in(self._draft.rules, axis))
        ]
        self.headings.source.show_rows(rows)
        self.headings.select_row(min(at, len(rows) - 1))
        self._show_meaning()

    def _show_meaning(self) -> None:
        axis, place = self.headings.current_value()
        meaning = meanings_in(self._draft.rules, axis)[place]
        self.name.setText(meaning.name)
        show_line(self.about, meaning.about)
        with QSignalBlocker(self.words):
            self.words.setPlainText(", ".join(meaning.words))
        # Any words that were refused have just left the field.
        self._draft.forget_fault(self)
        self._show_trial()

    def _store(self) -> None:
        axis, _ = self.headings.current_value()
        try:
            words = _words_in(self.words.toPlainText())
        except BonecastError as error:
            self._draft.report_fault(str(error), self)
            return
        meaning = Meaning(self.name.text(), one_line(self.about.text()), words)
        self._draft.edit(with_meaning(self._draft.rules, axis, meaning), self)
        self._show_trial()

    def _show_trial(self) -> None:
        rules = self._draft.rules
        name = self.trial.text().strip()
        if name:
            lexicon = Lexicon(rules, examples_of(rules), ())
            self.outcome.setText(describe_rulings(rules, lexicon.rulings(name, Cell(0, 0))))
        else:
            self.outcome.clear()


def _words_in(text: str) -> tuple[str, ...]:
    words = tuple(filter(None, map(one_line, re.split(r"[,;\n]", text))))
    if len(words) > MOST_WORDS:
        raise BonecastError(f"A Talent or Sphere has at most {MOST_WORDS:,} words.")
    if any(len(each) > MAX_NAME for each in words):
        raise BonecastError(f"Put commas between the words: one is over {MAX_NAME} characters.")
    return words
