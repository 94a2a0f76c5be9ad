"""Turns the phones on and off, and hands out the links."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from engine.campaign.caster import Caster
from engine.errors import BonecastError
from gui.phones.addresses import Address, addresses
from gui.phones.hub import PhoneHub
from gui.phones.qr_code import QrCode
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.dialogs import Dialog, Message, form
from gui.widgets.fields import DropDown, line, show_line
from gui.widgets.layout import STRETCH, column, holder, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import CENTRE, Text

SECONDS_BEFORE_HELP = 20
_ABOUT = (
    "Each player scans their own code, and plans and casts in their browser. It needs no account "
    "and no internet. It is plain HTTP, for a network that you trust."
)
_HELP = (
    "Nobody has arrived. Is the phone on the same Wi-Fi as this computer? If the firewall asked, "
    "allow Bonecast on private networks. Guest networks often keep devices apart: use a phone's "
    "hotspot then. Or try another address above."
)


def _addresses_to_offer(hub: PhoneHub) -> list[Address]:
    found = addresses()
    if hub.is_on and hub.kept.address not in (each.ip for each in found):
        found.append(Address(hub.kept.address, "in use"))
    return found


class PhonesDialog(Dialog):
    def __init__(self, parent: QWidget, state: AppState, hub: PhoneHub) -> None:
        super().__init__(parent, "Players' Phones", (800, 520))
        self._hub = hub
        self.address = DropDown((each.ip, each.words) for each in _addresses_to_offer(hub))
        self.address.set_value(hub.kept.address)
        self.switch = button("", self._switch, "primary")
        self.casters = RowList("Players", lines=2)
        self.code = QrCode()
        self.casters.when_empty = "The party has no casters yet."
        self.straight = QCheckBox("Let casts go straight through")
        self.straight.setChecked(hub.kept.goes_straight_through)
        self.whose = Text(size="large", bold=True, align=CENTRE)
        self.link = line()
        self.link.setReadOnly(True)
        self.link.setAccessibleName("Link")
        self.link.setProperty("role", "compact")
        self.advice = Text(_ABOUT, "small", "muted", lines=3)
        copy = button("Copy link", lambda: QApplication.clipboard().setText(self.link.text()))
        self.renew = button("Renew…", self._ask_to_renew, hint="The old link stops working")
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
        self.fill(column((row((left, 1), (self._invitation, 1), gap=22), 1), self.advice))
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
        if self._hub.is_on:
            self._turn_on()

    def _turn_on(self) -> None:
        before = self._hub.kept
        try:
            self._hub.turn_on(self.address.value() or "127.0.0.1")
        except BonecastError as error:
            self.show_fault(str(error))
            return
        after = self._hub.kept
        was_served_before = before.port != 0
        if was_served_before and (before.address, before.port) != (after.address, after.port):
            self.show_fault("The address or port is not last time's, so players must scan again.")
        else:
            self.show_fault("")
        self._help_timer.start()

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
        if self._hub.is_on and not self._hub.connected:
            self.advice.show_text(_HELP, "miscast")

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
        if hub.connected or not hub.is_on:
            self.advice.show_text(_ABOUT, "muted")
        self._show_link()

    def _row(self, caster: Caster) -> ListRow:
        if caster.id in self._hub.connected:
            return ListRow(caster.id, caster.name, "Connected", caster.player, "check", "clean")
        status = "Not connected" if self._hub.is_on else "Phones are off"
        return ListRow(caster.id, caster.name, status, caster.player, "phone", "muted")

    def _chosen_link(self) -> tuple[Caster | None, str]:
        for caster, link in self._hub.links():
            if caster.id == self.casters.current_value():
                return caster, link
        return None, ""

    def _show_link(self) -> None:
        caster, link = self._chosen_link()
        self._invitation.setVisible(caster is not None)
        self.whose.setText(f"For {caster.name}" if caster else "")
        self.code.show_link(link)
        show_line(self.link, link)
