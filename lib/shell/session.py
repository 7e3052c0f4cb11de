"""A match in play. Each screen follows from the state, so undo and resume only set the state."""

from __future__ import annotations

from engine.match import Match
from engine.referee import TABLE, Referee
from games import catalogue
from games.table import Table
from saves.store import SEEN, SHRUNK
from shell.home import tell_of_shrinking
from shell.memory import loaded
from shell.pilots import Crew
from ui.flows import until
from ui.keys import MENU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from games.protocols import Screens
    from shell.device import Device
    from shell.memory import Heap
    from ui.keys import Flow


class Session:
    def __init__(self, device: Device, game: str) -> None:
        """Then `seat` a match."""
        self.device, self._game = device, game
        self.table: Table = Table()
        without_screens = loaded()
        self._screens()
        self._cores = loaded(), without_screens  # the pilots give way first, and then the screens
        self._is_leaving = self._is_planning = False
        self._is_tracked = False  # whether the device makes this turn's calls

    def seat(self, match: Match) -> None:
        device = self.device
        device.saver.match = match
        with device.heap.borrow():
            from games.seat_names import name_seats

            names = name_seats(device.saver, match.state, len(catalogue.about(self._game).SEATS))
            self.referee: Referee = Referee(match, device.dice, device.saver.note)
            slot = device.store.slot(self._game)
            if slot and slot.unseen:  # the power went before it was read
                self.referee.recall()
        setup = match.setup
        self._noted_rounds = set(setup.tip_rounds)  # those whose notes have yet to be read
        if setup.title or setup.terrain or setup.starts:
            self._noted_rounds.add(1)
        self._crew = Crew(device, self.referee, self.table)
        self.table.sit(device, self.referee, names)

    def restart(self) -> None:
        """A rematch."""
        setup = self.referee.setup
        with self.device.heap.borrow():
            from saves.matches import begin

            begin(self.device.saver, setup)
            match: Match = Match(setup)
        self.seat(match)

    def leave(self) -> None:
        self._is_leaving = True
        if self.referee.public.over:
            self.device.saver.close(self._game)

    def run(self) -> Flow:
        try:
            while not self._is_leaving:
                self._keep_house()
                step, phones = self._step(), self.device.phones
                if phones:
                    step = phones.oversee(self.table, self.referee, step)
                if not (yield from until(MENU, step)):
                    yield from self._with_room(self._menu())
        finally:
            self._crew.forget()
            self.device.saver.match = None

    def _step(self) -> Flow:
        referee, table = self.referee, self.table
        self._crew.think_ahead()
        self.device.errand = self._load_ahead()
        if referee.news:
            yield from self._report()
        elif self.device.saver.kept(SHRUNK):
            yield from self._with_room(tell_of_shrinking(self.device))
        elif referee.public.over:
            yield from self._with_room(self._result())
        elif referee.public.round in self._noted_rounds:
            yield from self._with_room(self._round_notes())
        elif referee.public.dice_due():
            yield from self._screens().before_roll(table)
            if not referee.setup.real_dice:
                referee.roll()
            elif len(shown := (yield from self._screens().key_in(table))) > 1:
                referee.act(TABLE, shown, referee.decision)
            else:
                with self._room():
                    self._step_back()
        elif referee.pilot_decides():
            if self._crew.needs_room():
                with self._room():
                    self.device.heap.clear_for_thought(self._is_planning)
            yield from self._crew.act()
        else:
            yield from self._screens().decide(table)

    def _load_ahead(self) -> Iterator[None]:
        """The dials' code comes as the last report is read; the rest, once pilots have planned."""
        state, heap = self.referee.public, self.device.heap
        if state.round and not (state.over or self._crew.needs_room()):
            is_for_planning = bool(state.planners()) and not self._is_planning
            modules = catalogue.modules_for(state, is_for_planning)
            yield from heap.load_ahead(modules)
            if is_for_planning:  # the report keeps its own code for as long as it is read
                heap.turn_over(self._cores[0])
                heap.tidy()

    def _screens(self) -> Screens:
        screens, phones = catalogue.screens(self._game), self.device.phones
        return phones.wrap(screens) if phones else screens

    def _report(self) -> Flow:
        referee, presses = self.referee, self.device.presses
        if news := referee.news:
            yield from self._screens().report(self.table, *news)
        if referee.news is news:
            referee.news = None
            # Spare a resume from showing it again, unless a pilot's action is about to.
            if self.device.presses != presses and not referee.pilot_decides():
                self.device.saver.note(SEEN)

    def _keep_house(self) -> None:
        """Between two screens, when their code can give way to this."""
        device = self.device
        if self.referee.public.over:
            slot = device.store.slot(self._game)
            if slot and slot.is_open and not slot.result:
                with self._room():
                    self._log_result()
        if not self.referee.news:
            self._change_over()
        if device.heap.is_nearly_full:
            self._make_way()
        if device.saver.is_nearly_full:
            device.canvas.wait()
            self._make_way(screens_too=True)  # an erase is the peak, and wants room in one piece
            with self._room():
                device.saver.make_room()

    def _change_over(self) -> None:
        """Each half of a round has code of its own, and so have calls that the players make."""
        state = self.referee.public
        if self._is_planning != bool(state.planners()):
            self._is_planning = not self._is_planning
            self.device.canvas.busy()
            self._crew.forget()
            self.device.heap.turn_over(self._cores[0])
        if self._is_tracked != bool(state.tracked and not state.overruled):
            self._is_tracked = not self._is_tracked
            self._make_way()

    def _make_way(self, screens_too: bool = False) -> None:
        """Between two screens nothing is in use, so a tight heap can be rid of it."""
        heap = self.device.heap
        if heap.is_tight:
            self._crew.forget()
            heap.shed(self._cores[screens_too])

    def _room(self) -> Heap:
        """A `with` block, in which the screens and the pilots give way if the heap is tight."""
        self._crew.forget()
        self.device.canvas.busy()
        self._make_way()
        return self.device.heap.spare_all_but(*self._cores)

    def _with_room(self, flow: Flow) -> Flow:
        with self._room():
            yield from flow
        self.device.canvas.busy()  # the screens may have to be loaded again

    def _log_result(self) -> None:
        with self.device.heap.borrow():
            from saves.logbook import log_result

            log_result(self.device.saver, self.referee, len(catalogue.about(self._game).SEATS))

    def _round_notes(self) -> Flow:
        with self.device.heap.borrow():
            from menus.match.round_notes import round_notes

            yield from round_notes(self.table)
        self._noted_rounds.remove(self.referee.public.round)

    def _step_back(self) -> None:
        with self.device.heap.borrow():
            from menus.match.undo import step_back

            step_back(self.referee)

    def _menu(self) -> Flow:
        with self.device.heap.borrow():
            from menus.match.menu import match_menu

            if (yield from match_menu(self.table, self.referee)):
                self.leave()

    def _result(self) -> Flow:
        with self.device.heap.borrow():
            from menus.match.result import result

            wants_rematch = yield from result(self.table, self.referee)
        if wants_rematch:
            self.restart()
        else:
            self.device.heap.shed(self._cores[1])  # closing the save has code of its own
            self.leave()
