"""The roster's list: every caster, with what they have in play under them.

This is the view, which takes keys and clicks and keeps its place as the rows change. The rows
are in `roster_model.py`, and their editors in `roster_editing.py`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QItemSelectionModel, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.campaign.caster import Caster
from engine.campaign.entries import InPlay
from engine.campaign.fight import Fight
from engine.play.bodies import Target
from engine.play.encounters import Prepared
from engine.play.intents import Rest, Select, StartEncounter
from engine.play.requests import Request
from gui import theme
from gui.roster import line_painter, placing
from gui.roster.item_editor import ItemEditor
from gui.roster.lines import LineKind, RosterLine, TagAction
from gui.roster.reserve_dice import Leaving
from gui.roster.roster_editing import RosterEditing
from gui.roster.roster_model import RosterModel
from gui.state.app_state import AppState
from gui.widgets.drag_list import DragList
from gui.widgets.rows import Index

_Flag = QItemSelectionModel.SelectionFlag
_ARROW_WIDTH = 26
_MOST_ROWS_SOUGHT = 30
"""With more to repaint, finding where each lies takes longer than painting all that show."""


class _RosterSources(NamedTuple):
    """All that the rows take from a view. While it stays the same, they are not built again."""

    selected_id: str
    is_hiding: bool
    casters: Sequence[Caster]
    in_play: Sequence[InPlay]
    fight: Fight | None
    requests: Sequence[Request]
    prepared: Sequence[Prepared]


class RosterList(DragList):
    """The list of casters. One of them is selected, and several rows can be marked."""

    keys_returned = Signal()
    """The roster is done with the keyboard, which should go back to where it rests."""
    rows_changed = Signal()
    marks_changed = Signal()
    """Other rows were marked, and not because the game changed."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._model = RosterModel(self)
        self.editing = RosterEditing(state, self, self._model)
        self._sources: _RosterSources | None = None
        self._is_following = False
        self.leaving = Leaving(self.viewport())
        self.setObjectName("roster")
        self.setAccessibleName("Roster")
        self.setModel(self._model)
        self.setEditTriggers(DragList.EditTrigger.NoEditTriggers)
        self.setItemDelegate(_RosterDelegate(self))
        self.setSelectionMode(DragList.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(DragList.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.selectionModel().selectionChanged.connect(self._announce_marks)
        self.dropped.connect(self._drop)
        self.editing.editor_moved.connect(self._rebuild)
        self.editing.keys_returned.connect(self.keys_returned)
        state.changed.connect(self._follow_view)
        self._follow_view()

    @property
    def lines(self) -> list[RosterLine]:
        return self._model.lines

    @property
    def editor(self) -> ItemEditor:
        return self.editing.editor

    def marked_ids(self) -> tuple[str, ...]:
        """The casters that a command on the roster is for: those marked, or else the selected."""
        marked: list[str] = []
        for row in sorted(index.row() for index in self.selectedIndexes()):
            marked += self.lines[row].caster_ids
        if marked:
            # A group and one of its members may both be marked.
            return tuple(dict.fromkeys(marked))
        plan = self._state.view.plan
        return (plan.caster.id,) if plan else ()

    def shift_marked(self, way: int) -> None:
        """Move the marked casters one place up (-1) or down (1)."""
        if intent := placing.shifted(self.lines, self.marked_ids(), way):
            self._state.try_intent(intent)
            self.scrollTo(self.currentIndex())

    def is_on_a_caster(self) -> bool:
        return any(self.lines[index.row()].caster_ids for index in self.selectedIndexes())

    def take_text(self, text: str) -> bool:
        """A sign starts a change of hit points, for all who are marked. Returns whether it did."""
        line = self._current_line()
        if line is None or text not in ("-", "+", "="):
            return False
        if line.kind is LineKind.ITEM:
            self.editing.edit_item(line, "hit_points", text)
            return True
        marked = [each for each in self._state.view.casters if each.id in self.marked_ids()]
        if not (line.caster_ids and any(each.hit_points for each in marked)):
            return False
        self.editing.wound(line, [Target(each.id) for each in marked], text)
        return True

    def height_of_rows(self) -> int:
        last = self._model.index(len(self.lines) - 1)
        return self.rectForIndex(last).bottom() + 1

    def take_enter(self) -> bool:
        """Edit or fold the current row. Returns True, to hand the keys back, if it does neither."""
        line = self._current_line()
        if line and (line.is_detail_row or line.kind is LineKind.ENCOUNTER):
            self.editing.edit_line(line)
            return False
        if line and line.can_fold:
            self._set_unfolded(line, not line.is_unfolded)
            return False
        return True

    def can_drag(self, row: int) -> bool:
        return bool(self.lines[row].caster_ids)

    def drop_row(self, nearest: int) -> int:
        return placing.drop_row(self.lines, nearest)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(120))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line = self._current_line()
        before = self.currentIndex()
        is_sideways = event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        if line and line.can_fold and is_sideways:
            self._set_unfolded(line, event.key() == Qt.Key.Key_Right)
            return
        super().keyPressEvent(event)
        if self.currentIndex() != before and len(self.selectedIndexes()) == 1:
            self._select(self.lines[self.currentIndex().row()])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if len(self.selectedIndexes()) > 1:
            # So that the Delete key reaches the list.
            self.setFocus()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        is_drag = self.drop_target is not None
        super().mouseReleaseEvent(event)
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_plain and not is_drag and index.isValid() and index == self.currentIndex():
            self._click(self.lines[index.row()], QRectF(self.visualRect(index)), event.position())

    def paintEvent(self, event: QPaintEvent) -> None:
        # With a background of its own, a scroll moves the rows instead of painting each again.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour("panel"))
        super().paintEvent(event)

    def verticalScrollbarValueChanged(self, value: int) -> None:
        # This asks the window system where the pointer is, and waits for the answer.
        if self.underMouse():
            super().verticalScrollbarValueChanged(value)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(theme.px(20))
        self.editing.place_editor()

    def _click(self, line: RosterLine, box: QRectF, point: QPointF) -> None:
        if target := line_painter.number_at(line, box, point):
            self.editing.save_and_close()
            self._mark_selected()
            self.editing.wound(line, [target])
            return
        hit = line_painter.tag_at(line, box, point)
        if line.kind is LineKind.ITEM:
            self.editing.click_item(line, hit)
            return
        self.editing.save_and_close()
        is_on_arrow = point.x() > box.right() - theme.px(_ARROW_WIDTH)
        can_be_selected = bool(line.caster_ids) and not line.is_selected
        if hit.does is TagAction.TAKE:
            self.editing.take_request(line)
        elif line.kind is LineKind.RESERVE:
            rests = hit.does is TagAction.REST
            self._state.try_intent(Rest(line.owner_ids) if rests else Select(line.owner_ids[0]))
        elif hit.does is TagAction.START:
            self._state.try_intent(StartEncounter(line.encounter_id or ""))
        elif line.is_detail_row or (line.kind is LineKind.ENCOUNTER and not is_on_arrow):
            self.editing.edit_line(line)
        elif line.can_fold and (is_on_arrow or not can_be_selected):
            self._set_unfolded(line, not line.is_unfolded)
        else:
            self._select(line)
        self.keys_returned.emit()

    def _mark_selected(self) -> None:
        """A click on a number marks its row, which must not draw the next command to it."""
        row = self._model.selected_row()
        if row is None:
            self.clearSelection()
        else:
            self.selectionModel().select(self._model.index(row), _Flag.ClearAndSelect)

    def _select(self, line: RosterLine) -> None:
        if line.caster_ids and not line.is_selected:
            members = filter(None, map(self._state.view.caster, line.caster_ids))
            self._state.try_intent(Select(min(members, key=lambda each: each.is_down).id))

    def _set_unfolded(self, line: RosterLine, is_unfolded: bool) -> None:
        self._model.set_unfolded(line, is_unfolded)
        self._rebuild()

    def _drop(self, row: int, before: int) -> None:
        marked = self.marked_ids()
        dragged = self.lines[row].caster_ids
        moving = marked if dragged[0] in marked else dragged
        self._state.try_intent(placing.dropped(self.lines, moving, before))

    def _announce_marks(self) -> None:
        if not self._is_following:
            self.marks_changed.emit()

    def _current_line(self) -> RosterLine | None:
        index = self.currentIndex()
        return self.lines[index.row()] if index.isValid() else None

    def _follow_view(self) -> None:
        view = self._state.view
        selected_id = view.plan.caster.id if view.plan else ""
        before = self._sources
        self._sources = _RosterSources(
            selected_id,
            self._state.is_hiding,
            view.casters,
            view.in_play,
            view.settings.fight,
            view.requests,
            view.prepared,
        )
        if self._sources == before:
            return
        self.editing.follow_view()
        self._rebuild()
        is_newly_selected = before is None or before.selected_id != selected_id
        have_requests_changed = before is None or before.requests != view.requests
        selected_row = self._model.selected_row()
        if selected_row is not None and is_newly_selected:
            self._go_to_selected(selected_row, selected_id)
        elif view.requests and have_requests_changed:
            self._scroll_to_first_request()

    def _go_to_selected(self, row: int, caster_id: str) -> None:
        current = self._current_line()
        is_on_them = current is not None and caster_id in current.caster_ids
        if not (is_on_them and self.hasFocus()):
            self._is_following = True
            # Each scroll moves the rows' pixels, and the one that follows is enough.
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(self._model.index(row), _Flag.ClearAndSelect)
            self.setAutoScroll(True)
            self._is_following = False
        self._scroll_to_caster(row)

    def _scroll_to_first_request(self) -> None:
        request_row = self._model.first_row_of(LineKind.REQUEST)
        assert request_row is not None
        self._scroll_to_caster(request_row - 1)

    def _scroll_to_caster(self, row: int) -> None:
        """Bring a caster's row into sight, with as many as fit of the rows under it."""
        self.scrollTo(self._model.index(self._model.last_row_under(row)))
        self.scrollTo(self._model.index(row))

    def _rebuild(self) -> None:
        lines = self._model.lines_for(self._state.view, self.editing.edited_key)
        if self._state.animator.speed:
            self.leaving.follow(self.lines, lines)
        if self._model.has_same_keys(lines):
            self._update_in_place(lines)
        else:
            self._reset_keeping_place(lines)
        self.rows_changed.emit()

    def _update_in_place(self, lines: list[RosterLine]) -> None:
        """Repaint only the rows that differ, and lay the list out only if a height may have."""
        old_lines = self.lines
        self._model.lines = lines
        pairs = enumerate(zip(old_lines, lines, strict=True))
        changed_rows = [row for row, (old, new) in pairs if new is not old and new != old]
        has_new_heights = any(old_lines[row].shape != lines[row].shape for row in changed_rows)
        # The editor's height can change with any record.
        if has_new_heights or self.editing.edited_key:
            self.doItemsLayout()
        elif len(changed_rows) > _MOST_ROWS_SOUGHT:
            self.viewport().update()
        else:
            for row in changed_rows:
                self.update(self._model.index(row))

    def _reset_keeping_place(self, lines: list[RosterLine]) -> None:
        """Replace all the rows, and restore the marks, the current row and the scroll."""
        marked_keys = {self.lines[index.row()].key for index in self.selectedIndexes()}
        current = self._current_line()
        scrolled = self.verticalScrollBar().value()
        self._model.reset_lines(lines)
        self.doItemsLayout()
        for row, line in enumerate(lines):
            if line.key in marked_keys:
                self.selectionModel().select(self._model.index(row), _Flag.Select)
            if current and line.key == current.key:
                self.selectionModel().setCurrentIndex(self._model.index(row), _Flag.NoUpdate)
        self.verticalScrollBar().setValue(scrolled)


class _RosterDelegate(QStyledItemDelegate):
    def __init__(self, view: RosterList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line = self._view.lines[index.row()]
        if line.kind is LineKind.EDITOR:
            return QSize(0, self._view.editor.sizeHint().height() + 4)
        return QSize(0, line_painter.height_of(line))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._view.lines[index.row()]
        if line.kind is LineKind.EDITOR:
            return
        state = option.state
        is_marked = QStyle.StateFlag.State_Selected in state
        line_painter.paint_line(
            painter,
            line,
            QRectF(option.rect),
            is_marked=is_marked and bool(line.caster_ids),
            has_focus=QStyle.StateFlag.State_HasFocus in state,
            is_hovered=QStyle.StateFlag.State_MouseOver in state,
        )
        if line.stock:
            leaving = self._view.leaving.of(line)
            line_painter.paint_reserve(painter, line, QRectF(option.rect), leaving)
