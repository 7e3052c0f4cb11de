"""The ace in Advanced Jets: the same weighing, with weapons, terrain and the mission's goal."""

from __future__ import annotations

from array import array

from engine.geometry import MM
from engine.jets import ace, arms
from engine.jets.advanced import aiming, orders
from engine.jets.advanced.aiming import OUT_OF_ARC, RANGE, SITUATION, STANDING
from engine.jets.fighters import REVERSALS, speed_of, turn_of
from engine.jets.phases import AIMING, DIAL, HOLD, UNKNOWN
from engine.jets.pilots import airmanship, forecast, round_limit
from engine.jets.pilots.course import steps
from engine.jets.pilots.forecast import CRASH, LOST_SHOT, spot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.dice import Chance
    from engine.geometry import Pose
    from engine.jets.advanced import State
    from engine.jets.pilots.forecast import Gunsight, Spot
    from engine.pilots import Thinking

# A spot here adds two numbers to a `forecast.spot`: its situation as attacker and as defender.
_ATTACKING, _DEFENDING, _SIZE = 6, 7, 8
_GROUNDED = -1  # at _ATTACKING: it touches a peak, and so may not attack
_TWO_MOVES_AND_A_SHOT = 450  # mm, without the bases
_COVER = 20  # worth of a cloud, beyond the shots that it is seen to spoil


def decide(view: State, chance: Chance, band: Gunsight) -> Thinking:
    if view.phase == AIMING:
        return aiming.best_shot(view, (yield from orders.shots(view)))
    piece = view.ready()[0]
    way_out = yield from orders.escape_move(view, piece)
    if way_out is not None:
        return (DIAL, piece, way_out), orders.RUNS
    course = yield from orders.open_course(view, piece)
    foes = _watched(view, piece)
    runs, lasting = view.may_escape(piece), _has_only_to_last(view, piece)
    detours = {}
    if runs or not lasting:
        detours = yield from orders.way_round(view, piece, course, foes[0])
    dial = [maneuver for maneuver, _ in (yield from airmanship.likely_maneuvers(course))]
    ends = []
    for maneuver in dial:
        yield
        ends.append(_spot(view, piece, maneuver, view.destination(piece, maneuver)))
    leanings = yield from ace.formation(view, piece, ends, chance)
    for at, maneuver in enumerate(dial):
        yield
        leanings[at] += _terrain_worth(view, piece, maneuver, ends[at])
        if detours:
            leanings[at] -= 2 * detours[maneuver]
        elif runs:
            leanings[at] += orders.headway(view, piece, ends[at])
    spots, fights, reaches = ends + [_spot(view, piece, UNKNOWN, view.pose(piece))], [], []
    for foe in foes:
        foe_spots = (yield from _reach(view, foe)) + [_spot(view, foe, UNKNOWN, view.pose(foe))]
        reaches.append(array("h"))  # to save heap, which may have no block for a list of them all
        for end in foe_spots:
            reaches[-1].extend(array("h", end))
        chased = foe == foes[0] and not (runs or detours)
        sight = _sight(view, band, piece, foe)
        fight = ace.payoffs(view, sight, aiming.stakes, piece, spots, foe, foe_spots, chased)
        fights.append((yield from fight))
    if lasting:
        yield from round_limit.play_safe(fights)
    ranked = yield from ace.outguess(leanings, fights, chance)
    maneuver = yield from airmanship.safest(course, [dial[at] for at in ranked])
    action, end = (DIAL, piece, maneuver), ends[ranked[0]]
    if maneuver != dial[ranked[0]]:
        return action, airmanship.KEEPS_ROOM
    if runs:
        return action, orders.RUNS
    if lasting:
        return action, "Plays safe: the clock is on your side"
    for foe, packed in zip(foes, reaches):
        yield
        gains, sight = aiming.Stakes(view, piece, foe), _sight(view, band, piece, foe)
        sightings = [sight(end, packed[at : at + _SIZE]) for at in range(0, len(packed), _SIZE)]
        ranges = [seen & RANGE if gains[seen] > 0 else 0 for seen in sightings]
        if reason := ace.prospect(view.names[foe], ranges):
            return action, reason
    return action, orders.GOES_ROUND if detours else ace.NO_SHOT + view.names[foes[0]]


