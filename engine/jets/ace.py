"""The Jets ace: it weighs each maneuver against all that the enemies' dials allow."""

from __future__ import annotations

from array import array

from engine.actions import MOVE, PASS
from engine.jets import airmanship, forecast
from engine.jets.course import chart
from engine.jets.forecast import CRASH, FAR, astray, spot
from engine.jets.odds import damage_ways
from engine.jets.rules import ACTIVATING, AIMING, DIAL, DIALLING, UNKNOWN
from engine.pilots import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from engine.dice import Chance
    from engine.jets.forecast import Gunsight, Rows, Spot
    from engine.jets.rules import State
    from engine.pilots import Thinking

_WATCHED = 3  # enemies, the nearest
_WHIM = 24  # maneuvers this close in worth are mixed too
_STEPS, _PRIOR = 16, 5  # of fictitious play: the most, and how many its first guess counts for
_FRIEND_IN_THE_WAY, _FRIENDS_COLLIDE = 150, 600  # the order of moving can avoid the first


def decide(view: State, chance: Chance) -> Thinking:
    if view.phase == DIALLING:
        return (yield from _dial(view, chance, forecast.gunsight(view)))
    if view.phase == ACTIVATING:
        return (yield from _activate(view, forecast.gunsight(view)))
    if view.phase != AIMING:
        return (yield from airmanship.routine(view))
    shots = []
    for band, foe, shot in (yield from airmanship.shots(view)):
        yield
        ways = damage_ways(*view.pools(view.active, foe, band))
        odds = percent(sum(ways[1:]), sum(ways))
        shots.append(
            (forecast.worth(view, foe, ways), shot, f"Best shot: {odds}% to hit {view.names[foe]}")
        )
    return max(shots)[1:] if shots else ((PASS,), "Nothing to shoot at")


def _dial(view: State, chance: Chance, band: Gunsight) -> Thinking:
    """Fictitious play: again and again, each side answers the sum of the other's answers so far.

    Stopping at a random step picks each maneuver as often as it was best, so it cannot be read.
    """
    piece = view.ready()[0]
    foes = airmanship.nearest(view, piece)[:_WATCHED]
    yield
    course = yield from chart(view, piece, view.pose(piece))
    options = yield from airmanship.likely_maneuvers(course)
    ends = [spot(pose) for _, pose in options]
    yield
    leanings = [chance.below(_WHIM) for _ in ends]
    for friend, owner in enumerate(view.owners):
        if owner == view.turn and friend != piece and view.flying[friend]:
            yield
            start, dial = spot(view.pose(friend)), view.dials[friend]
            there = dial != UNKNOWN and spot(view.destination(friend, dial))
            for index, end in enumerate(ends):
                leanings[index] -= _FRIEND_IN_THE_WAY * (band(end, start) == CRASH)
                if there and band(end, there) == CRASH:
                    leanings[index] -= _FRIENDS_COLLIDE
    totals = [_PRIOR * leaning for leaning in leanings]
    fights, reaches = [], []
    for foe in foes:
        yield
        reaches.append((yield from forecast.reach(view, foe)))
        ours, theirs = yield from _payoffs(
            view, band, piece, ends, foe, reaches[-1], foe == foes[0]
        )
        if ours:
            yield
            _add(totals, _first_guess(ours))
            yield
            fights.append((ours, theirs, _first_guess(theirs)))
    yield
    choice = totals.index(max(totals))
    for _ in range(chance.below(_STEPS)):
        _add(totals, leanings)
        for ours, theirs, foe_totals in fights:
            _add(totals, ours[foe_totals.index(max(foe_totals))])
            _add(foe_totals, theirs[choice])
            yield
        choice = totals.index(max(totals))
    yield
    ranked = sorted([(-total, option[0]) for total, option in zip(totals, options)])
    action = DIAL, piece, (yield from airmanship.safest(course, [on for _, on in ranked]))
    if action[2] != options[choice][0]:
        return action, airmanship.KEEPS_ROOM
    for foe, foe_ends in zip(foes, reaches):
        yield
        name, covered = view.names[foe], 0
        for foe_end in foe_ends:
            covered += 0 < band(ends[choice], foe_end) < CRASH
        if covered:
            return action, f"Has a shot after {covered} of {name}'s {len(foe_ends)} moves"
        if 0 < band(ends[choice], spot(view.pose(foe))) < CRASH:
            return action, f"Has a shot if it moves before {name}"
    return action, f"Works toward a later shot at {view.names[foes[0]]}"


