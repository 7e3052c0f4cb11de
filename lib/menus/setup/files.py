"""The players' own file if there is one, and the built-in one if not."""

from __future__ import annotations

import data
from readers.text import BadFile, encodable
from ui.font import fit, plain
from ui.widgets import choose, message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from ui.canvas import Canvas
    from ui.keys import Flow

    Contents = TypeVar("Contents")

_NO_SUCH_FILE = 2  # errno


def open_file(
    canvas: Canvas, read: Callable[[str], Contents], path: str, usual: str, kind: str
) -> Flow[Contents | None]:
    """Read a file, or return None if the players would rather mend it.

    The built-in one has its `usual` name.
    """
    try:
        return read(path)
    except (BadFile, OSError) as fault:
        if path == usual and _is_missing(fault):
            return read(data.path(usual))
        name = yield from tell_fault(canvas, path, fault)
    rows = (f"Use the built-in {kind}", "Go back")
    if (yield from choose(canvas, name, rows, ask="This file cannot be used.")) == 0:
        return read(data.path(usual))
    return None


def tell_fault(canvas: Canvas, path: str, fault: BadFile | OSError) -> Flow[str]:
    """Say why a file cannot be used. Return its name, as a title."""
    if isinstance(fault, BadFile):
        cause = f"Line {fault.line}: {fault.cause}" if fault.line else fault.cause
    elif _is_missing(fault):
        cause = f"There is no file {path}"
    else:
        cause = f"It cannot be read: {fault}"
    name = fit(encodable(path).replace("\\", "/").split("/")[-1], 100)
    yield from message(canvas, name, plain(encodable(cause)))
    return name


def _is_missing(fault: Exception) -> bool:
    return isinstance(fault, OSError) and fault.errno == _NO_SUCH_FILE
