"""The player's roster or card if there is one, and the built-in one if not."""

from __future__ import annotations

import data
from engine import load
from readers.text import BadFile
from ui.font import fit, plain
from ui.widgets import choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shell.device import Device
    from ui.keys import Flow

_BUILT_IN = {"roster": "fighters.csv", "card": "card.txt"}
_NO_SUCH_FILE = 2  # errno


def built_in(kind: str) -> Any:
    return _reader(kind)(data.path(_BUILT_IN[kind]))


def read(device: Device, kind: str) -> Flow:
    """The "roster" or the "card"; None if the player would rather mend their file."""
    path = device.board.roster_file if kind == "roster" else device.board.card_file
    try:
        return _reader(kind)(path)
    except BadFile as error:
        cause = f"Line {error.line}: {error.cause}" if error.line else error.cause
    except OSError as error:
        if error.errno == _NO_SUCH_FILE:
            return built_in(kind)
        cause = f"It cannot be read: {error}"
    name = fit(path.replace("\\", "/").split("/")[-1], 100)
    yield from message(device.canvas, name, plain(cause))
    rows = (f"Use the built-in {kind}", "Go back")
    if (yield from choose(device.canvas, name, rows, ask="This file cannot be used.")) == 0:
        return built_in(kind)
    return None


def _reader(kind: str) -> Any:
    return getattr(load("readers." + kind), "read_" + kind)
