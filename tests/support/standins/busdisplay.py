"""It starts the panel as Adafruit's driver says. It has no `refresh`: that is the slow way."""


class BusDisplay:
    def __init__(self, bus, init_sequence, **layout):
        self.bus, at = bus, 0
        while at < len(init_sequence):
            end = at + 2 + init_sequence[at + 1]
            bus.send(init_sequence[at], init_sequence[at + 2 : end])
            at = end
