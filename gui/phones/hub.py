"""Joins the phones to the game, on the main thread."""

from concurrent.futures import Future
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from ipaddress import IPv4Address

from PySide6.QtCore import QObject, QTimer, Signal

from engine.campaign.caster import Caster
from engine.errors import BonecastError
from engine.play.change import Intent
from engine.play.log import Log
from engine.play.viewers import player_of
from engine.play.views import View
from gui.phones import links
from gui.phones.addresses import addresses, is_gone
from gui.phones.intake import Intake
from gui.phones.listening import listen
from gui.phones.pages import static_files
from gui.phones.phone import Phone
from gui.phones.screen import Screen, Tickets
from gui.phones.server import Server
from gui.state.app_state import AppState

SECONDS_BETWEEN_LOOKS = 3.0
"""How often this computer's addresses are listed again."""


class Contact(Enum):
    """How far a player's phone has got, since phones were turned on."""

    NOTHING_ARRIVED = auto()
    PAGE_LOADED = auto()
    LIVE = auto()
    WAS_LIVE = auto()


class PhoneHub(QObject):
    """Runs the server, turns the phones' taps into intents, and keeps their screens current."""

    changed = Signal()
    """Phones were turned on or off, one came or went, or the links or addresses changed."""
    failed = Signal(str)
    """The server stopped by itself, so phones are off. It carries the details, for the log."""

    def __init__(self, state: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self.kept = links.read_links()
        """The address, port and tokens, as they are saved for the next evening."""
        self.addresses = addresses()
        self.has_failed = False
        """Whether the server has stopped by itself since phones were last turned on."""
        self._server: Server | None = None
        self._contacts: dict[str, Contact] = {}
        """By token, so that a renewed link starts afresh."""
        self._screens: dict[Phone, Screen] = {}
        self._tickets = Tickets()
        self._stale: dict[Phone, None] = {}
        """The phones whose screens may be out of date, as an ordered set."""
        self._intake = Intake(state, self)
        self._shown: object = None
        # One phone at a time, so that a frame can come between any two.
        self._painter = QTimer(self, interval=0, singleShot=True)
        self._painter.timeout.connect(self._show_next)
        self._looker = QTimer(self, interval=round(SECONDS_BETWEEN_LOOKS * 1000))
        self._looker.timeout.connect(self.look_at_addresses)
        state.changed.connect(self._follow_game)

    @property
    def is_on(self) -> bool:
        return self._server is not None

    @property
    def connected(self) -> set[str]:
        """The ids of the casters whose players are connected."""
        return {phone.caster_id for phone in self._screens}

    @property
    def address(self) -> str:
        """The one that phones are served on. It is empty while they are off."""
        return self._server.address if self._server else ""

    @property
    def is_address_gone(self) -> bool:
        return self.is_on and is_gone(self.address, self.addresses)

    @property
    def has_had_contact(self) -> bool:
        """Whether any phone has got through, since they were turned on."""
        return bool(self._contacts)

    def contact(self, caster_id: str) -> Contact:
        if caster_id in self.connected:
            return Contact.LIVE
        return self._contacts.get(self.kept.tokens.get(caster_id, ""), Contact.NOTHING_ARRIVED)

    def look_at_addresses(self) -> None:
        # Asking the system can take longer than a frame.
        if self._state.game.dice_in_air:
            return
        found = addresses()
        if found != self.addresses:
            self.addresses = found
            self.changed.emit()

    def party(self) -> list[Caster]:
        party = (each for each in self._state.view.casters if each.is_partys and each.is_in_party)
        return [each for each in party if each.has_magic]

    def links(self) -> list[tuple[Caster, str]]:
        server = self._server
        if server is None:
            return []
        party = (each for each in self.party() if each.id in server.tokens)
        return [(each, f"http://{server.host}/p/{server.tokens[each.id]}") for each in party]

    def turn_on(self, address: str, port: int = 0, is_picked: bool = False) -> None:
        """Serve phones. `is_picked` says that the GM chose this address over the others."""
        self.turn_off()
        listener = listen(address, port, links.read_links().port)
        try:
            self._remember(*listener.getsockname(), is_picked=is_picked)
        except BonecastError:
            listener.close()
            raise
        server = Server(listener, static_files(), self)
        self._server = server
        server.page_wanted.connect(self._give_page)
        server.joined.connect(self._welcome)
        server.said.connect(self._hear)
        server.left.connect(self._forget)
        server.failed.connect(self._give_up)
        self._give_out_tokens()
        server.start()
        self.has_failed = False
        self._contacts = {}
        self.look_at_addresses()
        self._looker.start()
        self._set_up_intake()
        self.changed.emit()

    def turn_off(self) -> None:
        server = self._server
        self._server = None
        if server:
            server.stop()
            server.deleteLater()
            for phone in list(self._screens):
                self._forget(phone)
            self._looker.stop()
            self._set_up_intake()
            self.changed.emit()

    def renew(self, caster_id: str) -> None:
        """Give a caster a new link, and shut out any phone that has the old one."""
        self.kept = links.with_new_tokens([caster_id])
        self._give_out_tokens()

    def let_through(self, is_let_through: bool) -> None:
        """Say whether sent casts are made without waiting for the GM."""
        self.kept = links.change_links(goes_straight_through=is_let_through)
        self._set_up_intake()

    def _remember(self, address: str, port: int, *, is_picked: bool) -> None:
        changes: dict[str, object] = {"port": port}
        # An evening with no network must not cost the players the links that they have.
        if not IPv4Address(address).is_loopback:
            changes["address"] = address
        if is_picked:
            changes["picked_address"] = address
        self.kept = links.change_links(**changes)

    def _give_up(self, server: Server, details: str) -> None:
        if server is self._server:
            self.has_failed = True
            self.turn_off()
            self.failed.emit(details)

    def _set_up_intake(self) -> None:
        self._intake.set_up(self.is_on, self.kept.goes_straight_through)

    def _give_out_tokens(self) -> None:
        if self._server is None:
            return
        party = [each.id for each in self.party()]
        new = [each for each in party if each not in self.kept.tokens]
        if new:
            # Another window may have made their tokens since the file was last read.
            self.kept = links.read_links()
            self.kept = links.with_new_tokens(each for each in new if each not in self.kept.tokens)
        tokens = {each: self.kept.tokens[each] for each in party}
        if tokens != self._server.tokens:
            self._server.tokens = tokens
            for phone in [each for each in self._screens if not self._is_welcome(each)]:
                phone.close()
                self._forget(phone)
            self.changed.emit()

    def _is_welcome(self, phone: Phone) -> bool:
        return self._server is not None and self._server.tokens.get(phone.caster_id) == phone.token

    def _give_page(self, caster_id: str, page: "Future[str]") -> None:
        if self._server is None or caster_id not in self._server.tokens:
            page.set_result("")
            return
        screen = Screen(caster_id, self._tickets, b"", self)
        token = self._server.tokens[caster_id]
        page.set_result(screen.page(*self._seen_by(caster_id), f"/p/{token}"))
        screen.close()
        self._contacts.setdefault(token, Contact.PAGE_LOADED)
        self.changed.emit()

    def _welcome(self, phone: Phone, arrangement: bytes) -> None:
        if not self._is_welcome(phone):
            phone.close()
            return
        screen = Screen(phone.caster_id, self._tickets, arrangement, self)
        self._screens[phone] = screen
        self._contacts[phone.token] = Contact.WAS_LIVE
        screen.counted.connect(lambda: self._note_stale(phone))
        phone.answer(self._render(phone))
        self.changed.emit()

    def _forget(self, phone: Phone) -> None:
        if screen := self._screens.pop(phone, None):
            screen.close()
            self.changed.emit()

    def _hear(self, phone: Phone, message: bytes) -> None:
        screen = self._screens.get(phone)
        if screen is None:
            return
        game = self._state.game
        player = player_of(phone.caster_id)
        with screen.showing_refusals():
            intent = screen.take(message, game.view_for(player))
            if intent:
                play_later = partial(self._play_waiting_tap, phone, intent)
                self._intake.take(phone.caster_id, intent, play_later)
        phone.answer(self._render(phone))
        same_caster = [each for each in self._screens if each.caster_id == phone.caster_id]
        self._note_stale(*(each for each in same_caster if each is not phone))

    def _play_waiting_tap(self, phone: Phone, intent: Intent) -> None:
        play = partial(self._state.game.intent, intent, player_of(phone.caster_id))
        if screen := self._screens.get(phone):
            with screen.showing_refusals():
                play()
            self._note_stale(phone)
        elif self._is_welcome(phone):
            # The phone was locked after the tap, which still counts.
            with suppress(BonecastError):
                play()

    def _follow_game(self) -> None:
        game = self._state.game
        requests = self._state.view.requests
        shown = (game, game.campaign.revision, game.dice_in_air, requests, game.receipts)
        if self.is_on and shown != self._shown:
            self._shown = shown
            self._give_out_tokens()
            self._note_stale(*self._screens)

    def _note_stale(self, *phones: Phone) -> None:
        self._stale |= dict.fromkeys(phones)
        if self._stale:
            self._painter.start()

    def _show_next(self) -> None:
        if self._stale:
            self._show(next(iter(self._stale)))
        if self._stale:
            self._painter.start()

    def _show(self, phone: Phone) -> None:
        self._stale.pop(phone, None)
        if screen := self._screens.get(phone):
            before = screen.html
            if self._render(phone) != before:
                phone.show(screen.html)

    def _render(self, phone: Phone) -> str:
        self._stale.pop(phone, None)
        return self._screens[phone].render(*self._seen_by(phone.caster_id))

    def _seen_by(self, caster_id: str) -> tuple[View, Log]:
        game = self._state.game
        player = player_of(caster_id)
        return game.view_for(player), game.log_for(player)
