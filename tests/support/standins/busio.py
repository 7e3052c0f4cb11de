from chip import bus


class I2C:
    def __init__(self, scl, sda, frequency):
        self._locked = False

    def try_lock(self):
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self):
        self._locked = False

    def writeto(self, address, buffer, start=0, end=None):
        if not self._locked:
            raise RuntimeError("Function requires lock")
        print(bytes(memoryview(buffer)[start:end]).hex(), file=bus)
