class DigitalInOut:
    def __init__(self, pin):
        pass

    def deinit(self):
        pass
