from ui.widgets import message


def status(table):
    yield from message(table.canvas, "Status", f"{table.state.sticks} left")


def describe(table, action):
    return ""


def show_hint(table, advise):
    yield from advise()


def adjustable(table):
    return "sticks", [(0, "Sticks", table.state.sticks, 30)]


def corrections(table):
    return []


def own_row(table, index):
    yield from ()
