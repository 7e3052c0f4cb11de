"""The one authority on a match. Screens and pilots are its clients, and see only views."""

# build: move refusals

from __future__ import annotations

from engine import Refused
from engine.actions import ADJUST, CONCEDE, CORRECTIONS, LOOK, MOVE, OVERRULE, UNDO, UNTRACK
from engine.game import NOBODY
from engine.generic import Generic, S
from engine.match import CHECKPOINT_EVERY
from engine.packing import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.dice import Chance
    from engine.game import Action, Event, Game
    from engine.match import Match

TABLE = NOBODY  # as a seat: the players together, who correct, undo and key in real dice

_SHAPES = {ADJUST: (2,), CONCEDE: (1,), UNTRACK: (0,), OVERRULE: (0,)}
_MOST_NUMBERS, _LARGEST = 32, 1 << 29  # in any action


class Referee(Generic[S]):
    """Checks each action. A refusal changes nothing, and an action is saved before it is seen."""

    # build: overlay engine.starting
    def __init__(self, match: Match[S], dice: Chance, keep: Callable[[int, bytes], None]) -> None:
        """Take charge of a match. `keep` is given all that `Log.note` needs to remake the log."""
        self._match, self._dice, self._keep = match, dice, keep
        self.setup = match.setup
        self.decision = 0  # the open decision's number, which is never reused
        self.rewinds = 0  # how often the history has been cut short
        # The last action until it has been shown: the view before it, itself, and its events.
        self.news: tuple[S, Action, list[Event]] | None = None
        self.public = self.view(TABLE)
        self._stop: tuple[object, tuple[int, Event] | None] | None = None  # `stop_before`'s cache

    # Seats

    def is_human(self, seat: int) -> bool:
        """Return whether people decide for a seat, as they do for a pilot once tracking stops."""
        if self.setup.seats[seat] == "human":
            return True
        if self.setup["mode"] == "table":
            return not self._match.state.PILOTS_FLY_UNTRACKED
        return not self._match.state.tracked

    def pilot_decides(self) -> bool:
        """Return whether a pilot can decide now without asking the players what they see."""
        state = self.public
        if state.over or state.dice_due() or state.overruled or self.is_human(state.turn):
            return False
        return bool(state.tracked and (state.round or state.choices()))

    # Views

    def view(self, seat: int) -> S:
        """Return what a seat may see.

        While all plan at once, its `turn` is that seat. For TABLE it is the next player to plan.
        """
        view = self._match.state.view(seat)
        planners = view.planners()
        if planners and seat != TABLE:
            view.turn = seat
        elif planners:
            view.turn = ([other for other in planners if self.is_human(other)] or planners)[0]
        return view

    def foresee(self, plans: Sequence[Action]) -> S | None:
        """Return the next pilot's view, once the people have planned and these plans are made."""
        state = self._match.state.copy()
        while people := [seat for seat in state.planners() if self.is_human(seat)]:
            state.perform(state.plan(people[0], None))
        for action in plans:
            state.perform(action)
        return state.view(state.turn) if state.planners() else None

    # build: overlay engine.rare
    def may_look(self, seat: int) -> bool:
        """Return whether a seat's secrets may be shown: a person's may, but never a pilot's."""
        if type(seat) is not int or seat not in self.public.standing() or not self.is_human(seat):
            return False
        if self.setup.seats[seat] == "human" or self.setup["mode"] == "table":
            return True
        index = self._latest((UNTRACK,), 0)
        return self._match.state_at(index or 0).round < self._match.state.round

    # build: overlay engine.rare
    def look(self, seat: int) -> S:
        """Return a seat's view for a shared screen, and count the look for the result."""
        if not self.may_look(seat):
            raise Refused("those dials are not a player's")
        self._match.log.note(LOOK, b"")
        self._keep(LOOK, b"")
        return self.view(seat)

    # The past

    @property
    def length(self) -> int:
        """Return how many actions the history holds."""
        return len(self._match.log)

    @property
    def is_whole(self) -> bool:
        """Return whether the history goes back to the start."""
        return not self._match.log.origin

    @property
    def confessions(self) -> tuple[int, int, int]:
        """Return the counts of undos past a roll or a reveal, of corrections, and of looks."""
        log = self._match.log
        return log.undos, log.corrections, log.looks

    def latest(self, seat: int, *verbs: int, skip: int = 0) -> Action:
        """Return the last action (with one of `verbs`, if any) before the last `skip`, or ()."""
        index = self._latest(verbs, skip)
        return () if index is None else self._match.state.conceal(self._match.log[index], seat)

    # build: overlay engine.rare
    def history(self, seat: int, first: int, last: int) -> list[Event]:
        """Return the events of the actions from `first` up to `last`. No event holds a secret."""
        state, log = self._match.state_at(first), self._match.log
        return [event for at in range(first, last) for event in state.perform(log[at], True)]

    # build: overlay engine.rare
    def rerun(self, first: int, last: int) -> tuple[int, S, list[Action]]:
        """Return the last checkpoint up to `first`, its state, and the actions from it to `last`.

        They are for a replay in steps. They hold the secrets, so only their events may be shown.
        """
        match = self._match
        start = max([kept for kept in match.checkpoints if kept <= first])
        return start, match.state_at(start), [match.log[at] for at in range(start, last)]

    # build: overlay engine.rare
    def luck(self) -> list[int]:
        """Return the counts of engine/luck.py, which may take a replay of the whole log."""
        from engine.luck import count_luck

        return count_luck(self._match)

    # build: overlay engine.starting
    def recall(self) -> None:
        """Set `news` to the last action, so that it is shown again."""
        if self.length:
            state, action = self._match.state_at(self.length - 1), self._match.log[self.length - 1]
            self.news = state.view(TABLE), state.conceal(action, TABLE), state.perform(action, True)

    # Deciding

    def act(self, seat: int, action: Action, decision: int) -> list[Event]:
        """Carry out a seat's answer to a decision. While all plan, it may replace its plan."""
        self._check_decision(decision)
        self._check_shape(action)
        state, verb = self._match.state, action[0]
        if state.over:
            raise Refused("the match is over")
        if verb in CORRECTIONS or verb == CONCEDE:
            allowed = seat == TABLE or (verb == CONCEDE and seat == action[1])
        elif planners := state.planners():
            # A pilot that cannot see the table makes no plan, and decides as it moves.
            is_blind = not state.tracked and seat in planners and not self.is_human(seat)
            if not (is_blind and action == state.plan(seat, None)):
                action = state.plan(seat, action)
            return self._carry_out(action, is_plan=True)
        elif state.dice_due():
            if not self.setup.real_dice:
                raise Refused("the referee rolls these dice")
            allowed = seat == TABLE
        else:
            allowed = seat == state.turn
        if not allowed:
            raise Refused("that is not for this seat to say")
        return self._carry_out(action)

    def roll(self) -> list[Event]:
        """Roll the dice that are due, using any that were taken back before fresh ones."""
        if self._match.state.over or not self._match.state.dice_due():
            raise Refused("no dice are due")
        return self._carry_out(self._match.deal(self._dice))

    # Taking back

    def may_withdraw(self, seat: int) -> bool:
        """Return whether the last action is this seat's plan for the decision still open."""
        state, last = self._match.state, self.latest(seat)
        is_plan = bool(last and state.planners()) and last[0] in state.PHASES[state.phase][1]
        return is_plan and state.author(last) == seat

    # build: overlay engine.rewinding
    def withdraw(self, seat: int) -> None:
        if not self.may_withdraw(seat):
            raise Refused("this seat has no plan to take back")
        self._rewind(self.length - 1, False)

    # build: overlay engine.rewinding
    def stop_before(self, length: int) -> tuple[int, Event] | None:
        """Return the index and first event of the last earlier action that a person chose."""
        match, latest, asked = self._match, None, (length, self.length)
        if self._stop and self._stop[0] == asked:
            return self._stop[1]
        while length and not latest:
            first = (length - 1) // CHECKPOINT_EVERY * CHECKPOINT_EVERY
            state = match.state_at(first)
            for index in range(first, length):
                action = match.log[index]
                is_chosen = self._is_chosen(state, action)
                happened = state.perform(action)
                if is_chosen:
                    latest = index, happened[0]
            length = first
        self._stop = asked, latest
        return latest

    # build: overlay engine.rewinding
    def prepare_undo(self, length: int) -> None:
        """Do now the replay that an undo to this length would need."""
        self._match.bookmark(length)

    def is_counted(self, length: int) -> bool:
        """Return whether the result will report an undo that leaves this many actions."""
        return self._match.reveals_since(length)

    # build: overlay engine.rewinding
    def undo(self, seat: int, length: int, decision: int) -> None:
        self._check_table(seat, decision)
        if type(length) is not int or not 0 <= length < self.length:
            raise Refused("there is nothing there to take back")
        self.decision += 1
        self._rewind(length, self.is_counted(length))

    # build: overlay engine.rare
    def since_last_call(self) -> int | None:
        """Count the actions since the last move. Return None if the device did not call it."""
        moves = self._match.state.MOVES
        index = self._latest(moves, 0) if moves else None
        if index is None or not self._match.state_at(index).tracked:
            return None
        return self.length - 1 - index

    # build: overlay engine.rare
    def as_landed(self) -> S:
        """Return the public view of the last move as it landed, before anything came of it."""
        from engine.second_call import as_landed

        index = self._latest(self.public.MOVES, 0) or 0
        return as_landed(self._match.state_at(index), self._match.log[index]).view(TABLE)

    # build: overlay engine.rare
    def overrule(self, seat: int, decision: int, nudge: Action = ()) -> list[Event]:
        """Make the last move again. The players call it or, given a nudge, the device does."""
        self._check_table(seat, decision)
        since = self.since_last_call()
        if since is None:
            raise Refused("the device did not call the last move")
        index = self.length - 1 - since
        move, looked = self._match.log[index], self._match.log.looked_at > index
        actions = [(OVERRULE,), move]
        if nudge:
            from engine.second_call import with_nudge

            self._check_shape(nudge)
            actions = with_nudge(self._match.state_at(index), move, nudge)
        self._rewind(index, looked or self.is_counted(index + 1))
        for action in actions:
            if action[0] != OVERRULE or not self.public.overruled:
                happened = self._carry_out(action)
        return happened

    def _carry_out(self, action: Action, is_plan: bool = False) -> list[Event]:
        happened = self._match.perform(action, True)
        state = self._match.state
        self.decision += not (is_plan and state.planners())
        self.news = self.public, state.conceal(action, TABLE), happened
        self._keep(action[0], pack(action[1:]))
        self.public, self._stop = self.view(TABLE), None
        return happened

    # build: overlay engine.rewinding
    def _rewind(self, length: int, counted: bool) -> None:
        steps = self.length - length
        self._match.rewind(length, counted)
        self.rewinds += 1
        self._keep(UNDO, pack((steps, int(counted))))
        self.public, self.news, self._stop = self.view(TABLE), None, None

    def _latest(self, verbs: Sequence[int], skip: int) -> int | None:
        log = self._match.log
        for index in range(len(log) - 1 - skip, -1, -1):
            if not verbs or log.verb(index) in verbs:
                return index
        return None

    # build: overlay engine.rewinding
    def _is_chosen(self, state: Game, action: Action) -> bool:
        """Return whether a person chose this action, so that an undo should stop at it."""
        verb = action[0]
        if verb in CORRECTIONS or verb == CONCEDE:
            return True
        if state.dice_due():
            return self.setup.real_dice
        if state.overruled:
            return True
        if state.tracked and self.setup.seats[state.author(action)] != "human":
            return False
        return len(state.choices()) > 1 if verb == MOVE else not state.is_foregone(action)

    def _check_decision(self, decision: int) -> None:
        if decision != self.decision:
            raise Refused("that decision has passed")

    # build: overlay engine.rewinding
    def _check_table(self, seat: int, decision: int) -> None:
        self._check_decision(decision)
        if seat != TABLE:
            raise Refused("only the players together can take something back")

    def _check_shape(self, action: Action) -> None:
        if not (isinstance(action, tuple) and 0 < len(action) <= _MOST_NUMBERS):
            raise Refused("an action is a verb and its arguments")
        for number in action:
            if type(number) is not int or not -_LARGEST < number < _LARGEST:
                raise Refused("an action is made of small whole numbers")
        counts = _SHAPES.get(action[0]) or self._match.state.SHAPES.get(action[0])
        if counts and len(action) - 1 not in counts:
            raise Refused("that action has too many or too few numbers")
