"""The dice of an attack, and what came of them."""

# build: joins games.jets.turns

from __future__ import annotations

from engine import events as kinds
from engine.actions import ROLL
from engine.game import find
from engine.jets.odds import SUCCESS
from games.jets.pictures import as_advanced, shot_title, weapon_name
from games.table import HURT, UNHURT
from ui.canvas import BODY, FOOT, WIDTH
from ui.flows import counted, wait_for
from ui.font import width
from ui.icons import KEY_A, KEY_B
from ui.keys import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action, Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

    Throw = tuple[int, Action, str]  # a piece, its dice, and what they came to
    # Its last roll, its title and that title's note, its throws, and the two parts of `outcome`.
    Shot = tuple[Action, str, str, list[Throw], str, str]

_LABELLED = 7  # the most dice that leave room for a name before them


def outcome(name: str, events: list[Event]) -> tuple[str, str]:
    """Say what an attack did, and what is left of its target; nothing before the defence rolls."""
    if damaged := find(events, kinds.DAMAGED):
        _, _, damage, left, _ = damaged
        if left:
            return f"{damage} damage", f"{name} has {left} HP"
        return name + " is down!", f"{damage} damage"
    return ("No damage", "") if find(events, kinds.UNHARMED) else ("", "")


def show_gunfire(table: Table[State], before: State, events: list[Event]) -> Flow:
    """Show a shot's picture, if animations are on, and sound what it did."""
    if table.canvas.animates:
        from games.jets.shooting.gunfire import fire

        yield from fire(table, before, events)
    table.speaker.play(HURT if find(events, kinds.DAMAGED) else UNHURT)


def report_dice(table: Table[State], before: State, faces: Action, events: list[Event]) -> Flow:
    piece, target = before.active, before.target
    note, advanced = f"Range {before.band}", as_advanced(before)
    if advanced and advanced.weapon:
        note = weapon_name(advanced.weapon)
    if blocked := find(events, kinds.BLOCKS_MADE):
        _, hits, blocks = blocked
        attack = table.latest(ROLL, skip=1)[1:]  # there are none to draw if the history is gone
        throws = [(piece, attack, counted(hits, "hit")), (target, faces, counted(blocks, "block"))]
    else:
        throws = [(piece, faces, counted(find(events, kinds.HITS_MADE)[1], "hit"))]
    done, left = outcome(before.names[target], events)
    table.last_shot = (ROLL,) + faces, shot_title(table, piece, target), note, throws, done, left
    yield from show_gunfire(table, before, events)
    yield from show_dice(table, table.last_shot)


def show_dice(table: Table[State], shot: Shot) -> Flow:
    """Show the attack dice, the defence dice beneath them, and what came of it, until A."""
    state, canvas = table.state, table.canvas
    _, title, note, throws, done, left = shot
    while table.state is state:
        canvas.page(title, note)
        _draw_throws(table, throws)
        canvas.banner(done, FOOT - 16)
        canvas.footer(left, f"{KEY_B} Moves  " * bool(state.tracked) + KEY_A + " Next")
        if (yield from wait_for(A, B if state.tracked else A)) == A:
            return
        from games.jets.going_back import review_moves

        yield from review_moves(table)
        table.repeats_report = False  # the loop does what a dispute asks of a report


def _draw_throws(table: Table[State], throws: list[Throw]) -> None:
    from ui.dice import PITCH, SIZE, draw_dice

    canvas, y = table.canvas, BODY - 1 if throws[1:] else BODY + 5
    for piece, faces, tally in throws:
        x, pitch = 0, SIZE
        if len(faces) <= _LABELLED:
            canvas.text(table.state.names[piece], 0, y + 4)
            x, pitch = PITCH, PITCH
        draw_dice(canvas, x, y, faces, SUCCESS, pitch)
        if x + len(faces) * pitch + width(tally) <= WIDTH:
            canvas.right(tally, y + 4)
        y += SIZE + 1
