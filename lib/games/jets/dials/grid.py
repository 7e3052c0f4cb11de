"""Setting a dial: a grid with turns across and speeds upward, which wraps both ways."""

from __future__ import annotations

from engine.jets.fighters import maneuver_name
from engine.jets.phases import DIAL, DIALLING, UNKNOWN
from games.jets.dials.ghosts import Ghosts
from games.jets.dials.secrecy import in_private
from games.jets.pictures import PLANNED, PLANNED_IN, SET_HERE, SIDE, go_back, open_page
from games.table import HINTED
from ui.canvas import FOOT, WIDTH
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, TURNS, UP_DOWN
from ui.keys import DOWN, MORE, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.jets.rules import State
    from games.jets.arrows import ArrowPreview
    from games.table import Table
    from ui.canvas import Canvas
    from ui.keys import Flow

_NAME_Y, _HINT_X = 48, 102
_SPEEDS = ("1", "2", "3")  # taking a character out of a string is slow on a board
_CRUISE = 7  # F2, the middle of the grid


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
    yield from in_private(table, state.turn, lambda: _ask_dials(table, state.turn), False)


def _ask_dials(table: Table[State], player: int) -> Flow:
    """Ask for each of a player's dials in turn. B goes back to the one before."""
    # Whoever opens a hand-over anew may be a rival, who must not see the earlier plans.
    is_secret = table.canvas.is_secret
    plans = {} if is_secret else table.notes
    while table.state.phase == DIALLING and table.state.turn == player:
        state = table.state
        piece = state.ready()[0]
        wingmen = [
            (own, plans[own + PLANNED])
            for own in state.pieces()
            if plans.get(own + PLANNED_IN) == state.round
            and state.owners[own] == player
            and own not in state.waiting
        ]
        has_dialled = table.may_withdraw() and len(state.fighters[table.latest()[1]].dial) > 1
        can_go_back = has_dialled or (state.round > 1 and not is_secret)
        start = plans.pop(HINTED, UNKNOWN)
        maneuver = yield from turn_dial(table, piece, "Set the dial", can_go_back, wingmen, start)
        if maneuver is not None:
            plans[piece + PLANNED], plans[piece + PLANNED_IN] = maneuver, state.round
            table.notes[SET_HERE] = piece
            table.decide((DIAL, piece, maneuver))
        elif has_dialled:
            plans[HINTED] = dict(wingmen).get(table.latest()[1], UNKNOWN)
            table.withdraw()
        else:
            yield from go_back(table)
            return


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
    grid = Grid(table, piece)
    cells, dial, preview = grid.cells, grid.dial, None
    if start not in dial and canvas.is_secret:
        start = dial[table.cursors.below(len(dial))]
    elif start not in dial:
        start = _CRUISE if _CRUISE in dial else min(dial, key=lambda on: abs(on - _CRUISE))
    cursor = cells.index(start)
    while True:
        if not preview:
            preview, could_fly = _open(table, piece, ask, can_go_back, wingmen), False
            grid.draw()
        grid.mark(cursor, 1)
        can_fly = _show(canvas, preview, cells[cursor], dial)
        if can_fly != could_fly:
            canvas.fill(_HINT_X, FOOT, WIDTH - _HINT_X, 8, 0)
            canvas.right(f"{KEY_A} Set" * (could_fly := can_fly), FOOT)
        key = yield
        if key == A and can_fly:
            return cells[cursor]
        if key == B and can_go_back:
            return None
        if key == UP and table.keys.repeating and state.tracked:
            table.keys.let_go()
            cursor = grid.moved(cursor, DOWN)  # the first step of that hold
            from games.jets.dials.wide_dial import turn_wide

            cursor, is_set = yield from turn_wide(table, preview, grid, cursor)  # type: ignore[arg-type]
            if is_set:
                return cells[cursor]
            preview = None
        else:
            grid.mark(cursor, 0)
            cursor = grid.moved(cursor, key)


