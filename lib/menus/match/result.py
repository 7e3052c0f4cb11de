"""The end of a match: who won and how it went, and then what next."""

from __future__ import annotations

from engine.events import GOAL_MET, TIME_UP
from engine.game import NOBODY
from engine.referee import TABLE
from games.named_view import as_shown, named
from ui.canvas import LINE, WIDTH
from ui.flows import counted, wait_for
from ui.font import width, wrap
from ui.icons import KEY_A, KEY_B
from ui.keys import DOWN, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.referee import Referee
    from games.table import Table
    from shell.device import Device
    from ui.keys import Flow

_FANFARE = (523, 659, 784, 1047, 0, 784, 1047, 1047)
_TITLE = "Game over"
_BANNER_Y, _STORY_Y, _LINES = 11, 28, 3
# The pointer starts where more presses of A cannot wipe the match.
_ROWS = ("Final status", "Luck", "History", "Rematch", "Home")
_STATUS, _LUCK, _HISTORY, _REMATCH = range(4)


def result(device: Device, table: Table, referee: Referee) -> Flow[bool]:
    """Show the result. Return whether the players want a rematch."""
    canvas, note = table.canvas, counted(table.state.round, "round")
    banner, lines = _headline(table)
    with device.memory.borrow():
        from menus.match.story import confession, story

        owned_up, told = confession(*referee.confessions), story(table, referee)
    told = _how_it_ended(device, table, referee) + told
    from menus.match import menu as match_menu
    from ui.widgets import choose

    if width(f"{_TITLE}   {owned_up}") > WIDTH:
        lines.append(owned_up)
    elif owned_up:
        note = owned_up
    lines += told
    device.speaker.play(_FANFARE)
    chosen = None
    while True:
        if chosen is None:
            yield from _tell(table, note, banner, lines)
        chosen = yield from choose(canvas, _TITLE + ". What next?", _ROWS, chosen or 0)
        if chosen is None:
            continue
        canvas.busy()
        if chosen == _STATUS:
            yield from match_menu.show_status(device, table)
        elif chosen == _LUCK:
            yield from match_menu.show_luck(device, table, referee)
        elif chosen == _HISTORY:
            yield from match_menu.show_history(device, table, referee)
        else:
            return chosen == _REMATCH


def _headline(table: Table) -> tuple[str, list[str]]:
    """Return the banner, and beneath it what that has no room for."""
    state = table.state
    if state.winner == NOBODY:
        return "A draw", []
    seats = range(len(state.players))
    winners = [table.name(seat) for seat in seats if table.setup.teams[seat] == state.winner]
    names = ", ".join(winners[:-1]) + " & " * (len(winners) > 1) + winners[-1]
    verb = "wins!" if len(winners) == 1 else "win!"
    if 2 * width(f"{names} {verb}") <= WIDTH:
        return f"{names} {verb}", []
    if 2 * width(names) <= WIDTH:
        return names, [verb]
    return "A team win!", wrap(names)


def _how_it_ended(device: Device, table: Table, referee: Referee) -> list[str]:
    """Say how the match ended, or nothing for the usual end, which everyone has just seen."""
    with device.memory.borrow():
        events = referee.history(TABLE, max(0, referee.length - 1), referee.length)
    goals = [event for event in events if event[0] == GOAL_MET]  # several, in a draw
    if not (causes := goals or [event for event in events if event[0] == TIME_UP]):
        return []
    with device.memory.borrow():
        from engine.wording import words

        view = named(table)
        return [line for cause in causes for line in wrap(as_shown(view, words(view, cause)))]


def _tell(table: Table, note: str, banner: str, lines: list[str]) -> Flow:
    canvas, first = table.canvas, 0
    while not first or first < len(lines):
        canvas.page(_TITLE, note)
        canvas.banner(banner, _BANNER_Y)
        for row, line in enumerate(lines[first : first + _LINES]):
            canvas.centre(line, _STORY_Y + row * LINE)
        canvas.footer(KEY_B + " Back" if first else f"Hold {KEY_B} Undo", KEY_A + " More")
        key = yield from wait_for(A, DOWN, B, UP)
        first = first + _LINES if key in (A, DOWN) else max(0, first - _LINES)
