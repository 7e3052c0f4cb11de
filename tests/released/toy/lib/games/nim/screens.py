from engine.nim.rules import TAKE

from engine.actions import ROLL
from engine.game import ROLLED, tell
from shell.table import HURT
from ui.dice import tumble
from ui.real_dice import key_in_faces
from ui.widgets import message


def decide(table):
    table.play((TAKE, (yield from table.visit("games.nim.asking", "ask", table.state.sticks))))


def before_roll(table):
    yield from ()


def key_in(table):
    return (ROLL,) + (yield from key_in_faces(table.canvas, "Toss", "What came up?", 1))


def report(table, before, action, events):
    if events[0][0] == ROLLED:
        yield from tumble(table.device, 0, 20, action[1:])
    elif not table.is_human(before.turn):
        table.device.play_notes(HURT)
    assert table.match.log[table.last(action[0])] == action
    yield from message(table.canvas, f"{table.humans()} playing", tell(events[0]))
