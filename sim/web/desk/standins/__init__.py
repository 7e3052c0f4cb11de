"""What the desk has in place of libraries that MicroPython lacks. `drives.py` puts them there."""
