"""The Jets ace: it weighs each maneuver against all that the enemies' dials allow."""

from __future__ import annotations

from array import array

from engine.actions import MOVE, PASS
from engine.jets import airmanship, forecast
from engine.jets.forecast import CRASH, astray, spot
from engine.jets.odds import damage_ways
from engine.jets.rules import ACTIVATING, AIMING, DIAL, DIALLING, UNKNOWN
from engine.pilots import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from engine.dice import Chance
    from engine.jets.forecast import Gunsight, Spot
    from engine.jets.rules import State
    from engine.pilots import Thinking

    Rows = list[array[int]]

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
        return airmanship.routine(view)
    shots = []
    for band, foe, shot in airmanship.shots(view):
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
    options = yield from airmanship.safe_maneuvers(view, piece)
    ends = [spot(pose) for _, pose in options]
    leanings = [chance.below(_WHIM) for _ in ends]
    for friend, owner in enumerate(view.owners):
        if owner == view.turn and friend != piece and view.flying[friend]:
            start, dial = spot(view.pose(friend)), view.dials[friend]
            there = dial != UNKNOWN and spot(view.destination(friend, dial))
            for index, end in enumerate(ends):
                leanings[index] -= _FRIEND_IN_THE_WAY * (band(end, start) == CRASH)
                if there and band(end, there) == CRASH:
                    leanings[index] -= _FRIENDS_COLLIDE
    totals = [_PRIOR * leaning for leaning in leanings]
    fights = []
    for foe in foes:
        ours, theirs = yield from _payoffs(view, band, ends, foe, foe == foes[0])
        _add(totals, _first_guess(ours))
        fights.append((ours, theirs, _first_guess(theirs)))
    yield
    choice = totals.index(max(totals))
    for _ in range(chance.below(_STEPS)):
        _add(totals, leanings)
        for ours, theirs, foe_totals in fights:
            _add(totals, ours[foe_totals.index(max(foe_totals))])
            _add(foe_totals, theirs[choice])
        choice = totals.index(max(totals))
    action = DIAL, piece, options[choice][0]
    for foe in foes:
        yield
        name, foe_ends, covered = view.names[foe], forecast.reach(view, foe), 0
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
    view: State, band: Gunsight, ends: list[Spot], foe: int, chased: bool
) -> Generator[None, None, tuple[Rows, Rows]]:
    """Our gains and an enemy's, each as a row for every maneuver of the other.

    Either may move first, and then shoots at where the other still stands: both cases are added.
    """
    yield
    piece = view.ready()[0]
    ours, theirs = forecast.stakes(view, piece, foe), forecast.stakes(view, foe, piece)
    start, foe_start = spot(view.pose(piece)), spot(view.pose(foe))
    foe_ends = forecast.reach(view, foe)
    early = [theirs[band(foe_end, start)] for foe_end in foe_ends]
    our_rows, their_rows = [array("h") for _ in foe_ends], []
    for index, end in enumerate(ends):
        if index % 8 == 4:
            yield
        first, their_row = ours[band(end, foe_start)], array("h")
        for foe_end, foe_first, our_row in zip(foe_ends, early, our_rows):
            shot = band(end, foe_end)
            if shot == CRASH:
                gain, foe_gain = 2 * ours[CRASH], 0  # never count on it to swerve
            else:
                # Its shot counts half: wary pilots circle for long, and win no more often.
                gain = ours[shot] - theirs[band(foe_end, end)] // 2
                foe_gain = -gain
            our_row.append(first + gain - (astray(end, foe_end) if chased else 0))
            their_row.append(foe_first + foe_gain - astray(foe_end, end))
        their_rows.append(their_row)
    return our_rows, their_rows


def _activate(view: State, band: Gunsight) -> Thinking:
    """The fighter that would lose most by waiting goes first."""
    rated = []
    for piece in view.ready():
        start, end = spot(view.pose(piece)), spot(view.destination(piece, view.dials[piece]))
        attack = escape = 0
        for other in view.waiting:
            if other != piece and view.owners[other] == view.turn:
                attack -= _FRIENDS_COLLIDE * (band(end, spot(view.pose(other))) == CRASH)
        for foe in airmanship.nearest(view, piece)[:_WATCHED]:
            if foe in view.waiting:
                yield
                ours, theirs = forecast.stakes(view, piece, foe), forecast.stakes(view, foe, piece)
                theirs[CRASH], foe_ends = -ours[CRASH], forecast.reach(view, foe)
                attack += ours[band(end, spot(view.pose(foe)))]
                for there in foe_ends:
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
