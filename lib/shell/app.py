"""The main program: from the home screen into matches and back, whatever a screen raises."""

# build: public

from __future__ import annotations

from shell import menus
from shell.device import ComputerWaiting, Device, ReopenMatch
from shell.memory import FOR_A_MISSION, Loan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board
    from ui.keys import Flow, Naps

_PAUSE_MS = 50  # if even the fault screen fails, the serial port stays readable


def run(board: Board) -> None:
    """Run for ever, sleeping through each nap."""
    for nap in naps(board):
        if nap:
            board.sleep(nap)


def naps(board: Board, device: Device | None = None) -> Naps:
    """Run for ever. Yield each wait in milliseconds, or 0 between two steps of work."""
    with Loan():  # starting up takes code that playing does not
        device = device or Device(board)
    flow, is_recovering = _start_up(device), False
    while True:
        try:
            to_resume = yield from _feed_keys(device, flow)
        except ReopenMatch:
            to_resume = device.game
        except ComputerWaiting as request:
            flow = menus.answer_computer(device, request.args[0])
            continue
        except Exception as error:
            board.report(error)
            yield _PAUSE_MS
            if is_recovering and isinstance(error, MemoryError):
                board.reset()
            flow, is_recovering = menus.after_fault(device, type(error).__name__), True
            continue
        flow, is_recovering = _go_on(device, to_resume), False


def _feed_keys(device: Device, flow: Flow[str]) -> Naps[str]:
    """Run a flow to its end. Return the game whose saved match comes next, if any."""
    try:
        patience = next(flow)
        while True:
            key = yield from device.next_key(patience)
            patience = flow.send(key)  # type: ignore[arg-type]
    except StopIteration as end:
        return end.value or ""
    finally:
        flow.close()


def _start_up(device: Device) -> Flow[str]:
    """Tell the players of any trouble. Return the game that was open before a restart, if any."""
    board, to_resume, has_restarted = device.board, "", bool(device.board.note)
    if has_restarted:
        with device.memory.borrow():
            from shell.restart import take_over

            to_resume = take_over(device)
    if board.network:
        menus.start_phones(device)
    if device.store.trouble or not has_restarted and (board.complaints or board.is_battery_low()):
        yield from menus.tell_trouble(device, has_restarted)
    return to_resume


def _go_on(device: Device, to_resume: str) -> Flow[str]:
    """Resume that game's match, or else open what is chosen on the home screen."""
    if device.game:
        _restart(device, to_resume)
        device.game = ""
    if not to_resume:
        if device.saver.notice:
            yield from menus.tell_of_spare(device)
        menus.draw_home(device)
    # Every game needs this. It loads while the players read, and lies low in the heap.
    from shell import opening

    choice, game = (menus.RESUME, to_resume) if to_resume else (yield from menus.home(device))
    if choice == menus.RESUME and not to_resume and device.needs_restart_for(FOR_A_MISSION):
        device.game = game
    elif choice == menus.RESUME:
        game = yield from opening.resume(device, game)
    elif game:
        game = yield from opening.new_match(device, game, choice)
    if not game:
        yield from menus.tell_of_saves(device)
    # Menus leave their names behind, and the largest mission needs that room.
    if not device.game and device.needs_restart_for(FOR_A_MISSION):
        _restart(device, "")
    return game


def _restart(device: Device, to_resume: str) -> None:
    """Go on in a fresh interpreter. Return only if that cannot be done."""
    with device.memory.borrow():
        from shell.restart import restart

        restart(device, to_resume)
