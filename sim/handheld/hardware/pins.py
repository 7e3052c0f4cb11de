"""Each board's pin names, from CircuitPython's own board definitions, and what is wired to them."""

_PICO = [f"GP{number}" for number in range(29)] + ["A0", "A1", "A2", "A3", "LED", "VOLTAGE_MONITOR"]
_PICO_W = [name for name in _PICO if name not in ("GP23", "GP24", "GP25")]  # the radio has those
_PAD = ("SW_UP", "SW_DOWN", "SW_LEFT", "SW_RIGHT", "SW_A", "SW_B")
_GAME_CONSOLE = [*_PAD, "SW_X", "SW_Y", "AUDIO", "BAT_SENSE", "TX", "RX", "GP0", "GP1"]

PIN_NAMES = {
    "raspberry_pi_pico": _PICO,
    "raspberry_pi_pico_w": _PICO_W,
    "raspberry_pi_pico2": _PICO,
    "raspberry_pi_pico2_w": _PICO_W,
    "adafruit_macropad_rp2040": [f"KEY{number}" for number in range(1, 13)]
    + ["LED", "SPEAKER", "SPEAKER_ENABLE", "BUTTON", "ROTA", "ROTB", "NEOPIXEL", "SDA", "SCL"],
    "adafruit_qtpy_rp2040": ["A0", "A1", "A2", "A3", "SDA", "SCL", "TX", "RX", "SCK", "MISO"]
    + ["MOSI", "NEOPIXEL", "BUTTON", "SDA1", "SCL1"],
    "pajenicko_picopad": [*_GAME_CONSOLE, "LED", "SDA", "SCL", "A0", "A1", "A2"],
    "pimoroni_picosystem": [*_GAME_CONSOLE, "LED_R", "LED_G", "LED_B", "CHARGE_STAT"],
    "RASPBERRY_PI_4B": [f"D{number}" for number in range(28)] + ["SDA", "SCL"],
}

# By the name of its wiring file, where each handheld has its keys: up, down, left, right, A, B.
KEY_PINS = {
    "pico": ("GP10", "GP11", "GP12", "GP13", "GP14", "GP15"),
    "macropad": ("KEY2", "KEY8", "KEY4", "KEY6", "KEY12", "KEY10"),
    "qtpy": ("A0", "A1", "A2", "A3", "SDA", "SCL"),
    "picopad": _PAD,
    "picosystem": _PAD,
    "waveshare": ("GP2", "GP18", "GP16", "GP20", "GP15", "GP17"),
    "bonnet": ("D17", "D22", "D27", "D23", "D5", "D6"),
}