def _watched(view: State, piece: int) -> list[int]:
    """List the enemies to weigh: its quarry, and the nearest that could come into range."""
    foes, others = orders.quarries(view, piece), []
    reach = (4 * view.setup["base"] + _TWO_MOVES_AND_A_SHOT) * MM
    for foe in airmanship.nearest(view, piece):
        apart = max(abs(view.x[foe] - view.x[piece]), abs(view.y[foe] - view.y[piece]))
        if foe in foes[1:] and apart < reach:
            others.append(foe)
    return foes[:1] + others[: ace.WATCHED - 1]


def _spot(view: State, piece: int, maneuver: int, pose: Pose) -> Spot:
    """Return where this maneuver ends; or, for UNKNOWN, where the piece stands."""
    attacking = _GROUNDED if view.on_peak(pose) else arms.REVERSED * (maneuver in REVERSALS)
    defending = arms.CLOUDED * view.in_cloud(pose)
    if maneuver == UNKNOWN:
        defending |= STANDING
    elif speed_of(maneuver) == 3:
        defending |= arms.FAST & arms.ABILITIES[view.fighters[piece].ability].defence_when
    return tuple(spot(pose)) + (attacking, defending)


def _sight(view: State, band: Gunsight, piece: int, foe: int) -> Gunsight:
    """Wrap `band` for these two fighters, so that it returns a sighting for `aiming.Stakes`."""
    all_round = forecast.gunsight(view, 360)
    has_turret = any(arms.WEAPONS[view.fighters[own].weapon].all_round for own in (piece, foe))

    def sight(own: Spot, other: Spot) -> int:
        seen = band(own, other)
        if seen >= CRASH:  # or FAR
            return seen
        if own[_ATTACKING] == _GROUNDED or not (seen or has_turret):
            return 0
        seen = seen or all_round(own, other) + OUT_OF_ARC
        return seen + SITUATION * (own[_ATTACKING] | other[_DEFENDING])

    return sight


def _terrain_worth(view: State, piece: int, maneuver: int, end: Spot) -> int:
    """Value the cloud, peaks and targets at an end. As in `payoffs`, a loss counts twice."""
    gain = _COVER * bool(end[_DEFENDING] & arms.CLOUDED)
    knocks = int(end[_ATTACKING] == _GROUNDED)
    for other in view.touched(view.base_at(view.destination(piece, maneuver)), piece):
        knocks += view.is_target(other) * (1 + (view.sides[other] == view.sides[piece]))
    if knocks:
        foe_side = view.sides[view.nearest_enemy(piece)]
        gain -= knocks * (2 * aiming.bruise(view, foe_side, piece) + LOST_SHOT)
    return gain


def _reach(view: State, foe: int) -> Generator[None, None, list[Spot]]:
    """Predict where an enemy may end: on the table, off peaks, and onward if it must escape."""
    x, y, heading = view.pose(foe)
    step = yield from steps(view, heading)
    likely: list[Spot] = []
    unlikely: list[Spot] = []
    for maneuver in () if forecast.has_moved(view, foe) else view.fighters[foe].dial:
        yield
        pose = x + step[maneuver], y + step[~maneuver], (heading + turn_of(maneuver)) % 360
        end = _spot(view, foe, maneuver, pose)
        is_sound = end[_ATTACKING] != _GROUNDED and view.on_table(pose)
        (likely if is_sound else unlikely).append(end)
    if view.may_escape(foe):
        ranked = sorted([(-orders.headway(view, foe, end), end) for end in likely])
        likely = [end for _, end in ranked[:4]]
    return likely or unlikely or [_spot(view, foe, UNKNOWN, (x, y, heading))]


def _has_only_to_last(view: State, piece: int) -> bool:
    """Return whether its side wins at the round limit, and has nobody to guard or to stop."""
    side, foe_side = view.sides[piece], view.sides[view.nearest_enemy(piece)]
    for other in view.pieces():
        if view.sides[other] != side:
            if view.may_escape(other):
                return False
        elif other != piece and orders.is_wanted(view, foe_side, other):
            return False
    holders = [view.setup.teams[goal[0]] for goal in view.goals if goal[1] == HOLD]
    if holders:
        return side in holders
    return bool(view.setup["rounds"]) and round_limit.has_lead_to_nurse(view, piece)
