"""The Jets ace: it weighs each maneuver against all that the enemies' dials allow."""

from __future__ import annotations

from array import array

from engine.actions import MOVE, PASS
from engine.jets.odds import damage_ways
from engine.jets.pilots import airmanship, forecast
from engine.jets.pilots.course import chart
from engine.jets.pilots.forecast import CRASH, FAR, astray, may_touch, spot, stakes
from engine.jets.rules import ACTIVATING, DIAL, DIALLING, UNKNOWN
from engine.pilots import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Protocol, TypeVar

    from engine.dice import Chance
    from engine.jets.pilots.forecast import Gunsight, Rows, Spot
    from engine.jets.rules import State
    from engine.pilots import Thinking

    S = TypeVar("S", bound=State)

    class Gains(Protocol):
        def __getitem__(self, seen: int, /) -> int: ...


WATCHED = 3  # enemies, the nearest
NO_SHOT = "No shot yet: lines up on "
_WHIM = 24  # the most that chance adds to a maneuver's worth, so that near equals take turns
_STEPS, _PRIOR = 16, 5  # the most steps of `outguess`, and the weight of its first guess in steps
_FRIEND_IN_THE_WAY = 150  # a small loss, since the friend can move first
_FRIENDS_COLLIDE = 9000  # more than any shot is worth


def decide(view: State, chance: Chance) -> Thinking:
    if airmanship.is_routine(view):
        from engine.jets.pilots import routine

        return (yield from routine.decide(view, chance, decide))
    band = forecast.gunsight(view, view.arc)
    if view.phase == ACTIVATING:
        return (yield from _activate(view, band))
    if view.advanced:
        from engine.jets.advanced import ace as advanced_ace

        return (yield from advanced_ace.decide(view, chance, band))  # type: ignore[arg-type]
    return (yield from _dial(view, chance, band) if view.phase == DIALLING else _aim(view))


# build: overlay engine.jets.attacking
def _aim(view: State) -> Thinking:
    shots = []
    for band, foe, shot in (yield from airmanship.shots(view)):
        yield
        ways = damage_ways(*view.pools(view.active, foe, band))
        odds = percent(sum(ways[1:]), sum(ways))
        reason = f"Best shot: {odds}% to hit {view.names[foe]}"
        shots.append((forecast.worth(view, foe, ways), shot, reason))
    return max(shots)[1:] if shots else ((PASS,), "Nothing to shoot at")


# build: overlay engine.jets.basic_dialling
def _dial(view: State, chance: Chance, band: Gunsight) -> Thinking:
    piece = view.ready()[0]
    foes = airmanship.nearest(view, piece)[:WATCHED]
    yield
    course = yield from chart(view, piece, view.pose(piece))
    options = yield from airmanship.likely_maneuvers(course)
    ends = [spot(pose) for _, pose in options]
    yield
    leanings = yield from formation(view, piece, ends, chance)
    spots, fights, reaches = ends + [spot(view.pose(piece))], [], []
    for foe in foes:
        yield
        foe_spots = (yield from forecast.reach(view, foe)) + [spot(view.pose(foe))]
        reaches.append(foe_spots)
        chased = foe == foes[0]
        fights.append(
            (yield from payoffs(view, band, stakes, piece, spots, foe, foe_spots, chased))
        )
    if view.setup["rounds"]:
        from engine.jets.pilots import round_limit

        if round_limit.has_lead_to_nurse(view, piece):
            yield from round_limit.play_safe(fights)
    ranked = yield from outguess(leanings, fights, chance)
    maneuver = yield from airmanship.safest(course, [options[at][0] for at in ranked])
    if maneuver != options[ranked[0]][0]:
        return (DIAL, piece, maneuver), airmanship.KEEPS_ROOM
    for foe, foe_spots in zip(foes, reaches):
        yield
        if reason := prospect(view.names[foe], [band(ends[ranked[0]], at) for at in foe_spots]):
            break
    return (DIAL, piece, maneuver), reason or NO_SHOT + view.names[foes[0]]


# build: overlay engine.jets.dialling
def formation(
    view: State, piece: int, ends: list[Spot], chance: Chance
) -> Generator[None, None, list[int]]:
    """Rate each end by a small random amount, less the risk of meeting a friend there."""
    leanings, here = [chance.below(_WHIM) for _ in ends], spot(view.pose(piece))
    for friend, side in enumerate(view.sides):
        if side == view.sides[piece] and friend != piece and view.flying[friend]:
            yield
            start = there = spot(view.pose(friend))
            if view.dials[friend] != UNKNOWN:
                there = spot(view.destination(friend, view.dials[friend]))
            # It cannot move first if it is a target, or has a printed dial, or waits for our place.
            stays = not view.fighters[friend].dial or view.setup["dials"] == "physical"
            stays = stays or (there is not start and may_touch(view, there, here))
            for index, end in enumerate(ends):
                if there is not start and may_touch(view, end, there):
                    leanings[index] -= _FRIENDS_COLLIDE
                if may_touch(view, end, start):
                    leanings[index] -= _FRIENDS_COLLIDE if stays else _FRIEND_IN_THE_WAY
    return leanings


