"""The home screen's picture and its rows."""

from __future__ import annotations

from engine import GAMES
from games.catalogue import about
from shell import menus
from shell.home import MISSION, NEW_MATCH, NOTHING, RESUME
from ui.canvas import WIDTH
from ui.icons import KEY_A, UP_DOWN
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

_OTHER_DOORS = (
    ("Table tools", menus.tools),
    ("Jets missions", None),
    ("Settings", menus.preferences),
    ("Logbook", menus.logbook),
)


def draw(device: Device) -> None:
    from ui.labels import draw_logo

    canvas = device.canvas
    canvas.clear()
    draw_logo(canvas)
    if device.board.seed is not None:
        canvas.right("seeded", 0)
        canvas.right("dice", 8)
    canvas.fill(0, 17, WIDTH, 1)
    canvas.footer(UP_DOWN + " Tools, missions", KEY_A + " Choose")
    _menu(device)


def choose_row(device: Device) -> Flow[tuple[int, str]]:
    """What to open, and of which game. A row that is no match has been and gone by then."""
    saved = device.store.open_games()
    chosen = (yield from _menu(device).choice()) - len(saved)
    device.canvas.wait()
    if chosen < 0:
        return RESUME, saved[chosen]
    if chosen < len(GAMES):
        return NEW_MATCH, GAMES[chosen]
    door = _OTHER_DOORS[chosen - len(GAMES)][1]
    if not door:
        return MISSION, "jets"
    yield from door(device)
    return NOTHING, ""


def _menu(device: Device) -> Menu:
    rows: list[Row] = [("Resume", about(game).TITLE) for game in device.store.open_games()]
    rows += [(about(game).TITLE, about(game).ICON) for game in GAMES]
    return Menu(device.canvas, rows + [label for label, _ in _OTHER_DOORS], y=20)
