"""Making a Jets record playable, though it has `?` for the dials that were never revealed."""

from engine.actions import MOVE, ROLL
from engine.jets.fighters import maneuver_name
from engine.jets.phases import ACTIVATING, DIAL, DIALLING, UNKNOWN
from engine.jets.rules import State
from sim.saves.transcribing import Logged


def mend_dials(record: Logged) -> None:
    end = record.end
    if not isinstance(end, State) or end.setup["dials"] != "device":
        return
    origin = type(end)(record.setup)
    if record.origin:
        origin.unpack(record.origin)
    if lost := _lost(end):
        names = ", ".join(end.names[piece] for piece in lost)
        cause = f"the record does not reveal what was dialled for {names}"
        is_within = bool(record.origin) and origin.round == end.round
        if is_within and _has_moved(origin):
            record.notes.append(f"{cause}, and its snapshot is past that: {_choose(origin, end)}")
        else:
            _dial_again(record, origin if is_within else None)
            record.notes.append(f"{cause}, so round {end.round} goes back to setting the dials")
    # Fighters that fell before they moved get any dial, in case an undo brings them back.
    for piece in _lost(origin):
        if not _is_revealed_late(record, piece, 0):
            origin.dials[piece] = origin.fighters[piece].dial[0]
    for at, action in enumerate(record.actions):
        if _is_hidden(action) and not _is_revealed_late(record, action[1], at + 1):
            record.actions[at] = DIAL, action[1], end.fighters[action[1]].dial[0]
    record.origin = record.origin and origin.pack()


def _is_hidden(action: tuple[int, ...]) -> bool:
    return action[0] == DIAL and action[2] == UNKNOWN


def _is_revealed_late(record: Logged, piece: int, start: int) -> bool:
    """Return whether this fighter's dial is, or will be, named by its next move."""
    for later in range(start, len(record.actions)):
        action = record.actions[later]
        if action[0] in (DIAL, MOVE) and action[1] == piece:
            return action[0] == MOVE and len(action) > 2
    return isinstance(record.end, State) and _is_asked_for(record.end, piece)


def _is_asked_for(state: State, piece: int) -> bool:
    """Return whether a pilot flies this fighter in table mode, where it dials as it moves."""
    return state.setup["mode"] == "table" and state.setup.seats[state.owners[piece]] != "human"


def _lost(state: State) -> list[int]:
    """List the fighters that have yet to fly a dial which is set but unknown."""
    if state.over or state.phase < DIALLING:
        return []
    is_dialling = state.phase == DIALLING
    return [
        piece
        for piece in state.movers()
        if state.dials[piece] == UNKNOWN
        and (piece in state.waiting) != is_dialling
        and not _is_asked_for(state, piece)
    ]


def _has_moved(state: State) -> bool:
    if state.phase == ACTIVATING:
        return len(state.waiting) < len(state.movers())
    return state.phase > ACTIVATING


def _dial_again(record: Logged, origin: State | None) -> None:
    """Take the round back to its dials. If one has been seen, all are set again, to be fair."""
    actions = record.actions[record.round_start :]
    is_seen = any(action[0] == MOVE for action in actions)
    stop = next((at for at, one in enumerate(actions) if one[0] in (ROLL, MOVE)), len(actions))
    record.taken_back = [action for action in actions[stop:] if action[0] == ROLL]
    record.actions[record.round_start :] = [
        one for one in actions[:stop] if not (_is_hidden(one) or is_seen and one[0] == DIAL)
    ]
    if origin:
        for piece in origin.pieces() if is_seen else ():
            origin.dials[piece] = UNKNOWN
        origin.waiting = [piece for piece in origin.movers() if origin.dials[piece] == UNKNOWN]
        origin.phase, origin.rollers, origin.overruled = DIALLING, [], 0
        origin.turn = min(origin.owners[piece] for piece in origin.waiting)


def _choose(origin: State, end: State) -> str:
    """Give each lost dial the first maneuver that stays on the table, and say which."""
    chosen = []
    for piece in _lost(end):
        dial = list(end.fighters[piece].dial)
        safe = [one for one in dial if end.tracked and end.on_table(end.destination(piece, one))]
        origin.dials[piece] = (safe or dial)[0]
        chosen.append(f"{end.names[piece]} flies {maneuver_name(origin.dials[piece])}")
    return ", ".join(chosen)
