"""All that a game's screens may touch: the public view, and the referee's door."""

from __future__ import annotations

from engine.generic import Generic, S
from engine.referee import TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.referee import Referee
    from shell.device import Device
    from shell.memory import Loan

HURT, UNHURT = (440, 330, 220, 165), (880, 1175)  # tunes
HINTED = "hinted move"  # in `memory`: what the next move's cursor starts on


class Table(Generic[S]):
    def sit(self, device: Device, referee: Referee[S], names: list[str]) -> None:
        self.device, self.canvas, self.setup = device, device.canvas, referee.setup
        self._referee, self._names = referee, names
        self.memory: dict[int | str, int] = {}  # screens' conveniences; nothing is lost with it
        self.view = 0, 0, 0  # the radar's scale and middle, kept so that it holds steady

    @property
    def state(self) -> S:
        """It has no secrets. Its `turn` is the seat that is being asked."""
        return self._referee.public

    def name(self, seat: int) -> str:
        return self._names[seat]

    def is_human(self, player: int) -> bool:
        return self._referee.is_human(player)

    def humans(self) -> int:
        return sum([self.is_human(player) for player in range(len(self.state.players))])

    def latest(self, *verbs: int, skip: int = 0) -> Action:
        """The last action, or the last with one of these verbs, bar the last `skip`; or ()."""
        return self._referee.latest(TABLE, *verbs, skip=skip)

    def borrow(self, cost: int = 0) -> Loan:
        """As `Heap.borrow`, with a sign on the screen."""
        self.canvas.busy()
        self.device.chore = self.device.errand = None  # what they loaded would go with the loan
        return self.device.heap.borrow(cost)

    def decide(self, action: Action) -> None:
        """The answer of the seat that is being asked."""
        self._referee.act(self.state.turn, action, self._referee.decision)

    def correct(self, action: Action) -> None:
        """The word of all the players."""
        self._referee.act(TABLE, action, self._referee.decision)

    def may_withdraw(self) -> bool:
        return self._referee.may_withdraw(self.state.turn)

    def withdraw(self) -> None:
        """Take back the plan that the seat being asked has just made."""
        self._referee.withdraw(self.state.turn)

    def may_look(self, seat: int) -> bool:
        return self._referee.may_look(seat)

    def look(self, seat: int) -> S:
        """A person's own view, for behind a hand-over. The result owns up to it."""
        return self._referee.look(seat)

    def since_last_call(self) -> int | None:
        return self._referee.since_last_call()

    def overrule(self) -> None:
        self._referee.overrule(TABLE, self._referee.decision)

    def skip_report(self) -> None:
        """The players already know what came of the last action."""
        self._referee.news = None

    def repeat_report(self) -> None:
        """Show the last action's report again, after this screen."""
        if news := self._referee.news:
            self._referee.news = news[0], news[1], news[2]
