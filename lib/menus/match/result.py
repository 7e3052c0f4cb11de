"""The end of a match: who won and how it went, and then what next."""

from __future__ import annotations

from engine.events import GOAL_MET, TIME_UP
from engine.game import NOBODY
from engine.referee import TABLE
from games.named_view import as_shown, named
from menus.match.cup import CUP, draw_cup
from ui.canvas import LINE, WIDTH
from ui.flows import counted, wait_for
from ui.font import width, wrap
from ui.icons import KEY_A, KEY_B, MEDALS, UP_DOWN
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
_HONOURS = (  # in the order of their bits
    f"New medal {MEDALS[0]} Mission won",
    f"New medal {MEDALS[1]} No losses",
    f"New medal {MEDALS[2]} Beat the ace",
    f"{MEDALS[2]} New best score! {MEDALS[2]}",
)
_NEXT, _REMATCH = "Next mission", "Rematch"
_STATUS, _LUCK, _HISTORY = "Final status", "Luck", "History"


def result(device: Device, table: Table, referee: Referee) -> Flow[bool]:
    """Show the result. Return whether the players want a rematch."""
    canvas, note = table.canvas, counted(table.state.round, "round")
    banner, lines = _headline(table)
    mission, honours = _honours(device, table)
    with device.memory.borrow():  # it may replay the whole match
        luck = referee.luck()
    with device.memory.borrow():
        from menus.match.story import confession, story

        owned_up, told = confession(*referee.confessions), story(table, luck)
    told = honours + _how_it_ended(device, table, referee) + told
    if width(f"{_TITLE}   {owned_up}") > WIDTH:
        told.insert(len(honours), owned_up)
    elif owned_up:
        note = owned_up
    lines += told
    device.speaker.play(_FANFARE)
    if canvas.animates and table.state.winner != NOBODY:
        with device.memory.borrow():
            from menus.match.fireworks import celebrate

            canvas.page(_TITLE, note)
            yield from celebrate(canvas, banner)
    rows = [_NEXT] * bool(mission) + [_REMATCH, "Home", _STATUS, _LUCK, _HISTORY]
    while True:
        yield from _tell(table, note, banner, lines)
        if chosen := (yield from _what_next(device, table, referee, rows)):
            if mission and chosen == _NEXT:
                device.mission_to_follow = mission
            return chosen == _REMATCH


def _what_next(device: Device, table: Table, referee: Referee, rows: list[str]) -> Flow[str]:
    """Return the row by which the players leave the match, or "" for B."""
    from menus.match.menu import show_history, show_luck, show_status
    from ui.widgets import choose

    title, cursor = _TITLE + ". What next?", 0
    while (chosen := (yield from choose(table.canvas, title, rows, cursor))) is not None:
        table.canvas.busy()
        cursor, row = chosen, rows[chosen]
        if row == _STATUS:
            yield from show_status(device, table)
        elif row in (_LUCK, _HISTORY):
            yield from (show_luck if row == _LUCK else show_history)(device, table, referee)
        else:
            return row
    return ""


def _honours(device: Device, table: Table) -> tuple[tuple[int, int] | None, list[str]]:
    """Return the mission that a person has won, if any, and a line for each new honour."""
    state, setup = table.state, table.setup
    winners = [seat for seat in range(len(state.players)) if setup.teams[seat] == state.winner]
    with device.memory.borrow():
        if not (any(map(table.is_human, winners)) and (setup.title or state.best_mark())):
            return None, []
        from saves.logbook import mission_key, new_honours

        new = new_honours(device.store, setup.game)
        mission = mission_key(setup.title, setup.source) if setup.title else None
    return mission, [line for bit, line in enumerate(_HONOURS) if new >> bit & 1]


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
    return "Team win!", wrap(names)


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
    """Show the result's pages. Only down leaves the last, so no run of A can wipe it unread."""
    canvas, first = table.canvas, 0
    while True:
        is_last = first + _LINES >= len(lines)
        canvas.page(_TITLE, note)
        canvas.banner(banner, _BANNER_Y)
        if table.state.winner != NOBODY and 2 * (width(banner) + CUP + 2) <= WIDTH:
            for x in (0, WIDTH - CUP):
                draw_cup(canvas, x, _BANNER_Y + 2, 1)
        for row, line in enumerate(lines[first : first + _LINES]):
            canvas.centre(line, _STORY_Y + row * LINE)
        onward = UP_DOWN[1] + " What next" if is_last else KEY_A + " More"
        canvas.footer(KEY_B + " Back" if first else f"Hold {KEY_B} Undo", onward)
        while (key := (yield from wait_for(A, DOWN, B, UP))) == A and is_last:
            canvas.footer("", f"Press {UP_DOWN[1]} for what next")
        if key == DOWN and is_last:
            return
        first = first + _LINES if key in (A, DOWN) else max(0, first - _LINES)
