"""Sets up .venv in a checkout when it needs to, then runs `tallyho` there. Needs only Python.

python3 sim/start.py              the simulator
python3 sim/start.py deploy       or any other `tallyho` command
python3 sim/start.py test [...]   the quick tests; add `-m slow` for the rest
"""

import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def set_up(extras: str) -> None:
    """Install, unless these same requirements were installed before."""
    stamp, wanted = VENV / f"installed{extras}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {VENV}; this happens once.", file=sys.stderr)
    if not list(PROGRAMS.glob("pip*")):
        if not importlib.util.find_spec("ensurepip"):
            sys.exit("This Python cannot make a venv. On Debian or Ubuntu, install python3-venv.")
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    # -I keeps our code.py from hiding the standard `code` module.
    pip = [str(PROGRAMS / "python"), "-I", "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "-e", f"{ROOT}{extras}"], check=True)
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        print("Tallyho needs Python 3.11 or later.", file=sys.stderr)
        return 2
    testing = arguments[:1] == ["test"]
    try:
        set_up("[test,lint]" if testing else "")
    except subprocess.CalledProcessError:
        print("Setting up failed; the lines above say why.", file=sys.stderr)
        return 2
    if testing:
        quick = ["-n", "auto", "--dist", "worksteal", "-m", "not slow"]  # a later -m replaces this
        return subprocess.call([str(PROGRAMS / "pytest"), *quick, *arguments[1:]], cwd=ROOT)
    return subprocess.call([str(PROGRAMS / "tallyho"), *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
