"""Source to .mpy.

The `mpy-cross` that we pin is MicroPython's. Its files differ from those of CircuitPython 9 and
10 only in their first byte.
"""

import functools
import subprocess
import tempfile
from pathlib import Path

from sim.errors import BadInput

CIRCUITPYTHON, MICROPYTHON = b"C", b"M"  # how each one's .mpy begins
CIRCUITPYTHON_VERSIONS, _FORMAT = (9, 10), 6  # those load only this format of .mpy


class NoCompiler(BadInput):
    """The pinned compiler is not made for this computer, or will not run on it."""


@functools.cache
def pinned_compiler() -> str:
    try:
        import mpy_cross

        mpy_cross.fix_perms()
        subprocess.run([mpy_cross.mpy_cross, "--version"], capture_output=True, check=True)
    except (ImportError, OSError, SystemExit, subprocess.CalledProcessError) as error:
        raise NoCompiler(f"mpy-cross does not run on this computer ({error})") from error
    return str(mpy_cross.mpy_cross)


def compile_module(
    path: str, source: bytes, magic: bytes, line_numbers: bool, program: str | None = None
) -> bytes:
    """`program` is a CircuitPython compiler to use in place of the pinned one."""
    if program is None:
        return magic + _run_pinned(path, source, line_numbers)[1:]
    compiled = _run(program, path, source, line_numbers)
    if not compiled.startswith(CIRCUITPYTHON):
        raise BadInput(
            f"{program}: this is MicroPython's compiler; name CircuitPython's own, or none"
        )
    if compiled[1:2] != bytes([_FORMAT]):
        raise BadInput(
            f"{program}: it writes .mpy format {int.from_bytes(compiled[1:2])}, but the board "
            f"loads only {_FORMAT}; name the mpy-cross of CircuitPython 9 or 10, or none"
        )
    return compiled


@functools.cache
def _run_pinned(path: str, source: bytes, line_numbers: bool) -> bytes:
    return _run(pinned_compiler(), path, source, line_numbers)


def _run(program: str, path: str, source: bytes, line_numbers: bool) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        given, made = Path(scratch, "in.py"), Path(scratch, "out.mpy")
        given.write_bytes(source)
        options = ["-s", path, "-o", str(made)] + ([] if line_numbers else ["-O3"])
        try:
            result = subprocess.run([program, *options, given], capture_output=True, text=True)
        except OSError as error:
            raise BadInput(f"{program}: cannot be run: {error.strerror}") from error
        if result.returncode or not made.exists():
            said = result.stderr.strip().replace(str(given), path).replace(str(made), "its output")
            why = said or f"it exited with status {result.returncode}, and wrote no .mpy"
            raise BadInput(f"{program}: could not compile {path}: {why}")
        return made.read_bytes()
