from ui.widgets import message


def status(table):
    yield from message(table.canvas, "Status", f"{table.match.state.sticks} left")


def count_log(table):
    yield from message(table.canvas, "The log", f"{len(table.match.log)} actions")


def describe(table, action):
    return ""


def adjustable(table):
    return "sticks", [(0, "Sticks", table.state.sticks, 30)]


def corrections(table):
    return [("Start again", _start_again)]


def _start_again(table):
    table.rewind(1)
    yield from ()
