"""Moves that the device calls, on the radar. Only one with something to say waits for a key."""

# build: joins games.jets.turns

from __future__ import annotations

from engine import events as kinds
from engine.game import find
from engine.geometry import MM
from engine.jets.fighters import maneuver_name
from engine.jets.flight import in_arc, reach
from engine.jets.phases import AIMING
from games.jets.pictures import CRASHES, SIDE, STARTER, is_first_move, seated, this_round
from ui.canvas import BODY, LINE, WIDTH
from ui.font import fit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.geometry import Pose
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

    Move = tuple[int, int, Pose]  # a piece, its maneuver, and where it started

NEAR_MM = 15  # a shot that fails by no more than this is explained unasked
_PANEL_ROWS = 5


def show_choice(table: Table[State]) -> None:
    """Draw the fighters that could fly next, beside the round so far."""
    from games.planes.screens import open_radar

    state = table.state
    table.canvas.page(seated(table, state.turn), this_round(state))
    open_radar(table, state, state.turn, (), False, SIDE - 4, state.ready()).show()
    list_moves(table, _flown(table, state))


def list_moves(table: Table[State], moves: list[Move]) -> None:
    """Write who went first and what has been flown since, as far back as there is room."""
    state = table.state
    starter = state.turn if is_first_move(table) else table.notes.get(STARTER)
    lines = []
    if starter is not None and len(moves) <= _PANEL_ROWS - 2:
        name = fit(table.name(starter), WIDTH - SIDE - 2)
        lines = [name, "went first" if moves else "goes first"]
    lines += [f"{state.names[piece]} {maneuver_name(maneuver)}" for piece, maneuver, _ in moves]
    for row, line in enumerate(lines[-_PANEL_ROWS:]):
        table.canvas.text(line, SIDE + 2, BODY + row * LINE)


def report_move(table: Table[State], before: State, events: list[Event]) -> Flow:
    state = table.state
    _, piece, maneuver = find(events, kinds.FLEW)
    table.last_moves = _flown(table, before) + [(piece, maneuver, before.pose(piece))]
    if table.canvas.animates:
        from games.jets.calls import show_flight

        yield from show_flight(table, before, events)
    if find(events, *CRASHES):
        from games.jets.crashes import report_crash

        yield from report_crash(table, before, piece, events)
        return
    call = _why_no_shot(state, piece, events)
    if call or _must_wait(table, before):
        from games.jets.calls import show_moves

        yield from show_moves(table, call)


def _flown(table: Table[State], state: State) -> list[Move]:
    """List the moves of this round, less any that an undo has taken back."""
    return [move for move in table.last_moves if move[0] not in state.waiting]


def _why_no_shot(state: State, piece: int, events: list[Event]) -> str:
    """Explain a shot that the players may have expected. Return "" if there was none."""
    if find(events, kinds.CAN_HIT):
        return ""
    x, y, _ = state.pose(piece)
    furthest = reach(state.half_base) + NEAR_MM * MM
    for enemy in state.enemies(piece):
        if not state.unlimited and max(abs(state.x[enemy] - x), abs(state.y[enemy] - y)) > furthest:
            continue
        kind, by = state.measure_shot(piece, enemy)[:2]
        if kind == kinds.IN_RANGE:
            return "Rammed: no shot"
        if kind == kinds.OUT_OF_RANGE and not in_arc(
            state.base(piece), state.base(enemy), state.arc
        ):
            continue
        if kind == kinds.UNSEEN or by <= NEAR_MM:
            return f"{state.names[enemy]} is {state.explain_shot(piece, enemy).lower()}"
    return ""


def _must_wait(table: Table[State], before: State) -> bool:
    """Return whether the screens that follow a quiet move would leave it unseen."""
    state, setup = table.state, table.setup
    if state.phase == AIMING:  # a pilot's real dice are counted without the radar
        return setup.real_dice and not table.is_human(state.turn)
    is_alone = table.humans() == 1
    if state.round == before.round and not state.over:
        # Two people's fighters are picked by the same keys, which must not follow each other.
        is_picked = table.is_human(before.turn) and len(before.ready()) > 1
        return is_picked and not is_alone and len(state.ready()) > 1
    if state.over or not is_alone or setup.real_dice or setup["dials"] == "physical":
        return True
    # The dial's own radar is next, which will do unless the whole round would pass with no key.
    own = [move for move in table.last_moves if table.is_human(state.owners[move[0]])]
    return len(own) < 2 and not table.last_shot
