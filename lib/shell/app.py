"""The main loop: feed keys to the flow on the screen, and survive whatever it raises."""

from __future__ import annotations

from shell.device import Device
from shell.home import home
from shell.modules import visit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board
    from ui.keys import Flow

_PAUSE_MS = 50  # if even the fault screen fails, the serial port stays readable


def run(board: Board) -> None:
    device = Device(board)
    troubled = board.complaints or device.store.trouble
    flow = visit("menus.trouble", "at_boot", device) if troubled else home(device)
    while True:
        try:
            _drive(device, flow)
            flow = home(device)
        except Exception as error:
            board.report(error)
            board.sleep(_PAUSE_MS)
            flow = visit("menus.trouble", "after_fault", device, type(error).__name__)


def _drive(device: Device, flow: Flow) -> None:
    try:
        key = None
        while True:
            key = device.next_key(flow.send(key))
    except StopIteration:
        pass
    finally:
        flow.close()
