from engine.nim.rules import TAKE

from engine.actions import ROLL
from engine.wording import sentences
from ui.real_dice import key_in_faces
from ui.widgets import Menu, message


def decide(table):
    state = table.state
    table.canvas.page(f"{state.sticks} sticks", table.name(state.turn))
    row = yield from Menu(table.canvas, ("Take one", "Take two")[: state.sticks]).pick(False)
    table.decide((TAKE, row + 1))


def before_roll(table):
    yield from ()


def key_in(table):
    return (ROLL,) + (yield from key_in_faces(table.canvas, "Toss", "What came up?", 1))


def report(table, before, action, events):
    yield from message(table.canvas, "Nim", ". ".join(sentences(table.state, events)))
