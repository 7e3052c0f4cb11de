"""Puts the firmware on a board's drive, or into a UF2."""
