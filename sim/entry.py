"""The `tallyho` command's entry point: mount the project as a board mounts its drive."""

import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def mount() -> None:
    """Make `engine`, `boards`, `sim` and everything in `lib/` importable.

    They go after the standard library, whose `code` module our code.py would hide, and before
    installed packages, which might hide ours.
    """
    folders = [str(ROOT), str(ROOT / "lib")]
    sys.path[:] = [folder for folder in sys.path if folder not in folders]
    after = sys.path.index(sysconfig.get_path("stdlib")) + 1
    sys.path[after:after] = folders


def main() -> int:
    mount()
    from sim.cli import main as run_command

    return run_command(sys.argv[1:])
