"""The table as release 1.0 offered it, for games written then. Our own use games/table.py.

It lets them past the referee's checks on seats, and at the whole match.
"""

from __future__ import annotations

from engine import load
from engine.released import as_told
from games import table as seated
from games.table import HURT, UNHURT
from shell.crew import wait_for_thought
from shell.modules import visit
from shell.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Action, Event, Game, Told
    from engine.match import Match
    from engine.pilots import Decision
    from games.protocols import Pilot
    from shell.device import Device
    from ui.keys import Flow

__all__ = ["HURT", "UNHURT", "ReleasedExtras", "ReleasedScreens", "ReleasedTable", "Table"]


class ReleasedTable(seated.Table):
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def match(self) -> Match:
        return self._referee._match

    @property
    def screens(self) -> object:
        return load(f"games.{self.setup.game}.screens")

    @property
    def leaving(self) -> bool:
        return self._session._is_leaving

    @property
    def news(self) -> tuple[Game, Action, list[Told]] | None:
        news = self._referee.news
        return news and (news[0], news[1], as_told(news[0], news[2]))

    @news.setter
    def news(self, news: tuple[Game, Action, list[Told]] | None) -> None:
        own = self._referee.news
        if news and own and news[1] == own[1]:  # to be shown again: our screens need it as data
            news = news[0], news[1], own[2]
        self._referee.news = news

    def name(self, seat: int) -> str:
        """Their own screens know no other."""
        return self.state.players[seat]

    def play(self, action: Action) -> None:
        self._referee._carry_out(action)

    def rewind(self, length: int, counted: bool = False) -> None:
        self._referee.decision += 1
        self._referee._rewind(length, counted)

    def last(self, *verbs: int, skip: int = 0) -> int | None:
        return self._referee._latest(verbs, skip) if verbs else None

    def think(self, pilot: Pilot) -> Flow[Decision]:
        thinking = pilot.decide(self._referee.view(self.state.turn), self.device.pilots)
        return wait_for_thought(self, thinking)

    def visit(self, module: str, flow: str, *arguments: object) -> Flow[object]:
        self.canvas.busy()
        return visit(module, flow, self, *arguments)

    def seat(self, match: Match) -> None:
        self._session.seat(match)

    def restart(self) -> None:
        self._session.restart()

    def leave(self) -> None:
        self._session.leave()

    def run(self) -> Flow:
        return self._session.run()


class Table(ReleasedTable):
    def __init__(self, device: Device, match: Match) -> None:
        super().__init__(Session(device, match.setup.game, self))
        self._session.seat(match)


class ReleasedScreens:
    """Their `report` takes events as sentences."""

    def __init__(self, game: str) -> None:
        screens = load(f"games.{game}.screens")
        self.decide, self.before_roll = screens.decide, screens.before_roll
        self.key_in, self._report = screens.key_in, screens.report

    def report(
        self, table: seated.Table, before: Game, action: Action, events: list[Event]
    ) -> Flow:
        return self._report(table, before, action, as_told(before, events))


class ReleasedExtras:
    def __init__(self, game: str) -> None:
        self._extras, self._rows = load(f"games.{game}.extras"), load("games." + game).MENU_ROWS

    def status(self, table: seated.Table) -> Flow:
        return self._extras.status(table)

    def describe(self, table: seated.Table, action: Action) -> str:
        return self._extras.describe(table, action)

    def adjustable(self, table: seated.Table) -> tuple[str, list[tuple[int, str, int, int]]]:
        return self._extras.adjustable(table)

    def corrections(self, table: seated.Table) -> list[tuple[str, Callable[[], Flow]]]:
        def bound(flow: Callable[[seated.Table], Flow]) -> Callable[[], Flow]:
            return lambda: flow(table)

        return [(label, bound(flow)) for label, flow in self._extras.corrections(table)]

    def own_row(self, table: seated.Table, index: int) -> Flow:
        return getattr(self._extras, self._rows[index][1])(table)

    def show_hint(self, table: seated.Table, advise: Callable[[], Flow[Action]]) -> Flow:
        def advise_and_point() -> Flow:
            action = yield from advise()
            if hasattr(self._extras, "point_out"):
                yield from self._extras.point_out(table, action)

        if hasattr(self._extras, "show_hint"):
            return self._extras.show_hint(table, advise_and_point)
        return advise_and_point()
