"""A match in play. Each screen follows from the state, so undo and resume only set the state."""

# build: joins shell.opening

from __future__ import annotations

from engine.referee import TABLE
from games import catalogue
from games.table import ASKED
from saves.store import SEEN
from shell import menus
from shell.pilots import Pilots
from ui.flows import until
from ui.keys import MENU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.referee import Referee
    from games.protocols import Screens
    from games.table import Table
    from shell.device import Device
    from ui.keys import Flow


class Session:
    # build: overlay shell.seating
    def __init__(self, device: Device, table: Table, referee: Referee, cues: list[Event]) -> None:
        self._device, self._table, self._referee = device, table, referee
        self._pilots = Pilots(device, table, referee)
        setup = referee.setup
        self._game = setup.game
        self._cues = cues  # of the tips that have yet to be read
        self._events: list[Event] = []  # of the last report, while there are cues
        self._rounds_with_notes: set[int] = set()  # unread; the lesson has its cues instead
        if (setup.title or setup.terrain or setup.starts or setup.tip_rounds) and not self._cues:
            self._rounds_with_notes = {1} | set(setup.tip_rounds)
        self._is_planning = False
        self._opened_at = device.store.journal.end
        self.is_open, self.wants_rematch = True, False

    def step(self) -> Flow:
        """Show the screen that the match now calls for, or the match menu if B is held there."""
        device, table, referee = self._device, self._table, self._referee
        if referee.public.over:
            self._log_result()
        screen = self._next_screen()
        if device.phones:
            unread = self._rounds_with_notes, self._cues
            screen = device.phones.oversee(table, referee, self._pilots, screen, unread)
        if (yield from until(MENU, screen)):
            return
        table.last_shown, self._events = None, []  # the menu may undo them
        chosen = yield from menus.match_menu(device, table, referee)
        if chosen == menus.HINT:
            yield from menus.hint(device, table, referee)
        self.is_open = chosen != menus.QUIT

    def has_moved_on(self) -> bool:
        """Return whether anything has been saved since the match was opened."""
        return self._device.store.journal.end != self._opened_at

    def close(self) -> None:
        """Stop the pilots and the phones. A finished match that was left is no longer offered."""
        device = self._device
        device.stop_background()
        if device.phones:
            device.phones.leave_match()
        if self._referee.public.over and not (self.is_open or self.wants_rematch):
            device.saver.close(self._game)

    def _next_screen(self) -> Flow:
        device, table, referee = self._device, self._table, self._referee
        state = referee.public
        if not referee.news and self._is_planning != bool(state.planners()):
            self._is_planning = not self._is_planning
            device.canvas.busy()  # each half of a round is slow to open
        self._pilots.think_ahead()
        if referee.news:
            yield from self._report()
        elif device.has_news_of_saves():
            yield from menus.tell_of_saves(device)
        elif self._cues and (cue := self._cue_due()):
            yield from menus.tips(device, table, cue)
            self._cues.remove(cue)
        elif state.over:
            self.wants_rematch = yield from menus.result(device, table, referee)
            self.is_open = False
        elif state.round in self._rounds_with_notes:
            yield from menus.round_notes(device, table)
            self._rounds_with_notes.remove(state.round)
        elif state.dice_due():
            yield from self._roll()
        elif referee.pilot_decides():
            yield from self._pilots.act()
        else:
            yield from self._screens().decide(table)

    def _cue_due(self) -> Event | None:
        state = self._referee.public
        is_asking = not state.over and self._referee.is_human(state.turn)
        for moment in self._events + [(ASKED, state.phase, state.round)] * is_asking:
            for cue in self._cues:
                if moment[: len(cue)] == cue:
                    return cue
        return None

    def _screens(self) -> Screens:
        screens, phones = catalogue.screens(self._game), self._device.phones
        return phones.wrap(screens) if phones else screens

    def _report(self) -> Flow:
        """Show what came of the last action. It stays news until it has been seen to its end."""
        table, referee = self._table, self._referee
        news, presses = referee.news, table.keys.presses
        table.repeats_report = False
        if news:
            self._events = news[2] if self._cues else []
            yield from self._screens().report(table, *news)
        if referee.news is news and not table.repeats_report:
            referee.news = None
            # Spare a resume from showing it again, unless a pilot's action is about to.
            if table.keys.presses != presses and not referee.pilot_decides():
                self._device.saver.note(self._game, SEEN)

    def _roll(self) -> Flow:
        table, referee = self._table, self._referee
        decision = referee.decision
        yield from self._screens().before_roll(table)
        if referee.decision != decision:  # the players went back instead
            return
        if not referee.setup.real_dice:
            referee.roll()
        elif len(shown := (yield from self._screens().key_in(table))) > 1:
            referee.act(TABLE, shown, referee.decision)
        else:
            menus.step_back(self._device, referee)

    # build: overlay shell.seating
    def _log_result(self) -> None:
        slot = self._device.store.slot(self._game)
        if slot and slot.is_open and not slot.result:
            menus.log_result(self._device, self._referee)
