"""Setting a dial: a grid with turns across and speeds upward, which wraps both ways."""

from __future__ import annotations

from engine.jets.fighters import maneuver_name
from engine.jets.phases import DIAL, DIALLING, UNKNOWN
from games.jets.pictures import SIDE, open_page
from games.jets.secrecy import in_private
from ui.canvas import FOOT, WIDTH
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, TURNS, UP_DOWN
from ui.keys import DOWN, MORE, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.jets.rules import State
    from games.jets.arrows import ArrowPreview
    from games.table import Table
    from ui.keys import Flow

_NAME_Y, _HINT_X = 48, 102
_CRUISE = 7  # F2, the middle of the grid
_PLANNED = 8  # in table.memory, added to a piece: the dial that its player has just set


def set_dials(table: Table[State]) -> Flow:
    """One player's dials. All know of a dial that leaves no choice, so that is not asked."""
    state = table.state
    for piece in state.ready():
        dial = state.fighters[piece].dial
        if len(dial) == 1 or not table.is_human(state.turn):  # a pilot at a table chooses later
            table.decide((DIAL, piece, dial[0] if table.is_human(state.turn) else UNKNOWN))
            return
    yield from in_private(table, state.turn, lambda: _ask_dials(table, state.turn))


def _ask_dials(table: Table[State], player: int) -> Flow:
    """B goes back to the dial before."""
    # Whoever opens a hand-over anew may be a rival, who must not see the earlier plans.
    plans = {} if table.device.secret else table.memory
    while table.state.phase == DIALLING and table.state.turn == player:
        state = table.state
        piece = state.ready()[0]
        wingmen = [
            (own, plans[own + _PLANNED])
            for own in state.pieces()
            if state.owners[own] == player and own not in state.waiting and own + _PLANNED in plans
        ]
        can_go_back = table.may_withdraw() and len(state.fighters[table.latest()[1]].dial) > 1
        maneuver = yield from turn_dial(table, piece, "Set the dial", can_go_back, wingmen)
        if maneuver is None:
            table.withdraw()
        else:
            plans[piece + _PLANNED] = maneuver
            table.decide((DIAL, piece, maneuver))


def turn_dial(
    table: Table[State],
    piece: int,
    ask: str,
    can_go_back: bool,
    wingmen: Sequence[tuple[int, int]] = (),
) -> Flow[int | None]:
    """The maneuver chosen, or None for B. `wingmen` are other pieces, with their maneuvers."""
    state, canvas, device = table.state, table.canvas, table.device
    open_page(table, piece, ask)
    other = KEY_B + " Back" if can_go_back else f"Hold {UP_DOWN[0]} Zoom" * state.tracked
    canvas.footer(f"{LEFT_RIGHT}{UP_DOWN} Turn  {other}")
    if state.tracked:
        from games.jets.ghosts import Ghosts

        preview: Ghosts | ArrowPreview = Ghosts(table, piece, wingmen)
        left, room, high = SIDE, WIDTH - SIDE, 8  # a row to a page of the display is quickest
    else:
        from games.jets import arrows

        preview, left, room, high = arrows.ArrowPreview(table, piece), 0, SIDE, 11

    # The grid has only the turns and the speeds of this dial. A cell that it lacks is a dot.
    dial = list(state.fighters[piece].dial)
    speeds = [maneuver % 3 for maneuver in dial]
    turns = [maneuver // 3 for maneuver in dial]
    cells = [cell for cell in range(dial[-1] + 3) if cell // 3 in turns and cell % 3 in speeds]
    rows = len(set(speeds))
    wide, foot = min(14, room * rows // len(cells)), _NAME_Y + 4 * (not state.tracked)

    def mark(cell: int, ink: int) -> None:
        x, y = left + cell // rows * wide, foot - (cell % rows + 1) * high
        canvas.fill(x, y, wide, high, ink)
        x, y, ink = x + wide // 2, y + (high - 1) // 2, 1 - ink
        if cells[cell] in dial:
            canvas.stamp("123"[cells[cell] % 3], x, y, ink)
        else:
            canvas.fill(x, y, 1, 1, ink)

    for cell, maneuver in enumerate(cells):
        mark(cell, 0)
        if not cell % rows:
            middle = left + cell // rows * wide + wide // 2
            canvas.stamp(TURNS[maneuver // 3], middle, foot - rows * high - 5)
    # In secret the cursor starts on any cell, and may rest on any: so clicks tell nothing at all.
    cursor = cells.index(_CRUISE if _CRUISE in dial else dial[0])
    if device.secret:
        cursor = device.cursors.below(len(cells))
    is_picked, hinted = device.last_key != A, ""  # or a doubled A would set it
    while True:
        mark(cursor, 1)
        maneuver = cells[cursor]
        name, can_fly = maneuver_name(maneuver), maneuver in dial
        canvas.fill(SIDE, _NAME_Y, WIDTH - SIDE, 7, 0)
        canvas.text(name + "?" * (not is_picked) if can_fly else "No " + name, SIDE, _NAME_Y)
        canvas.show_part()
        if warning := preview.show(maneuver if can_fly else UNKNOWN):
            if not is_picked:  # there is no room for both the warning and the "?"
                canvas.fill(SIDE, _NAME_Y, WIDTH - SIDE, 7, 0)
                canvas.text(name, SIDE, _NAME_Y)
            canvas.right(warning, _NAME_Y)
        hint = (KEY_A + (" Set" if is_picked else " Pick")) * can_fly
        if hint != hinted:
            canvas.fill(_HINT_X, FOOT, WIDTH - _HINT_X, 8, 0)
            canvas.right(hinted := hint, FOOT)
        key = yield
        if key == A and can_fly and is_picked:
            return maneuver
        if key == B and can_go_back:
            return None
        is_picked = is_picked or key != B
        if key == UP and device.keys.repeating and preview.zoom():
            device.keys.let_go()
            key = DOWN  # to take back the first step of that hold
        mark(cursor, 0)
        if key in (UP, DOWN):
            cursor += (cursor + MORE[key]) % rows - cursor % rows
        elif key in MORE:
            cursor = (cursor + MORE[key] * rows) % len(cells)
