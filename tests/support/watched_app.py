"""The real app. It prints what it shows when it is ready, and at each press of F12."""

import json

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication

from engine.play.viewers import GM
from gui.shell.launch import open_window

window = open_window()
window.state.preferences.change(speed=0, muted=True)
done = []


def report():
    view, page = window.state.game.view_for(GM), window.page
    shown = {
        "window": int(window.winId()),
        "caster": view.plan.caster.name,
        "round": view.settings.round,
        "choices": [getattr(view.plan.choices, name) for name in ("pool", "need", "modifier")],
        "fields": [page.finder.field.text(), page.controls.entry.text()],
        "log": [[each.spell, each.dice, each.secret] for each in window.state.log.oldest_first()],
        "actions": done,
    }
    print(json.dumps(shown), flush=True)
    done.clear()


def only_note_actions():
    """From then on, every action is on offer, and does nothing but say that it was asked for."""
    window.menus._run = lambda action: done.append(action.id)
    for action in window.menus.actions.values():
        action.setEnabled(True)


QShortcut("F12", window, report)
QShortcut("Shift+F12", window, only_note_actions)
window.ready.connect(lambda: QTimer.singleShot(0, report))
QApplication.exec()
