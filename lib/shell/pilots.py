"""Runs the computer pilots. They think in the background, while people dial or read."""

# build: joins shell.opening

from __future__ import annotations

from games.catalogue import pilot
from shell.memory import FOR_A_LARGE_PLAN, FOR_A_PLAN, FOR_A_THOUGHT
from ui.canvas import FOOT, WIDTH
from ui.keys import BUSY, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    from engine.dice import Chance
    from engine.game import Action
    from engine.referee import Referee
    from games.table import Table
    from shell.device import Device
    from ui.keys import Flow

    Thought = TypeVar("Thought")

_DOT_MS = 150
_FOR_DIALS = 7000  # bytes for the code of the screens on which people plan meanwhile


class Pilots:
    """They think on a fork of their chance, so a thought that is dropped has changed nothing."""

    # build: overlay shell.seating
    def __init__(self, device: Device, table: Table, referee: Referee) -> None:
        self._device, self._table, self._referee = device, table, referee
        self._decision = -1  # the one last thought about
        # Once that thought is finished: each seat's action, and the chance as it left it.
        self._answer: tuple[list[tuple[int, Action]], Chance] | None = None

    def think_ahead(self) -> None:
        """Start on the open decision in the background, if a pilot has a part in it."""
        device, referee = self._device, self._referee
        if self._decision != referee.decision:
            self._decision, self._answer = referee.decision, None
            device.stop_background()
        if self._answer or device.background:
            return
        is_planning = self._pilots_plan()
        if is_planning and referee.news:  # the last round's screens are still in use
            return
        if is_planning:
            device.memory.make_room_beside_screens(self._room_needed() + _FOR_DIALS)
        if is_planning or referee.pilot_decides():
            device.background = self._think_if_room()

    def act(self) -> Flow:
        """Finish thinking, and hand in the pilots' actions."""
        device, name = self._device, self._table.name(self._table.state.turn)
        thinking, device.background = device.background, None
        if thinking and not self._answer:
            yield from wait_for_thought(device, thinking, name)  # type: ignore[arg-type]
        if not self._answer:
            device.memory.make_room(self._room_needed())
            device.memory.draw_on_reserve(self._room_needed())
            yield from wait_for_thought(device, self._thought(), name)
        if self._answer and self._decision == self._referee.decision:
            actions, device.pilots = self._answer
            for seat, action in actions:
                self._referee.act(seat, action, self._decision)
        self._answer = None

    def _pilots_plan(self) -> bool:
        """Return whether a pilot that can see the table has dials to set."""
        state = self._referee.public
        return bool(state.tracked) and not all(map(self._referee.is_human, state.planners()))

    def _room_needed(self) -> int:
        if not self._pilots_plan():
            return FOR_A_THOUGHT
        return FOR_A_LARGE_PLAN if self._referee.setup.is_advanced() else FOR_A_PLAN

    def _think_if_room(self) -> Generator[None, None, None]:
        try:
            if self._device.memory.has_free(self._room_needed()):
                yield from self._thought()
        except MemoryError:  # it will think again in its turn, when the screens can give way
            pass

    def _thought(self) -> Generator[None, None, None]:
        """Return the thinking to do. A plan's code is large, and not needed again this round."""
        return self._device.memory.think(self._think()) if self._pilots_plan() else self._think()

    def _think(self) -> Generator[None, None, None]:
        referee, is_planning = self._referee, self._pilots_plan()
        chance = self._device.pilots.fork()
        actions: list[tuple[int, Action]] = []
        view = referee.foresee(()) if is_planning else referee.view(referee.public.turn)
        while view:
            seat = view.turn
            decide = pilot(view.setup.game, view.setup.seats[seat]).decide
            yield
            actions.append((seat, (yield from decide(view, chance))[0]))
            yield
            if not is_planning or referee.decision != self._decision:  # a correction came between
                break
            del view  # the next is made by way of two more copies
            view = referee.foresee([plan for _, plan in actions])
        self._answer = actions, chance


def wait_for_thought(
    device: Device, thinking: Generator[None, None, Thought], who: str
) -> Flow[Thought]:
    """Say who is thinking, until they are done. Keys pressed meanwhile stay in their queue."""
    canvas, board = device.canvas, device.board
    canvas.footer(who + " is thinking")
    canvas.show()
    dots, dotted_at = 0, board.ticks()
    try:
        while True:
            next(thinking)
            if canvas.animates and elapsed(board.ticks(), dotted_at) >= _DOT_MS:
                canvas.fill(WIDTH - 16 + dots % 4 * 4, FOOT + 3, 3, 3, 1 - dots // 4 % 2)
                canvas.show()
                dots, dotted_at = dots + 1, board.ticks()
            yield BUSY
    except StopIteration as done:
        return done.value
