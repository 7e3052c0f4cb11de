"""How the dice have treated each player, counted from the log so that undo cannot skew it."""

from __future__ import annotations

from engine import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event, Game
    from engine.match import Match

# A player's counts: damage dealt, damage expected (times EXACT), kills, and then dice by face.
DEALT, EXPECTED, KILLS, FIRST_FACE, COUNTS = 0, 1, 2, 3, 9
# After every player's counts comes the best attack: the most damage, at the longest odds.
BEST_DAMAGE, BEST_EXPECTED, BEST_PLAYER = -3, -2, -1


def count_luck(match: Match) -> list[int]:
    """Return COUNTS numbers a player. Dice keyed in without faces count only as damage."""
    log = match.log
    first, earlier = log.luck_at or (0, log.luck)
    state = match.state_at(first)
    tally = _Tally(state, earlier)
    for index in range(first, len(log)):
        tally.hear(state.perform(log[index]))
    log.luck_at = len(log), tally.counts  # the logbook, the result and the luck page all ask
    return tally.counts


def catch_up_counting(match: Match, all_but: int) -> None:
    """Do `Match.catch_up`, and count luck on the way to save `count_luck` a replay."""
    tally = _Tally(match.state, match.log.luck)
    match.catch_up(all_but, tally.hear)
    match.log.luck_at = match.played, tally.counts


class _Tally:
    def __init__(self, state: Game, earlier: list[int]) -> None:
        # Older saves lack the best attack.
        self.counts = earlier + [0] * (COUNTS * len(state.players) - BEST_DAMAGE - len(earlier))
        self._state = state
        self._means: dict[Event, int] = {}  # by an attack's terms: few, and slow to work out

    def hear(self, happened: list[Event]) -> None:
        counts = self.counts
        for event in happened:
            kind = event[0]
            if kind == events.FACES:
                for at in range(2, len(event)):
                    counts[event[1] * COUNTS + FIRST_FACE + event[at] - 1] += 1
            elif kind == events.ATTACKED:
                terms = event[3:]
                if terms not in self._means:
                    self._means[terms] = self._state.expected(*terms)
                player, damage, mean = event[1], event[2], self._means[terms]
                counts[player * COUNTS + DEALT] += damage
                counts[player * COUNTS + EXPECTED] += mean
                if (damage, counts[BEST_EXPECTED]) > (counts[BEST_DAMAGE], mean):
                    counts[BEST_DAMAGE], counts[BEST_EXPECTED] = damage, mean
                    counts[BEST_PLAYER] = player
            elif kind == events.KILLED:
                counts[event[1] * COUNTS + KILLS] += 1
