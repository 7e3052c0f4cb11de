"""Keys on Blinka, whose `keypad` has no timestamps. A press must outlast one drawing."""

from __future__ import annotations

import digitalio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from boards.keys.switches import Clock, Edge


class PolledKeys:
    def __init__(self, pins: dict[int, Pin], clock: Clock) -> None:
        self._clock = clock
        self._switches = [(key, digitalio.DigitalInOut(pins[key])) for key in sorted(pins)]
        for _, switch in self._switches:
            switch.switch_to_input(digitalio.Pull.UP)
        self._pressed = {key: False for key, _ in self._switches}
        self._edges: list[Edge] = []

    def scan(self) -> None:
        for key, switch in self._switches:
            if switch.value == self._pressed[key]:  # a pressed switch reads low
                self._pressed[key] = not self._pressed[key]
                self._edges.append((key, self._pressed[key], self._clock()))

    def edge(self) -> Edge | None:
        self.scan()
        return self._edges.pop(0) if self._edges else None

    def release(self) -> None:
        for _, switch in self._switches:
            switch.deinit()
