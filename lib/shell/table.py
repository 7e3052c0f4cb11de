"""A match in play. Each screen follows from the state, so undo and resume only set the state."""

from __future__ import annotations

from engine import load
from engine.game import NOBODY
from engine.match import Match
from engine.packing import pack
from saves.store import FINISHED, SEEN, UNDO
from shell.modules import call, loaded, unload_all_but, visit
from ui.canvas import FOOT, WIDTH
from ui.keys import MENU
from ui.widgets import message, until

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.game import Action, Event, Game
    from shell.device import Device
    from ui.keys import Flow

HURT, UNHURT = (440, 330, 220, 165), (880, 1175)  # tunes
# Free bytes that it takes to play on, and to compile and run a small, a middling or a large menu.
_TO_PLAY, _SMALL, _MIDDLING, _LARGE = 9_000, 17_000, 24_000, 38_000
_ROUND_BYTES = 100  # the most that a round of four fighters saves


class Table:
    def __init__(self, device: Device, match: Match) -> None:
        self.device, self.canvas, self.setup = device, device.canvas, match.setup
        self._without_screens = loaded()
        load(f"games.{self.setup.game}.screens")
        self._without_pilots = loaded()
        self.leaving = False
        self._compacted = self._cramped = False
        self.news: tuple[Game, Action, list[Event]] | None = None  # the last action, until seen
        self.seat(match)
        if match.played and device.store.unseen:  # the power went before it was read
            before, action = match.state_at(match.played - 1), match.log[match.played - 1]
            self.news = before.view(NOBODY), action, before.apply(action)

    def seat(self, match: Match) -> None:
        self.match = match
        self.state: Any = match.state.view(NOBODY)  # all that screens see: it has no secrets
        self.news = None
        self.memory: dict[int | str, int] = {}  # screens' conveniences; nothing is lost with it

    def restart(self) -> None:
        """A rematch."""
        self._make_room(_MIDDLING, screens_too=True)
        call("saves.matches", "begin", self.device.store, self.setup)
        self.seat(Match(self.setup))

    def leave(self) -> None:
        self.leaving = True
        if self.state.over:
            self.device.store.append(FINISHED)

    @property
    def screens(self) -> Any:
        return self._bring(f"games.{self.setup.game}.screens")

    def visit(self, module: str, flow: str, *arguments: Any) -> Flow:
        """Run a flow that takes this table, from a module that is loaded only meanwhile."""
        self._make_room(_MIDDLING)
        return visit(module, flow, self, *arguments)

    def is_human(self, player: int) -> bool:
        """Pilots fly only what the device can see."""
        return not self.state.tracked or self.setup.seats[player] == "human"

    def humans(self) -> int:
        return sum([self.is_human(player) for player in range(len(self.state.players))])

    def play(self, action: Action) -> None:
        """Carry out an action and save it, before anything shows it."""
        events = self.match.play(action)
        self._save(action[0], action[1:])
        self.news = self.state, action, events
        self.state = self.match.state.view(NOBODY)

    def rewind(self, length: int, counted: bool = False) -> None:
        """Undo every action from `length` on. The result screen owns up to those `counted`."""
        steps = len(self.match.log) - length
        self.match.rewind(length, counted)
        self._save(UNDO, (steps, int(counted)))
        self.state, self.news = self.match.state.view(NOBODY), None

    def last(self, *verbs: int, skip: int = 0) -> int | None:
        """Where in the log the latest action with one of these verbs is, bar the last `skip`."""
        log = self.match.log
        for index in range(len(log) - 1 - skip, -1, -1):
            if log.verb(index) in verbs:
                return index
        return None

    def think(self, pilot: Any) -> Flow:
        """A pilot's (action, reason) for the player to move, from that player's view."""
        canvas, player = self.canvas, self.state.turn
        thinking = pilot.decide(self.match.state.view(player), self.device.pilots)
        ticks = 0
        try:
            while True:
                next(thinking)
                if not ticks:
                    canvas.footer(self.state.players[player] + " is thinking")
                # Sending the whole strip each time would slow the thinking down.
                canvas.fill(WIDTH - 16 + ticks % 4 * 4, FOOT + 3, 3, 3, 1 - ticks // 4 % 2)
                ticks += 1
                yield 0
        except StopIteration as decided:
            return decided.value

    def run(self) -> Flow:
        while not self.leaving:
            if not (yield from until(MENU, self._step())):
                yield from self._menu()

    def _menu(self) -> Flow:
        """The match menu. It only names a flow, and is unloaded before that flow is loaded."""
        state, row = self.state, 0
        while self.state is state and not self.leaving:
            self._make_room(_SMALL, screens_too=True)
            chosen = yield from visit("menus.match_menu", "match_menu", self, row)
            if not chosen:
                break
            row, is_large, door = chosen
            self._make_room(_LARGE if is_large else _SMALL, screens_too=True)
            if (yield from visit(*door)):  # it asks to go straight back to the match
                break
        if not self.leaving and f"games.{self.setup.game}.screens" not in loaded():
            self.canvas.wait()

    def _step(self) -> Flow:
        state, news = self.state, self.news
        if news:
            presses = self.device.presses
            yield from self.screens.report(self, *news)
            if self.news is news:
                self.news = None
                if self.device.presses != presses:
                    self._note_seen()
        elif self._compacted:
            self._compacted = False
            text = "Play goes on, but the early history is gone: undo cannot go back past here."
            yield from message(self.canvas, "The save was full", text)
        elif state.over:
            yield from self.visit("menus.result", "result")
        elif state.dice_due():
            yield from self.screens.before_roll(self)
            if self.setup.real_dice:
                self.play((yield from self.screens.key_in(self)))
            else:
                self.play(self.match.deal(self.device.dice))
        elif self._pilot_decides():
            pilot = self._bring(f"engine.{self.setup.game}.{self.setup.seats[state.turn]}")
            self.play((yield from self.think(pilot))[0])
        else:
            yield from self.screens.decide(self)

    def _pilot_decides(self) -> bool:
        """Not when the players have overruled it, nor when it finds no room to deploy."""
        state = self.state
        if self.is_human(state.turn) or getattr(state, "overruled", False):
            return False
        return bool(state.round or state.choices())

    def _bring(self, name: str) -> Any:
        """Load the screens or a pilot. In a heap too small for both, they take turns."""
        if name not in loaded():
            self.canvas.busy()
            if not self._cramped:
                try:
                    load(name)
                    self._cramped = self.device.board.free_heap() < _TO_PLAY
                except MemoryError:
                    self._cramped = True
            if self._cramped:
                unload_all_but(self._without_screens, scrub=True)
        return load(name)

    def _make_room(self, needed: int, screens_too: bool = False) -> None:
        """In a tight heap, unload the pilots and perhaps the screens, until next needed."""
        self.canvas.busy()
        for kept in (self._without_pilots, self._without_screens)[: 1 + screens_too]:
            if self.device.board.free_heap() >= needed:
                return
            unload_all_but(kept)

    def _note_seen(self) -> None:
        """Spare a resume from showing it again, but not with room that 30 rounds might need."""
        store = self.device.store
        if store.room > _ROUND_BYTES * (30 - self.state.round):
            store.append(SEEN)

    def _save(self, kind: int, numbers: tuple[int, ...]) -> None:
        if not self.device.store.append(kind, pack(numbers)):
            self._make_room(_LARGE)
            call("saves.matches", "compact", self.device.store, self.match)
            self._compacted = True
