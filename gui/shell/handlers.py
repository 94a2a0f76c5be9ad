"""What each action does. Those that belong to one magic system are with its panels.

Each function returns the handlers of a group of actions, by their ids in `actions.py`.
"""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from engine.campaign.caster import Caster
from engine.campaign.entries import Entry
from engine.campaign.files import SUFFIX
from engine.exchange.logs import chat_line
from engine.play import intents
from engine.play.in_play import effects_from, is_any_check_due, is_anything_due
from engine.play.turns import scene
from engine.wording import counted
from gui.cast.condition_dialog import ConditionDialog
from gui.cast.request_dialog import RequestDialog
from gui.journal.views import JournalView
from gui.roster.panel import RosterPanel
from gui.shell.appearance import Appearance
from gui.shell.campaign_files import CampaignFiles
from gui.shell.dialogs import Dialogs
from gui.shell.play_page import PlayPage
from gui.shell.side_windows import SideWindows
from gui.shell.table_sound import TableSound
from gui.shell.workspace import Workspace
from gui.state.app_state import AppState
from gui.widgets.access import announce
from gui.widgets.files import UsePath, choose_to_open
from gui.widgets.handler import Handler

Handlers = dict[str, Handler]

_OPENED_KINDS = f"Campaigns, games and casters (*{SUFFIX} *.toml)"


def of_files(
    window: QWidget, state: AppState, dialogs: Dialogs, files: CampaignFiles, open_file: UsePath
) -> Handlers:
    def has_anyone_magic() -> bool:
        return any(caster.has_magic for caster in state.view.casters)

    return {
        "new": Handler(files.new),
        "open": Handler(partial(choose_to_open, window, "Open", _OPENED_KINDS, open_file)),
        "recent": Handler(fill=files.fill_recent),
        "save_copy": Handler(files.save_a_copy),
        "restore": Handler(files.offer_backups, enabled=lambda: state.campaign.store.path),
        "sheets": Handler(dialogs.printed_sheets, enabled=has_anyone_magic),
        "quit": Handler(window.close),
    }


def of_editing(state: AppState, dialogs: Dialogs, side: SideWindows) -> Handlers:
    undo = partial(state.try_intent, intents.Undo())
    redo = partial(state.try_intent, intents.Redo())
    return {
        "undo": Handler(undo, enabled=lambda: state.campaign.undo_label),
        "redo": Handler(redo, enabled=lambda: state.campaign.redo_label),
        "game": Handler(partial(dialogs.game, side.show_game_in_lab)),
    }


def of_casters(state: AppState, dialogs: Dialogs) -> Handlers:
    """The actions that add a caster, or work on the selected one."""

    def has_magic() -> bool:
        return state.plan.caster.has_magic

    def edit() -> None:
        dialogs.caster_sheet(state.plan.caster)

    def duplicate() -> None:
        state.try_intent(intents.DuplicateCaster(state.plan.caster.id))

    def advance() -> None:
        caster = state.plan.caster
        if caster.has_grid:
            dialogs.advance(caster)
        else:
            # A Matrix caster has only a level, which is on their sheet.
            dialogs.caster_sheet(caster)

    return {
        "add_caster": Handler(dialogs.caster_sheet),
        "edit_caster": Handler(edit),
        "duplicate_caster": Handler(duplicate),
        "advance": Handler(advance, enabled=has_magic),
        "import_caster": Handler(dialogs.import_caster),
        "export_caster": Handler(dialogs.export_caster, enabled=has_magic),
    }


