class I2CDisplayBus:
    def __init__(self, i2c, device_address):
        self._i2c, self._address = i2c, device_address

    def send(self, command, data):
        if not self._i2c.try_lock():
            raise RuntimeError("the bus was left locked")
        self._i2c.writeto(self._address, bytes((0, command)) + data)
        self._i2c.unlock()
