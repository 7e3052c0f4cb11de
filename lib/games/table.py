"""All that a game's screens may touch: the public view, a way to answer, the keys and canvas."""

# build: joins shell.opening

from __future__ import annotations

from engine.generic import Generic, S
from engine.referee import TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.dice import Chance
    from engine.game import Action
    from engine.referee import Referee
    from games.jets.attack import Shot
    from games.jets.tracked import Move
    from ui.canvas import Canvas
    from ui.keys import Keys
    from ui.speaker import Speaker

HURT, UNHURT = (440, 330, 220, 165), (880, 1175)  # tunes
HINTED = "hinted move"  # in `notes`: what the next move's cursor starts on
ASKED = -1  # a tip's cue is an event's first numbers, or those of (ASKED, phase, round)


class Table(Generic[S]):
    # build: overlay shell.seating
    def __init__(
        self,
        referee: Referee[S],
        names: list[str],
        canvas: Canvas,
        keys: Keys,
        speaker: Speaker,
        cursors: Chance,
        dice: Chance,
    ) -> None:
        """Seat the players at a match.

        `cursors` picks where a secret cursor starts, and `dice` is for rolls that are no action.
        """
        self._referee, self._names, self.setup = referee, names, referee.setup
        self.canvas, self.keys, self.speaker = canvas, keys, speaker
        self.cursors, self.dice = cursors, dice
        self._seat = TABLE  # or the one seat that it is for
        self.repeats_report = False  # whether the report on the screen is to be shown again
        self.notes: dict[int | str, int] = {}  # screens' conveniences; nothing is lost with it
        self.radar_frame = 0, 0, 0  # the radar's scale and middle, kept so that it holds steady
        self.last_shown: tuple | None = None  # since the last answer, for games/recap.py
        # What Jets has shown in this round, and B may bring back.
        self.last_moves: list[Move] = []
        self.last_shot: Shot | None = None

    @property
    def state(self) -> S:
        """Return the state without its secrets. Its `turn` is the seat that is being asked."""
        public = self._referee.public
        if self._seat in (TABLE, public.turn) or self._seat not in public.planners():
            return public
        view = public.copy()
        view.turn = self._seat
        return view

    def for_seat(self, seat: int) -> Table[S]:
        """Return this table as it is for a seat that plans ahead of its turn."""
        table = Table(
            self._referee,
            self._names,
            self.canvas,
            self.keys,
            self.speaker,
            self.cursors,
            self.dice,
        )
        table.notes, table._seat = self.notes, seat
        table.last_moves, table.last_shot = self.last_moves, self.last_shot
        return table

    def name(self, seat: int) -> str:
        return self._names[seat]

    def is_human(self, player: int) -> bool:
        return self._referee.is_human(player)

    def humans(self) -> int:
        return sum([self.is_human(player) for player in range(len(self.state.players))])

    def latest(self, *verbs: int, skip: int = 0) -> Action:
        """Return the last action (with one of these verbs, if any), bar the last `skip`; or ()."""
        return self._referee.latest(TABLE, *verbs, skip=skip)

    def decide(self, action: Action) -> None:
        """Give the referee the answer of the seat that is being asked."""
        self.last_shown = None
        self._referee.act(self.state.turn, action, self._referee.decision)

    def correct(self, action: Action) -> None:
        """Give the referee a correction that all the players agree on."""
        self._referee.act(TABLE, action, self._referee.decision)

    def may_withdraw(self) -> bool:
        return self._referee.may_withdraw(self.state.turn)

    def withdraw(self) -> None:
        """Take back the plan that the seat being asked has just made."""
        if self.may_withdraw():  # a phone's dials may have come since the screen asked
            self._referee.withdraw(self.state.turn)

    # build: overlay shell.rare
    def take_back(self, count: int) -> None:
        """Undo the last actions. The result counts that if they hold a roll or a reveal."""
        self._referee.undo(TABLE, self._referee.length - count, self._referee.decision)

    def may_look(self, seat: int) -> bool:
        return self._referee.may_look(seat)

    def look(self, seat: int) -> S:
        """Return a person's own view, to show behind a hand-over.

        The result screen counts these looks.
        """
        return self._referee.look(seat)

    def since_last_call(self) -> int | None:
        return self._referee.since_last_call()

    def as_landed(self) -> S:
        return self._referee.as_landed()

    def overrule(self, nudge: Action = ()) -> None:
        self._referee.overrule(TABLE, self._referee.decision, nudge)

    def skip_report(self) -> None:
        """Drop the last action's report, as the players already know what came of it."""
        self._referee.news = None

    def repeat_report(self) -> None:
        """Show the last action's report again, after this screen."""
        self.repeats_report = True
