"""What each action does. Those that belong to one magic system are with its panels."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QWidget

from engine.campaign.entries import Entry
from engine.exchange.logs import chat_line
from engine.play import intents
from engine.play.in_play import due_checks, effects_from, is_anything_due
from engine.play.turns import scene
from engine.wording import counted
from gui.cast.condition_dialog import ConditionDialog
from gui.cast.request_dialog import RequestDialog
from gui.roster.panel import RosterPanel
from gui.shell.appearance import SPEEDS, THEMES, Appearance
from gui.shell.campaign_files import CampaignFiles
from gui.shell.dialogs import Dialogs
from gui.shell.play_page import PlayPage
from gui.shell.side_windows import SideWindows
from gui.shell.table_sound import TableSound
from gui.shell.workspace import Workspace
from gui.state.app_state import AppState
from gui.widgets.access import announce
from gui.widgets.handler import Handler

Handlers = dict[str, Handler]


def of_files(window: QWidget, state: AppState, dialogs: Dialogs, files: CampaignFiles) -> Handlers:
    return {
        "new": Handler(files.new),
        "open": Handler(files.choose),
        "recent": Handler(fill=files.fill_recent),
        "save_copy": Handler(files.save_a_copy),
        "restore": Handler(files.offer_backups, lambda: state.campaign.store.path),
        "sheets": Handler(
            dialogs.printed_sheets, lambda: any(each.has_magic for each in state.view.casters)
        ),
        "quit": Handler(window.close),
        "undo": Handler(
            partial(state.try_intent, intents.Undo()), lambda: state.campaign.undo_label
        ),
        "redo": Handler(
            partial(state.try_intent, intents.Redo()), lambda: state.campaign.redo_label
        ),
        "game": Handler(dialogs.game),
        "suggestions": Handler(dialogs.suggestions),
    }


def of_casters(window: QWidget, state: AppState, dialogs: Dialogs, panel: RosterPanel) -> Handlers:
    roster = panel.list

    def select(number: int) -> None:
        """By the roster's rows. Pressed again, it goes on through a group."""
        view = state.view
        for slot in scene(view.casters, view.settings.fight)[number - 1 : number]:
            now = view.plan.caster.id if view.plan else ""
            at = slot.ids.index(now) + 1 if now in slot.ids else 0
            state.try_intent(intents.Select(slot.ids[at % len(slot.ids)]))

    def place(fact: str, value: bool) -> Handler:
        def would_move() -> bool:
            marked = roster.marked_ids()
            return any(getattr(c, fact) != value for c in state.view.casters if c.id in marked)

        changes = dict[str, Any]({fact: value})
        return Handler(
            lambda: state.try_intent(intents.Place(roster.marked_ids(), **changes)), would_move
        )

    def advance() -> None:
        """A Matrix caster has only a level, which is on their sheet."""
        caster = state.plan.caster
        (dialogs.advance if caster.has_grid else dialogs.caster_sheet)(caster)

    def delete() -> None:
        marked = roster.marked_ids()
        names = [each.name for each in state.view.casters if each.id in marked]
        if names and state.try_intent(intents.DeleteCasters(marked)):
            state.did.emit(
                f"Deleted {names[0] if len(names) == 1 else counted(len(names), 'caster')}."
            )

    return {
        "add_caster": Handler(dialogs.caster_sheet),
        "edit_caster": Handler(lambda: dialogs.caster_sheet(state.plan.caster)),
        "duplicate_caster": Handler(
            lambda: state.try_intent(intents.DuplicateCaster(state.plan.caster.id))
        ),
        "roster": Handler(roster.setFocus),
        "move_up": Handler(partial(roster.shift_marked, -1)),
        "move_down": Handler(partial(roster.shift_marked, 1)),
        "to_scene": place("is_elsewhere", False),
        "to_elsewhere": place("is_elsewhere", True),
        "to_party": place("is_gms", False),
        "to_gm": place("is_gms", True),
        "advance": Handler(advance, lambda: state.plan.caster.has_magic),
        "delete_caster": Handler(delete),
        "condition": Handler(lambda: ConditionDialog(window, state, state.plan.caster).open()),
        "clear_samples": Handler(panel.clear_samples, panel.has_samples),
        "import_caster": Handler(dialogs.import_caster),
        "export_caster": Handler(
            dialogs.export_caster,
            lambda: state.plan.caster.has_magic,
        ),
        **{f"caster_{n}": Handler(partial(select, n)) for n in range(1, 10)},
    }


def of_casting(state: AppState, workspace: Workspace) -> Handlers:
    page = workspace.play
    consequence = page.cast_panel.consequence
    return {
        "roll": Handler(state.roll_or_skip),
        "switch": Handler(
            page.cast_panel.verdict.switch_mishap,
            lambda: state.view.tray.result and state.view.tray.result.has_choice,
        ),
        "keep": Handler(consequence.press, consequence.miscast),
        "more_dice": Handler(partial(state.nudge, "pool", 1)),
        "fewer_dice": Handler(partial(state.nudge, "pool", -1)),
        "secret": Handler(page.controls.toggle_secret, checked=lambda: state.plan.is_secret),
        "practice": Handler(
            lambda: state.choose(practice=not state.plan.choices.practice),
            checked=lambda: state.plan.choices.practice,
        ),
        "find": Handler(workspace.start_finding),
    }


