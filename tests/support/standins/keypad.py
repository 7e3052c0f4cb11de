import chip


class Event:
    key_number = timestamp = 0
    pressed = False


class Keys:
    """It is its own queue of events."""

    overflowed = False

    def __init__(self, pins, value_when_pressed, interval, max_events):
        self.events, self._pins, self._queue = self, pins, []
        chip.scanners.append(self)

    def note(self, pin, pressed):
        self._queue.append((self._pins.index(pin), pressed, chip.ticks_ms()))

    def get_into(self, event):
        if not self._queue:
            return False
        event.key_number, event.pressed, event.timestamp = self._queue.pop(0)
        return True

    def __len__(self):
        return len(self._queue)

    def deinit(self):
        chip.scanners.remove(self)

    def clear(self):
        self._queue.clear()
