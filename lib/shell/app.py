"""The main program: feed keys to the flow on the screen, and survive whatever it raises."""

from __future__ import annotations

from shell.device import Device, Restoring
from shell.home import home
from shell.memory import Loan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board
    from ui.keys import Flow

_PAUSE_MS = 50  # if even the fault screen fails, the serial port stays readable


def run(board: Board) -> None:
    with Loan():  # starting up takes code that playing does not
        device = Device(board)
    is_usual = not (board.complaints or device.store.trouble or board.waking_note)
    flow = home(device) if is_usual and not board.is_battery_low() else _begin(device)
    was_out_of_memory = False
    while True:
        try:
            _drive(device, flow)
            flow = home(device)
        except Restoring as request:
            flow = _restore(device, request.args[0])
        except Exception as error:
            board.report(error)
            board.sleep(_PAUSE_MS)
            if isinstance(error, MemoryError):
                if was_out_of_memory:  # only a new start mends a splintered heap
                    board.restart()
                was_out_of_memory = True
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
        from menus.home.restoring import restore

        is_replaced = yield from restore(device)
    del restore  # or its module would stay for the whole match
    if is_replaced and device.store.trouble:
        yield from _begin(device)
    elif game and not is_replaced:
        yield from _resume(device, game)


def _begin(device: Device) -> Flow:
    """When there is something to tell, or a match to wake into."""
    with device.heap.borrow():
        from menus.home.trouble import at_boot

        game = yield from at_boot(device)
    del at_boot
    if game:
        yield from _resume(device, game)


def _resume(device: Device, game: str) -> Flow:
    from shell.opening import resume

    return resume(device, game)


def _tell_fault(device: Device, fault: str) -> Flow:
    with device.heap.borrow():
        from menus.home.trouble import after_fault

        yield from after_fault(device, fault)
