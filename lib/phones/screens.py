"""Jets' screens while phones are on: who is still planning, and the way back to the handheld."""

from __future__ import annotations

from ui.canvas import FOOT
from ui.icons import KEY_A, TICK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event, Game
    from games.protocols import Screens
    from games.table import Table
    from phones.planning import Planning
    from phones.service import Phones
    from ui.keys import Flow

_WAYS_BACK = ("Wait for the phone", "Dial here this round", "Dial here from now on")
_THIS_ROUND, _FROM_NOW_ON = 1, 2


class AmongPhones:
    """Stands in for the game's screens, and passes on to them whatever needs no phone."""

    def __init__(self, screens: Screens, phones: Phones, planning: Planning) -> None:
        self._screens, self._phones, self._planning = screens, phones, planning

    def decide(self, table: Table) -> Flow:
        planning, listen = self._planning, self._phones.listen
        awaited = planning.awaited()
        if not awaited:
            yield from self._screens.decide(table)
        elif here := [seat for seat in awaited if not self._is_on_phone(seat)]:
            seat = here[0]
            dialling = self._screens.decide(table.for_seat(seat))
            planning.was_last_here = yield from listen(dialling, lambda: self._is_on_phone(seat))
        else:
            yield from listen(self._wait(table, awaited), lambda: planning.awaited() != awaited)

    def before_roll(self, table: Table) -> Flow:
        """Skip the hand-over if the handheld is already where all can see it."""
        planning = self._planning
        on_phones = filter(self._phones.seats.has_phone, planning.people)
        if planning.was_last_here or not any(map(planning.fighters, on_phones)):
            yield from self._screens.before_roll(table)

    def key_in(self, table: Table) -> Flow[Action]:
        return self._screens.key_in(table)

    def report(self, table: Table, before: Game, action: Action, events: list[Event]) -> Flow:
        """Show a report.

        A round's last one also ends once all have locked their dials for the next.
        """
        planning, report = self._planning, self._screens.report(table, before, action, events)
        was_planning = planning.awaited()
        yield from self._phones.listen(report, lambda: was_planning and not planning.awaited())

    def _is_on_phone(self, seat: int) -> bool:
        planning = self._planning
        has_phone = seat in planning.people and self._phones.seats.has_phone(seat)
        return has_phone and not planning.is_here(seat)

    def _wait(self, table: Table, awaited: list[int]) -> Flow:
        from ui.widgets import Menu, choose

        canvas = table.canvas
        done = [seat for seat in self._planning.people if self._planning.fighters(seat)]
        done = [seat for seat in done if seat not in awaited]
        rows = [(table.name(seat), "is planning") for seat in awaited]
        rows += [(table.name(seat), "locked in " + TICK) for seat in done]
        canvas.page(f"Round {table.state.round}", "Dials on phones")
        canvas.footer("", KEY_A + " Dial here")
        menu = Menu(canvas, rows, bottom=FOOT)
        while (chosen := (yield from menu.choice())) >= len(awaited):
            pass
        seat = awaited[chosen]
        way = yield from choose(canvas, table.name(seat) + "'s dials", _WAYS_BACK)
        if way == _THIS_ROUND:
            self._phones.seats.withhold(seat, True)
            self._planning.dial_here(seat)
        elif way == _FROM_NOW_ON:
            self._phones.free(seat)
