"""The Lab's top bar: choose a game, and keep the edited copy of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.errors import BonecastError
from engine.exchange.kinds import refuse_foreign
from engine.schema import MAX_NAME
from engine.talents import house
from engine.talents.files import load_ruleset, save_ruleset
from engine.talents.ruleset import Ruleset
from engine.wording import one_line, shortened
from gui.editors.game_menu import GameMenu
from gui.lab.draft import Draft
from gui.widgets.controls import IconButton, button
from gui.widgets.dialogs import Dialog, Message, form
from gui.widgets.fields import line
from gui.widgets.files import attempt, choose_to_open, choose_to_save
from gui.widgets.layout import Panel, row
from gui.widgets.text import Text, title

RULESET_FILES = "Games (*.toml)"


class RenameDialog(Dialog):
    def __init__(
        self, parent: QWidget, name: str, rename: Callable[[str], None], heading: str, verb: str
    ) -> None:
        super().__init__(parent, heading)
        self._rename = rename
        self.name = line(name, longest=MAX_NAME)
        self.name.selectAll()
        self.fill(form(("Name", self.name)), verb)

    def commit(self) -> bool:
        if not self.name.text().strip():
            raise BonecastError("A game needs a name.")
        self._rename(one_line(self.name.text()))
        return True


class GameBar(Panel):
    shelf_changed = Signal()
    play_wanted = Signal(object)

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._origin = draft.rules
        self.start = GameMenu("Game to start from")
        self.rename = IconButton("edit", "Rename this house game", self._ask_name)
        self.delete = IconButton("bin", "Delete this house game", self._ask_to_delete)
        self.status = Text(size="small", token="muted", lines=2)
        load = button(
            "Import…", lambda: choose_to_open(self, "Import a Game", RULESET_FILES, self.load)
        )
        self.export = button("Export game…", self._export, hint="The whole game, as one TOML file")
        self.save = button("Save as house game", self._save)
        self.play = button(
            "Play it",
            self._play,
            "primary",
            "Save it, and make it the open campaign's game",
        )
        shelf = row(
            title("Start from", rigid=True), (self.start, 1), self.rename, self.delete, gap=5
        )
        self.fill(
            row((shelf, 4), (self.status, 5), load, self.export, self.save, self.play, gap=8),
            (14, 5, 8, 5),
        )
        self.start.activated.connect(self._start_from_chosen)
        draft.changed.connect(self._refresh)

    def show_rules(self, rules: Ruleset) -> None:
        """Starts from this game, and drops any edits without asking."""
        self._draft.start(as_copy(rules))
        self._offer(rules)

    def show_edited(self, rules: Ruleset, edited: Ruleset) -> None:
        """Starts from `rules`, with a campaign's version of them as edits that are not saved."""

        def show() -> None:
            self.show_rules(rules)
            named = self._draft.rules
            self._draft.edit(replace(edited, name=named.name, description=named.description))
            self._draft.replaced.emit()
            self.status.show_text("It has the campaign's edits now. Save or export it.", "clean")

        self.after_asking_about_edits(show)

    def load(self, path: Path) -> None:
        refuse_foreign(path)
        rules = load_ruleset(path)

        def show() -> None:
            self._draft.start(rules)
            self._offer(rules)
            self.status.show_text(f"Loaded {path.name}. Save it, or play it now.", "clean")

        self.after_asking_about_edits(show)

    def after_asking_about_edits(self, go_on: Callable[[], object]) -> None:
        """Calls `go_on` at once if no edit would be lost, and otherwise after a question."""

        def drop() -> None:
            self._draft.note_kept()
            go_on()

        if not self._draft.has_edits:
            go_on()
            return
        text = f"“{self._draft.rules.name}” has edits that are neither saved nor exported."
        choices: dict[str, Callable[[], object]] = {}
        if not self._draft.fault:
            choices["Save Them"] = partial(self._save, go_on)
        choices["Drop Them"] = drop
        question = Message(self, "Drop the edits in the Lab?", text, choices)
        question.dismiss.setText("Keep Editing")
        question.open()

    def _offer(self, origin: Ruleset) -> None:
        """Lists the games to start from, with `origin` as the chosen one."""
        self._origin = origin
        options = dict(house.shelf_options())
        if origin not in options:
            options = {origin: f"{origin.name} (not saved)", **options}
        self.start.offer(options.items())
        self.start.set_value(origin)
        is_house = house.house_path(origin) is not None
        for each in (self.rename, self.delete):
            each.setEnabled(is_house)

    def _start_from_chosen(self) -> None:
        chosen = self.start.value()
        self.start.set_value(self._origin)
        self.after_asking_about_edits(partial(self.show_rules, chosen))

    def _refresh(self) -> None:
        if fault := self._draft.fault:
            self.status.show_text(fault, "error")
        elif self._draft.has_edits:
            self.status.show_text("Edited, and not yet saved.", "muted")
        else:
            self.status.show_text("Edit freely: presets and campaigns are not altered.", "muted")
        for each in (self.save, self.export, self.play):
            each.setEnabled(not fault)

    def _save(self, go_on: Callable[[], object] = lambda: None) -> None:
        rules = self._draft.rules
        same = house.namesake(rules)
        store = partial(self._store, go_on)
        if same and same.rules != rules:
            text = (
                f"“{same.rules.name}” is already saved. Casters keep the old rules until "
                "you choose these for them."
            )
            Message(self, "Replace the house game?", text, {"Replace": store}).open()
        else:
            store()

    def _store(self, go_on: Callable[[], object]) -> None:
        rules = self._draft.rules
        if attempt(self, "The game was not saved", lambda: house.save_house_rules(rules)):
            self._draft.note_kept()
            self._offer(rules)
            self.status.show_text("Saved. It is on offer wherever a game is chosen.", "clean")
            self.shelf_changed.emit()
            go_on()

    def _play(self) -> None:
        is_unnamed = self._origin.name != self._draft.rules.name == as_copy(self._origin).name
        if self._draft.has_edits and is_unnamed:
            dialog = RenameDialog(self, "", self._draft.rename, "Name Your Game", "Play it")
            dialog.accepted.connect(self._save_and_play)
            dialog.open()
        else:
            self._save_and_play()

    def _save_and_play(self) -> None:
        if self._draft.has_edits or self._origin not in dict(house.shelf_options()):
            self._save(lambda: self.play_wanted.emit(self._draft.rules))
        else:
            self.play_wanted.emit(self._origin)

    def _export(self) -> None:
        def write(path: Path) -> None:
            save_ruleset(self._draft.rules, path)
            self._offer(self._draft.rules if self._draft.has_edits else self._origin)
            self._draft.note_kept()
            self.status.show_text(f"Exported {path.name}.", "clean")

        choose_to_save(self, "Export the Game", self._draft.rules.name, "toml", write)

    def _ask_name(self) -> None:
        origin = self._origin

        def rename(name: str) -> None:
            self._offer(house.rename_house_rules(origin, name))
            self.shelf_changed.emit()
            if self._draft.rules.name == origin.name:
                self._draft.rename(name)

        RenameDialog(self, origin.name, rename, "Rename the House Game", "Rename").open()

    def _ask_to_delete(self) -> None:
        origin = self._origin

        def delete() -> None:
            if attempt(self, "The game was not deleted", lambda: house.delete_house_rules(origin)):
                self._offer(origin)
                self.status.show_text("Deleted. Until you leave it, Save brings it back.", "muted")
                self.shelf_changed.emit()

        text = "Casters and campaigns that use it keep their own copies."
        Message(self, f"Delete “{shortened(origin.name, 30)}”?", text, {"Delete": delete}).open()


def as_copy(rules: Ruleset) -> Ruleset:
    """A preset under a name of its own, to be edited. Any other game comes back as it is."""
    if rules not in house.presets():
        return rules
    return replace(rules, name=f"{rules.name} (copy)", description=f"Based on {rules.name}.")
