"""The home screen's picture and its rows."""

from __future__ import annotations

from engine import GAMES
from games import jets
from games.catalogue import about
from menus import common
from saves.store import LOGBOOK
from shell.menus import LESSON, MISSION, NEW_MATCH, RESUME
from ui.canvas import FOOT, LINE, WIDTH
from ui.icons import KEY_A, LEFT_RIGHT, UP_DOWN
from ui.keys import RIGHT, A
from ui.widgets import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow
    from ui.widgets import Row

_POINTER_WIDTH = 93  # of the bar that points to the lesson
_OTHER_ROWS = (
    ("Table tools", common.tools),
    ("Jets missions", None),
    ("Settings", common.preferences),
    ("Logbook", common.logbook),
)


def draw(device: Device) -> None:
    if any(device.mission_to_follow):  # the next mission opens in its place
        device.canvas.wait()
        return
    from ui.labels import draw_logo

    canvas = device.canvas
    canvas.clear()
    draw_logo(canvas)
    if device.board.seed is not None:
        canvas.right("seeded", 0)
        canvas.right("dice", 8)
    canvas.fill(0, 17, WIDTH, 1)
    if _is_new(device):
        canvas.footer("", KEY_A + " Open")
        canvas.fill(0, FOOT - 1, _POINTER_WIDTH, LINE)
        canvas.text(f"Learn to fly: press {LEFT_RIGHT[1]}", 3, FOOT, 0)
    else:
        canvas.footer(UP_DOWN + " Tools, missions", KEY_A + " Choose")
    _menu(device)


def choose_row(device: Device) -> Flow[tuple[int, str]]:
    """Return what to open, and of which game. Any other row is run here, and gives no game."""
    if any(device.mission_to_follow):
        return MISSION, jets.NAME
    saved, menu = device.store.open_games(), _menu(device)
    while (key := (yield from menu.keys())) != A and not (key == RIGHT and _is_new(device)):
        pass
    chosen = menu.cursor - len(saved)
    device.canvas.wait()
    if key == RIGHT:
        return LESSON, jets.NAME
    if chosen < 0:
        return RESUME, saved[chosen]
    if chosen < len(GAMES):
        return NEW_MATCH, GAMES[chosen]
    opener = _OTHER_ROWS[chosen - len(GAMES)][1]
    if not opener:
        return MISSION, jets.NAME
    yield from opener(device)
    return NEW_MATCH, ""


def _is_new(device: Device) -> bool:
    """Return whether no match has been finished yet."""
    store = device.store
    return not (store.results or LOGBOOK in store.kept or any(one.result for one in store.slots))


def _menu(device: Device) -> Menu:
    rows: list[Row] = [("Resume", about(game).TITLE) for game in device.store.open_games()]
    rows += [(about(game).TITLE, about(game).ICON) for game in GAMES]
    return Menu(device.canvas, rows + [label for label, _ in _OTHER_ROWS], y=20)
