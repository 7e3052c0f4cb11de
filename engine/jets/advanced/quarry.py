"""What became of the last piece that a `destroy` goal names. Only a match's end needs this."""

from __future__ import annotations

from engine import events
from engine.game import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Event
    from engine.planes import Planes

_FATES = {
    events.CONCEDED: "was conceded",
    events.HP_SET: "was set to 0 HP",
    events.FLEW_OFF: "flew off the table",
    events.HIT_PEAK: "hit a peak",
    events.COLLIDED: "collided with ",
    events.ATTACKED: "was shot down by ",
}


def how_lost(state: Planes, happened: list[Event], side: int, quarry: Sequence[int]) -> Event:
    """Return how the last of the quarry was lost: an event's kind, the piece, and who caused it.

    Return () if this side shot it down.
    """
    if conceded := find(happened, events.CONCEDED):
        given_up = [at for at in quarry if state.owners[at] == conceded[1] and state.hp[at]]
        return events.CONCEDED, max(given_up)
    piece = max([at for at in quarry if (events.DESTROYED, at) in happened])
    if mishap := find(happened, events.HP_SET, events.FLEW_OFF):
        return mishap[0], piece
    if attack := find(happened, events.ATTACKED):
        return () if state.setup.teams[attack[1]] == side else (events.ATTACKED, piece, attack[1])
    if (events.HIT_PEAK, piece) in happened:  # it is judged last, and only for a survivor
        return events.HIT_PEAK, piece
    pairs = [event[1:] for event in happened if event[0] == events.COLLIDED]
    met = [other if mover == piece else mover for mover, other in pairs if piece in (mover, other)]
    return (events.COLLIDED, piece) + tuple(sorted(met))


def fate_in_words(state: Planes, kind: int, piece: int, *others: int) -> str:
    """Put what `how_lost` gives into words."""
    names = state.players if kind == events.ATTACKED else state.names
    return f"{state.names[piece]} {_FATES[kind]}" + " and ".join([names[at] for at in others])
