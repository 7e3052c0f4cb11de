from engine.nim.rules import TAKE


def decide(view, chance):
    yield
    return (TAKE, view.sticks % 3 or 1), "Leave a multiple of three"
