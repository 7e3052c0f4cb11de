"""Find the board, and run the referee on it."""

import boards
from shell.app import run

run(boards.find())
