"""One match as the pages play it: who is asked what, and what comes of their answers."""

from __future__ import annotations

from engine.actions import ROLL
from engine.game import NOBODY
from phones.asks import FOLLOW_UP, Ask
from phones.games import presenter_for
from phones.notes import Notes
from phones.seats import people_in
from phones.server import Denied

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.referee import Referee
    from games.table import Table
    from phones.asks import Deed, Earlier
    from phones.seats import Seats, SharedScreen
    from phones.server import Steps

MOST_LOCKS = 20  # for a seat in a round, since each is saved
_TABLE = NOBODY  # as a seat, the players together


class Play:
    def __init__(
        self, table: Table, referee: Referee, seats: Seats | SharedScreen, opening: str
    ) -> None:
        """Follow a match. `opening` is an id that is new each time that any match is opened."""
        self.table, self.referee, self._seats, self._opening = table, referee, seats, opening
        self.people = people_in(referee.setup)
        self.presenter = presenter_for(table, referee)
        self.name = seats.match_mark() + referee.setup.game
        self.notes = Notes(self.presenter, self.name)
        # Whether a page acted since the last key. If so, no screen of the handheld holds play up.
        self.is_led_by_pages = any(map(seats.has_phone, self.people))
        self.has_moved_on = False  # whether a page has made the handheld's screen out of date
        self.changes = 0  # counts changes to a page's view, other than those of the state
        self._too_late: dict[int, int] = {}  # by seat, the round in which a held lock was dropped
        self._held: list[tuple[int, Deed, int]] = []  # locks, each with its seat and decision
        self._tickets_spent = dict.fromkeys(self.people, 0)
        self._decision = referee.decision  # the next four fields are reset when this changes
        self._earlier: Earlier = ()
        self._asks: dict[int, Ask | None] = {}  # by seat
        self._locks: list[int] = []  # the seat of each
        self._here: list[int] = []  # seats that dial on the handheld this round

    def era(self) -> str:
        """Return an id that changes whenever the history is cut short."""
        return f"{self._opening}.{self.referee.rewinds}"

    # Asking

    def planning(self) -> list[int]:
        """List the people who have dials still to set."""
        return [seat for seat in self.referee.public.planners() if seat in self.people]

    def asked(self) -> Steps[list[int]]:
        """List the seats that the match waits for."""
        ask = yield from self.open_ask()
        if not ask:
            return self.planning()
        if ask.is_foregone():
            return [] if self.is_led_by_pages else self.people
        state = self.referee.public
        return self.people if state.dice_due() or state.turn not in self.people else [state.turn]

    def ask(self, seat: int) -> Steps[Ask | None]:
        """Return a seat's question. The caller must start again if the match changes meanwhile."""
        if ask := (yield from self.open_ask()):
            return ask if seat in (yield from self.asked()) else None
        if not (self.planning() and seat in self.people):
            return None
        if seat not in self._asks:
            self._asks[seat] = yield from self.presenter.ask_plan(seat, True)
        return self._asks[seat]

    def open_ask(self) -> Steps[Ask | None]:
        """Return the one question that is open, or None if the match is over or people plan."""
        self._forget_old_decision()
        referee, state, presenter = self.referee, self.referee.public, self.presenter
        asks = self._asks  # an answer that comes during these steps puts others in their place
        if state.over or _TABLE in asks:
            return asks.get(_TABLE)
        if referee.pilot_decides():
            return self._ask_pilot()
        if state.planners():  # it is not kept, since a lock leaves the decision as it was
            if (forced := presenter.forced_plan()) or self.planning():
                return forced
            # Once tracking has stopped, the players set a pilot's dials together.
            return (yield from presenter.ask_plan(state.turn, False))
        if state.dice_due():
            asks[_TABLE] = presenter.ask_dice() if referee.setup.real_dice else self._ask_roll()
        else:
            asks[_TABLE] = yield from presenter.ask(self._earlier)
            yield True
        return asks[_TABLE]

    def name_of(self, ask: Ask) -> str:
        """Return a question's id, which is the same after a power cut."""
        if ask.is_secret:
            return f"{self.name}.dials.{self.referee.public.round}"
        return ".".join(map(str, (self.name, self.referee.length) + self._earlier))

    def _ask_pilot(self) -> Ask:
        ask = Ask(self.table.name(self.referee.public.turn) + " plays next")
        ask.offer("Go on", (), usual=True)
        return ask

    def _ask_roll(self) -> Ask:
        wait = self.presenter.before_roll()
        ask = Ask(wait or "The dice are next")
        ask.offer("Roll", [(ROLL,)], usual=True)
        ask.must_be_asked = bool(wait)
        return ask

    # Answering

    def ticket(self, seat: int) -> str:
        """Return a ticket that is good for one answer, by this seat, to this question."""
        return f"{self._opening}.{self.referee.decision}.{self._tickets_spent.get(seat, 0)}"

    def answer(
        self, seat: int, ticket: str, ask: Ask | None, answer: list[int], is_paused: bool
    ) -> None:
        """Carry out a seat's answer, or hold it if it is a lock that comes during a menu.

        Raise Denied if it changes nothing.
        """
        if seat not in self.people:
            raise Denied(409, "Your seat is not in this match, so you can only watch.")
        if ticket != self.ticket(seat):
            raise Denied(409, "That came twice or too late, so it changed nothing.")
        self._spend_ticket(seat)  # even if it is refused, or a replay might find a better moment
        self._too_late.pop(seat, None)
        if not ask:
            raise Denied(409, "It is not your turn, so that changed nothing.")
        deed = ask.deed(answer)
        if ask.is_secret:
            self._accept_lock(seat, deed, is_paused)
            return
        if is_paused:
            raise Denied(423, "The handheld is in a menu. Close it, and try again.")
        if ask.is_dragged(answer) and (why := self.presenter.try_out(deed[0]).get("refusal")):
            raise Denied(422, f"{why}.")
        self.is_led_by_pages = True
        self.carry_out(deed)

    def carry_out(self, deed: Deed) -> None:
        referee = self.referee
        if deed and deed[0][0] == FOLLOW_UP:
            self._earlier, self._asks = deed[0][1:], {}
            for seat in self.people:
                self._spend_ticket(seat)
            return
        self.has_moved_on = True
        for action in deed:
            state = referee.public
            if action == (ROLL,):
                referee.roll()
            else:
                seat = _TABLE if state.dice_due() else state.author(action)
                referee.act(seat, action, referee.decision)

    def welcome(self, seat: int) -> None:
        """Note that a phone is claiming a seat."""
        if seat not in self.people:
            return
        if self.presenter.has_secrets(seat):  # anyone could have scanned the code
            self.referee.look(seat)
        self.is_led_by_pages = True
        if self.referee.public.dice_due() or self.referee.pilot_decides():
            self.has_moved_on = True

    # Dials

    def is_held(self, seat: int) -> bool:
        return any(held[0] == seat for held in self._held)

    def notice(self, seat: int) -> str | None:
        if self._too_late.get(seat) == self.referee.public.round:
            return "Your last lock came too late: the match moved on while the menu was open."
        return None

    def release_locks(self) -> None:
        """Hand in the locks that came during a menu, in the order in which they came."""
        while self._held:
            seat, deed, decision = self._held.pop(0)
            self.changes += 1
            if decision == self.referee.decision and self.planning():
                self._lock(seat, deed)
            else:
                self._too_late[seat] = self.referee.public.round

    def is_on_phone(self, seat: int) -> bool:
        self._forget_old_decision()
        return seat in self.people and self._seats.has_phone(seat) and seat not in self._here

    def dial_here(self, seat: int) -> None:
        """Have a seat dial on the handheld for this round.

        Whatever its phone has sent already will come too late.
        """
        self._forget_old_decision()
        self._seats.withhold(seat, True)
        self._spend_ticket(seat)
        self._here.append(seat)

    def _accept_lock(self, seat: int, deed: Deed, is_paused: bool) -> None:
        if self._locks.count(seat) >= MOST_LOCKS:
            raise Denied(429, "That is too many changes for one round. Your last dials stand.")
        self._locks.append(seat)
        if is_paused:
            self._held.append((seat, deed, self.referee.decision))
        else:
            self._lock(seat, deed)

    def _lock(self, seat: int, deed: Deed) -> None:
        # Even a dial that stays as it was is set again, or the history's length would tell.
        # Changes go first, since the last new dial ends the planning.
        referee, state = self.referee, self.referee.public
        for action in sorted(deed, key=lambda plan: state.plan(seat, plan) == plan):
            referee.act(seat, action, referee.decision)
        self._seats.withhold(seat, False)
        self._here = [other for other in self._here if other != seat]
        self.is_led_by_pages = True
        if not self.planning() or self.presenter.forced_plan():
            self.has_moved_on = True

    def _spend_ticket(self, seat: int) -> None:
        self._tickets_spent[seat] += 1
        self.changes += 1

    def _forget_old_decision(self) -> None:
        """Forget all that belonged to an earlier decision."""
        if self._decision != self.referee.decision:
            self._decision = self.referee.decision
            self._earlier, self._asks, self._locks, self._here = (), {}, [], []
