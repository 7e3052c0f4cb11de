"""How a command writes a file: whole or not at all, and never over one of its own inputs."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sim.errors import BadInput


def check_output(output: Path, *inputs: Path | str | None) -> None:
    """Refuse an output that is one of these files, by any name or link. Call it before the work."""
    for given in inputs:
        if given and output.exists() and Path(given).exists() and output.samefile(given):
            raise BadInput(f"{output}: it would overwrite its own input, {given}")


@contextmanager
def replacing(output: Path) -> Iterator[Path]:
    """Yield a draft to write, which then takes the output's place. A failure keeps the old file."""
    try:
        if output.exists() and not output.is_file():  # a pipe or a device has nothing to keep
            yield output
            return
        if output.exists() and not os.access(output, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        target = Path(os.path.realpath(output))  # a link stays a link
        with tempfile.TemporaryDirectory(prefix=".tallyho-", dir=target.parent) as folder:
            draft = Path(folder, output.name)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise BadInput(f"{output}: cannot be written: {error.strerror or error}") from error
