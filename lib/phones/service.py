"""The phones as the shell sees them: `Device.phones`, from when they are turned on."""

from __future__ import annotations

from phones.play import Play
from phones.routes import Routes
from phones.screens import AmongPhones
from phones.seats import LETTERS, Seats, SharedScreen, random_word
from phones.server import Denied, Server, parse_target
from ui.keys import BUSY, PHONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from socket import socket as Socket  # noqa: N812

    from engine.game import Event
    from engine.referee import Referee
    from games.protocols import Screens
    from games.table import Table
    from phones.server import Steps
    from shell.device import Device
    from shell.pilots import Pilots
    from ui.keys import Flow

_BACKLOG = 16
_WEB_PORT, _UNPRIVILEGED_PORT = 80, 8080
_BOOT_LENGTH = 8  # 40 bits


class Phones:
    def __init__(self, device: Device, port: int | None) -> None:
        """Start serving. Raise OSError or RuntimeError if there is no network to be had."""
        self.device, self.seats = device, Seats(device.saver)
        self.shares_screen = device.board.network == "page"
        self.play: Play | None = None
        self.boot = random_word(_BOOT_LENGTH)
        self.own_network: tuple[str, str] | None = None  # its name and password
        self.why_not_joined = ""
        self.has_news = False  # whether a page has just claimed a seat, or answered
        self.is_listening = False  # not behind a menu, where an undo may be half made
        self._is_stale: Callable[[], object] = bool
        self._openings = self._versions = 0
        self._versioned: object = None  # what the latest version stands for
        self._routes, self._server = Routes(self), None
        if not self.shares_screen:
            self._server = Server(self._open(port), self._routes.answer, device.board.report)
            print(f"spectators: {self.address}")

    def attend(self, now: int) -> int | None:
        """Serve the phones. Return PHONE if one has done something that the screen must hear of."""
        if self._server:
            self._server.attend(now)
        has_news, self.has_news = self.has_news, False
        return PHONE if has_news and self.is_listening else None

    def call(self, method: str, target: str) -> Steps[tuple[int, str]]:
        """Answer a request that comes by no socket. Return the status and the reply's text."""
        try:
            status, _, body = yield from self._routes.answer((method,) + parse_target(target))
        except Denied as denial:
            return denial.args[0], denial.args[1]
        return status, b"".join(list(body)).decode()

    def version(self) -> str:
        """Return an id that changes whenever any view may have changed."""
        play = self.play
        facts = play and (
            play.era(),
            play.referee.length,
            play.changes,
            play.is_led_by_pages,
            self.is_listening,
        )
        if facts != self._versioned:
            self._versioned, self._versions = facts, self._versions + 1
        return f"{self.boot}.{self._versions}"

    # Beside the handheld's screens

    def oversee(
        self,
        table: Table,
        referee: Referee,
        pilots: Pilots,
        screen: Flow,
        unread: tuple[set[int], list[Event]],
    ) -> Flow:
        """Run a match's next screen, unless the pages make it unnecessary or out of date.

        `unread` holds the rounds and the cues whose notes the handheld has yet to show. Once the
        pages have played past one, it is taken out, as they have shown it themselves.
        """
        play, number, (rounds, cues) = self.play, referee.public.round, unread
        if not (play and play.referee is referee):
            play = self.follow(table, referee)
        play.release_locks()
        play.has_moved_on = False
        play.changes += play.notes.listen_for(cues)
        step = self._lead(play, pilots, screen)
        if not (yield from self.listen(step, lambda: play.has_moved_on)) and play.has_moved_on:
            rounds.discard(number)
            cues[:] = [cue for cue in cues if cue not in play.notes.cued]

    def listen(self, flow: Flow[object], is_stale: Callable[[], object]) -> Flow[bool]:
        """Run a flow until what pages do makes it stale. Return whether it ran to its end."""
        self.is_listening, self._is_stale = True, bool
        try:
            patience = next(flow)
            while True:
                key = yield patience
                if is_stale() or self._is_stale():
                    return False
                if key != PHONE:
                    if key is not None and self.play:
                        self.play.is_led_by_pages = False
                    patience = flow.send(key)
        except StopIteration:
            return True
        finally:
            self.is_listening = False
            flow.close()

    def leave_when(self, is_stale: Callable[[], object]) -> None:
        """Also end the screen that is starting when `is_stale()` becomes true."""
        self._is_stale = is_stale

    def wrap(self, screens: Screens) -> Screens:
        """Return a game's screens, as they are when some seats dial elsewhere."""
        return AmongPhones(screens, self, self.play) if self.play else screens

    def follow(self, table: Table, referee: Referee) -> Play:
        self._openings += 1
        seats = SharedScreen() if self.shares_screen else self.seats
        self.play = play = Play(table, referee, seats, f"{self.boot}.{self._openings}")
        play.notes.read_mission(self.device.board.mission_folder)
        for seat in () if self.shares_screen else play.people:
            self._announce(seat)
        return play

    def leave_match(self) -> None:
        self.play = None

    def _lead(self, play: Play, pilots: Pilots, screen: Flow) -> Flow:
        """While the pages lead, do at once whatever needs no answer. Else show the screen."""
        ask = None
        if play.is_led_by_pages and play.people:
            yield BUSY  # so that the pages are served between two steps that need nobody
            asking = play.open_ask()
            try:
                while True:
                    next(asking)
                    yield BUSY
            except StopIteration as done:
                ask = done.value
            # To spare a small heap, pilots do not plan beside a report; but this one may stay up.
            news, play.referee.news = play.referee.news, None
            pilots.think_ahead()
            play.referee.news = news
        if not (ask and ask.is_foregone()):
            yield from screen
        elif play.referee.pilot_decides():
            yield from pilots.act()
        else:
            play.carry_out(ask.deed([0]))

    # The network

    def address_of(self, seat: int) -> str:
        if not self.seats.secret(seat):
            self.seats.free(seat)
        return f"{self.address}#{LETTERS[seat]}{self.seats.secret(seat)}"

    def free(self, seat: int) -> None:
        self.seats.free(seat)
        self._announce(seat)

    def turn_off(self) -> None:
        """Stop serving.

        An access point stays up until the power goes, as the radio cannot start one twice.
        """
        if self._server:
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
        """Join the network in settings.toml, or else start our own. Return our address on it."""
        from boards.net import radio

        try:
            if host := radio.join():
                return host
        except (OSError, ValueError) as error:
            self.why_not_joined = str(error)
        self.own_network = self.seats.own_network()
        return radio.open_access_point(*self.own_network)
