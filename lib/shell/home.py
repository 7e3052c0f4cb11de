"""The home screen."""

from __future__ import annotations

from engine import GAMES, load
from shell.modules import call, visit
from ui.canvas import WIDTH
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

# Every game needs these. Loaded at boot, they even out the two waits, and lie low in the heap.
_SHARED = ("shell.opening", "engine.game", "ui.dice")


def home(device: Device) -> Flow:
    canvas = device.canvas
    for module in _SHARED:
        load(module)
    games = [load("games." + game) for game in GAMES]
    while True:
        rows: list[Row] = [(game.TITLE, game.ICON) for game in games]
        doors: list[tuple] = [("shell.opening", "new_match", device, game) for game in GAMES]
        rows += ["Table tools", "Settings"]
        doors += [("tools.menu", "tools", device), ("menus.preferences", "preferences", device)]
        if device.store.unfinished is not None:
            rows.insert(0, ("Resume", games[device.store.unfinished].TITLE))
            doors.insert(0, ("shell.opening", "resume", device))
        canvas.clear()
        call("ui.labels", "draw_logo", canvas)
        if device.board.seed is not None:
            canvas.right("seeded", 0)
            canvas.right("dice", 8)
        canvas.fill(0, 17, WIDTH, 1)
        chosen = yield from Menu(canvas, rows, y=20).pick(may_leave=False)
        canvas.wait()
        yield from visit(*doors[chosen])
