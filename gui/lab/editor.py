"""The Lab's left panel: choose a ruleset, edit a copy of it, and keep it."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal

from engine.errors import BonecastError
from engine.talents.files import load_ruleset, save_ruleset
from engine.talents.house import namesake, presets, save_house_rules, shelf_options
from engine.talents.ruleset import Ruleset
from gui.lab.form import RulesForm
from gui.lab.state import LabState
from gui.widgets.controls import button
from gui.widgets.dialogs import Message
from gui.widgets.fields import Choice, scrolling
from gui.widgets.files import attempt, choose_to_open, choose_to_save
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Text, title

RULESET_FILES = "Rulesets (*.toml)"


class RulesEditor(Panel):
    saved = Signal()

    def __init__(self, state: LabState) -> None:
        super().__init__()
        self._state = state
        self.start = Choice(shelf_options(), "Ruleset to start from")
        self.form = RulesForm()
        self.status = Text(size="small", token="muted", lines=3)
        self.save = button("Save as house rules", self._save, "primary")
        self.export = button("Export…", self._export, hint="Write these rules to a TOML file")
        load = button(
            "Import…", lambda: choose_to_open(self, "Import Rules", RULESET_FILES, self.load)
        )
        heading = row(title("Start from", rigid=True), (self.start, 1))
        self.fill(
            column(
                heading,
                (scrolling(column(self.form, None)), 1),
                self.status,
                self.save,
                row(load, self.export),
                gap=6,
            )
        )
        self.start.activated.connect(lambda: self.show_rules(self.start.value()))
        self.form.edited.connect(self._follow_form)
        self.show_rules(state.view.rules)

    def show_rules(self, rules: Ruleset) -> None:
        self.start.set_value(rules)
        self.form.show_rules(
            replace(rules, name=f"{rules.name} (copy)", description=f"Based on {rules.name}.")
            if rules in presets()
            else rules
        )

    def load(self, path: Path) -> None:
        self.form.show_rules(load_ruleset(path))
        self.status.show_text(f"Loaded {path.name}. Save it to let casters use it.", "clean")

    def _follow_form(self) -> None:
        try:
            rules = self.form.rules()
        except BonecastError as error:
            fault = self.form.in_own_words(str(error))
            self.status.show_text(f"{fault} The plots show the last legal rules.", "error")
            rules = None
        else:
            self.status.show_text(
                "The plots follow each change. Presets are never altered.", "muted"
            )
            self._state.change(rules=rules)
        for each in (self.save, self.export):
            each.setEnabled(rules is not None)

    def _save(self) -> None:
        rules = self._state.view.rules
        same = namesake(rules)
        if same and same[1] != rules:
            text = (
                f"“{same[1].name}” is already saved. Casters keep the old rules until "
                "you choose these for them."
            )
            Message(self, "Replace the house rules?", text, {"Replace": self._store}).open()
        else:
            self._store()

    def _store(self) -> None:
        rules = self._state.view.rules
        if attempt(self, "The rules were not saved", lambda: save_house_rules(rules)):
            self.start.offer(shelf_options())
            self.start.set_value(rules)
            self.status.show_text(
                "Saved. Give it to a caster from the rules menu in the main window.", "clean"
            )
            self.saved.emit()

    def _export(self) -> None:
        rules = self._state.view.rules
        choose_to_save(
            self, "Export Rules", rules.name, "toml", lambda path: save_ruleset(rules, path)
        )
