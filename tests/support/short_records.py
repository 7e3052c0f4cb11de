"""Matches from records that are written on one line, with "; " between statements."""

from pathlib import Path
from tempfile import TemporaryDirectory

from engine.match import Match
from sim.saves.transcribing import transcribe


def replay(record):
    with TemporaryDirectory() as folder:
        path = Path(folder, "record.txt")
        path.write_text(record.replace("; ", "\n"))
        logged = transcribe(path, (), None)
    match = Match(logged.setup)
    for action in logged.actions:
        match.perform(action)
    return match
