"""The lesson, First Flight: what to try in each round, and why a thing went as it did."""

from __future__ import annotations

from engine import events as kinds
from engine.geometry import MM, bearing, hypot, rotate
from engine.jets.fighters import maneuver_name
from games.jets.lesson import BALLOON, PUPIL, TRAINER
from games.tip_pages import MIDDLE, dots
from ui.dice import draw_dice
from ui.icons import KEY_A, LEFT_RIGHT, UP_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.geometry import Pose
    from engine.jets.rules import State
    from games.table import Table
    from games.tip_pages import Tip
    from ui.canvas import Canvas

_LONGEST_MOVE = 190 * MM  # three speeds and a base
_IN_RANGE = 190 * MM  # from centre to centre
_AHEAD, _ASIDE, _BEHIND, _EAST = 30, 60, 135, 90  # degrees


def tips_at(table: Table[State], cue: Event) -> list[Tip]:
    if cue[0] == kinds.UNHARMED:
        return [("You missed", _dice, "Only a 4, 5 or 6 hits.\nAt range 1 guns get 3 dice.")]
    if cue[0] == kinds.NO_SHOT:
        return [("You had no shot", _arc, "To shoot, end near a target,\nand pointing at it.")]
    if cue[0] == kinds.COLLIDED:
        return [("A collision", _collision, "Both lose 1 HP, and cannot\nshoot for this round.")]
    if cue[0] == kinds.FLEW_OFF:
        return [("Off the edge", _edge, "A jet that leaves is lost.\nNext time, turn sooner.")]
    if table.state.round > 1:
        return _advice(table.state)
    keys = f"{LEFT_RIGHT} turn, {UP_DOWN} speed.\nChoose F2, then press {KEY_A}"
    return [
        ("Plan a move", _maneuvers, keys),
        ("Then shoot", _arc, "You can hit what is ahead,\nat range 1, 2 or 3."),
    ]


def opening() -> Tip:
    """Return the page that offers the lesson."""

    def draw(canvas: Canvas) -> None:
        _jet(canvas, 20, MIDDLE, _EAST)
        dots(canvas, 31, MIDDLE, 55, MIDDLE)
        _balloon(canvas, 64, MIDDLE)
        _jet(canvas, 108, MIDDLE, -_EAST, False)

    return "Learn to fly", draw, "Pop the balloon, then beat\nthe trainer, in three rounds."