def of_roster(state: AppState, panel: RosterPanel) -> Handlers:
    """The actions that select casters, or work on all who are marked in the roster."""
    roster = panel.list

    def marked_casters() -> list[Caster]:
        marked = roster.marked_ids()
        return [caster for caster in state.view.casters if caster.id in marked]

    def move_to_place(is_elsewhere: bool) -> Handler:
        def move() -> None:
            state.try_intent(intents.Place(roster.marked_ids(), is_elsewhere=is_elsewhere))

        def would_move() -> bool:
            return any(caster.is_elsewhere != is_elsewhere for caster in marked_casters())

        return Handler(move, enabled=would_move)

    def move_to_side(is_gms: bool) -> Handler:
        def move() -> None:
            state.try_intent(intents.Place(roster.marked_ids(), is_gms=is_gms))

        def would_move() -> bool:
            return any(caster.is_gms != is_gms for caster in marked_casters())

        return Handler(move, enabled=would_move)

    def add_condition() -> None:
        casters = marked_casters()
        ConditionDialog(panel, state, casters[0], several=casters).open()

    def are_hidden() -> bool:
        return all(caster.secret for caster in marked_casters())

    def hide_or_reveal() -> None:
        who = _describe(marked_casters())
        secret = not are_hidden()
        if state.try_intent(intents.SetHidden(roster.marked_ids(), secret)):
            state.undoable_done.emit(f"Hid {who}." if secret else f"Revealed {who}.")

    def rest(casters: Callable[[], Sequence[Caster]]) -> Handler:
        def tired() -> list[Caster]:
            return [each for each in casters() if each.dice_spent and each.full_reserve]

        def refill() -> None:
            resting = tired()
            if state.try_intent(intents.Rest(tuple(each.id for each in resting))):
                state.undoable_done.emit(f"Rested {_describe(resting)}.")

        return Handler(refill, enabled=tired)

    def can_retire() -> bool:
        return all(caster.is_in_party for caster in marked_casters())

    def retire() -> None:
        who = _describe(marked_casters())
        if state.try_intent(intents.Retire(roster.marked_ids())):
            state.undoable_done.emit(f"Retired {who}.")

    def delete() -> None:
        casters = marked_casters()
        if casters and state.try_intent(intents.DeleteCasters(roster.marked_ids())):
            state.undoable_done.emit(f"Deleted {_describe(casters)}.")

    return {
        "roster": Handler(roster.setFocus),
        "move_up": Handler(partial(roster.shift_marked, -1)),
        "move_down": Handler(partial(roster.shift_marked, 1)),
        "to_scene": move_to_place(is_elsewhere=False),
        "to_elsewhere": move_to_place(is_elsewhere=True),
        "to_party": move_to_side(is_gms=False),
        "to_gm": move_to_side(is_gms=True),
        "condition": Handler(add_condition),
        "hide": Handler(hide_or_reveal),
        "rest": rest(marked_casters),
        "rest_all": rest(lambda: state.view.casters),
        "retire": Handler(retire, enabled=can_retire),
        "delete_caster": Handler(delete),
        "clear_samples": Handler(panel.clear_samples, enabled=panel.has_samples),
        **{f"caster_{n}": Handler(partial(_select_row, state, n)) for n in range(1, 10)},
    }


def _describe(casters: Sequence[Caster]) -> str:
    return casters[0].name if len(casters) == 1 else counted(len(casters), "caster")


def _select_row(state: AppState, number: int) -> None:
    """Select a row of the roster, counting from 1. Asked again, it goes on through a group."""
    view = state.view
    slots = scene(view.casters, view.settings.fight)
    if number > len(slots):
        return
    ids = slots[number - 1].ids
    selected_id = view.plan.caster.id if view.plan else ""
    at = ids.index(selected_id) + 1 if selected_id in ids else 0
    state.try_intent(intents.Select(ids[at % len(ids)]))


