"""The history for the page: each call in the engine's words, with its dice or its maneuver."""

from __future__ import annotations

import json

from engine.events import (
    ATTACKED,
    BARREL_ROLLED,
    DIALLED,
    FLEW,
    MOVED,
    NEW_ROUND,
    PLACED,
    ROLLED,
    SHOWED,
    SWUNG,
    THREW,
    VOLLEY,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event, Game
    from engine.referee import Referee
    from games.table import Table
    from phones.server import Steps

    Json = dict[str, object]

_AT_A_TIME = 8  # events worded in a step
_OPENING = (PLACED, FLEW, MOVED, SWUNG, BARREL_ROLLED)  # each starts a piece's turn


def recent_chapters(referee: Referee) -> range:
    """List the latest chapters.

    Each runs from one of the match's checkpoints to the next, so its replay is short.
    """
    from engine.match import CHECKPOINT_EVERY

    last = max(0, referee.length - 1) // CHECKPOINT_EVERY
    return range(max(0, last - 1), last + 1)


def history(table: Table, referee: Referee, chapters: range) -> Steps[list[bytes]]:
    """Return the history as a JSON list, in short pieces: a board's heap may have no long stretch
    free.
    """
    pieces = []
    if not (chapters[0] or referee.is_whole):
        pieces.append(b'{"text": "The early history is gone"}')
    for number in chapters:
        yield True
        events = _events(referee, number)
        for first in range(0, len(events), _AT_A_TIME):
            yield True
            if calls := _calls(table, events[first : first + _AT_A_TIME]):
                pieces.append(b"," * bool(pieces) + json.dumps(calls)[1:-1].encode())
    return [b"["] + pieces + [b"]"]


def named(table: Table) -> Game:
    """Return a view that calls players by name. The page's colours say whose each fighter is."""
    view = table.state.copy()
    view.players = [table.name(seat) for seat in range(len(view.players))]
    if table.setup.game == "biplanes":
        view.names = view.players  # type: ignore[attr-defined]
    return view


def shape(maneuver: int) -> Json:
    from engine.jets.fighters import maneuver_name, speed_of, turn_of

    return {"name": maneuver_name(maneuver), "turn": turn_of(maneuver), "speed": speed_of(maneuver)}


def _events(referee: Referee, number: int) -> list[Event]:
    from engine.match import CHECKPOINT_EVERY
    from engine.referee import TABLE

    first = min(referee.length, number * CHECKPOINT_EVERY)
    events = referee.history(TABLE, first, min(referee.length, first + CHECKPOINT_EVERY))
    return [event for event in events if event[0] != DIALLED]


def _calls(table: Table, events: list[Event]) -> list[Json]:
    from engine.wording import words

    view, calls = named(table), []
    for event in events:
        if text := words(view, event):
            calls.append(_call(text, event))
        elif event[0] == ATTACKED and table.setup.game == "jets":
            from phones.jets import shot_odds

            # At a table a shot is called and rolled at once, so no view could have offered these.
            calls.append({"odds": shot_odds("That shot", event[3:])})
    return calls


def _call(text: str, event: Event) -> Json:
    call: Json = {"text": text}
    kind = event[0]
    if kind == NEW_ROUND:
        call["round"] = event[1]
    elif kind in _OPENING:
        call["opens"] = True
    elif kind in (ROLLED, THREW, VOLLEY):
        call["dice"] = event[2:]
    elif kind == SHOWED and event[3]:
        call["dice"] = event[3:]
    if kind == FLEW:
        call["maneuver"] = shape(event[2])
    elif kind == VOLLEY:
        from engine.jets.odds import SUCCESS

        call["success"] = SUCCESS
    return call