def _advice(state: State) -> list[Tip]:
    """Say where the next target is, and warn of the edge if it lies ahead."""
    x, y, heading = pose = state.pose(PUPIL)
    is_balloon = state.flying[BALLOON] and abs(_angle(state, pose, BALLOON)) < _BEHIND
    target = BALLOON if is_balloon or not state.flying[TRAINER] else TRAINER
    angle, name = _angle(state, pose, target), "balloon" if target == BALLOON else "trainer"
    where = "to your " + ("right" if angle > 0 else "left")
    where = "ahead" if abs(angle) < _AHEAD else "behind you" if abs(angle) >= _BEHIND else where
    best = _best_maneuver(state, target)
    advised, why = maneuver_name(best), ""
    if advised.startswith("U"):
        why = ": it turns you round"
    elif where == "ahead" and abs(_angle(state, state.destination(PUPIL, best), target)) > _ASIDE:
        why = ", to fly past it"

    def draw(canvas: Canvas) -> None:
        across, up = rotate(0, 100, angle)
        if abs(across) < 50:  # there is no room above or below, so the picture lies on its side
            _jet(canvas, 64, MIDDLE, _EAST)
            at = 64 + up * 2 // 5, MIDDLE + across // 10
        else:
            _jet(canvas, 64, MIDDLE + up // 20, 0)
            at = 64 + across * 2 // 5, MIDDLE - up // 20
        if target == BALLOON:
            _balloon(canvas, *at)
        else:
            _jet(canvas, *at, state.heading[target] - heading + _EAST * (abs(across) < 50), False)

    title = "Last round" if state.round == state.setup["rounds"] else f"Round {state.round}"
    tips: list[Tip] = [(title, draw, f"The {name} is {where}.\nTry {advised}{why}.")]
    across, along = rotate(0, _LONGEST_MOVE, heading)
    if not state.on_table((x + across, y + along, heading)):
        tips.append(
            ("Mind the edge", _edge, "The edge is just ahead!\nFly off it and you are lost.")
        )
    return tips


def _angle(state: State, pose: Pose, piece: int) -> int:
    """Return how many degrees to the right of a pose's nose a piece lies."""
    x, y, heading = pose
    return (bearing(state.x[piece] - x, state.y[piece] - y) - heading + 180) % 360 - 180


def _best_maneuver(state: State, target: int) -> int:
    """Return a maneuver that the trainer cannot run into, and that ends facing the target."""
    moves = state.fighters[TRAINER].dial if state.flying[TRAINER] else ()
    risks = [state.destination(TRAINER, move) for move in moves]

    def cost(maneuver: int) -> tuple[bool, bool, bool, int, int]:
        x, y, _ = end = state.destination(PUPIL, maneuver)
        distance = hypot(state.x[target] - x, state.y[target] - y)
        off_aim = abs(_angle(state, end, target)) // _AHEAD + (distance > _IN_RANGE)
        is_crash = bool(state.touched(state.base_at(end), PUPIL))
        is_risky = any(hypot(at[0] - x, at[1] - y) < 3 * state.half_base for at in risks)
        return not state.on_table(end), is_crash, is_risky, off_aim, distance

    return min(state.fighters[PUPIL].dial, key=cost)


def _jet(canvas: Canvas, x: int, y: int, heading: int, is_solid: bool = True) -> None:
    """Draw a jet as the radar does, but larger: the pupil's solid and the trainer hollow."""

    def point(right: int, ahead: int) -> tuple[int, int]:
        across, up = rotate(right, ahead, heading)
        return x + across, y - up

    for right in range(-5, 6) if is_solid else (-5, 5):
        canvas.line(*point(0, 6) + point(right, -3 - abs(right) // 2))
    for right in (-5, 5):
        canvas.line(*point(0, -3) + point(right, -5))


def _balloon(canvas: Canvas, x: int, y: int) -> None:
    for heading in range(0, 360, 30):
        (dx, dy), (to_dx, to_dy) = rotate(0, 5, heading), rotate(0, 5, heading + 30)
        canvas.line(x + dx, y - 2 + dy, x + to_dx, y - 2 + to_dy)
    canvas.fill(x - 1, y + 5, 3, 3)


def _maneuvers(canvas: Canvas) -> None:
    for x, turn, label in ((20, -1, "L"), (62, 0, "F"), (104, 1, "R")):
        dots(canvas, x, MIDDLE + 12, x, MIDDLE + 2)
        _jet(canvas, x + 4 * turn, MIDDLE - 6, 45 * turn)
        canvas.text(label, x + 6, MIDDLE + 5)


def _arc(canvas: Canvas) -> None:
    _jet(canvas, 14, MIDDLE, _EAST)
    for side in (-12, 12):
        canvas.line(23, MIDDLE, 62, MIDDLE + side)
    for band in (1, 2, 3):
        x = 23 + 28 * band
        reach = min(12, 9 * band)
        dots(canvas, x, MIDDLE - reach, x, MIDDLE + reach)
        canvas.text(str(band), x - 8, MIDDLE - 3)
    _balloon(canvas, 88, MIDDLE)


def _dice(canvas: Canvas) -> None:
    for x, first, word in ((8, 1, "miss"), (74, 4, "hit")):
        draw_dice(canvas, x, MIDDLE - 12, (first, first + 1, first + 2), 4)
        canvas.centre(word, MIDDLE + 3, x + 23)


def _collision(canvas: Canvas) -> None:
    _jet(canvas, 56, MIDDLE, _EAST)
    _jet(canvas, 72, MIDDLE, -_EAST, False)
    for across in (-1, 0, 1):
        for down in (-1, 1):
            canvas.line(64 + 3 * across, MIDDLE + 6 * down, 64 + 6 * across, MIDDLE + 11 * down)


def _edge(canvas: Canvas) -> None:
    _jet(canvas, 40, MIDDLE, _EAST)
    dots(canvas, 51, MIDDLE, 90, MIDDLE)
    canvas.fill(80, MIDDLE - 12, 2, 25)
    canvas.banner("X", MIDDLE - 7, 100)