# build: overlay engine.jets.dialling
def outguess(
    leanings: list[int], fights: list[tuple[Rows, Rows]], chance: Chance
) -> Generator[None, None, list[int]]:
    """Return the indexes of our maneuvers, best first. Each fight is a result of `payoffs`.

    This is fictitious play: at each step, each side picks its best reply to all the other's picks
    so far. Stopping at a random step chooses each maneuver about as often as it was best, so that
    an opponent cannot predict it.
    """
    totals, duels = [_PRIOR * leaning for leaning in leanings], []
    for ours, theirs in fights:
        if ours:
            yield
            _add(totals, _first_guess(ours))
            yield
            duels.append((ours, theirs, _first_guess(theirs)))
    yield
    for _ in range(chance.below(_STEPS)):
        choice = totals.index(max(totals))
        _add(totals, leanings)
        for ours, theirs, foe_totals in duels:
            _add(totals, ours[foe_totals.index(max(foe_totals))])
            _add(foe_totals, theirs[choice])
            yield
    yield
    return [at for _, at in sorted([(-total, at) for at, total in enumerate(totals)])]


# build: overlay engine.jets.dialling
def prospect(name: str, ranges: list[int]) -> str:
    """Describe our chance of a shot at an enemy, or return "" if there is none.

    `ranges` has the range after each of the enemy's moves, and last the range before it moves.
    """
    before = ranges.pop()
    covered = ranges.count(1) + ranges.count(2) + ranges.count(3)
    if covered and ranges.count(ranges[0]) == len(ranges):
        return f"{name} will be at range {ranges[0]}, whatever it does"
    if covered:
        return f"A shot after {covered} of {name}'s {len(ranges)} moves"
    return f"A shot at {name} if you move first" if 0 < before < CRASH else ""


# build: overlay engine.jets.dialling
def _first_guess(rows: Rows) -> list[int]:
    """Return what each maneuver gains if the other side dials at random."""
    return [_PRIOR * sum(gains) // len(rows) for gains in zip(*rows)]


def _add(totals: list[int], gains: Sequence[int]) -> None:
    for index, gain in enumerate(gains):
        totals[index] += gain


# build: overlay engine.jets.dialling
def payoffs(
    view: S,
    band: Gunsight,
    stakes_of: Callable[[S, int, int], Generator[None, None, Gains]],
    piece: int,
    spots: list[Spot],
    foe: int,
    foe_spots: list[Spot],
    chased: bool,
) -> Generator[None, None, tuple[Rows, Rows]]:
    """Return two tables: our gains and an enemy's, with a row for each maneuver of the other.

    Each list of spots has where the fighter may end, and last where it stands. Either may move
    first, and then shoots at where the other still stands, so both cases are added. The tables are
    empty for an enemy that is too far off to matter.
    """
    ends, start, foe_ends, foe_start = spots[:-1], spots[-1], foe_spots[:-1], foe_spots[-1]
    near = forecast.within_reach(view, spots, foe_spots)
    if not (near or chased):
        return [], []
    their_rows = yield from astray(foe_ends, ends)
    if chased:
        our_rows = yield from astray(ends, foe_ends)
    else:
        our_rows = [array("h", [0] * len(ends)) for _ in foe_ends]
    if not near:
        return our_rows, their_rows
    ours = yield from stakes_of(view, piece, foe)
    theirs = yield from stakes_of(view, foe, piece)
    foe_near = forecast.within_reach(view, foe_ends, spots)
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


# build: overlay engine.jets.attacking
def _activate(view: State, band: Gunsight) -> Thinking:
    """Choose the fighter that would lose most by waiting."""
    rated = []
    for piece in view.ready():
        yield
        pose = view.destination(piece, view.dials[piece])
        start, end = spot(view.pose(piece)), spot(pose)
        attack = escape = 0
        met = view.touched(view.base_at(pose), piece)
        for other in view.ready():
            if other in met:
                attack -= _FRIENDS_COLLIDE
            elif met and other != piece and view.setup["bump"] == "back":
                yield  # It could slide back onto the place that the other has dialled.
                there = spot(view.destination(other, view.dials[other]))
                attack -= _FRIENDS_COLLIDE // 3 * (band(end, there) != FAR)
        for foe in airmanship.nearest(view, piece)[:WATCHED]:
            if foe in view.waiting:
                yield
                ours = yield from stakes(view, piece, foe)
                theirs = yield from stakes(view, foe, piece)
                foe_ends = yield from forecast.reach(view, foe)
                theirs[CRASH] = -ours[CRASH]
                attack += ours[band(end, spot(view.pose(foe)))]
                for at, there in enumerate(foe_ends):
                    if at % 5 == 4:
                        yield
                    attack -= ours[band(end, there)] // len(foe_ends)
                    avoided = theirs[band(there, start)] - theirs[band(there, end)]
                    escape += avoided // len(foe_ends)
        why = " has its best shot if it moves now" if attack > 0 else " gains no shot by waiting"
        if escape > max(0, attack):
            why = " could be shot where it stands"
        rated.append((attack + escape, (MOVE, piece), view.names[piece] + why))
    return max(rated)[1:]
