"""The pin names of each board's `board` module, from CircuitPython's own board definitions."""

_PICO = [f"GP{number}" for number in range(29)] + ["A0", "A1", "A2", "A3", "LED"]

PIN_NAMES = {
    "raspberry_pi_pico": _PICO,
    "raspberry_pi_pico2": _PICO,
    "adafruit_macropad_rp2040": [f"KEY{number}" for number in range(1, 13)]
    + ["LED", "SPEAKER", "SPEAKER_ENABLE", "BUTTON", "ROTA", "ROTB", "NEOPIXEL", "SDA", "SCL"],
    "adafruit_qtpy_rp2040": ["A0", "A1", "A2", "A3", "SDA", "SCL", "TX", "RX", "SCK", "MISO"]
    + ["MOSI", "NEOPIXEL", "BUTTON", "SDA1", "SCL1"],
    "RASPBERRY_PI_4B": [f"D{number}" for number in range(28)] + ["SDA", "SCL"],
}

# Where a builder who follows the manual has the keys: up, down, left, right, A, B.
KEY_PINS = {
    "raspberry_pi_pico": ("GP10", "GP11", "GP12", "GP13", "GP14", "GP15"),
    "raspberry_pi_pico2": ("GP10", "GP11", "GP12", "GP13", "GP14", "GP15"),
    "adafruit_macropad_rp2040": ("KEY2", "KEY8", "KEY4", "KEY6", "KEY12", "KEY10"),
    "adafruit_qtpy_rp2040": ("A0", "A1", "A2", "A3", "SDA", "SCL"),
    "RASPBERRY_PI_4B": ("D17", "D22", "D27", "D23", "D5", "D6"),
}
