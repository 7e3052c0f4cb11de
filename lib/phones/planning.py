"""The dials that phones hand to the referee, in one match of Jets."""

from __future__ import annotations

from engine import Refused
from engine.jets.phases import DIAL, DIALLING, UNKNOWN
from phones.seats import secret
from phones.server import Denied

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from engine.referee import Referee

MOST_LOCKS = 20  # for a seat in a round, since each is saved


class Planning:
    def __init__(self, referee: Referee[State]) -> None:
        self.referee, kinds = referee, referee.setup.seats
        # Only these have a phone's page: one that had a pilot's seat in another match just watches.
        self.people = [
            seat for seat in range(len(referee.public.players)) if kinds[seat] == "human"
        ]
        self.was_last_here = False  # whether the latest dials were set on the handheld
        self._epoch = secret(6)  # the referee numbers its decisions afresh after a power cut
        self._decision = -1
        self._locks: dict[int, int] = {}  # by seat, in that decision
        self._here: list[int] = []  # seats that have left their phones for it

    def awaited(self) -> list[int]:
        """List the people who have dials still to set."""
        return list(filter(self.referee.is_human, self.referee.public.planners()))

    def fighters(self, seat: int) -> list[int]:
        """List the fighters that this seat dials for."""
        state = self.referee.public
        if seat not in self.people or state.setup["dials"] != "device":
            return []
        own = [piece for piece in state.pieces() if state.owners[piece] == seat]
        return [piece for piece in own if state.fighters[piece].dial]

    def secrets(self, seat: int) -> dict[int, int]:
        """Return a seat's dials that are set and not yet revealed, by fighter."""
        view = self.referee.view(seat)
        return {
            piece: view.dials[piece]
            for piece in self.fighters(seat)
            if view.dials[piece] != UNKNOWN and (view.phase == DIALLING or piece in view.waiting)
        }

    def ticket(self, seat: int) -> str:
        """Return a ticket that is good for one lock, by this seat, in this decision."""
        self._keep_up()
        return f"{self._epoch}.{self._decision}.{seat}.{self._locks.get(seat, 0)}"

    def is_here(self, seat: int) -> bool:
        self._keep_up()
        return seat in self._here

    def dial_here(self, seat: int) -> None:
        """Have a seat dial on the handheld for this round.

        Whatever its phone has sent already will come too late.
        """
        self._spend_ticket(seat)
        self._here.append(seat)

    def lock(self, seat: int, ticket: str, dials: list[tuple[int, int]], may_now: bool) -> None:
        """Set all of a seat's dials, or raise Denied and set none."""
        referee = self.referee
        if ticket != self.ticket(seat) or not self.awaited():
            raise Denied(409, "The match has moved on, so those dials were not set.")
        if not dials or sorted([piece for piece, _ in dials]) != self.fighters(seat):
            raise Denied(422, "Choose one maneuver for each of your fighters.")
        if self._locks.get(seat, 0) >= MOST_LOCKS:
            raise Denied(429, "That is too many changes for one round. Your last dials stand.")
        if not may_now:
            raise Denied(423, "The handheld is in a menu. Your dials go in when it is back.")
        # Even a dial that stays as it was is set again, or the history's length would tell.
        # Changes go first, since the last new dial ends the planning.
        waiting, trial = referee.public.waiting, referee.view(seat)
        actions = [(DIAL,) + dial for dial in sorted(dials, key=lambda dial: dial[0] in waiting)]
        try:
            for action in actions:
                trial.perform(trial.plan(seat, action))
        except Refused as refusal:
            raise Denied(422, f"No dial was set: {refusal}.")
        self._spend_ticket(seat)
        for action in actions:
            referee.act(seat, action, self._decision)
        self.was_last_here = False
        self._here = [other for other in self._here if other != seat]

    def _spend_ticket(self, seat: int) -> None:
        self._keep_up()
        self._locks[seat] = self._locks.get(seat, 0) + 1

    def _keep_up(self) -> None:
        if self._decision != self.referee.decision:
            self._decision, self._locks, self._here = self.referee.decision, {}, []
