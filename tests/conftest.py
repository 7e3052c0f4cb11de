import runpy
import sys
from pathlib import Path

import pytest

sys.dont_write_bytecode = False  # the firmware loads its modules anew thousands of times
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


@pytest.fixture
def switch_on():
    """Boots a simulated handheld and gives its player. Booting another switches this one off."""
    from sim.handheld.machine import Machine
    from sim.handheld.player import Player

    machines = []

    def boot(flash=None, seed=7, draws=False, settings=None, **options):
        for machine in machines:
            machine.power_off()
        machine = Machine(flash, {"TALLYHO_SEED": seed, **(settings or {})}, draws=draws, **options)
        machines.append(machine)
        machine.power_on()
        return Player(machine)

    yield boot
    for machine in machines:
        machine.power_off()
        assert machine.transcript.flaws == []
