"""Turns the phones on and off, and hands out the links."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from engine.campaign.caster import Caster
from engine.errors import BonecastError
from gui.phones.addresses import Address, address_to_use, warning_on
from gui.phones.help import ConnectionHelp
from gui.phones.hub import SECONDS_BETWEEN_LOOKS, Contact, PhoneHub
from gui.phones.qr_code import QrCode
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, Message, form
from gui.widgets.fields import DropDown, line, show_line
from gui.widgets.layout import STRETCH, column, holder, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import CENTRE, Text, tip

SECONDS_BEFORE_HELP = 20
_ABOUT = (
    "Each player scans their own code, and plans and casts in their browser. It needs no account "
    "and no internet. It is plain HTTP, for a network that you trust."
)
_NOBODY_CAME = (
    "Nobody has arrived. Is the phone on the same Wi-Fi as this computer? On Windows 11, a new "
    "network is Public, and keeps phones out until you make it Private. “Can't connect?” says how."
)
_SCAN_AGAIN = "The address or port is not last time's, so players must scan their codes again."
_STOPPED = (
    "Phones stopped because of a fault. Turn them on again: the players' links stay the same."
)
# The words, icon and colour of a player's row.
_LOOK_OF_CONTACT = {
    Contact.NOTHING_ARRIVED: ("Not connected: nothing has arrived", "phone", "muted"),
    Contact.PAGE_LOADED: ("The page loaded, but is not live", "phone", "miscast"),
    Contact.LIVE: ("Live", "check", "clean"),
    Contact.WAS_LIVE: ("Was live. The phone is locked or away", "phone", "muted"),
}


class PhonesDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, hub: PhoneHub) -> None:
        super().__init__(parent, "Players' Phones", (800, 520))
        self._hub = hub
        self._offered: list[Address] = []
        self._picked = ""
        self._have_links_changed = False
        self._is_help_due = False
        self.address = DropDown()
        self.switch = button("", self._switch, "primary")
        self.casters = RowList("Players", lines=2)
        self.code = QrCode()
        self.casters.when_empty = "The party has no casters yet."
        self.straight = QCheckBox("Let casts go straight through")
        self.straight.setToolTip(tip("Make each cast from a phone at once, without your F8"))
        self.straight.setChecked(hub.kept.goes_straight_through)
        self.whose = Text(size="large", bold=True, align=CENTRE)
        self.link = line()
        self.link.setReadOnly(True)
        self.link.setAccessibleName("Link")
        self.link.setProperty("role", "compact")
        self.advice = Text(_ABOUT, "small", "muted", lines=3)
        copy = button("Copy link", lambda: QApplication.clipboard().setText(self.link.text()))
        self.renew = button(
            "Renew…", self._ask_to_renew, hint="Make a new link. The old one stops working"
        )
        self._invitation = holder(
            column(
                self.whose,
                (self.code, 1),
                self.link,
                row(STRETCH, copy, self.renew, STRETCH),
                gap=6,
            )
        )
        left = column(
            form(("Address", self.address)), self.switch, (self.casters, 1), self.straight
        )
        self.help = button("Can't connect?", lambda: ConnectionHelp(self).open(), "link")
        body = row((left, 1), (self._invitation, 1), gap=22)
        self.fill(column((body, 1), row((self.advice, 1), self.help, gap=12)))
        # The hub looks only while phones are on, and a GM may be waiting here for the Wi-Fi.
        looker = QTimer(self, interval=round(SECONDS_BETWEEN_LOOKS * 1000))
        looker.timeout.connect(hub.look_at_addresses)
        looker.start()
        hub.look_at_addresses()
        self._help_timer = QTimer(self, interval=round(SECONDS_BEFORE_HELP * 1000), singleShot=True)
        self._help_timer.timeout.connect(self._offer_help)
        self.address.activated.connect(self._follow_address)
        self.straight.clicked.connect(self._let_through)
        self.casters.selectionModel().currentChanged.connect(self._show_link)
        hub.changed.connect(self._refresh)
        self._refresh()
        self._help_timer.start()

    def _switch(self) -> None:
        if self._hub.is_on:
            self._hub.turn_off()
        else:
            self._turn_on()

    def _follow_address(self) -> None:
        self._picked = self.address.value()
        if self._hub.is_on and self._picked != self._hub.address:
            self._turn_on()
        self._refresh()

    def _turn_on(self) -> None:
        hub = self._hub
        before = hub.kept
        address = self.address.value() or "127.0.0.1"
        try:
            hub.turn_on(address, is_picked=address == self._picked)
        except BonecastError as error:
            self.show_fault(str(error))
            return
        self.show_fault("")
        was_served_before = bool(before.address)
        is_same = (before.address, before.port) == (address, hub.kept.port)
        self._have_links_changed = was_served_before and not is_same
        self._is_help_due = False
        self._help_timer.start()
        self._refresh()

    def _let_through(self) -> None:
        try:
            self._hub.let_through(self.straight.isChecked())
        except BonecastError as error:
            self.show_fault(str(error))

    def _ask_to_renew(self) -> None:
        caster_id = self.casters.current_value()
        text = "Any phone that has the old link is shut out."
        choices = {"Renew": lambda: self._hub.renew(caster_id)}
        Message(self, "Renew this link?", text, choices).open()

    def _offer_help(self) -> None:
        self._is_help_due = True
        self._refresh()

    def _refresh(self) -> None:
        hub = self._hub
        chosen = self.casters.current_value()
        self.switch.setText("Turn off" if hub.is_on else "Turn on")
        rows = [self._row(caster) for caster in hub.party()]
        self.casters.source.show_rows(rows)
        ids = [each.value for each in rows]
        if chosen in ids:
            self.casters.select_row(ids.index(chosen))
        else:
            self.casters.select_row(0 if ids else None)
        self._show_addresses()
        warning = self._warning()
        self.advice.show_text(warning or _ABOUT, "miscast" if warning else "muted")
        self._show_link()

    def _show_addresses(self) -> None:
        hub = self._hub
        offered = list(hub.addresses)
        if hub.is_on and hub.address not in (each.ip for each in offered):
            offered.append(Address(hub.address, "gone"))
        # Filling the list again would close it, if the GM has it open.
        if offered != self._offered:
            self._offered = offered
            self.address.offer((each.ip, each.words) for each in offered)
        if self._picked not in (each.ip for each in offered):
            self._picked = ""
        self.address.set_value(hub.address or self._picked or address_to_use(offered, hub.kept))

    def _warning(self) -> str:
        """The most pressing thing that stands between the players and their pages, if any."""
        hub = self._hub
        if hub.has_failed:
            return _STOPPED
        if warning := warning_on(self.address.value() or "127.0.0.1", hub.addresses):
            return warning
        if not hub.is_on:
            return ""
        if self._is_help_due and not hub.has_had_contact:
            return _NOBODY_CAME
        return _SCAN_AGAIN if self._have_links_changed else ""

    def _row(self, caster: Caster) -> ListRow:
        if not self._hub.is_on:
            return ListRow(
                caster.id, caster.name, "Phones are off", caster.player, "phone", "muted"
            )
        words, icon, colour = _LOOK_OF_CONTACT[self._hub.contact(caster.id)]
        return ListRow(caster.id, caster.name, words, caster.player, icon, colour)

    def _chosen_link(self) -> tuple[Caster | None, str]:
        for caster, link in self._hub.links():
            if caster.id == self.casters.current_value():
                return caster, link
        return None, ""

    def _show_link(self) -> None:
        caster, link = self._chosen_link()
        self._invitation.setVisible(caster is not None)
        self.whose.setText(f"{caster.name}: scan this" if caster else "")
        self.code.show_link(link)
        show_line(self.link, link)
