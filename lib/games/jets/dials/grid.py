"""Setting a dial: a grid with turns across and speeds upward, which wraps both ways."""

from __future__ import annotations

from engine.jets.fighters import maneuver_name
from engine.jets.phases import DIAL, DIALLING, UNKNOWN
from games.jets.dials.secrecy import in_private
from games.jets.pictures import SIDE, open_page
from games.table import HINTED
from ui.canvas import FOOT, WIDTH
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, TURNS, UP_DOWN
from ui.keys import DOWN, MORE, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.jets.rules import State
    from games.jets.arrows import ArrowPreview
    from games.jets.dials.ghosts import Ghosts
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

_NAME_Y, _HINT_X = 48, 102
_CRUISE = 7  # F2, the middle of the grid
# In table.notes, added to a piece: the dial that its player has just set, and in which round.
_PLANNED, _PLANNED_IN = 8, 16


def set_dials(table: Table[State]) -> Flow:
    """Have one player set their dials.

    A dial that leaves no choice is no secret, so it is not asked.
    """
    state = table.state
    for piece in state.ready():
        dial = state.fighters[piece].dial
        if len(dial) == 1 or not table.is_human(state.turn):  # a pilot at a table chooses later
            table.decide((DIAL, piece, dial[0] if table.is_human(state.turn) else UNKNOWN))
            return
    yield from in_private(table, state.turn, lambda: _ask_dials(table, state.turn))


def _ask_dials(table: Table[State], player: int) -> Flow:
    """Ask for each of a player's dials in turn. B goes back to the one before."""
    # Whoever opens a hand-over anew may be a rival, who must not see the earlier plans.
    plans = {} if table.canvas.is_secret else table.notes
    while table.state.phase == DIALLING and table.state.turn == player:
        state = table.state
        piece = state.ready()[0]
        wingmen = [
            (own, plans[own + _PLANNED])
            for own in state.pieces()
            if plans.get(own + _PLANNED_IN) == state.round
            and state.owners[own] == player
            and own not in state.waiting
        ]
        can_go_back = table.may_withdraw() and len(state.fighters[table.latest()[1]].dial) > 1
        start = plans.pop(HINTED, UNKNOWN)
        maneuver = yield from turn_dial(table, piece, "Set the dial", can_go_back, wingmen, start)
        if maneuver is None:
            plans[HINTED] = dict(wingmen).get(table.latest()[1], UNKNOWN)
            table.withdraw()
        else:
            plans[piece + _PLANNED], plans[piece + _PLANNED_IN] = maneuver, state.round
            table.decide((DIAL, piece, maneuver))


def turn_dial(
    table: Table[State],
    piece: int,
    ask: str,
    can_go_back: bool,
    wingmen: Sequence[tuple[int, int]] = (),
    start: int = UNKNOWN,
) -> Flow[int | None]:
    """Return the maneuver chosen, or None for B.

    `wingmen` are other pieces, with their maneuvers.
    """
    state, canvas = table.state, table.canvas
    grid = _Grid(table, piece)
    cells, dial = grid.cells, grid.dial
    # A doubled A must not set it, nor an A that follows B in the belief that nothing has moved.
    is_picked, preview = table.keys.last not in (A, B), None
    if start in dial:
        cursor, is_picked = cells.index(start), table.keys.last != A
    elif (
        table.canvas.is_secret
    ):  # it starts on any cell, and may rest on any: so clicks tell nothing
        cursor = table.cursors.below(len(cells))
    else:
        usual = _CRUISE if _CRUISE in dial else min(dial, key=lambda on: abs(on - _CRUISE))
        cursor = cells.index(usual)
    while True:
        if not preview:
            preview, hinted = _open(table, piece, ask, can_go_back, wingmen), ""
            grid.draw()
        grid.mark(cursor, 1)
        can_fly = _show(canvas, preview, cells[cursor], dial, is_picked)
        hint = (KEY_A + (" Set" if is_picked else " Pick")) * can_fly
        if hint != hinted:
            canvas.fill(_HINT_X, FOOT, WIDTH - _HINT_X, 8, 0)
            canvas.right(hinted := hint, FOOT)
        key = yield
        if key == A and can_fly and is_picked:
            return cells[cursor]
        if key == B and can_go_back:
            return None
        is_picked = is_picked or key != B
        if key == UP and table.keys.repeating and state.tracked:
            table.keys.let_go()
            cursor = moved(cursor, DOWN, grid.rows, len(cells))  # the first step of that hold
            from games.jets.dials.wide_dial import turn_wide

            cursor, is_set = yield from turn_wide(table, preview, cells, grid.rows, cursor)  # type: ignore[arg-type]
            if is_set:
                return cells[cursor]
            preview = None
        else:
            grid.mark(cursor, 0)
            cursor = moved(cursor, key, grid.rows, len(cells))


