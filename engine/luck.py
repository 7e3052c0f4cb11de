"""How the dice have treated each player, counted from the log so that undo cannot skew it."""

from __future__ import annotations

from engine import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.match import Match

# A player's counts: damage dealt, damage expected (times EXACT), kills, and then dice by face.
DEALT, EXPECTED, KILLS, FIRST_FACE, COUNTS = 0, 1, 2, 3, 9


def count_luck(match: Match) -> list[int]:
    """COUNTS numbers for each player. Dice keyed in without their faces count only as damage."""
    state, log = match.state_at(0), match.log
    counts = log.luck[:] or [0] * (COUNTS * len(state.players))
    for index in range(len(log)):
        for event in state.perform(log[index]):
            if event[0] == events.FACES:
                for face in event[2:]:
                    counts[event[1] * COUNTS + FIRST_FACE + face - 1] += 1
            elif event[0] == events.ATTACKED:
                counts[event[1] * COUNTS + DEALT] += event[2]
                counts[event[1] * COUNTS + EXPECTED] += state.expected(*event[3:])
            elif event[0] == events.KILLED:
                counts[event[1] * COUNTS + KILLS] += 1
    return counts
