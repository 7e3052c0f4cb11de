"""The product's code.py, but it answers `heap` on the serial port with the bytes in use."""

import gc

import boards
from shell.app import run

board = boards.find()
read_line = board.serial_line


def serial_line() -> "str | None":
    line = read_line()
    if line == "heap":
        gc.collect()
        print("@@answer", gc.mem_alloc())  # type: ignore[attr-defined]
    return line


board.serial_line = serial_line  # type: ignore[method-assign]
run(board)
