"""A Biplanes turn in table mode. One with no shot or crash takes a single press."""

from __future__ import annotations

from engine.actions import CLEAR, FIRE, PASS
from engine.biplanes.rules import CALLING
from games.biplanes.pictures import barrels, hit_chance, this_round
from ui.canvas import BODY, FOOT, LINE, WIDTH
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
    key = yield from _ask(table, is_calling)
    if key == LEFT:
        from games.biplanes.losses import ask_collision

        yield from ask_collision(table)
        return
    target = (yield from _aim(table)) if key == UP else -1
    if target is not None:
        if is_calling:
            table.decide((CLEAR,))
        table.decide((FIRE, target) if key == UP else (PASS,))


def _ask(table: Table[State], is_calling: bool) -> Flow[int]:
    """Ask what came of the move.

    Going on gives up the shot, so the key that opened this screen does not do it.
    """
    state, canvas = table.state, table.canvas
    name = table.name(state.turn)
    canvas.page(name + (": fly" if is_calling else ": shoot?"), this_round(state))
    canvas.banner(name, BODY)
    if is_calling and not state.pieces()[4:]:  # more planes need its line
        canvas.centre("Fly your plane. Any shot?", 27)
    _draw_barrels(table)
    onward = DOWN if table.keys.last == A else A
    hint = (KEY_A if onward == A else UP_DOWN[1]) + " No shot"
    canvas.footer(UP_DOWN[0] + " Shoot" + f"  {LEFT_RIGHT[0]} Crash" * is_calling, hint)
    table.keys.let_go()
    while (key := (yield)) not in [UP, onward] + [LEFT] * is_calling:
        canvas.fill(WIDTH - width(hint) - 1, FOOT - 1, width(hint) + 1, LINE)  # light up the way on
        canvas.right(hint, FOOT, ink=0)
    table.keys.let_go()
    return key


def _draw_barrels(table: Table[State]) -> None:
    """Draw every plane's barrels, with a + before the mover's team-mates."""
    state, pieces = table.state, table.state.pieces()
    for index, piece in enumerate(pieces):
        x, y = index % 2 * _COLUMN, (28 if pieces[4:] else 37) + index // 2 * LINE
        is_mate = piece != state.turn and state.sides[piece] == state.sides[state.turn]
        is_many = state.full_hp[piece] > _MOST_DRAWN
        left = f"{BARREL} {state.hp[piece]}" if is_many else barrels(state, piece)
        table.canvas.text(fit("+" * is_mate + table.name(piece), 39) + " " + left, x, y)


def _aim(table: Table[State]) -> Flow[int | None]:
    """Ask for the target, and return it, or None for B. Of several, none is chosen at first."""
    state, canvas = table.state, table.canvas
    targets = state.enemies(state.turn)
    cursor = -1 if targets[1:] else 0
    while True:
        canvas.page(table.name(state.turn) + " fires at", "Hit " + hit_chance())
        if cursor < 0:
            canvas.banner("Whom?", 18)
        else:
            canvas.banner(table.name(targets[cursor]), 18)
            canvas.centre(barrels(state, targets[cursor]), 39)
        hints = f"{UP_DOWN} Target  " * (len(targets) > 1) + KEY_B + " Back"
        canvas.footer(hints, f"{KEY_A} Fire" * (cursor >= 0))
        key = yield from wait_for(A, B, *STEP)
        if key == B:
            return None
        if key in STEP:
            cursor = (cursor + STEP[key]) % len(targets) if cursor >= 0 else 0
        elif cursor >= 0:
            return targets[cursor]
