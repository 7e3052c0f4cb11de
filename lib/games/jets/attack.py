"""The dice of an attack, and what came of them."""

# build: joins games.jets.turns

from __future__ import annotations

from engine import events as kinds
from engine.actions import ROLL
from engine.game import find
from engine.jets.odds import SUCCESS
from games.jets.pictures import as_advanced, shot_title
from games.table import HURT, UNHURT
from ui.canvas import BODY, FOOT, WIDTH
from ui.dice import PITCH, SIZE, tumble
from ui.flows import counted, wait_for
from ui.icons import KEY_A
from ui.keys import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Action, Event
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow

_LABELLED = 7  # the most dice that leave room for a name before them


def outcome(name: str, events: list[Event]) -> tuple[str, str]:
    """Say what an attack did, and what is left of its target; nothing before the defence rolls."""
    if damaged := find(events, kinds.DAMAGED):
        _, _, damage, left, _ = damaged
        if left:
            return f"{damage} damage", f"{name} has {left} HP left"
        return name + " is down!", f"{damage} damage"
    return ("No damage", "") if find(events, kinds.UNHARMED) else ("", "")


def sound_damage(table: Table[State], events: list[Event]) -> Flow:
    table.speaker.play(HURT if find(events, kinds.DAMAGED, kinds.FLEW_OFF) else UNHURT)
    if table.canvas.animates and find(events, kinds.DESTROYED):
        from games.planes.explosion import explode

        yield from explode(table.canvas, WIDTH // 2, FOOT // 2 + 4)


def report_dice(table: Table[State], before: State, faces: Action, events: list[Event]) -> Flow:
    """Show the attack dice, the defence dice beneath them, and what came of it."""
    canvas, piece, target = table.canvas, before.active, before.target
    note, advanced = f"Range {before.band}", as_advanced(before)
    if advanced and advanced.weapon:
        from games.jets.weapons import weapon_name

        note = weapon_name(advanced.weapon)
    canvas.page(shot_title(table, piece, target), note)
    if blocked := find(events, kinds.BLOCKS_MADE):
        _, hits, blocks = blocked
        attack = table.latest(ROLL, skip=1)[1:]  # there are none to draw if the history is gone
        yield from _throw(table, piece, BODY - 1, attack, counted(hits, "hit"))
        yield from _throw(table, target, BODY + SIZE, faces, counted(blocks, "block"))
    else:
        _, hits = find(events, kinds.HITS_MADE)
        yield from _throw(table, piece, BODY + 5, faces, counted(hits, "hit"))
    done, left = outcome(before.names[target], events)
    canvas.banner(done, FOOT - 16)
    yield from sound_damage(table, events)
    canvas.footer(left, KEY_A + " Next")
    yield from wait_for(A)


def _throw(table: Table[State], piece: int, y: int, faces: Sequence[int], tally: str) -> Flow:
    canvas, x, pitch = table.canvas, 0, SIZE
    if len(faces) <= _LABELLED:
        canvas.text(table.state.names[piece], 0, y + 4)
        x, pitch = PITCH, PITCH
    yield from tumble(table.canvas, table.speaker, x, y, faces, SUCCESS, pitch)
    if len(faces) < 5:
        canvas.right(tally, y + 4)
