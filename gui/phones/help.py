"""What to try when a phone does not connect."""

from PySide6.QtWidgets import QWidget

from gui.widgets.dialogs import Dialog
from gui.widgets.layout import column
from gui.widgets.text import Text, paragraph

_STEPS = {
    "Is the phone on this computer's Wi-Fi?": (
        "Turn off its mobile data and any VPN. Guest, hotel and campus networks often keep "
        "devices apart. If so, start a hotspot on one phone, and join this computer and the "
        "other phones to it."
    ),
    "On Windows: is the network Private?": (
        "Windows 11 marks each new network Public, and its firewall then keeps phones out. If you "
        "trust the network, open Settings › Network & internet › Wi-Fi, click the network's "
        "properties, and choose Private network."
    ),
    "On Windows: was the firewall's question closed, or answered Cancel?": (
        "It will not ask again. Open Windows Security › Firewall & network protection › Allow an "
        "app through firewall. Click Change settings, and tick Bonecast and its Private box. If "
        "you run Bonecast from source, it is listed as Python."
    ),
    "On a Mac or Linux: does the firewall let Bonecast in?": (
        "On a Mac, allow it in System Settings › Network › Firewall › Options. On Linux, open the "
        "TCP port that follows the colon in a player's link."
    ),
    "Did the page load, but never go live?": (
        "The network works, but the browser is not running the page. Open the link in Safari, "
        "Chrome or Firefox, and not inside the app that scanned the code."
    ),
}


class ConnectionHelp(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "If a Phone Does Not Connect", (720, 0))
        steps = (
            column(Text(question, bold=True), paragraph(answer), gap=2)
            for question, answer in _STEPS.items()
        )
        self.fill(column(*steps, gap=12))