def _open(
    table: Table[State], piece: int, ask: str, can_go_back: bool, wingmen: Sequence[tuple[int, int]]
) -> Ghosts | ArrowPreview:
    """Start the dial's page, and return the preview that stands beside the grid."""
    open_page(table, piece, ask)
    other = KEY_B + " Back" if can_go_back else f"Hold {UP_DOWN[0]} Zoom" * table.state.tracked
    table.canvas.footer(f"{LEFT_RIGHT}{UP_DOWN} Turn  {other}")
    if table.state.tracked:
        return Ghosts(table, piece, wingmen)
    from games.jets import arrows

    return arrows.ArrowPreview(table, piece)


def _show(canvas: Canvas, preview: Ghosts | ArrowPreview, maneuver: int, dial: list[int]) -> bool:
    """Preview a maneuver. Return whether the dial has it."""
    name, can_fly = maneuver_name(maneuver), maneuver in dial
    warning = preview.show(maneuver if can_fly else UNKNOWN)
    canvas.show_part()
    canvas.fill(SIDE, _NAME_Y, WIDTH - SIDE, 7, 0)
    canvas.text(name if can_fly else "No " + name, SIDE, _NAME_Y)
    if warning:
        canvas.right(warning, _NAME_Y)
    return can_fly


class Grid:
    """It has only the turns and the speeds of this dial. A cell that the dial lacks is a dot.

    A secret one closes up those gaps into one ring, on which every key is the same step from any
    cell. So from a random start, any run of clicks is as likely to end on one maneuver as another.
    """

    def __init__(self, table: Table[State], piece: int) -> None:
        self._canvas = table.canvas
        self.dial = dial = list(table.state.fighters[piece].dial)
        speeds = [maneuver % 3 for maneuver in dial]
        turns = [maneuver // 3 for maneuver in dial]
        self.cells = [at for at in range(dial[-1] + 3) if at // 3 in turns and at % 3 in speeds]
        self._rows = len(set(speeds))
        self._is_ring = table.canvas.is_secret and self.cells != dial
        if self._is_ring:
            self.cells, self._rows = dial, 3 if len(dial) <= 12 else 4
        if table.state.tracked:  # a row to a page of the display is quickest
            self._left, room, self._high, self._foot = SIDE, WIDTH - SIDE, 8, _NAME_Y
        else:
            self._left, room, self._high, self._foot = 0, SIDE, 11, _NAME_Y + 6
        self._wide = min(16, room // ((len(self.cells) - 1) // self._rows + 1))

    def moved(self, cursor: int, key: int) -> int:
        step, rows = MORE.get(key, 0), self._rows
        if key not in (UP, DOWN):
            step *= rows
        elif not self._is_ring:
            step = (cursor + step) % rows - cursor % rows
        return (cursor + step) % len(self.cells)

    def draw(self) -> None:
        rows, wide = self._rows, self._wide
        for cell in range(len(self.cells)):
            self._write(cell, 1)
            if not (cell % rows or self._is_ring):
                middle, top = self._left + cell // rows * wide + wide // 2, rows * self._high + 5
                self._canvas.stamp(TURNS[self.cells[cell] // 3], middle, self._foot - top)

    def mark(self, cell: int, ink: int) -> None:
        rows, wide, high = self._rows, self._wide, self._high
        x, y = self._left + cell // rows * wide, self._foot - (cell % rows + 1) * high
        self._canvas.fill(x, y, wide, high, ink)
        self._write(cell, 1 - ink)

    def _write(self, cell: int, ink: int) -> None:
        canvas, rows, maneuver = self._canvas, self._rows, self.cells[cell]
        x = self._left + cell // rows * self._wide + self._wide // 2
        y = self._foot - cell % rows * self._high - self._high // 2 - 1
        if self._is_ring:
            canvas.stamp(TURNS[maneuver // 3], x - 2 - (self._wide > 11), y, ink)
            x += 3
        if maneuver in self.dial:
            canvas.stamp(_SPEEDS[maneuver % 3], x, y, ink)
        else:
            canvas.fill(x, y, 1, 1, ink)
