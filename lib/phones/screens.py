"""A game's screens while phones are on: who is still planning, and the way back to the handheld."""

from __future__ import annotations

from ui.canvas import FOOT
from ui.icons import KEY_A, TICK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event, Game
    from games.protocols import Screens
    from games.table import Table
    from phones.play import Play
    from phones.service import Phones
    from ui.keys import Flow

_WAYS_BACK = ("Wait for the phone", "Dial here this round", "Dial here from now on")
_THIS_ROUND, _FROM_NOW_ON = 1, 2


class AmongPhones:
    """Wraps a game's screens, and replaces only the wait for dials that are set on phones."""

    def __init__(self, screens: Screens, phones: Phones, play: Play) -> None:
        self._screens, self._phones, self._play = screens, phones, play

    def decide(self, table: Table) -> Flow:
        play, planning = self._play, self._play.planning()
        here = [seat for seat in planning if not play.is_on_phone(seat)]
        if here:
            seat = here[0]
            self._phones.leave_when(lambda: play.is_on_phone(seat) or seat not in play.planning())
            return self._screens.decide(table if seat == table.state.turn else table.for_seat(seat))
        if planning and not play.presenter.forced_plan():
            self._phones.leave_when(lambda: play.planning() != planning)
            return self._wait(table, planning)
        return self._screens.decide(table)

    def before_roll(self, table: Table) -> Flow:
        return self._screens.before_roll(table)

    def key_in(self, table: Table) -> Flow[Action]:
        return self._screens.key_in(table)

    def report(self, table: Table, before: Game, action: Action, events: list[Event]) -> Flow:
        return self._screens.report(table, before, action, events)

    def _wait(self, table: Table, planning: list[int]) -> Flow:
        from ui.widgets import Menu, choose

        canvas, standing = table.canvas, table.state.standing()
        done = [seat for seat in self._play.people if seat in standing and seat not in planning]
        rows = [(table.name(seat), "is planning") for seat in planning]
        rows += [(table.name(seat), "locked in " + TICK) for seat in done]
        canvas.page(f"Round {table.state.round}", "Dials on phones")
        canvas.footer("", KEY_A + " Dial here")
        menu = Menu(canvas, rows, bottom=FOOT)
        while (chosen := (yield from menu.choice())) >= len(planning):
            pass
        seat = planning[chosen]
        way = yield from choose(canvas, table.name(seat) + "'s dials", _WAYS_BACK)
        if way == _THIS_ROUND:
            self._play.dial_here(seat)
        elif way == _FROM_NOW_ON:
            self._phones.free(seat)
