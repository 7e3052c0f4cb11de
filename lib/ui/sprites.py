"""The radar's small pictures, as sim/assets/sprites.txt draws them."""

# build: joins games.planes.screens

import bitmaptools
import displayio

import data

SPRITE = 7  # pixels each way
# Along the sheet: a plane at each of so many headings, a target, then terrain.
HEADINGS, TARGET = 16, 16
TERRAIN = 17
PIPS = 2 * SPRITE  # beneath the solid row and the hollow one: every other pixel

SPRITES = displayio.Bitmap(128, PIPS + 2, 2)
with open(data.path("sprites.bin"), "rb") as _file:
    bitmaptools.readinto(SPRITES, _file, 1)
del _file  # it holds a sector's buffer
