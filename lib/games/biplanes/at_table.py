"""A Biplanes turn in table mode. One with no shot or crash takes a single press."""

from __future__ import annotations

from engine.actions import CLEAR, FIRE, PASS
from engine.biplanes.rules import CALLING
from games.biplanes.pictures import barrels, hit_chance, lettered, this_round
from games.recap import or_recap
from ui.canvas import BODY, LINE, WIDTH
from ui.flows import wait_for
from ui.font import fit, width
from ui.icons import BARREL, KEY_A, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import DOWN, LEFT, STEP, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.biplanes.rules import State
    from games.table import Table
    from ui.keys import Flow

_COLUMN = WIDTH // 2 + 1
_MOST_DRAWN = 4  # more barrels than this would crowd out a name, so they are counted


def take_turn(table: Table[State]) -> Flow:
    """Ask how a turn went.

    Nothing is decided until the answer is whole, so B can always go back.
    """
    is_calling = table.state.phase == CALLING
    key: int | None
    if table.latest() == (PASS,):
        key = yield from _ask(table, is_calling, True)
    else:
        key = yield from or_recap(table, lambda: _ask(table, is_calling, False))
    if key is None:
        return
    if key == B:
        table.take_back(2 if table.latest(skip=1) == (CLEAR,) else 1)
    elif key == LEFT:
        from games.biplanes.losses import ask_collision

        yield from ask_collision(table)
    elif (target := (yield from _aim(table)) if key == UP else -1) is not None:
        if is_calling:
            table.decide((CLEAR,))
        table.decide((FIRE, target) if key == UP else (PASS,))


def _ask(table: Table[State], is_calling: bool, may_go_back: bool) -> Flow[int]:
    """Ask what came of the move. B goes back to a turn that ended with no shot."""
    state, canvas, piece = table.state, table.canvas, table.state.turn
    doing = ": fly " + state.names[piece] if is_calling else ": shoot?"
    canvas.page(table.name(piece) + doing, this_round(state))
    canvas.banner(lettered(table, piece), BODY)
    if not state.pieces()[4:]:  # more planes need its line
        canvas.text("Fly. " * is_calling + "A shot hits " + hit_chance(), 0, 27)
        canvas.right(f"{KEY_B} Back" * may_go_back, 27)
    _draw_barrels(table)
    crash = f"  {LEFT_RIGHT[0]} Crash" * is_calling
    canvas.footer(UP_DOWN[0] + " Shoot" + crash, KEY_A + " No shot")
    key = yield from wait_for(*[UP, DOWN, A] + [LEFT] * is_calling + [B] * may_go_back)
    table.keys.let_go()  # or, held, it would answer the next turn too
    return key


def _draw_barrels(table: Table[State]) -> None:
    """Draw every plane's barrels, with a + before the mover's team-mates."""
    state, pieces = table.state, table.state.pieces()
    for index, piece in enumerate(pieces):
        x, y = index % 2 * _COLUMN, (28 if pieces[4:] else 37) + index // 2 * LINE
        is_mate = piece != state.turn and state.sides[piece] == state.sides[state.turn]
        is_many = state.full_hp[piece] > _MOST_DRAWN
        left = f"{BARREL} {state.hp[piece]}" if is_many else barrels(state, piece)
        name = f"{'+' * is_mate}{state.names[piece]} {table.name(piece)}"
        table.canvas.text(fit(name, _COLUMN - 6 - width(left)) + " " + left, x, y)


def _aim(table: Table[State]) -> Flow[int | None]:
    """Return the only target, or else ask for one; None for B. None is chosen at first."""
    state, canvas = table.state, table.canvas
    targets = state.enemies(state.turn)
    if len(targets) == 1:
        return targets[0]
    cursor = -1
    while True:
        canvas.page(table.name(state.turn) + " fires at", "Hit " + hit_chance())
        if cursor < 0:
            canvas.banner("Whom?", 18)
        else:
            canvas.banner(lettered(table, targets[cursor]), 18)
            canvas.centre(barrels(state, targets[cursor]), 39)
        canvas.footer(f"{UP_DOWN} Target  {KEY_B} Back", f"{KEY_A} Fire" * (cursor >= 0))
        key = yield from wait_for(A, B, *STEP)
        if key == B:
            return None
        if key in STEP:
            cursor = (cursor + STEP[key]) % len(targets) if cursor >= 0 else 0
        elif cursor >= 0:
            return targets[cursor]
