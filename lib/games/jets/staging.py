"""Setting out a real table for a scenario: its size, and where its terrain and fixed pieces go."""

from __future__ import annotations

from engine.geometry import MM, rotate, to_mm
from engine.jets.phases import CLOUD
from games.jets.pictures import called
from ui.canvas import BODY, FOOT
from ui.flows import wait_for
from ui.icons import DEGREES, KEY_A, KEY_B
from ui.keys import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

    Thing = tuple[int, int, int, int | None]  # its centre, its side, and a piece's heading

_MAP = FOOT - BODY - 2  # pixels, for the table's longer side
_FACING = {0: "away", 90: "right", 270: "left"}


def set_out(table: Table[State]) -> Flow:
    """Show a page for the play area and then for each thing on it, beside a map of all that are
    down so far.
    """
    state, canvas, setup = table.state, table.canvas, table.setup
    pages = [f"Mark out a table\n{setup['table width']} mm wide,\n{setup['table depth']} mm deep"]
    things: list[Thing] = []
    near = "you" if table.is_human(0) else "A's edge"
    for kind, x, y, side in setup.terrain:
        name = "cloud" if kind == CLOUD else "peak"
        pages.append(f"Lay a {name}\n{to_mm(side)} mm square\n{_where(x, y, near)}")
        things.append((x, y, side, None))
    for piece, x, y, heading in setup.starts:
        facing = near if heading == 180 else _FACING.get(heading, f"{heading}{DEGREES}")
        pages.append(f"Put {called(state, piece, 46)}\nFacing {facing}\n{_where(x, y, near)}")
        things.append((x, y, 2 * state.half_base, heading))
    if len(setup.starts) < len(state.names):
        rest = "the others" if setup.starts else "your pieces"
        pages.append(f"Take turns to put {rest} within {setup['zone']} mm of their own edges")
    page = 0
    while page < len(pages):
        canvas.page(f"From {table.name(0)}'s seat", f"{page + 1}/{len(pages)}")
        _draw_map(canvas, state, things[:page], page <= len(things))
        canvas.prose(pages[page], _MAP + 4, BODY)
        canvas.footer(f"{KEY_B} Back" * bool(page), KEY_A + " Next")
        page = max(0, page + (1 if (yield from wait_for(A, B)) == A else -1))


def _where(x: int, y: int, near: str) -> str:
    return f"Its middle, in mm:\n{to_mm(x)} from the left\n{to_mm(y)} from {near}"


def _draw_map(canvas: Canvas, state: State, things: list[Thing], marks_last: bool) -> None:
    """Draw a map of the play area, with player A's edge at the bottom."""
    scale = max(state.width, state.depth) // (_MAP - 1) + MM // 8
    wide, high = state.width // scale + 1, state.depth // scale + 1
    canvas.frame(0, BODY, wide, high)
    for count, (x, y, side, heading) in enumerate(things, 1):
        x, y, half = x // scale, BODY + high - 1 - y // scale, max(1, side // scale // 2)
        left, top = max(0, x - half), max(BODY, y - half)
        draw = canvas.fill if marks_last and count == len(things) else canvas.frame
        draw(left, top, min(wide, x + half + 1) - left, min(BODY + high, y + half + 1) - top)
        if heading is not None:
            nose_x, nose_y = rotate(0, 3, heading)
            canvas.line(x, y, max(0, x + nose_x), y - nose_y)