def of_casting(state: AppState, workspace: Workspace) -> Handlers:
    page = workspace.play
    consequence = page.consequence

    def can_switch_mishap() -> bool:
        result = state.view.tray.result
        return result is not None and result.has_choice

    def is_practising() -> bool:
        return state.plan.choices.practice

    def toggle_practice() -> None:
        state.choose(practice=not is_practising())

    return {
        "roll": Handler(state.roll_or_skip),
        "switch_mishap": Handler(page.cast_panel.verdict.switch_mishap, enabled=can_switch_mishap),
        "keep_consequence": Handler(consequence.press, enabled=consequence.miscast),
        "more_dice": Handler(partial(state.nudge, "pool", 1)),
        "fewer_dice": Handler(partial(state.nudge, "pool", -1)),
        "secret": Handler(page.controls.toggle_secret, checked=lambda: state.plan.is_secret),
        "practice": Handler(toggle_practice, checked=is_practising),
        "find": Handler(workspace.start_finding),
    }


def of_rounds(state: AppState, dialogs: Dialogs, page: PlayPage) -> Handlers:
    def is_fighting() -> bool:
        return state.view.settings.fight is not None

    def can_start_fight() -> bool:
        return bool(state.view.casters) and not is_fighting()

    def can_restart_rounds() -> bool:
        return state.view.settings.round > 1 and not is_fighting()

    def are_checks_due() -> bool:
        return is_any_check_due(state.view.in_play)

    def type_checks() -> None:
        state.try_intent(intents.ClearTable())
        page.cast_panel.verdict.check_dice.setFocus()

    next_turn = partial(state.try_intent, intents.NextTurn())
    step_back = partial(state.try_intent, intents.StepBack())
    do_what_is_due = partial(state.try_intent, intents.DoWhatIsDue())
    check_all = partial(state.try_intent, intents.Check())
    restart_rounds = partial(state.try_intent, intents.RestartRounds())
    return {
        "next_turn": Handler(next_turn),
        "step_back": Handler(step_back, enabled=is_fighting),
        "start_fight": Handler(dialogs.start_fight, enabled=can_start_fight),
        "end_fight": Handler(dialogs.end_fight, enabled=is_fighting),
        "type_checks": Handler(type_checks, enabled=are_checks_due),
        "take_next": Handler(do_what_is_due, enabled=lambda: is_anything_due(state.view.in_play)),
        "check_all": Handler(check_all, enabled=are_checks_due),
        "first_round": Handler(restart_rounds, enabled=can_restart_rounds),
    }


def of_requests(window: QWidget, state: AppState) -> Handlers:
    """The actions on the first of the casts that wait from phones."""

    def is_any_waiting() -> bool:
        return bool(state.view.requests)

    def take() -> None:
        state.try_intent(intents.TakeCast(state.view.requests[0].id))

    def review() -> None:
        RequestDialog(window, state, state.view.requests[0]).open()

    return {
        "take_request": Handler(take, enabled=is_any_waiting),
        "review_request": Handler(review, enabled=is_any_waiting),
    }


def of_shown_entry(state: AppState, dialogs: Dialogs, page: PlayPage) -> Handlers:
    """The actions on the log entry whose result is in the tray."""

    def shown_entry() -> Entry | None:
        result = state.view.tray.result
        # A result that is not in the log has no id.
        return result.entry if result and result.entry.id else None

    def on_entry(use: Callable[[Entry], object]) -> Callable[[], None]:
        def run() -> None:
            if entry := shown_entry():
                use(entry)

        return run

    def can_repeat() -> bool:
        entry = shown_entry()
        return entry is not None and entry.is_play

    def can_pin() -> bool:
        entry = shown_entry()
        if entry is None:
            return False
        return entry.took_effect and not effects_from(state.view.in_play, entry)

    def can_reveal() -> bool:
        result = state.view.tray.result
        return result is not None and result.is_one_cast

    def repeat(entry: Entry) -> None:
        state.try_intent(intents.Repeat(entry.ref))

    def copy(entry: Entry) -> None:
        QApplication.clipboard().setText(chat_line(entry))

    def pin(entry: Entry) -> None:
        if state.try_intent(intents.Pin(entry.ref)):
            state.remarked.emit("It is in play. Click it in the roster to say how long it lasts.")

    def delete(entry: Entry) -> None:
        state.try_intent(intents.DeleteEntry(entry.ref))

    return {
        "repeat": Handler(on_entry(repeat), enabled=can_repeat),
        "correct": Handler(on_entry(dialogs.correct), enabled=shown_entry),
        "copy": Handler(on_entry(copy), enabled=shown_entry),
        "pin": Handler(on_entry(pin), enabled=can_pin),
        "reveal": Handler(page.cast_panel.toggle_secret, enabled=can_reveal),
        "delete_entry": Handler(on_entry(delete), enabled=shown_entry),
    }


