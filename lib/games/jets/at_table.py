"""An activation that the players call: the revealed maneuver, and all that they report of it."""

from __future__ import annotations

from engine.actions import CLEAR, PASS
from engine.jets.fighters import maneuver_name, turn_of
from engine.jets.phases import AIMING, CALLING, UNKNOWN
from games.jets.arrows import draw_arrow
from games.jets.dials.secrecy import light_up
from games.jets.pictures import open_page
from games.jets.shots import draw_shot, guns_of
from games.jets.turns import GLYPHS
from ui.canvas import WIDTH
from ui.font import width
from ui.icons import DEGREES, KEY_B, LEFT_RIGHT, UP_DOWN
from ui.keys import DOWN, LEFT, RIGHT, STEP, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_NAME_X = 86  # the middle of the words beside the arrow


def call_move(table: Table[State]) -> Flow:
    piece = table.state.active
    yield from take_report(table, (yield from reveal(table, piece, table.state.dials[piece])))


def reveal(table: Table[State], piece: int, maneuver: int, note: str = "", *more: int) -> Flow[int]:
    """Show a piece's maneuver.

    Return UP for a shot, LEFT for a crash, A for neither, or one of `more` keys.
    """
    state, canvas = table.state, table.canvas
    keys, hints = list(more), []
    open_page(table, piece, "Move it")
    if maneuver == UNKNOWN:
        canvas.banner("Fly " + state.names[piece], 14, scale=3)
    else:
        draw_arrow(canvas, 20, 31, maneuver, 3)
        canvas.banner(maneuver_name(maneuver), 15, _NAME_X, 3)
    if piece in state.shaken:
        note = note or "Rammed: no shot"
    else:
        keys.append(UP)
        hints.append(GLYPHS[UP] + " Shoot")
    canvas.centre(note or _in_words(maneuver), 43, WIDTH // 2 if maneuver == UNKNOWN else _NAME_X)
    if state.phase != AIMING:  # as it is after an undo
        keys.append(LEFT)
        hints.append(GLYPHS[LEFT] + " Crash")
    # Going on gives up the shot, so the key that opened this screen must not do it.
    onward = A if table.keys.last != A else RIGHT if DOWN in keys else DOWN
    hint = GLYPHS[onward] + (" No shot" if UP in keys else " Next")
    canvas.footer("  ".join(hints), hint)
    table.keys.let_go()
    while (key := (yield)) not in keys + [onward]:
        light_up(canvas, hint, WIDTH - width(hint))
    table.keys.let_go()
    return A if key == onward else key


def take_report(table: Table[State], key: int, *move: Action) -> Flow[bool]:
    """Ask about the shot or crash that `reveal`'s key chose, after the `move` if that is yet to be
    made.

    Nothing is decided until the report is complete, so B can go back. Return whether it was.
    """
    state = table.state.copy() if move else table.state
    for action in move:
        state.perform(action)
    last: Action | None = (PASS,)
    if key == LEFT:
        from games.jets.crashes import ask_crash

        last = yield from ask_crash(table, state)
    elif key == UP and table.is_human(state.turn):
        last = yield from _ask_shot(table)
    elif key == UP:
        from games.jets.opponent import ask_targets

        last = yield from ask_targets(table, state)
    if not last:
        return False
    for action in move + ((CLEAR,),) * (key != LEFT and state.phase == CALLING):
        table.decide(action)
    if table.state.phase in (CALLING, AIMING):  # a rammed fighter has no shot to pass up
        table.decide(last)
    return True


def _ask_shot(table: Table[State]) -> Flow[Action | None]:
    """Ask for a shot's target and range.

    No range is set at first, so A cannot fire at one that nobody chose.
    """
    state, guns = table.state, guns_of(table)
    targets = state.enemies(state.active)
    target, band = table.notes.get(state.active, -1), 0
    cursor = targets.index(target) if target in targets else 0
    hints = f"{LEFT_RIGHT} Range  " + (UP_DOWN + " Target" if targets[1:] else KEY_B + " Back")
    table.canvas.holds = ""
    while True:
        target = targets[cursor]
        odds = guns.odds(target, band) if band else []
        lines = odds or ["No shot at", "that range"] * bool(band)
        draw_shot(table, target, band, lines, hints, guns.verb if odds else "")
        key = yield
        if key == B:
            return None
        if key == A and odds and (shot := (yield from guns.fire(target, band))):
            table.notes[state.active] = target
            return shot
        if key in (UP, DOWN):
            cursor = (cursor + STEP[key]) % len(targets)
        elif key in STEP:
            band = (band + STEP[key] - 1) % 3 + 1 if band else 2 - STEP[key]


def _in_words(maneuver: int) -> str:
    if maneuver == UNKNOWN:
        return "Turn over its dial."
    turn = turn_of(maneuver)
    if turn == 180:
        return "Then turn about"
    return f"{'Right' if turn > 0 else 'Left'} {abs(turn)}{DEGREES}" if turn else "Straight ahead"
