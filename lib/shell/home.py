"""The home screen."""

from __future__ import annotations

from engine import GAMES
from games.catalogue import about
from saves.store import SHRUNK
from shell import doors
from ui.canvas import WIDTH
from ui.icons import KEY_A, UP_DOWN
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row


_OTHER_DOORS = (
    ("Table tools", doors.tools),
    ("Jets missions", doors.missions),
    ("Settings", doors.preferences),
    ("Logbook", doors.logbook),
)


def home(device: Device) -> Flow:
    while True:
        with device.heap.borrow():
            saved = device.store.open_games()
            menu = _draw(device, saved)
        device.canvas.show()
        # Every game needs these. They load while the players read, and lie low in the heap.
        import menus  # noqa: F401
        import readers  # noqa: F401
        from shell import opening

        with device.heap.borrow():
            chosen = (yield from menu.choice()) - len(saved)
        device.canvas.wait()
        if chosen < 0:
            yield from opening.resume(device, saved[chosen])
        elif chosen < len(GAMES):
            yield from opening.new_match(device, GAMES[chosen])
        else:
            yield from _OTHER_DOORS[chosen - len(GAMES)][1](device)
        if device.saver.kept(SHRUNK):
            yield from doors.tell_of_shrinking(device)


def _draw(device: Device, saved: list[str]) -> Menu:
    from ui.labels import draw_logo

    canvas = device.canvas
    rows: list[Row] = [("Resume", about(game).TITLE) for game in saved]
    rows += [(about(game).TITLE, about(game).ICON) for game in GAMES]
    rows += [label for label, _ in _OTHER_DOORS]
    canvas.clear()
    draw_logo(canvas)
    if device.board.seed is not None:
        canvas.right("seeded", 0)
        canvas.right("dice", 8)
    canvas.fill(0, 17, WIDTH, 1)
    canvas.footer(UP_DOWN + " Tools, missions", KEY_A + " Choose")
    return Menu(canvas, rows, y=20)
