"""The Biplanes ace: it weighs its shot against those it will face, and its next one."""

from __future__ import annotations

from engine.biplanes import airmanship
from engine.biplanes.rules import MOVING
from engine.geometry import MM, hypot, rotate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from engine.dice import Chance
    from engine.game import Action
    from engine.geometry import Pose
    from engine.pilots import Thinking

    Spot = tuple[int, int, int, int]  # a nose's x and y in mm; the heading's sine and cosine * 256

# What it is worth to shoot now, to be open to a shot, and to shoot next turn.
_SHOT, _EXPOSED, _NEXT_SHOT = 400, 240, 120
_WHIM = 16  # the most that chance adds to a move's worth, so that near equals take turns
# Whoever comes in range first is shot first, so two careful pilots would never meet. The ace
# holds back only one time in this many, or when it leads in a match of set length.
_HOLDS_BACK = 3


def _spot(view: State, pose: Pose) -> Spot:
    x, y = view.nose(pose)
    return (x // MM, y // MM) + rotate(0, 256, pose[2])


def _can_shoot(plane: Spot, x: int, y: int, length: int, half: int) -> bool:
    """Estimate whether some move of this plane brings a plate at (x, y) into its sights."""
    x, y = x - plane[0], y - plane[1]
    square, nearest = x * x + y * y, length + half * 13 // 4
    if square > nearest * nearest:
        return square < (nearest + 2 * length) ** 2
    # Too close for the template, but a barrel roll may do it.
    aside, ahead = abs(x * plane[3] - y * plane[2]) >> 8, (x * plane[2] + y * plane[3]) >> 8
    return ahead > length // 2 + half and abs(aside - length // 4) <= half * 5 // 4


def _leads(view: State) -> bool:
    """Return whether its side has the most barrels."""
    barrels = [0] * len(view.sides)
    for plane in view.pieces():
        barrels[view.sides[plane]] += view.hp[plane]
    return barrels.pop(view.sides[view.turn]) > max(barrels)


def decide(view: State, chance: Chance) -> Thinking:
    if view.phase != MOVING:
        return airmanship.routine(view)
    piece, foes = view.turn, view.enemies(view.turn)
    length, half = view.length // MM, view.half_base // MM
    # A plane with no barrels still shoots if its turn comes before the round ends.
    threats = [(foe, _spot(view, view.pose(foe))) for foe in foes if view.hp[foe] or foe > piece]
    daring = not (view.setup["rounds"] and _leads(view)) and chance.below(_HOLDS_BACK) > 0
    rated: list[tuple[int, Action, str]] = []
    for move, end, target in (yield from airmanship.options(view, (-3, 0, 3))):
        if len(rated) % 16 == 0:
            yield
        x, y, own = end[0] // MM, end[1] // MM, _spot(view, end)
        exposed, next_shot, nearest, hunter, prey = 0, False, 4000, "", ""
        for foe, plane in threats:
            if _can_shoot(plane, x, y, length, half):
                exposed, hunter = exposed + 1, view.names[foe]
            if view.hp[foe]:
                # Expect it to come straight on if it has the room, and else to break away.
                apart = hypot(x - plane[0], y - plane[1]) + 1
                step = length + half if apart > length + 3 * half else -length - half
                there_x = plane[0] + (x - plane[0]) * step // apart
                there_y = plane[1] + (y - plane[1]) * step // apart
                if not next_shot and _can_shoot(own, there_x, there_y, length, half):
                    next_shot, prey = True, view.names[foe]
                nearest = min(nearest, apart)
        merit = _NEXT_SHOT * next_shot - _EXPOSED * exposed - nearest // 8 + chance.below(_WHIM)
        if target is not None:
            merit += _SHOT
            reason = f"A shot at {view.names[target]}, "
            reason += f"but {hunter} can shoot back" if exposed else "and no foe can shoot back"
        elif exposed:
            merit += _EXPOSED + 2 * _WHIM if daring and next_shot else 0
            reason = f"Risks {hunter}'s guns" + f", to turn on {prey} next" * next_shot
        else:
            reason = "Safe from fire" + f", with room to turn on {prey}" * next_shot
        rated.append((merit, move, reason))
    return (yield from airmanship.best_legal(view, rated))
