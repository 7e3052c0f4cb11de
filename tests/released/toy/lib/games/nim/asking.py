from ui.widgets import Menu


def ask(table, sticks):
    table.canvas.page(f"{sticks} sticks", table.state.players[table.state.turn])
    return 1 + (yield from Menu(table.canvas, ("One", "Two")[:sticks]).pick(False))
