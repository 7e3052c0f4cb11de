"""The few helpers that every screen needs. They stay loaded, where the widgets do not."""

# build: joins ui.canvas
# build: public

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.keys import Flow


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def wait_for(*keys: int) -> Flow[int]:
    while True:
        key = yield
        if key in keys:
            return key


def until(stop: int, flow: Flow[object]) -> Flow[bool]:
    """Run a flow, but close it if this key comes. Return whether it ran to its end."""
    try:
        key = yield next(flow)
        while key != stop:
            key = yield flow.send(key)
    except StopIteration:
        return True
    finally:
        flow.close()
    return False
