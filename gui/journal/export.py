"""The one Export: which evenings, for whom and in what form, with a preview."""

from enum import Enum, auto
from functools import partial
from html import escape
from itertools import islice

from PySide6.QtWidgets import QCheckBox, QWidget

from engine.campaign.store import EVERYTHING, LogFilter
from engine.errors import BonecastError
from engine.exchange.recap import Recap
from engine.exchange.recap_blocks import BlockKind, html
from engine.play.viewers import TABLE
from engine.work import Progress, Work
from gui import theme
from gui.journal.recap_files import FORMS, style, write_recap
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, form, page
from gui.widgets.fields import DropDown
from gui.widgets.files import choose_to_save
from gui.widgets.layout import column, row
from gui.widgets.rows import ListRow
from gui.widgets.text import title
from gui.widgets.tick_list import TickList

_BLOCKS_PREVIEWED = 60
_ROWS_PREVIEWED = 20
_ON_SCREEN = "p.evening, p.fight { margin-top: 14px } p.round, p.deed, p.note { margin-top: 5px }"


class _Audience(Enum):
    PLAYERS = auto()
    GM = auto()


_AUDIENCES = (
    (_Audience.PLAYERS, "The players: a story, with no secrets"),
    (_Audience.GM, "The GM: the whole record"),
)


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, filtered: LogFilter) -> None:
        super().__init__(parent, "Export a Recap", (980, 560))
        state.land()
        self._window = parent
        self._state = state
        self._filtered = filtered
        newest_first = state.log.evenings()[::-1]
        rows = [ListRow(evening, evening.title, tag=evening.hour) for evening in newest_first]
        # Only the latest evening starts ticked.
        self.evenings = TickList("Evenings", [(each, at == 0) for at, each in enumerate(rows)])
        self.evenings.when_empty = "Nothing has been played yet."
        self.audience = DropDown(_AUDIENCES)
        self.form = DropDown(FORMS.items())
        self.only_filtered = QCheckBox("Only what the Journal's filters show")
        self.preview = page("Preview", "")
        self.preview.document().setDefaultStyleSheet(style(theme.palette()) + _ON_SCREEN)
        choices = column(
            form(("For", self.audience), ("As", self.form)),
            row(title("Evenings"), button("All", self._tick_all, "link")),
            (self.evenings, 1),
            self.only_filtered,
        )
        self.fill(row((choices, 2), (self.preview, 3), gap=20), "Save…")
        self.only_filtered.setVisible(filtered != EVERYTHING)
        self.slicer = Slicer(self, kept=1)
        self.slicer.answered.connect(self._show_preview)
        self.finished.connect(lambda: self.slicer.ask(()))
        for signal in (
            self.evenings.source.dataChanged,
            self.audience.currentIndexChanged,
            self.form.currentIndexChanged,
            self.only_filtered.toggled,
        ):
            signal.connect(self._ask)
        self._ask()

    def commit(self) -> bool:
        recap = self._recap()
        if not recap.evenings:
            raise BonecastError("Tick at least one evening.")
        window = self._window
        name = f"{recap.title} recap" if self._is_for_players() else f"{recap.title} GM record"
        suffix = self.form.value()
        write = partial(write_recap, recap=recap, form=suffix)
        # Opened once this dialog has gone, so that the two never stack.
        self.accepted.connect(lambda: choose_to_save(window, "Export a Recap", name, suffix, write))
        return True

    def _is_for_players(self) -> bool:
        return self.audience.value() is _Audience.PLAYERS

    def _recap(self) -> Recap:
        state = self._state
        return Recap(
            state.campaign.name,
            state.game.log_for(TABLE if self._is_for_players() else state.viewer),
            tuple(row.value for row in reversed(self.evenings.ticked())),
            self._filtered if self.only_filtered.isChecked() else EVERYTHING,
        )

    def _tick_all(self) -> None:
        """Ticks every evening or, if all are ticked already, none."""
        unticked = self.evenings.ticked(is_ticked=False)
        self.evenings.tick_all(len(unticked) > 0)

    def _ask(self) -> None:
        self._question = Question(_preview, (self._recap(), self.form.value()))
        self.slicer.ask([self._question])
        self._show_preview()

    def _show_preview(self) -> None:
        self.preview.setHtml(self.slicer.answer(self._question) or "<p>Counting…</p>")


def _preview(recap: Recap, form: str) -> Work[str]:
    """Returns the start of a recap, as HTML."""
    return _preview_rows(recap) if form == "csv" else _preview_blocks(recap)


def _preview_rows(recap: Recap) -> Work[str]:
    rows = []
    for cells in islice(recap.rows(Progress()), _ROWS_PREVIEWED):
        texts = ["" if cell is None else escape(str(cell)) for cell in cells]
        rows.append("".join(f'<td style="white-space: nowrap">{text}</td>' for text in texts))
        yield
    return f'<table cellpadding="3"><tr>{"</tr><tr>".join(rows)}</tr></table>'


def _preview_blocks(recap: Recap) -> Work[str]:
    paragraphs: list[str] = []
    for block in recap.blocks(Progress()):
        if len(paragraphs) == _BLOCKS_PREVIEWED:
            paragraphs.append('<p class="note">And so on.</p>')
            break
        if block.part is not BlockKind.PAUSE:
            paragraphs.append(html(block))
        yield
    return "".join(paragraphs)
