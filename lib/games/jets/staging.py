"""Setting out a real table for the advanced rules: where its terrain and fixed pieces go."""

from __future__ import annotations

from engine.geometry import MM, rotate, to_mm
from engine.jets.phases import CLOUD
from ui.canvas import BODY, FOOT, LINE
from ui.font import fit
from ui.icons import DEGREES, KEY_A, KEY_B
from ui.keys import A, B
from ui.widgets import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_MAP = FOOT - BODY - 2  # pixels, for the table's longer side
_WORDS_X = _MAP + 4
_FACING = {0: "away", 90: "right", 180: "near", 270: "left"}


def set_out(table: Table[State]) -> Flow:
    """A page for each thing, beside a map of all that are down so far."""
    state, canvas, setup = table.state, table.canvas, table.setup
    # Each is a name, a centre, a side, a heading if it has one, and a last line.
    things: list[tuple[str, int, int, int, int | None, str]] = [
        (
            "Lay a cloud" if kind == CLOUD else "Lay a peak",
            x,
            y,
            side,
            None,
            f"{to_mm(side)} mm square",
        )
        for kind, x, y, side in setup.terrain
    ]
    for piece, x, y, heading in setup.starts:
        fighter = state.fighters[piece]
        name = f"Put {state.names[piece]} {fit(fighter.name, 50, fighter.label)}"
        facing = f"Facing {_FACING.get(heading, str(heading) + DEGREES)}"
        things.append((name, x, y, 2 * state.half_base, heading, facing))
    page = 0
    while page < len(things):
        name, x, y, _, _, last = things[page]
        canvas.page(f"From {table.name(0)}'s seat", f"{page + 1}/{len(things)}")
        _draw_map(table, things[: page + 1])
        lines = (
            name,
            last,
            "Its middle, in mm:",
            f"{to_mm(x)} from the left",
            f"{to_mm(y)} from the front",
        )
        for row, line in enumerate(lines):
            canvas.text(line, _WORDS_X, BODY + row * LINE)
        canvas.footer(f"{KEY_B} Back" * bool(page), KEY_A + " Next")
        page = max(0, page + (1 if (yield from wait_for(A, B)) == A else -1))


def _draw_map(
    table: Table[State], things: list[tuple[str, int, int, int, int | None, str]]
) -> None:
    """Player A's edge is at the bottom. The last thing is solid."""
    state, canvas = table.state, table.canvas
    scale = max(state.width, state.depth) // (_MAP - 1) + MM // 8
    wide, high = state.width // scale + 1, state.depth // scale + 1
    canvas.frame(0, BODY, wide, high)
    for thing in things:
        _, x, y, side, heading, _ = thing
        x, y, half = x // scale, BODY + high - 1 - y // scale, max(1, side // scale // 2)
        left, top = max(0, x - half), max(BODY, y - half)
        box = left, top, min(wide, x + half + 1) - left, min(BODY + high, y + half + 1) - top
        (canvas.fill if thing is things[-1] else canvas.frame)(*box)
        if heading is not None and thing is things[-1]:
            nose_x, nose_y = rotate(0, 3, heading)
            canvas.line(x, y, max(0, x + nose_x), y - nose_y)
