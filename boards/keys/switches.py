"""Reads the keys' switches, and debounces them."""

# build: joins boards.rp2

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from microcontroller import Pin

    Clock = Callable[[], int]
    Edge = tuple[int, bool, int]  # a key, whether it is now pressed, and when by the Clock

    class KeySource(Protocol):
        def scan(self) -> None:
            """Look at the pins now, if nothing does so in the background."""

        def edge(self) -> Edge | None:
            """Return the earliest change that has not been taken yet."""

        def release(self) -> None:
            """Give the pins up, for good."""


_CLOCK_MASK = (1 << 29) - 1
_NEVER = -1  # as the time of a change
_BOUNCE_MS = 20  # after a switch changes, further changes are ignored for this long
_QUEUED_EDGES = 96  # nearly six seconds of the quickest tapping


def elapsed(now: int, then: int) -> int:
    """Return the milliseconds from one reading of the wrapping clock to a later one."""
    return (now - then) & _CLOCK_MASK


# build: overlay boards.rare
def key_source(pins: dict[int, Pin], clock: Clock) -> KeySource:
    """Return the best reader that this board has for switches to ground on these pins."""
    try:
        from keypad import Event
    except ImportError:
        pass
    else:
        if pins and hasattr(Event, "timestamp"):  # Blinka's has none, and a hold needs its times
            return QueuedKeys(pins, clock)
    from boards.keys.polled_keys import PolledKeys

    return PolledKeys(pins, clock)


class QueuedKeys:
    """Keys that `keypad` scans in the background, through drawing, loading and thinking."""

    # build: overlay boards.rare
    def __init__(self, pins: dict[int, Pin], clock: Clock) -> None:
        import keypad
        from supervisor import ticks_ms

        self._clock, self._keypad_clock, self._keys = clock, ticks_ms, sorted(pins)
        self._scanner = keypad.Keys(
            [pins[key] for key in self._keys],
            value_when_pressed=False,
            interval=0.001,
            max_events=_QUEUED_EDGES,
        )
        self.release = self._scanner.deinit
        self._event = keypad.Event()
        self._unsure: list[int] = []  # keys whose release may have been lost
        self._when = 0

    def scan(self) -> None:
        pass

    def edge(self) -> Edge | None:
        queue, event = self._scanner.events, self._event
        if self._unsure:  # as of the last change that was kept, or it would pass for a long hold
            return self._unsure.pop(), False, self._when
        if queue.get_into(event):
            age = elapsed(self._keypad_clock(), event.timestamp)
            self._when = elapsed(self._clock(), age)
            return self._keys[event.key_number], event.pressed, self._when
        if not queue.overflowed:
            return None
        queue.clear()
        self._unsure = self._keys[:]
        return self.edge()


class Debouncer:
    """A filter that passes a switch's first change at once, and looks again once it settles."""

    # build: overlay boards.rare
    def __init__(self, source: KeySource, clock: Clock, keys: int) -> None:
        self._source, self._clock = source, clock
        self._closed = self._reported = 0  # a bit for each key
        self._reported_at = [_NEVER] * keys
        self._next: Edge | None = None

    def edge(self) -> Edge | None:
        while True:
            edge = self._next = self._next or self._source.edge()
            if self._closed != self._reported:
                settled = self._settled_by(edge[2] if edge else self._clock())
                if settled:
                    return settled
            if not edge:
                return None
            key, pressed, when = edge
            self._next, self._closed = None, self._closed & ~(1 << key) | pressed << key
            if self._is_due(key, when):
                return self._report(key, when)

    def _settled_by(self, now: int) -> Edge | None:
        for key, then in enumerate(self._reported_at):
            if self._is_due(key, now):
                return self._report(key, (then + _BOUNCE_MS) & _CLOCK_MASK)
        return None

    def _is_due(self, key: int, now: int) -> bool:
        then = self._reported_at[key]
        has_settled = then == _NEVER or elapsed(now, then) >= _BOUNCE_MS
        return has_settled and bool((self._closed ^ self._reported) >> key & 1)

    def _report(self, key: int, when: int) -> Edge:
        self._reported ^= 1 << key
        self._reported_at[key] = when
        return key, bool(self._reported >> key & 1), when
