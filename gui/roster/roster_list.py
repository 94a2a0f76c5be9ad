"""The roster: every caster, with what they have in play under them."""

from PySide6.QtCore import QItemSelectionModel, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.campaign.details import Fact
from engine.play.intents import Check, EditInPlay, Resume, Select, TakeCast
from gui import theme
from gui.cast.condition_dialog import ConditionDialog
from gui.cast.request_dialog import RequestDialog
from gui.roster import line_painter, placing
from gui.roster.item_editor import ItemEditor
from gui.roster.line_builder import Lines
from gui.roster.lines import Kind, RosterLine, condition_of, item_key, request_of
from gui.roster.roster_model import RosterModel
from gui.state.app_state import AppState
from gui.widgets.access import order_tabs
from gui.widgets.drag_list import DragList
from gui.widgets.rows import Index

_Flag = QItemSelectionModel.SelectionFlag


class RosterList(DragList):
    keys_returned = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._model = RosterModel(self)
        self._unfolded: set[str] = set()
        self._editor: ItemEditor | None = None
        self._shown: tuple[object, ...] = ()
        self.setObjectName("roster")
        self.setAccessibleName("Roster")
        self.setModel(self._model)
        self.setItemDelegate(_RosterDelegate(self))
        self.setSelectionMode(DragList.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(DragList.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.dropped.connect(self._drop)
        state.changed.connect(self._follow_view)
        self._follow_view()

    @property
    def lines(self) -> list[RosterLine]:
        return self._model.lines

    @property
    def editor(self) -> ItemEditor:
        if self._editor is None:
            self._editor = ItemEditor(self._state, self.viewport())
            self._editor.done.connect(self.close_editor)
            self._editor.resized.connect(self.doItemsLayout)
            order_tabs(self._editor)
        return self._editor

    def marked_ids(self) -> tuple[str, ...]:
        """The casters that a command on the roster is for: those marked, or else the selected."""
        rows = sorted(index.row() for index in self.selectedIndexes())
        marked = tuple(dict.fromkeys(key for row in rows for key in self.lines[row].caster_ids))
        plan = self._state.view.plan
        return marked or ((plan.caster.id,) if plan else ())

    def shift_marked(self, way: int) -> None:
        if intent := placing.shifted(self.lines, self.marked_ids(), way):
            self._state.try_intent(intent)
            self.scrollTo(self.currentIndex())

    def edit_item(self, line: RosterLine, fact: Fact | None = None, text: str = "") -> None:
        item = next(each for each in self._state.view.in_play if each.key == item_key(line))
        if not self.editor.save():
            return
        self.editor.show_item(item)
        self._rebuild()
        row = next((at for at, each in enumerate(self.lines) if each.kind is Kind.EDITOR), 0)
        for at in (row, row - 1):
            self.scrollTo(self._model.index(at))
        field = self.editor.fields[
            fact or ("name" if item.details.hit_points is None else "hit_points")
        ]
        field.setFocus()
        field.selectAll()
        if text:
            field.insert(text)

    def edit_line(self, line: RosterLine) -> None:
        if line.kind is Kind.ITEM:
            self.edit_item(line)
        elif line.kind is Kind.REQUEST:
            RequestDialog(self, self._state, request_of(line, self._state.view)).open()
        elif line.kind is Kind.CONDITION:
            caster, condition = condition_of(line, self._state.view.casters)
            ConditionDialog(self, self._state, caster, condition).open()

    def close_editor(self) -> None:
        if self._editor and self._editor.key:
            self._editor.key = ""
            if self._editor.isAncestorOf(self.window().focusWidget() or self):
                self.keys_returned.emit()
            self._rebuild()

    def is_on_a_caster(self) -> bool:
        return any(self.lines[index.row()].caster_ids for index in self.selectedIndexes())

    def take_text(self, text: str) -> bool:
        """On something in play, a sign starts a wound or a cure."""
        line = self._current_line()
        is_taken = line is not None and line.kind is Kind.ITEM and text in ("-", "+")
        if line and is_taken:
            self.edit_item(line, "hit_points", text)
        return is_taken

    def take_enter(self) -> bool:
        line = self._current_line()
        if line and line.is_under_a_caster:
            self.edit_line(line)
        elif line and line.is_unfolded is not None:
            self._fold(line, not line.is_unfolded)
        else:
            return True
        return False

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
        if line and line.is_unfolded is not None and is_sideways:
            self._fold(line, event.key() == Qt.Key.Key_Right)
            return
        super().keyPressEvent(event)
        if self.currentIndex() != before and len(self.selectedIndexes()) == 1:
            self._select(self.lines[self.currentIndex().row()])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if len(self.selectedIndexes()) > 1:
            # So that Delete reaches it.
            self.setFocus()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        is_drag = self._target is not None
        super().mouseReleaseEvent(event)
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_plain and not is_drag and index.isValid() and index == self.currentIndex():
            self._click(self.lines[index.row()], QRectF(self.visualRect(index)), event)

    def paintEvent(self, event: QPaintEvent) -> None:
        # With a background of its own, a scroll moves the rows instead of painting each again.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour("panel"))
        super().paintEvent(event)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(theme.px(20))
        if self._editor:
            row = next((at for at, each in enumerate(self.lines) if each.kind is Kind.EDITOR), None)
            self._editor.setVisible(row is not None)
            if row is not None:
                self._editor.setGeometry(
                    self.visualRect(self._model.index(row)).adjusted(2, 1, -2, -3)
                )

    def _click(self, line: RosterLine, row: QRectF, event: QMouseEvent) -> None:
        if line.kind is Kind.ITEM:
            self._click_item(line, row, event)
            return
        if self._editor and self._editor.save():
            self.close_editor()
        on_arrow = event.position().x() > row.right() - theme.px(26)
        if line.kind is Kind.REQUEST and line_painter.part_boxes(line, row)[0][2].contains(
            event.position()
        ):
            self._state.try_intent(TakeCast(request_of(line, self._state.view).id))
        elif line.is_under_a_caster:
            self.edit_line(line)
        elif line.is_unfolded is not None and (on_arrow or line.is_selected or not line.caster_ids):
            self._fold(line, not line.is_unfolded)
        else:
            self._select(line)
        self.keys_returned.emit()

    def _click_item(self, line: RosterLine, row: QRectF, event: QMouseEvent) -> None:
        key = item_key(line)
        point = event.position()
        tags = (each for each in line_painter.part_boxes(line, row) if each[2].contains(point))
        does, step = next(
            ((p.does, line_painter.step_at(t, point.x())) for p, _, t in tags), ("", 0)
        )
        if does == "check":
            self._state.try_intent(Check(key))
        elif does == "resume":
            self._state.try_intent(Resume(key))
        elif does == "wound" and step:
            self._state.try_intent(EditInPlay(key, "hit_points", f"{step:+}"))
        elif self._editor and self._editor.key == key and not does:
            if self._editor.save():
                self.close_editor()
        else:
            self.edit_item(line, "hit_points" if does else None)

    def _select(self, line: RosterLine) -> None:
        if line.caster_ids and not line.is_selected:
            self._state.try_intent(Select(line.caster_ids[0]))

    def _fold(self, line: RosterLine, unfold: bool) -> None:
        self._unfolded = self._unfolded | {line.key} if unfold else self._unfolded - {line.key}
        self._rebuild()

    def _drop(self, row: int, before: int) -> None:
        marked = self.marked_ids()
        dragged = self.lines[row].caster_ids
        moving = marked if dragged[0] in marked else dragged
        self._state.try_intent(placing.dropped(self.lines, moving, before))

    def _current_line(self) -> RosterLine | None:
        return self.lines[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def _follow_view(self) -> None:
        view = self._state.view
        before = self._shown
        selected = view.plan.caster.id if view.plan else ""
        records = (view.casters, view.in_play, view.settings.fight)
        self._shown = (selected, self._state.is_hiding, records, view.requests)
        if self._shown == before:
            return
        if self._editor and self._editor.key:
            item = next((each for each in view.in_play if each.key == self._editor.key), None)
            self._editor.show_item(item) if item else self.close_editor()
        self._rebuild()
        row = next((at for at, line in enumerate(self.lines) if line.is_selected), None)
        current = self._current_line()
        if row is not None and before[:1] != (selected,):
            if not (current and selected in current.caster_ids and self.hasFocus()):
                self.selectionModel().setCurrentIndex(self._model.index(row), _Flag.ClearAndSelect)
            self._show_from(row)
        elif view.requests and before[-1:] != (view.requests,):
            first = next(at for at, line in enumerate(self.lines) if line.kind is Kind.REQUEST)
            self._show_from(first - 1)

    def _show_from(self, row: int) -> None:
        """With as much as fits of what they have in play."""
        last = row
        while last + 1 < len(self.lines) and self.lines[last + 1].is_under_a_caster:
            last += 1
        for at in (last, row):
            self.scrollTo(self._model.index(at))

    def _rebuild(self) -> None:
        model = self._model
        old = self.lines
        new = list(
            Lines(self._state.view, self._unfolded, self._editor.key if self._editor else "")
        )
        if [line.key for line in new] == [line.key for line in old]:
            model.lines = new
            changed = [at for at, line in enumerate(new) if line != old[at] or not line.parts]
            # The editor has no parts, and its height can change with any record.
            if any(not new[at].parts or len(new[at].parts) != len(old[at].parts) for at in changed):
                self.doItemsLayout()
            for at in changed:
                self.update(model.index(at))
            return
        marked = {old[i.row()].key for i in self.selectedIndexes()}
        current = self._current_line()
        scrolled = self.verticalScrollBar().value()
        model.beginResetModel()
        model.lines = new
        model.endResetModel()
        self.doItemsLayout()
        for at, line in enumerate(new):
            if line.key in marked:
                self.selectionModel().select(model.index(at), _Flag.Select)
            if current and line.key == current.key:
                self.selectionModel().setCurrentIndex(model.index(at), _Flag.NoUpdate)
        self.verticalScrollBar().setValue(scrolled)


class _RosterDelegate(QStyledItemDelegate):
    def __init__(self, view: RosterList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line = self._view.lines[index.row()]
        if line.kind is Kind.EDITOR:
            return QSize(0, self._view.editor.sizeHint().height() + 4)
        return QSize(0, line_painter.height_of(line))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._view.lines[index.row()]
        flags = QStyle.StateFlag
        if line.parts:
            is_marked, has_focus, is_hovered = (
                bool(option.state & flag)
                for flag in (flags.State_Selected, flags.State_HasFocus, flags.State_MouseOver)
            )
            is_marked = is_marked and bool(line.caster_ids)
            line_painter.paint_line(
                painter, line, QRectF(option.rect), is_marked, has_focus, is_hovered
            )
