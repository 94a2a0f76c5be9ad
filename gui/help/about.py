"""The About box: the version, and the licences of all that the app ships."""

from PySide6.QtWidgets import QLabel, QPlainTextEdit, QWidget

from engine.version import VERSION
from gui import theme
from gui.help.licences import licences
from gui.theme.icons import app_icon
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import column, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About Bonecast", (920, 540))
        emblem = QLabel()
        emblem.setPixmap(app_icon().pixmap(theme.px(64)))
        self.version = Text(f"Bonecast {VERSION}", "huge", bold=True)
        tagline = Text(
            "A spellcasting companion. Free software, built on the work below.", token="muted"
        )
        self.parts = RowList("Parts of Bonecast")
        self.parts.source.show_rows([ListRow(text, name) for name, text in licences().items()])
        self.licence = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.licence.setAccessibleName("Licence")
        self.parts.selectionModel().currentChanged.connect(
            lambda: self.licence.setPlainText(self.parts.current_value())
        )
        self.parts.select_row(0)
        heading = row(emblem, column(self.version, tagline, gap=0), gap=14)
        body = row((self.parts, 1), (self.licence, 3))
        self.fill(column(heading, (body, 1), gap=12))
