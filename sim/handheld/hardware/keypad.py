"""CircuitPython's `keypad`: it queues each change of a pin, whatever the firmware is doing."""

from collections import deque
from dataclasses import dataclass


@dataclass
class Event:
    key_number: int = 0
    pressed: bool = True
    timestamp: int = 0


class Keys:
    """A `keypad.Keys`, which is also its own `events` queue."""

    def __init__(self, pins: list[str], max_events: int) -> None:
        self.events = self
        self.overflowed = False
        self.pins, self._max_events = pins, max_events
        self._queue: deque[Event] = deque()

    def note(self, pin: str, pressed: bool, timestamp: int) -> None:
        if pin not in self.pins:
            return
        if len(self._queue) < self._max_events:
            self._queue.append(Event(self.pins.index(pin), pressed, timestamp))
        else:
            self.overflowed = True

    def get_into(self, event: Event) -> bool:
        if not self._queue:
            return False
        vars(event).update(vars(self._queue.popleft()))
        return True

    def clear(self) -> None:
        self._queue.clear()
        self.overflowed = False

    def deinit(self) -> None:
        self.pins = []
