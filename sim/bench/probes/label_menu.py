"""The reference: a five-line menu written the usual way. Down moves, and A turns the page."""

import time

import board
import busio
import displayio
import keypad
import terminalio
from adafruit_display_text.label import Label
from adafruit_displayio_ssd1306 import SSD1306
from i2cdisplaybus import I2CDisplayBus

PAGES = (
    ("Jets", "Biplanes", "Beagle & Baron", "Beagle solo", "Table tools"),
    ("Start the match", "Mode: tracked", "Players: 2", "Dice: device", "More settings"),
)

displayio.release_displays()
bus = I2CDisplayBus(busio.I2C(board.GP5, board.GP4, frequency=400_000), device_address=0x3C)
display = SSD1306(bus, width=128, height=64, auto_refresh=False)
keys = keypad.Keys((board.GP11, board.GP14), value_when_pressed=False)
display.root_group = displayio.Group()
lines = [Label(terminalio.FONT, y=6 + 12 * row) for row in range(5)]
for label in lines:
    display.root_group.append(label)

page = cursor = 0
while True:
    for row, label in enumerate(lines):
        text = ("> " if row == cursor else "  ") + PAGES[page][row]
        if label.text != text:
            label.text = text
    display.refresh()
    while not ((event := keys.events.get()) and event.pressed):
        time.sleep(0.004)
    if event.key_number:
        page, cursor = 1 - page, 0
    else:
        cursor = (cursor + 1) % 5