def of_journal(state: AppState, dialogs: Dialogs, workspace: Workspace) -> Handlers:
    def turn_to(view: JournalView) -> None:
        workspace.journal.show_view(view)
        workspace.show_page(workspace.journal)

    def write_note() -> None:
        turn_to(JournalView.LOG)
        workspace.journal.note.setFocus()

    def start_evening() -> None:
        if state.try_intent(intents.StartEvening()):
            state.undoable_done.emit("A new evening has begun.")

    def name_evening() -> None:
        if evening := workspace.journal.chosen_evening():
            dialogs.name_evening(evening)

    def export() -> None:
        dialogs.export(workspace.journal.model.wanted)

    return {
        "note": Handler(write_note),
        "new_evening": Handler(start_evening),
        "name_evening": Handler(name_evening, enabled=lambda: state.log.chapters.evenings),
        "export_recap": Handler(export),
        "luck": Handler(partial(turn_to, JournalView.LUCK)),
    }


def of_view(state: AppState, workspace: Workspace, side: SideWindows) -> Handlers:
    """The actions that say which pages and windows show, and whether secrets do."""

    def toggle_plan() -> None:
        workspace.toggle_page(workspace.plan)

    def toggle_journal() -> None:
        workspace.toggle_page(workspace.journal)

    def toggle_full_screen() -> None:
        side.show_display().toggle_full_screen()

    return {
        "plan": Handler(toggle_plan, checked=lambda: workspace.page is workspace.plan),
        "journal": Handler(toggle_journal, checked=lambda: workspace.is_reading),
        "freeze": Handler(
            side.toggle_freeze, enabled=lambda: side.display, checked=lambda: side.is_frozen
        ),
        "display": Handler(side.show_display),
        "full_screen": Handler(toggle_full_screen),
        "hide_secrets": Handler(state.toggle_hiding, checked=lambda: state.is_hiding),
        "phones": Handler(side.phones.show),
        "lab": Handler(side.show_lab),
    }


def of_odds(window: QWidget, page: PlayPage) -> Handlers:
    def has_at_least() -> bool:
        return page.system.at_least is not None

    def is_at_least() -> bool:
        switch = page.system.at_least
        return switch is not None and switch.isChecked()

    def toggle_at_least() -> None:
        if switch := page.system.at_least:
            switch.click()

    def read_odds() -> None:
        announce(window, page.spoken_odds())

    return {
        "at_least": Handler(toggle_at_least, enabled=has_at_least, checked=is_at_least),
        "read_odds": Handler(read_odds),
    }


def of_preferences(state: AppState, appearance: Appearance, sound: TableSound) -> Handlers:
    return {
        "theme": Handler(fill=appearance.fill_themes),
        "speed": Handler(fill=appearance.fill_speeds),
        "volume": Handler(fill=sound.fill_volumes),
        "mute": Handler(sound.toggle_mute, checked=lambda: state.preferences.values.muted),
        "zoom_in": Handler(partial(appearance.zoom, 1)),
        "zoom_out": Handler(partial(appearance.zoom, -1)),
        "zoom_reset": Handler(appearance.reset_zoom),
    }


def of_help(dialogs: Dialogs, page: PlayPage) -> Handlers:
    def show_help() -> None:
        dialogs.help(page.system.rules_page())

    return {"help": Handler(show_help), "about": Handler(dialogs.about)}
