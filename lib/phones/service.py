"""The phones as the shell sees them: `Device.phones`, from when they are turned on."""

from __future__ import annotations

from phones.routes import Routes
from phones.seats import LETTERS, Seats
from phones.server import Server
from ui.keys import PHONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from socket import socket as Socket  # noqa: N812

    from engine.referee import Referee
    from games.protocols import Screens
    from games.table import Table
    from phones.planning import Planning
    from shell.device import Device
    from ui.keys import Flow

_BACKLOG = 16
_WEB_PORT, _UNPRIVILEGED_PORT = 80, 8080


class Phones:
    def __init__(self, device: Device, port: int | None) -> None:
        """Start serving. Raise OSError or RuntimeError if there is no network to be had."""
        self.device, self.seats = device, Seats(device.saver)
        self.table: Table | None = None  # of the match in play
        self.referee: Referee | None = None
        self.planning: Planning | None = None  # if that is Jets
        self.own_network: tuple[str, str] | None = None  # its name and password
        self.why_not_joined = ""
        self.has_news = False  # whether a phone has just claimed a seat, or locked in
        self._is_listening = self._is_playing = False
        self._server = Server(self._open(port), Routes(self).answer, device.board.report)
        print(f"spectators: {self.address}")

    @property
    def takes_dials(self) -> bool:
        """Return whether phones may lock dials now: not behind a menu, where an undo or a
        correction may be half made.
        """
        return self._is_playing or self._is_listening

    def attend(self, now: int) -> int | None:
        """Serve the phones.

        Return PHONE if one has done something that the screen waits to hear of.
        """
        self.has_news = False
        self._server.attend(now)
        return PHONE if self.has_news and self._is_listening else None

    def listen(self, flow: Flow[object], is_stale: Callable[[], object]) -> Flow[bool]:
        """Run a flow until what phones do makes it stale. Return whether it ran to its end."""
        self._is_listening = True
        try:
            patience = next(flow)
            while True:
                key = yield patience
                if is_stale():
                    return False
                if key != PHONE:
                    patience = flow.send(key)
        except StopIteration:
            return True
        finally:
            self._is_listening = False
            flow.close()

    def oversee(self, table: Table, referee: Referee, step: Flow) -> Flow:
        """Run one step of a match's play."""
        if referee is not self.referee:
            self.follow(table, referee)
        self._is_playing = True
        try:
            yield from step
        finally:
            self._is_playing = False

    def follow(self, table: Table, referee: Referee) -> None:
        self.table, self.referee, self.planning = table, referee, None
        if referee.setup.game == "jets":
            from phones.planning import Planning

            self.planning = Planning(referee)  # type: ignore[arg-type]
            for seat in self.planning.people:
                self._announce(seat)

    def leave_match(self) -> None:
        self.table = self.referee = self.planning = None

    def wrap(self, screens: Screens) -> Screens:
        """Return a game's screens, as they are when some seats dial elsewhere."""
        if not self.planning:
            return screens
        from phones.screens import AmongPhones

        return AmongPhones(screens, self, self.planning)

    def address_of(self, seat: int) -> str:
        return self.address + self.seats.token(seat)

    def free(self, seat: int) -> None:
        self.seats.free(seat)
        self._announce(seat)

    def turn_off(self) -> None:
        """Stop serving.

        An access point stays up until the power goes, as the radio cannot start one twice.
        """
        self._server.close()
        for seat in filter(self.seats.has_phone, range(len(LETTERS))):
            self.seats.withhold(seat, True)  # all now dial on the handheld
        self.seats.want_at_boot(False)
        self.device.phones = None

    def _announce(self, seat: int) -> None:
        print(f"seat {LETTERS[seat]}: {self.address_of(seat)}")

    def _open(self, port: int | None) -> Socket:
        if self.device.board.network == "lan":
            from boards.net import lan

            host, port, listener = lan.own_address(), port or _UNPRIVILEGED_PORT, lan.new_socket()
        else:
            from boards.net import radio

            host, port, listener = self._radio_address(), port or _WEB_PORT, radio.new_socket()
        try:
            listener.bind((host, port))
            listener.listen(_BACKLOG)
        except OSError:
            listener.close()
            raise OSError(f"port {port} cannot be used; set TALLYHO_PHONES_PORT to another")
        self.address = f"http://{host}/" if port == _WEB_PORT else f"http://{host}:{port}/"
        return listener

    def _radio_address(self) -> str:
        """Return our address on the network that settings.toml names or, away from that, on one of
        our own.
        """
        from boards.net import radio

        try:
            if host := radio.join():
                return host
        except (OSError, ValueError) as error:
            self.why_not_joined = str(error)
        self.own_network = self.seats.own_network()
        return radio.open_access_point(*self.own_network)
