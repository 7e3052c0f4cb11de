"""The history for the page, a chapter at a time: each action's calls, and what it moved."""

from __future__ import annotations

from engine.events import (
    BARREL_ROLLED,
    DIALLED,
    FIRED,
    FLEW,
    IN_RANGE,
    MOVED,
    NEW_ROUND,
    PLACED,
    ROLLED,
    SWUNG,
    THREW,
    VOLLEY,
)
from phones.asks import encode, with_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event, Game
    from phones.asks import Json
    from phones.games.presenter import Presenter
    from phones.play import Play
    from phones.server import Steps

_CHAPTER = 20  # actions
_WORDED_AT_A_TIME = 4  # events
_MOST_BOOKMARKS = 6  # one for each page that is catching up
# Each of these starts a piece's turn.
_OPENING = (PLACED, FLEW, MOVED, SWUNG, BARREL_ROLLED)
_DICE = (ROLLED, THREW, VOLLEY)


class History:
    def __init__(self) -> None:
        # Where replays have stopped, so that the next chapter's need not start further back.
        self._bookmarks: list[tuple[tuple[str, int], list[int]]] = []

    def tell(self, play: Play, first: int) -> Steps[list[bytes]]:
        """Describe the actions from this one to the end of its chapter."""
        referee, presenter, era = play.referee, play.presenter, play.era()
        first = min(first, referee.length)
        last = min(referee.length, (first // _CHAPTER + 1) * _CHAPTER)
        start, state, actions = referee.rerun(first, last)
        if packed := dict(self._bookmarks).get((era, first)):
            state.unpack(packed)
            start, actions = first, actions[first - start :]
        steps = []
        for index, action in enumerate(actions, start):
            yield True
            if index < first:
                state.perform(action)
                continue
            before = state.copy()
            yield True
            events = [event for event in state.perform(action, True) if event[0] != DIALLED]
            if events:
                calls = (yield from _calls(presenter, events)) + presenter.advice(before, events)
                yield True
                step: Json = {"n": index, "round": before.round, "calls": calls}
                step["opens"] = events[0][0] in _OPENING or None
                step["changes"] = _changes(presenter, before, state)
                yield True
                step.update(presenter.step(before, action, events, state))
                steps.append([encode(step)])
        if (era, last) not in dict(self._bookmarks):
            self._bookmarks = self._bookmarks[1 - _MOST_BOOKMARKS :] + [((era, last), state.pack())]
        return with_list({"era": era, "from": first, "to": last}, "steps", steps)


def _calls(presenter: Presenter, events: list[Event]) -> Steps[list[Json]]:
    texts: list[str] = []
    for first in range(0, len(events), _WORDED_AT_A_TIME):
        yield True
        texts += presenter.words(events[first : first + _WORDED_AT_A_TIME])
    calls = []
    for event, text in zip(events, texts):
        kind = event[0]
        is_repeat = kind == IN_RANGE and events[0][0] == FIRED  # which gave the range
        if text and not is_repeat:
            call: Json = {"text": text}
            if kind == NEW_ROUND:
                call["round"] = event[1]
            elif kind in _DICE:
                call["dice"] = event[2:]
            call.update(presenter.call(event))
            calls.append(call)
    return calls


def _changes(presenter: Presenter, before: Game, after: Game) -> list[Json]:
    changes = []
    for piece, (old, new) in enumerate(zip(presenter.pieces(before), presenter.pieces(after))):
        if old != new:
            change = {name: value for name, value in new.items() if value != old.get(name)}
            change["piece"] = piece
            changes.append(change)
    return changes
