"""The backups of a campaign, with what each holds."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.campaign import backups
from engine.campaign.faults import FileError
from engine.home import campaign_name
from engine.wording import counted
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import column
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text


class RestoreDialog(Dialog):
    def __init__(
        self, parent: QWidget, campaign: Path, public_only: bool, open_file: Callable[[Path], None]
    ) -> None:
        super().__init__(parent, "Restore a Backup", (620, 460))
        self._campaign = campaign
        self._open_file = open_file
        self.list = RowList("Backups", lines=2)
        self.list.when_empty = "This campaign has no backups yet."
        rows = [
            ListRow(
                each,
                f"{datetime.fromtimestamp(each.time):%A %Y-%m-%d, %H:%M:%S}",
                _describe(each, public_only),
                "before an upgrade" if each.before_upgrade else "",
            )
            for each in backups.backups_of(campaign)
        ]
        self.list.source.show_rows(rows)
        self.list.select_row(0)
        note = Text("The backup opens as a new file. The present one is kept.", "small", "muted")
        self.fill(
            column(Text(campaign_name(campaign), "large", bold=True), note, (self.list, 1)),
            "Restore" if rows else "",
        )

    def commit(self) -> bool:
        self._open_file(backups.restore(self.list.current_value(), self._campaign))
        return True


def _describe(backup: backups.Backup, public_only: bool) -> str:
    try:
        casters, casts, last = backups.contents_of(backup, public_only)
    except FileError:
        return "It cannot be read"
    text = f"{counted(casters, 'caster')} · {counted(casts, 'cast')}"
    return f"{text} · last: {last.caster}, {last.spell} ({last.brief})" if last else text
