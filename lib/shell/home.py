"""From the home screen into whatever is chosen there, and back."""

from __future__ import annotations

from saves.store import SHRUNK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shell.device import Device
    from ui.keys import Flow

NOTHING, RESUME, NEW_MATCH, MISSION = range(4)  # what the front page asks to have opened


def home(device: Device) -> Flow:
    while True:
        _draw(device)
        # Every game needs these. They load while the players read, and lie low in the heap.
        import readers  # noqa: F401
        from shell import opening

        opener, game = yield from _choose(device)
        if opener == RESUME:
            yield from opening.resume(device, game)
        elif opener != NOTHING:
            yield from opening.new_match(device, game, opener == MISSION)
        if device.saver.kept(SHRUNK):
            yield from tell_of_shrinking(device)


def _draw(device: Device) -> None:
    with device.heap.borrow():
        from menus.home.front_page import draw

        draw(device)
    device.canvas.show()


def _choose(device: Device) -> Flow[tuple[int, str]]:
    with device.heap.borrow():
        from menus.home.front_page import choose_row

        return (yield from choose_row(device))


def tell_of_shrinking(device: Device) -> Flow:
    with device.heap.borrow():
        from menus.home.trouble import tell_of_shrinking

        yield from tell_of_shrinking(device)