def of_rounds(window: QWidget, state: AppState, dialogs: Dialogs, page: PlayPage) -> Handlers:
    def is_fighting() -> bool:
        return state.view.settings.fight is not None

    def type_checks() -> None:
        state.try_intent(intents.ClearTable())
        page.cast_panel.verdict.check_dice.setFocus()

    return {
        "next_turn": Handler(partial(state.try_intent, intents.NextTurn())),
        "step_back": Handler(partial(state.try_intent, intents.StepBack()), is_fighting),
        "start_fight": Handler(
            dialogs.start_fight,
            lambda: state.view.casters and not is_fighting(),
        ),
        "end_fight": Handler(dialogs.end_fight, is_fighting),
        "type_checks": Handler(
            type_checks,
            lambda: due_checks(state.view.in_play),
        ),
        "take_next": Handler(
            partial(state.try_intent, intents.DoWhatIsDue()),
            lambda: is_anything_due(state.view.in_play),
        ),
        "check_all": Handler(
            partial(state.try_intent, intents.Check()), lambda: due_checks(state.view.in_play)
        ),
        "take_request": Handler(
            lambda: state.try_intent(intents.TakeCast(state.view.requests[0].id)),
            lambda: state.view.requests,
        ),
        "review_request": Handler(
            lambda: RequestDialog(window, state, state.view.requests[0]).open(),
            lambda: state.view.requests,
        ),
        "first_round": Handler(
            partial(state.try_intent, intents.RestartRounds()),
            lambda: state.view.settings.round > 1 and not is_fighting(),
        ),
    }


def of_log(state: AppState, dialogs: Dialogs, workspace: Workspace) -> Handlers:
    page = workspace.play

    def turn_to(view: str) -> None:
        workspace.journal.show_view(view)
        workspace.show_page(workspace.journal)

    def write_note() -> None:
        turn_to("Log")
        workspace.journal.note.setFocus()

    def start_evening() -> None:
        if state.try_intent(intents.StartEvening()):
            state.did.emit("A new evening has begun.")

    def name_evening() -> None:
        if evening := workspace.journal.chosen_evening():
            dialogs.name_evening(evening)

    def chosen() -> Entry | None:
        result = state.view.tray.result
        return result.entry if result and result.entry.id else None

    def can_pin() -> bool:
        cast = chosen()
        return bool(cast and cast.has_worked and not effects_from(state.view.in_play, cast))

    def with_chosen(use: Callable[[Entry], object]) -> Handler:
        return Handler(lambda: (entry := chosen()) and use(entry), chosen)

    return {
        "repeat": with_chosen(lambda entry: state.try_intent(intents.Repeat(entry.ref)))._replace(
            enabled=lambda: (entry := chosen()) and entry.is_play
        ),
        "correct": with_chosen(dialogs.correct),
        "copy": with_chosen(lambda entry: QApplication.clipboard().setText(chat_line(entry))),
        "pin": with_chosen(lambda entry: state.try_intent(intents.Pin(entry.ref)))._replace(
            enabled=can_pin
        ),
        "reveal": Handler(
            page.cast_panel.toggle_secret,
            lambda: state.view.tray.result and state.view.tray.result.is_one_cast,
        ),
        "delete_entry": with_chosen(lambda entry: state.try_intent(intents.DeleteEntry(entry.ref))),
        "note": Handler(write_note),
        "new_evening": Handler(start_evening),
        "name_evening": Handler(name_evening, lambda: state.log.chapters.evenings),
        "export": Handler(lambda: dialogs.export(workspace.journal.model.wanted)),
        "luck": Handler(partial(turn_to, "Luck")),
    }


def of_sound(state: AppState, sound: TableSound) -> Handlers:
    return {
        "volume": Handler(fill=sound.fill_volumes),
        "mute": Handler(sound.toggle_mute, checked=lambda: state.preferences.values.muted),
    }


def of_view(
    state: AppState,
    dialogs: Dialogs,
    workspace: Workspace,
    side: SideWindows,
    appearance: Appearance,
) -> Handlers:
    page = workspace.play
    return {
        "plan": Handler(
            partial(workspace.switch_to, workspace.plan),
            checked=lambda: workspace.page is workspace.plan,
        ),
        "journal": Handler(
            lambda: workspace.switch_to(workspace.journal), checked=lambda: workspace.is_reading
        ),
        "freeze": Handler(side.toggle_freeze, lambda: side.display, lambda: side.is_frozen),
        "display": Handler(side.show_display),
        "full_screen": Handler(lambda: side.show_display().toggle_full_screen()),
        "hide_secrets": Handler(state.toggle_hiding, checked=lambda: state.is_hiding),
        "phones": Handler(side.phones.show),
        "lab": Handler(side.show_lab),
        "save_edits": Handler(side.save_edits_into_game),
        "at_least": Handler(
            lambda: page.system.at_least.click() if page.system.at_least else None,
            lambda: page.system.at_least,
            lambda: bool(page.system.at_least and page.system.at_least.isChecked()),
        ),
        "read_odds": Handler(lambda: announce(workspace.window(), page.spoken_odds())),
        "theme": Handler(fill=partial(appearance.fill_menu, "theme", THEMES)),
        "speed": Handler(fill=partial(appearance.fill_menu, "speed", SPEEDS)),
        "zoom_in": Handler(partial(appearance.zoom, 1)),
        "zoom_out": Handler(partial(appearance.zoom, -1)),
        "zoom_reset": Handler(partial(appearance.zoom, 0)),
        "help": Handler(lambda: dialogs.help(page.system.rules_page())),
        "about": Handler(dialogs.about),
    }