def _first_guess(rows: Rows) -> list[int]:
    """What each maneuver gains if the other side dials at random."""
    return [_PRIOR * sum(gains) // len(rows) for gains in zip(*rows)]


def _add(totals: list[int], gains: Sequence[int]) -> None:
    for index, gain in enumerate(gains):
        totals[index] += gain


def _payoffs(
    view: State,
    band: Gunsight,
    piece: int,
    ends: list[Spot],
    foe: int,
    foe_ends: list[Spot],
    chased: bool,
) -> Generator[None, None, tuple[Rows, Rows]]:
    """Our gains and an enemy's, each as a row for every maneuver of the other.

    Either may move first, and then shoots at where the other still stands: both cases are added.
    There are no rows for an enemy that is too far off to matter.
    """
    start, foe_start = spot(view.pose(piece)), spot(view.pose(foe))
    near = forecast.within_reach(view, ends + [start], foe_ends + [foe_start])
    if not (near or chased):
        return [], []
    their_rows = yield from astray(foe_ends, ends)
    if chased:
        our_rows = yield from astray(ends, foe_ends)
    else:
        our_rows = [array("h", [0] * len(ends)) for _ in foe_ends]
    if not near:
        return our_rows, their_rows
    ours = yield from forecast.stakes(view, piece, foe)
    theirs = yield from forecast.stakes(view, foe, piece)
    foe_near = forecast.within_reach(view, foe_ends, ends + [start])
    for foe_at in foe_near:
        foe_first = theirs[band(foe_ends[foe_at], start)]
        for row in their_rows if foe_first else ():
            row[foe_at] += foe_first
    for at, end in enumerate(ends):
        if at not in near:
            continue
        yield
        first, their_row = ours[band(end, foe_start)], their_rows[at]
        for row in our_rows if first else ():
            row[at] += first
        for foe_at in foe_near:
            foe_end = foe_ends[foe_at]
            shot = band(end, foe_end)
            if shot == CRASH:
                our_rows[foe_at][at] += 2 * ours[CRASH]  # never count on it to swerve
            elif shot != FAR:
                # Its shot counts half: wary pilots circle for long, and win no more often.
                gain = ours[shot] - theirs[band(foe_end, end)] // 2
                our_rows[foe_at][at] += gain
                their_row[foe_at] -= gain
    return our_rows, their_rows


def _activate(view: State, band: Gunsight) -> Thinking:
    """The fighter that would lose most by waiting goes first."""
    rated = []
    for piece in view.ready():
        yield
        start, end = spot(view.pose(piece)), spot(view.destination(piece, view.dials[piece]))
        attack = escape = 0
        for other in view.waiting:
            if other != piece and view.owners[other] == view.turn:
                attack -= _FRIENDS_COLLIDE * (band(end, spot(view.pose(other))) == CRASH)
        for foe in airmanship.nearest(view, piece)[:_WATCHED]:
            if foe in view.waiting:
                yield
                ours = yield from forecast.stakes(view, piece, foe)
                theirs = yield from forecast.stakes(view, foe, piece)
                foe_ends = yield from forecast.reach(view, foe)
                theirs[CRASH] = -ours[CRASH]
                attack += ours[band(end, spot(view.pose(foe)))]
                for at, there in enumerate(foe_ends):
                    if at % 5 == 4:
                        yield
                    attack -= ours[band(end, there)] // len(foe_ends)
                    escape += (theirs[band(there, start)] - theirs[band(there, end)]) // len(
                        foe_ends
                    )
        why = (
            " is safer once it has moved"
            if escape > max(0, attack)
            else " has least to gain by waiting"
        )
        rated.append((attack + escape, (MOVE, piece), view.names[piece] + why))
    return max(rated)[1:]
