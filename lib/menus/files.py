"""The players' own file if there is one, and the built-in one if not."""

from __future__ import annotations

import data
from readers.text import BadFile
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
    """None if the players would rather mend their file. The built-in one has its `usual` name."""
    name = path.replace("\\", "/").split("/")[-1]
    try:
        return read(path)
    except BadFile as error:
        cause = f"Line {error.line}: {error.cause}" if error.line else error.cause
    except OSError as error:
        if error.errno == _NO_SUCH_FILE and path == usual:
            return read(data.path(usual))
        is_missing = error.errno == _NO_SUCH_FILE
        cause = f"There is no file {path}" if is_missing else f"It cannot be read: {error}"
    name = fit(name, 100)
    yield from message(canvas, name, plain(cause))
    rows = (f"Use the built-in {kind}", "Go back")
    if (yield from choose(canvas, name, rows, ask="This file cannot be used.")) == 0:
        return read(data.path(usual))
    return None