def moved(cursor: int, key: int, rows: int, count: int) -> int:
    if key in (UP, DOWN):
        return cursor + (cursor + MORE[key]) % rows - cursor % rows
    return (cursor + MORE.get(key, 0) * rows) % count


def _open(
    table: Table[State], piece: int, ask: str, can_go_back: bool, wingmen: Sequence[tuple[int, int]]
) -> Ghosts | ArrowPreview:
    """Start the dial's page, and return the preview that stands beside the grid."""
    open_page(table, piece, ask)
    other = KEY_B + " Back" if can_go_back else f"Hold {UP_DOWN[0]} Zoom" * table.state.tracked
    table.canvas.footer(f"{LEFT_RIGHT}{UP_DOWN} Turn  {other}")
    if table.state.tracked:
        from games.jets.dials import ghosts

        return ghosts.Ghosts(table, piece, wingmen)
    from games.jets import arrows

    return arrows.ArrowPreview(table, piece)


def _show(
    canvas: Canvas, preview: Ghosts | ArrowPreview, maneuver: int, dial: list[int], is_picked: bool
) -> bool:
    """Preview a maneuver. Return whether the dial has it."""
    name, can_fly = maneuver_name(maneuver), maneuver in dial
    warning = preview.show(maneuver if can_fly else UNKNOWN)
    canvas.show_part()
    canvas.fill(SIDE, _NAME_Y, WIDTH - SIDE, 7, 0)
    asks = not (is_picked or warning)  # there is no room for both a warning and the "?"
    canvas.text(name + "?" * asks if can_fly else "No " + name, SIDE, _NAME_Y)
    if warning:
        canvas.right(warning, _NAME_Y)
    return can_fly


class _Grid:
    """It has only the turns and the speeds of this dial. A cell that the dial lacks is a dot."""

    def __init__(self, table: Table[State], piece: int) -> None:
        self._canvas = table.canvas
        self.dial = dial = list(table.state.fighters[piece].dial)
        speeds = [maneuver % 3 for maneuver in dial]
        turns = [maneuver // 3 for maneuver in dial]
        self.cells = [at for at in range(dial[-1] + 3) if at // 3 in turns and at % 3 in speeds]
        self.rows = len(set(speeds))
        if table.state.tracked:  # a row to a page of the display is quickest
            self._left, room, self._high, self._foot = SIDE, WIDTH - SIDE, 8, _NAME_Y
        else:
            self._left, room, self._high, self._foot = 0, SIDE, 11, _NAME_Y + 4
        self._wide = min(14, room * self.rows // len(self.cells))

    def draw(self) -> None:
        rows, wide = self.rows, self._wide
        for cell in range(len(self.cells)):
            self.mark(cell, 0)
            if not cell % rows:
                middle, top = self._left + cell // rows * wide + wide // 2, rows * self._high + 5
                self._canvas.stamp(TURNS[self.cells[cell] // 3], middle, self._foot - top)

    def mark(self, cell: int, ink: int) -> None:
        canvas, rows, wide, high = self._canvas, self.rows, self._wide, self._high
        x, y = self._left + cell // rows * wide, self._foot - (cell % rows + 1) * high
        canvas.fill(x, y, wide, high, ink)
        x, y, maneuver = x + wide // 2, y + (high - 1) // 2, self.cells[cell]
        if maneuver in self.dial:
            canvas.stamp("123"[maneuver % 3], x, y, 1 - ink)
        else:
            canvas.fill(x, y, 1, 1, 1 - ink)
