import runpy
from pathlib import Path

import pytest

runpy.run_path(str(Path(__file__).parent.parent / "sim" / "entry.py"))["mount"]()


@pytest.fixture
def tallyho(capsys):
    """Runs the command in this process; gives (exit status, standard output, standard error)."""
    from sim.cli import main

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run
