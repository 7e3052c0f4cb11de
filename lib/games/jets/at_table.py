"""An activation that the players call: the fighter, its maneuver, and all that they report."""

from __future__ import annotations

from engine.actions import CLEAR, PASS, ROLL
from engine.jets.fighters import maneuver_name, turn_of
from engine.jets.phases import AIMING, CALLING, UNKNOWN
from games.jets.arrows import draw_arrow
from games.jets.pictures import draw_hp, go_back, is_first_move, open_page, seated, this_round
from games.jets.turns import GLYPHS, key_of
from ui.canvas import BODY, WIDTH
from ui.dice import SIZE, draw_dice
from ui.flows import wait_for
from ui.font import fit
from ui.icons import DEGREES, KEY_A
from ui.keys import LEFT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_NAME_X = 86  # the middle of the words beside the arrow


def show_choice(table: Table[State]) -> None:
    """Draw the fighters that could fly next, under the initiative's dice if none has flown."""
    state, canvas, ready = table.state, table.canvas, table.state.ready()
    name, players, roll = seated(table, state.turn), state.standing(), table.latest()
    is_first = is_first_move(table)
    canvas.page(name + " goes first" * is_first, "" if is_first else this_round(state))
    if is_first and roll[:1] == (ROLL,) and len(roll[1:]) == len(players):
        pitch = WIDTH // len(players)
        draw_dice(canvas, 0, BODY - 1, roll[1:], max(roll[1:]), pitch)
        for index, player in enumerate(players):
            name = table.name(player) if len(players) == 2 else state.players[player]
            canvas.text(name, index * pitch + SIZE + 2, BODY + 3)
    else:
        canvas.text("Which fighter flies next?" if ready[1:] else "Ready to fly?", 0, BODY + 2)
    is_roomy = key_of(state, ready[-1]) < 2
    for piece in ready:
        key, fighter = key_of(state, piece), state.fighters[piece]
        x, y = key // 2 * 64, 25 + key % 2 * 15
        canvas.banner(GLYPHS[key] + state.names[piece], y, x + 18)
        if is_roomy:
            canvas.text(fit(fighter.name, 50, fighter.label), 42, y + 4)
        draw_hp(canvas, state, piece, 96 if is_roomy else x + 34, y + 4, 28)


def call_move(table: Table[State]) -> Flow:
    piece = table.state.active
    key = yield from reveal(table, piece, table.state.dials[piece])
    yield from go_back(table) if key == B else take_report(table, key)


def reveal(table: Table[State], piece: int, maneuver: int, note: str = "", *more: int) -> Flow[int]:
    """Show a piece's maneuver.

    Return UP for a shot, LEFT for a crash, A for neither, B, or one of `more` keys.
    """
    state, canvas = table.state, table.canvas
    keys, hints = list(more), []
    open_page(table, piece, "Goes first" if is_first_move(table) else "Move it")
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
    canvas.footer("  ".join(hints), KEY_A + (" No shot" if UP in keys else " Next"))
    table.keys.let_go()
    key = yield from wait_for(A, B, *keys)
    table.keys.let_go()
    return key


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
        from games.jets.shooting.ranging import ask_shot

        last = yield from ask_shot(table)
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


def _in_words(maneuver: int) -> str:
    if maneuver == UNKNOWN:
        return "Turn over its dial."
    turn = turn_of(maneuver)
    if turn == 180:
        return "Then turn about"
    return f"{'Right' if turn > 0 else 'Left'} {abs(turn)}{DEGREES}" if turn else "Straight ahead"
