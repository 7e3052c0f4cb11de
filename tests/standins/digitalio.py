"""A pin is its name, and reads low while it is in `grounded`."""

grounded = set()


class Pull:
    UP = "up"


class DigitalInOut:
    def __init__(self, pin):
        self._pin = pin

    def switch_to_input(self, pull):
        pass

    @property
    def value(self):
        return self._pin not in grounded
