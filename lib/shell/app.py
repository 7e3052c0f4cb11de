"""The main program: feed keys to the flow on the screen, and survive whatever it raises."""

from __future__ import annotations

from shell.device import Device, Restoring
from shell.heap import Loan
from shell.home import home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board
    from ui.keys import Flow

_PAUSE_MS = 50  # if even the fault screen fails, the serial port stays readable


def run(board: Board) -> None:
    with Loan():  # starting up takes code that playing does not
        device = Device(board)
    flow = _tell_trouble(device) if board.complaints or device.store.trouble else home(device)
    while True:
        try:
            _drive(device, flow)
            flow = home(device)
        except Restoring as request:
            flow = _restore(device, request.args[0])
        except Exception as error:
            board.report(error)
            board.sleep(_PAUSE_MS)
            flow = _tell_fault(device, type(error).__name__)


def _drive(device: Device, flow: Flow) -> None:
    try:
        patience = next(flow)
        while True:
            patience = flow.send(device.next_key(patience))  # type: ignore[arg-type]
    except StopIteration:
        pass
    finally:
        flow.close()


def _restore(device: Device, game: str) -> Flow:
    with device.heap.borrow():
        from menus.restoring import restore

        is_replaced = yield from restore(device)
    del restore  # or its module would stay for the whole match
    if is_replaced and device.store.trouble:
        yield from _tell_trouble(device)
    elif game and not is_replaced:
        from shell.opening import resume

        yield from resume(device, game)


def _tell_trouble(device: Device) -> Flow:
    with device.heap.borrow():
        from menus.trouble import at_boot

        yield from at_boot(device)


def _tell_fault(device: Device, fault: str) -> Flow:
    with device.heap.borrow():
        from menus.trouble import after_fault

        yield from after_fault(device, fault)
