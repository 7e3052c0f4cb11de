"""The Jets ace: it weighs each maneuver against all that the enemies' dials allow."""

from __future__ import annotations

from array import array

from engine.actions import MOVE, PASS
from engine.geometry import hypot
from engine.jets import airmanship
from engine.jets.forecast import CRASH, astray, gunsight, reach, spot, stakes, worth
from engine.jets.odds import damage_ways
from engine.jets.rules import ACTIVATING, AIMING, DIAL, DIALLING, UNKNOWN
from engine.pilots import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.dice import Chance
    from engine.jets.forecast import Gunsight, Spot
    from engine.jets.rules import State
    from engine.pilots import Decision, Thinking

    Table = list[array[int]]

_WATCHED = 3  # enemies, the nearest
_WHIM = 24  # maneuvers this close in worth are mixed, so that the dial cannot be read
_STEPS, _PRIOR = 16, 5  # of fictitious play, and how many steps the first guess counts for
_FRIEND_IN_THE_WAY, _FRIENDS_COLLIDE = 150, 600  # the order of moving can avoid the first


def decide(view: State, chance: Chance) -> Thinking:
    if view.phase == DIALLING:
        return (yield from _dial(view, view.ready()[0], chance))
    if view.phase == ACTIVATING:
        return (yield from _activate(view))
    return _aim(view) if view.phase == AIMING else airmanship.routine(view)


def _watched(view: State, piece: int) -> list[int]:
    x, y, _ = view.pose(piece)
    foes = sorted([(hypot(view.x[foe] - x, view.y[foe] - y), foe) for foe in view.enemies(piece)])
    return [foe for _, foe in foes[:_WATCHED]]


def _friends_hit(view: State, piece: int, end: Spot, band: Gunsight) -> tuple[int, int]:
    """How many friends yet to move are at this spot now, and how many have dialled for it."""
    now = later = 0
    for friend in view.pieces() if view.phase == DIALLING else view.waiting:
        if friend != piece and view.owners[friend] == view.turn:
            now += band(end, spot(view.pose(friend))) == CRASH
            if view.dials[friend] != UNKNOWN:
                later += band(end, spot(view.destination(friend, view.dials[friend]))) == CRASH
    return now, later


def _payoffs(
    view: State, piece: int, ends: list[Spot], foe: int, chased: bool
) -> Generator[None, None, tuple[Table, Table]]:
    """Our gains and an enemy's, as a row for each of the other's maneuvers.

    Either may move first, and then shoots at where the other still stands: both cases are added.
    """
    band, ours, theirs = gunsight(view), stakes(view, piece, foe), stakes(view, foe, piece)
    start, foe_start, foe_ends = spot(view.pose(piece)), spot(view.pose(foe)), reach(view, foe)
    early = [theirs[band(foe_end, start)] for foe_end in foe_ends]
    our_rows, their_rows = [array("h") for _ in foe_ends], []
    for index, end in enumerate(ends):
        if index % 5 == 0:
            yield
        first, their_row = ours[band(end, foe_start)], array("h")
        for foe_end, foe_first, our_row in zip(foe_ends, early, our_rows):
            shot = band(end, foe_end)
            if shot == CRASH:
                gain, foe_gain = 2 * ours[CRASH], 0  # never count on it to swerve
            else:
                gain = ours[shot] - theirs[band(foe_end, end)]
                foe_gain = -gain
            our_row.append(first + gain - (astray(end, foe_end) if chased else 0))
            their_row.append(foe_first + foe_gain - astray(foe_end, end))
        their_rows.append(their_row)
    return our_rows, their_rows


def _best(totals: list[int]) -> int:
    return totals.index(max(totals))


def _dial(view: State, piece: int, chance: Chance) -> Thinking:
    """Fictitious play: both sides answer all the other's answers so far, starting from a guess
    at random. Stopping at a random step mixes the maneuvers as often as they were best."""
    options = yield from airmanship.safe_maneuvers(view, piece)
    ends, foes, band = [spot(pose) for _, pose in options], _watched(view, piece), gunsight(view)
    bias = []
    for end in ends:
        now, later = _friends_hit(view, piece, end, band)
        bias.append(chance.below(_WHIM) - now * _FRIEND_IN_THE_WAY - later * _FRIENDS_COLLIDE)
    totals, games = [_PRIOR * each for each in bias], []
    for foe in foes:
        ours, theirs = yield from _payoffs(view, piece, ends, foe, foe == foes[0])
        totals = [
            total + _PRIOR * sum(gains) // len(ours) for total, gains in zip(totals, zip(*ours))
        ]
        games.append((ours, theirs, [_PRIOR * sum(gains) // len(theirs) for gains in zip(*theirs)]))
    for step in range(chance.below(_STEPS)):
        if step % 8 == 0:
            yield
        choice = _best(totals)
        totals = [total + each for total, each in zip(totals, bias)]
        for ours, theirs, foe_totals in games:
            totals = [total + gain for total, gain in zip(totals, ours[_best(foe_totals)])]
            foe_totals[:] = [total + gain for total, gain in zip(foe_totals, theirs[choice])]
    choice = _best(totals)
    return (DIAL, piece, options[choice][0]), _explain(view, ends[choice], foes, band)


def _explain(view: State, end: Spot, foes: list[int], band: Gunsight) -> str:
    for foe in foes:
        name, shots = view.names[foe], [0 < band(end, to) < CRASH for to in reach(view, foe)]
        if 0 < band(end, spot(view.pose(foe))) < CRASH and 2 * sum(shots) < len(shots):
            return f"Aims at {name}, if it has not moved"
        if any(shots):
            return f"Covers {sum(shots)} of {name}'s {len(shots)} moves"
    return f"Works toward a later shot at {view.names[foes[0]]}"


def _activate(view: State) -> Thinking:
    """The fighter that would lose most by waiting goes first."""
    ready, band, rated = view.ready(), gunsight(view), []
    if len(ready) == 1:
        return (MOVE, ready[0]), "The only one left to move"
    for piece in ready:
        start, end = spot(view.pose(piece)), spot(view.destination(piece, view.dials[piece]))
        attack, escape = -_FRIENDS_COLLIDE * _friends_hit(view, piece, end, band)[0], 0
        for foe in _watched(view, piece):
            if foe in view.waiting:
                yield
                ours, theirs = stakes(view, piece, foe), stakes(view, foe, piece)
                theirs[CRASH], foe_ends = -ours[CRASH], reach(view, foe)
                attack += ours[band(end, spot(view.pose(foe)))]
                attack -= sum([ours[band(end, to)] for to in foe_ends]) // len(foe_ends)
                risks = [theirs[band(to, start)] - theirs[band(to, end)] for to in foe_ends]
                escape += sum(risks) // len(risks)
        reason = "{} is in danger where it is" if escape > attack else "{} gains most by moving now"
        rated.append((attack + escape, piece, reason))
    urgency, piece, reason = max(rated)
    return (MOVE, piece), (reason if urgency > 0 else "{} loses least by moving now").format(
        view.names[piece]
    )


def _aim(view: State) -> Decision:
    best = -1
    decision: Decision = (PASS,), "Nothing to shoot at"
    for band, foe in airmanship.targets(view):
        ways = damage_ways(*view.pools(view.active, foe, band))
        merit, total = worth(view, foe, ways), sum(ways)
        if merit > best:
            reason = f"Best shot: {percent(total - ways[0], total)}% to hit {view.names[foe]}"
            best, decision = merit, (airmanship.shot(view, foe, band), reason)
    return decision
