"""What the virtual I2C and SPI buses share."""


class Bus:
    """The lock of a `busio` bus."""

    _locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False
