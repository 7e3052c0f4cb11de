"""Drivers that get the picture onto each kind of display."""
