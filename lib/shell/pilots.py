"""The computer pilots. They think while people are deciding, where nothing can come of that."""

from __future__ import annotations

from games.catalogue import pilot
from shell.memory import loaded
from ui.canvas import FOOT, WIDTH
from ui.keys import BUSY, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import TypeVar

    from engine.dice import Chance
    from engine.game import Action
    from engine.referee import Referee
    from games.table import Table
    from shell.device import Device
    from ui.keys import Flow

    Thought = TypeVar("Thought")

_DOT_MS = 150


class Crew:
    """They think on a fork of their chance, so a thought that is dropped has changed nothing."""

    def __init__(self, device: Device, referee: Referee, table: Table) -> None:
        self._device, self._referee, self._table = device, referee, table
        self.forget()

    def forget(self) -> None:
        self._device.chore = self._device.errand = None
        self._thinking: Iterator[None] | None = None
        self._has_begun = False
        self._decision = -1  # the one being thought about
        self._chosen: list[tuple[int, Action]] = []  # with their seats

    def think_ahead(self) -> None:
        """Start on the open decision, if any pilot has a part in it."""
        referee, device = self._referee, self._device
        if self._decision == referee.decision:
            return
        self.forget()
        planners = referee.public.planners()
        if planners and referee.news:  # the last round's code is still in use
            return
        pilots_plan = bool(referee.public.tracked) and not all(map(referee.is_human, planners))
        if pilots_plan or referee.pilot_decides():
            self._decision, self._chance = referee.decision, device.pilots.fork()
            self._thinking = self._think(self._chance, pilots_plan)
            device.chore = self._while_idle(self._thinking)

    def needs_room(self) -> bool:
        is_planning = bool(self._referee.public.planners())
        is_waiting = bool(self._thinking) and not self._has_begun
        return is_waiting and self._device.heap.is_cramped(is_planning)

    def act(self) -> Flow:
        """Finish thinking, and hand in the pilots' actions."""
        self.think_ahead()
        device, referee = self._device, self._referee
        device.chore = None
        if self._thinking:
            yield from wait_for_thought(self._table, self._thinking)  # type: ignore[arg-type]
        if self._chosen:
            device.pilots = self._chance
        for seat, action in self._chosen:
            referee.act(seat, action, self._decision)
        self.forget()

    def _while_idle(self, thinking: Iterator[None]) -> Iterator[None]:
        if not self.needs_room():
            for _ in thinking:  # not `yield from`, which would close it when this is dropped
                yield
            self._device.heap.tidy()

    def _think(self, chance: Chance, is_planning: bool) -> Iterator[None]:
        self._has_begun = True
        heap, before = self._device.heap, loaded()
        try:
            yield from self._choose(chance, is_planning)
        except MemoryError:
            if not heap.give_all_to_thought(is_planning):
                raise
            self.forget()  # so it begins again, once the screens have given way
        self._thinking = None
        if heap.is_tight:  # the next thought loads them again, while someone reads a screen
            heap.shed([name for name in loaded() if name in before or name[:7] != "engine."])

    def _choose(self, chance: Chance, is_planning: bool) -> Iterator[None]:
        referee = self._referee
        view = referee.foresee(()) if is_planning else referee.view(referee.public.turn)
        while view:
            seat = view.turn
            decide = pilot(view.setup.game, view.setup.seats[seat]).decide
            yield
            self._chosen.append((seat, (yield from decide(view, chance))[0]))
            yield
            if not is_planning or referee.decision != self._decision:  # a correction came between
                break
            view = referee.foresee([plan for _, plan in self._chosen])


def wait_for_thought(
    table: Table, thinking: Generator[None, None, Thought], who: str = ""
) -> Flow[Thought]:
    """Say who is thinking, until they are done. Keys pressed meanwhile stay in their queue."""
    canvas, board = table.canvas, table.device.board
    canvas.footer((who or table.name(table.state.turn)) + " is thinking")
    canvas.show()
    dots, dotted_at = 0, board.ticks()
    try:
        while True:
            next(thinking)
            if board.motion and elapsed(board.ticks(), dotted_at) >= _DOT_MS:
                canvas.fill(WIDTH - 16 + dots % 4 * 4, FOOT + 3, 3, 3, 1 - dots // 4 % 2)
                canvas.show()
                dots, dotted_at = dots + 1, board.ticks()
            yield BUSY
    except StopIteration as done:
        return done.value
