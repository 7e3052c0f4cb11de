"""The font's pictures, as characters. Faces of a die are chr(1) to chr(6)."""

JET = "\x07"
BIPLANE = "\x08"
KEY_A = "\x0e"
KEY_B = "\x0f"
UP_DOWN = "\x10\x11"
LEFT_RIGHT = "\x12\x13"
POINTER = "\x14"
BONE = "\x15"
MUSTACHE = "\x16"
BARREL = "\x17"
LOST_BARREL = "\x18"
DEGREES = "\x19"
TOWARD = "\x1a"
TICK = "\x1b"
UNROLLED = "\x1c"
TURNS = "\x1d\x1e\x1f\x0b\x0c \x0d"  # hard left to hard right, a gap, and a reversal
MEDALS = "\x00\x09\x7f"  # a cup, a shield and a star, in the order of saves/logbook.py
