"""The radar's other two views: close up, with the bases drawn, and the whole play area."""

from __future__ import annotations

from engine.geometry import MM, rotate
from games.planes.picture import BOTTOM, TOP
from games.planes.radar import CLOSE, FRAMED, WHOLE_TABLE
from ui.canvas import WIDTH
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B, UP_DOWN
from ui.keys import UP, A, B
from ui.sprites import SPRITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from engine.geometry import Pose
    from games.planes.picture import Spot, View
    from games.planes.radar import Line, RadarView
    from ui.keys import Flow

_CLOSEST = 4 * MM
_LEAST_BASE = 4  # pixels from a base's centre to its side; a smaller one would be under its plane


def zoom(radar: RadarView) -> None:
    """Go on to the next view, with the same marks."""
    radar.lines, radar.ghosts = radar.shown
    radar.zoomed = (radar.zoomed + 1) % 3
    if radar.zoomed == WHOLE_TABLE:
        radar.view = whole_play_area(radar)
    else:
        radar.view = radar.home if radar.zoomed == FRAMED else _close_up(radar)
    radar.draw()
    radar.show()


def take_whole_screen(radar: RadarView) -> Iterator[None]:
    """Give the radar the whole screen, yielding at each of the three views.

    The caller must then draw afresh.
    """
    radar.right, radar.zoomed = WIDTH - 1, FRAMED
    radar.frame(radar.focus, (0, 0, 0))
    radar.draw()
    yield
    for _ in (CLOSE, WHOLE_TABLE):
        zoom(radar)
        yield


def look_closer(radar: RadarView) -> Flow:
    """Show both views across the whole screen, which the caller must then draw afresh."""
    radar.right = WIDTH - 1
    for then in ("Whole table", "The call"):
        zoom(radar)
        radar.canvas.footer(f"{UP_DOWN[0]} {then}  {KEY_B} Back", KEY_A + " OK")
        if (yield from wait_for(UP, A, B)) != UP:
            return


def whole_play_area(radar: RadarView) -> View:
    """Return a view of the whole play area, with room for a plane at the very edge."""
    state, margin = radar.state, SPRITE - 1
    width, depth = state.width - 2 * state.half_base, state.depth - 2 * state.half_base
    scale = max(width // (BOTTOM - TOP - margin), depth // (radar.right - margin))
    return scale + 1, state.width // 2, state.depth // 2


def follow(radar: RadarView, ghosts: list[Pose]) -> list[Line]:
    """Keep the last ghost in a close-up's view, and return the outline of every base."""
    state = radar.state
    if ghosts and not radar.holds(*radar.pixel(ghosts[-1])):
        radar.view = radar.view[0], ghosts[-1][0], ghosts[-1][1]
        radar.draw()
    lines: list[Line] = []
    if state.half_base >= _LEAST_BASE * radar.view[0]:
        for pose in [state.pose(piece) for piece in radar.pieces] + radar.lasting_ghosts + ghosts:
            x, y = rotate(state.half_base, state.half_base, pose[2])
            for _ in range(4):
                lines.append(((pose[0] + x, pose[1] + y), (pose[0] + y, pose[1] - x), 1))
                x, y = y, -x
    return lines


def _close_up(radar: RadarView) -> View:
    """Return a close view of the last ghost, or else of the marked piece and its nearest foe.

    It leaves out the foe if that would be no closer than the framed view.
    """
    state = radar.state
    spots: Sequence[Spot] = radar.ghosts[-1:] or [radar.home[1:]]
    if radar.marked and not radar.ghosts:
        piece = radar.marked[0]
        spots = [state.pose(state.nearest_enemy(piece)), state.pose(piece)]
    view = _taking_in(radar, spots[0], spots[-1])
    return view if 3 * view[0] <= 2 * radar.home[0] else _taking_in(radar, spots[-1], spots[-1])


def _taking_in(radar: RadarView, one: Spot, other: Spot) -> View:
    """Return the closest view that holds a plane at each of two points."""
    high, wide = BOTTOM - TOP - SPRITE, radar.right - SPRITE
    scale = max(_CLOSEST, abs(one[0] - other[0]) // high, abs(one[1] - other[1]) // wide)
    return scale, (one[0] + other[0]) // 2, (one[1] + other[1]) // 2
