"""Jets' dials on the page: each maneuver's arrow, where it would end, and the way there."""

from __future__ import annotations

from engine.jets.flight import BAND
from engine.jets.phases import DIAL, UNKNOWN
from phones.asks import Ask, Form, encode
from phones.games.planes import in_mm
from phones.games.shots import as_advanced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.geometry import Pose
    from engine.jets.rules import State
    from games.table import Table
    from phones.asks import Deed, Json
    from phones.server import Steps

_ARC_STEP = 15  # degrees between the poses along a curved template
_TENTHS_IN_A_RADIAN = 573  # of a degree


def shape(maneuver: int) -> Json:
    from engine.jets.fighters import maneuver_name, speed_of, turn_of

    return {"name": maneuver_name(maneuver), "turn": turn_of(maneuver), "speed": speed_of(maneuver)}


def path(state: State, piece: int, maneuver: int) -> list[Pose]:
    """List a fighter's poses along its template."""
    from engine.geometry import rotate
    from engine.jets.fighters import speed_of, turn_of

    x, y, heading = start = state.pose(piece)
    end, turn = state.destination(piece, maneuver), turn_of(maneuver)
    if not turn % 180:  # a reversal flies straight, and then turns about
        return [start] + [(end[0], end[1], heading)] * bool(turn) + [end]
    right, ahead = rotate(0, state.half_base, heading)
    poses = [start, (x + right, y + ahead, heading)]
    if state.curved:
        radius = speed_of(maneuver) * BAND * _TENTHS_IN_A_RADIAN // (10 * turn)  # less than 0: left
        right, ahead = rotate(radius, state.half_base, heading)
        for count in range(1, abs(turn) // _ARC_STEP + 1):
            facing = (heading + count * (_ARC_STEP if turn > 0 else -_ARC_STEP)) % 360
            out_x, out_y = rotate(-radius, 0, facing)
            poses.append((x + right + out_x, y + ahead + out_y, facing))
    return poses + [end]


def choice(state: State, piece: int, maneuver: int) -> Json:
    arrow = shape(maneuver)
    told: Json = {"label": arrow["name"], "maneuver": arrow, "piece": piece}
    if state.tracked:
        end = state.destination(piece, maneuver)
        told["ghost"], told["warning"] = in_mm(end), _warning(state, piece, end)
    return told


def _warning(state: State, piece: int, end: Pose) -> str | None:
    advanced = as_advanced(state)
    if not state.on_table(end):
        return "escapes" if advanced and advanced.escapes(piece, end) else "off the table"
    return "hits a peak" if advanced and advanced.on_peak(end) else None


def fighters_of(state: State, seat: int) -> list[int]:
    return [piece for piece in state.movers() if state.owners[piece] == seat]


def ask(state: State, seat: int, is_secret: bool) -> Steps[Ask | None]:
    """Ask for all of a seat's dials or, if they are no secret, for those that it lacks."""
    pieces = [piece for piece in fighters_of(state, seat) if is_secret or piece in state.waiting]
    dials = [state.fighters[piece].dial for piece in pieces]

    def resolve(picks: list[int]) -> Deed:
        return [(DIAL, piece, dial[pick]) for piece, dial, pick in zip(pieces, dials, picks)]

    prompt = "Set your dials" if is_secret else "Set these dials together"
    form = Form(prompt, "Lock in", resolve, secret=is_secret)
    for piece, dial in zip(pieces, dials):
        choices = []
        for maneuver in dial:
            yield True
            choices.append(encode(choice(state, piece, maneuver)))
        form.add_part(state.names[piece], choices, piece=piece, chosen=None if dial[1:] else 0)
    return form if pieces else None


def forced(state: State, table: Table) -> Ask | None:
    """Return one answer that sets all the remaining dials, if nobody has a choice in any.

    A pilot at a real table sets none, since it chooses as it moves.
    """
    deed = []
    for piece in state.waiting:
        dial, is_human = state.fighters[piece].dial, table.is_human(state.owners[piece])
        if is_human and dial[1:]:
            return None
        if is_human or not state.tracked:
            deed.append((DIAL, piece, dial[0] if is_human else UNKNOWN))
    question = Ask("The dials are set")
    question.offer("Go on", deed, usual=True)
    return question


def standing(own_view: State, seat: int) -> list[int]:
    """Return the index of each dial that a seat has locked in, while others still plan."""
    if not own_view.planners() or seat in own_view.planners():
        return []
    return [
        list(own_view.fighters[piece].dial).index(own_view.dials[piece])
        for piece in fighters_of(own_view, seat)
    ]
