"""Find the board, and run the referee on it."""

import sys

# The drive's root is searched first, where an owner's folder named `games` would hide ours.
for folder in sys.path[:]:
    if folder.endswith("lib"):
        sys.path.remove(folder)
        sys.path.insert(0, folder)

import boards  # noqa: E402
from shell.app import run  # noqa: E402

run(boards.find())
