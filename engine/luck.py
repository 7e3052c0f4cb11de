"""How the dice have treated each player, counted from the log so that undo cannot skew it."""

from __future__ import annotations

from engine import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event, Game
    from engine.match import Match

# A player's counts: damage dealt, damage expected (times EXACT), kills, and then dice by face.
DEALT, EXPECTED, KILLS, FIRST_FACE, COUNTS = 0, 1, 2, 3, 9


def count_luck(match: Match) -> list[int]:
    """COUNTS numbers for each player. Dice keyed in without their faces count only as damage."""
    log = match.log
    first, earlier = log.luck_at or (0, log.luck)
    state = match.state_at(first)
    counts = earlier[:] or [0] * (COUNTS * len(state.players))
    for index in range(first, len(log)):
        _count(counts, state, state.perform(log[index]))
    return counts


def catch_up_counting(match: Match, all_but: int) -> None:
    """A first replay, `all_but` the last few actions, that `count_luck` need not repeat."""
    state = match.state
    counts = match.log.luck[:] or [0] * (COUNTS * len(state.players))
    match.catch_up(all_but, lambda happened: _count(counts, state, happened))
    match.log.luck_at = match.played, counts


def _count(counts: list[int], state: Game, happened: list[Event]) -> None:
    for event in happened:
        kind = event[0]
        if kind == events.FACES:
            for at in range(2, len(event)):
                counts[event[1] * COUNTS + FIRST_FACE + event[at] - 1] += 1
        elif kind == events.ATTACKED:
            counts[event[1] * COUNTS + DEALT] += event[2]
            counts[event[1] * COUNTS + EXPECTED] += state.expected(*event[3:])
        elif kind == events.KILLED:
            counts[event[1] * COUNTS + KILLS] += 1
