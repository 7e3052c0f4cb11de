"""Whose turn it is, and the choice of a fighter to fly."""

from __future__ import annotations

from engine.actions import CLEAR, MOVE, PASS
from games.jets.pictures import go_back, is_first_move, seated, this_round
from ui.flows import wait_for
from ui.icons import KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

GLYPHS = UP_DOWN + LEFT_RIGHT + KEY_A  # by key
_UNASKED = "unasked"  # in table.notes: the A that ended a turn also turned over the last dial


def activate(table: Table[State]) -> Flow:
    state, ready = table.state, table.state.ready()
    if not (state.tracked or table.is_human(state.turn)):
        from games.jets.opponent import fly

        yield from fly(table)
        return
    is_asked = len(ready) > 1 or _could_be_revealed_early(table)
    piece = (yield from _pick(table)) if is_asked else ready[0]
    if piece is None:
        yield from go_back(table)
        return
    table.notes[_UNASKED] = not is_asked and table.keys.last == A
    yield from _fly(table, piece)


def key_of(state: State, piece: int) -> int:
    """Return the key that flies a fighter: up for each squad's first, then down, left and right."""
    return piece - state.owners.index(state.owners[piece])


def _could_be_revealed_early(table: Table[State]) -> bool:
    """Return whether a doubled A may have passed over the last fighter, and would show the next."""
    holds_secrets = table.setup["dials"] == "device" and table.humans() > 1
    if table.state.tracked or not (holds_secrets and table.notes.get(_UNASKED)):
        return False
    return table.latest()[:1] in ((PASS,), (CLEAR,))


def _pick(table: Table[State]) -> Flow[int | None]:
    """Ask which fighter flies next. Return None for B."""
    state, canvas, ready = table.state, table.canvas, table.state.ready()
    keys, is_first = [key_of(state, piece) for piece in ready], is_first_move(table)
    has_way_back = not is_first or table.humans() == 1 and table.setup["dials"] == "device"
    table.keys.let_go()
    if table.keys.last in keys:  # doubled, that press would fly a fighter
        canvas.page(this_round(state))
        canvas.banner(seated(table, state.turn), 20)
        canvas.centre("goes first" if is_first else "is next", 39)
        canvas.footer(f"{KEY_B} Back" * has_way_back, KEY_A + " Next")
        if (yield from wait_for(A, B if has_way_back else A)) == B:
            return None
    if state.tracked:
        from games.jets.tracked import show_choice

        show_choice(table)
    else:
        from games.jets.at_table import show_choice

        show_choice(table)
    labels = [GLYPHS[key] + state.names[piece] for key, piece in zip(keys, ready)]
    back = KEY_B + " Back" if has_way_back and len(keys) < 3 else ""
    canvas.footer("Move which? " + " ".join(labels), back)
    key = yield from wait_for(B, *keys)
    return None if key == B else ready[keys.index(key)]


def _fly(table: Table[State], piece: int) -> Flow:
    state = table.state
    if not state.names_maneuver(piece):
        if state.tracked:  # several moves may come before the next screen
            table.canvas.busy()
        table.decide((MOVE, piece))
        return
    dial = state.fighters[piece].dial
    maneuver: int | None = dial[0]
    if len(dial) > 1:
        from games.jets.dials.grid import turn_dial

        table.keys.let_go()
        maneuver = yield from turn_dial(table, piece, "Its dial is?", True)
        if (
            maneuver is None and len(state.ready()) == 1
        ):  # otherwise the choice of a fighter is next
            yield from go_back(table)
    if maneuver is not None:
        table.decide((MOVE, piece, maneuver))
