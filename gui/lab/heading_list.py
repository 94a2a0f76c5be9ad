"""A game's Talents or its Spheres, one row each."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from engine.schema import MAX_NAME
from engine.talents.regridding import GridHeading, headings, lost_between, with_headings
from engine.talents.ruleset import MAX_RANK, MOST_NAMES, Ruleset
from engine.talents.spells import Axis
from engine.talents.suggestions import GENERAL, sphere_icons
from engine.wording import folded, listed, one_line, shortened
from gui.lab.draft import Draft
from gui.theme.icons import icon, sphere_icon
from gui.widgets.controls import IconButton, button, set_flag
from gui.widgets.dialogs import Message
from gui.widgets.fields import DropDown, Number, line, scrolling, show_line
from gui.widgets.layout import STRETCH, Panel, column, row
from gui.widgets.text import Text, title


class _HeadingRow(QWidget):
    def __init__(self, what: str, has_icon: bool) -> None:
        super().__init__()
        self.name = line(longest=MAX_NAME)
        self.rank = Number(0, MAX_RANK)
        self.icon = DropDown(
            [("", "Auto"), *((each, each) for each in sphere_icons())], f"Icon of {what}"
        )
        self.up = IconButton("up", f"Move {what} up")
        self.remove = IconButton("close", f"Remove {what}")
        self.name.setAccessibleName(f"Name of {what}")
        self.rank.setAccessibleName(f"Rank {what} is dealt at first")
        self.setLayout(row((self.name, 3), (self.icon, 2), self.rank, self.up, self.remove, gap=2))
        self.icon.setHidden(not has_icon)
        if has_icon:
            for at, name in enumerate(("", *sphere_icons())):
                self.icon.setItemIcon(at, icon(sphere_icon(name)))


class HeadingList(Panel):
    def __init__(self, draft: Draft, axis: Axis) -> None:
        super().__init__()
        self._draft = draft
        self._axis = axis
        self._what = axis.capitalize()
        self.rows = [
            _HeadingRow(f"{self._what} {at + 1}", axis == "sphere") for at in range(MOST_NAMES)
        ]
        self.add = button(f"Add a {self._what}", self._add, "chip")
        key = Text("The numbers are the ranks to deal", "small", "muted")
        rows = scrolling(column(*self.rows, STRETCH, gap=3))
        self.fill(
            column(row(title(f"{self._what}s"), self.add), key, (rows, 1), gap=3), (12, 9, 6, 8)
        )
        for at, each in enumerate(self.rows):
            for signal in (each.name.textEdited, each.rank.valueChanged, each.icon.activated):
                signal.connect(self._follow_fields)
            each.up.clicked.connect(partial(self._move_up, at))
            each.remove.clicked.connect(partial(self._remove, at))
        draft.replaced.connect(self._show)
        self._show()

    def _show(self) -> None:
        shown = self._headings()
        for at, each in enumerate(self.rows):
            each.setVisible(at < len(shown))
            each.up.setEnabled(at > 0)
            each.remove.setEnabled(len(shown) > 1)
            set_flag(each.name, "wrong", False)
        for heading, each in zip(shown, self.rows, strict=False):
            show_line(each.name, heading.name)
            each.icon.set_value(folded(heading.icon))
            with QSignalBlocker(each.rank):
                each.rank.setValue(heading.rank)
        self.add.setEnabled(len(shown) < MOST_NAMES)

    def _headings(self) -> list[GridHeading]:
        return headings(self._draft.rules, self._axis)

    def _follow_fields(self) -> None:
        new = [
            GridHeading(one_line(each.name.text()), each.rank.value(), each.icon.value(), old.name)
            for old, each in zip(self._headings(), self.rows, strict=False)
        ]
        wrong = [_has_wrong_name(heading, new) for heading in new]
        for each, is_wrong in zip(self.rows, wrong, strict=False):
            set_flag(each.name, "wrong", is_wrong)
        if any(wrong):
            self._draft.report_fault(
                f"Each {self._what} needs a name of its own, other than {GENERAL}.", self
            )
        else:
            self._draft.edit(with_headings(self._draft.rules, self._axis, new), self)

    def _rearrange(self, rules: Ruleset) -> None:
        self._draft.edit(rules, self)
        self._show()

    def _add(self) -> None:
        shown = self._headings()
        taken = {folded(each.name) for each in shown}
        names = (f"{self._what} {number}" for number in range(len(shown) + 1, 3 * MOST_NAMES))
        new = GridHeading(next(name for name in names if folded(name) not in taken))
        self._rearrange(with_headings(self._draft.rules, self._axis, [*shown, new]))
        self.rows[len(shown)].name.setFocus()
        self.rows[len(shown)].name.selectAll()

    def _move_up(self, at: int, _checked: bool = False) -> None:
        shown = self._headings()
        shown.insert(at - 1, shown.pop(at))
        self._rearrange(with_headings(self._draft.rules, self._axis, shown))

    def _remove(self, at: int, _checked: bool = False) -> None:
        shown = self._headings()
        before = self._draft.rules
        removed = shown.pop(at)
        name = shortened(removed.name, 30)
        after = with_headings(before, self._axis, shown)
        if lost := lost_between(before, after):
            remove = {"Remove": partial(self._rearrange, after)}
            Message(self, f"Remove {name}?", f"With it go {listed(lost)}.", remove).open()
        else:
            self._rearrange(after)


def _has_wrong_name(heading: GridHeading, on_axis: list[GridHeading]) -> bool:
    name = folded(heading.name)
    is_repeated = sum(folded(each.name) == name for each in on_axis) > 1
    # General is the column of a chart, or the line of a guide, that serves all the others.
    becomes_general = name == folded(GENERAL) and name != folded(heading.was)
    return not name or is_repeated or becomes_general
