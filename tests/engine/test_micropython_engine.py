"""The engine, as deployed, gives on MicroPython exactly what it gives on the desktop."""

import json
import random

import pytest

from engine import Refused
from engine.dice import seeded
from engine.game import tell
from engine.record.reader import Replay
from engine.record.writer import write_record
from matches import CASES, GAMES_AND_MODES, case_card, random_match
from micropython import find_micropython, run_micropython
from sim.compile.firmware import copy_sources
from sim.inputs.files import load_roster

REPLAY = """
import json, sys
from engine import Refused
from engine.game import tell
from engine.record.reader import Replay
from readers.card import read_card
from readers.roster import read_roster

roster, card = read_roster("lib/data/fighters.csv"), read_card(sys.argv[1])
for path in sys.argv[2:]:
    replay = Replay(roster, card)
    with open(path) as file:
        text = file.read()
    try:
        print(json.dumps([[tell(event) for _, event in replay.calls(text)], replay.summary()]))
    except Refused as refusal:
        print(json.dumps(str(refusal)))
"""

PLAY_UNDO_AND_WRITE = """
import json, sys
from engine import GAMES
from engine.dice import seeded
from engine.jets.fighters import Fighter
from engine.match import Match
from engine.record.writer import write_record
from engine.setup import Setup
from readers.card import read_card

for game in GAMES:
    setup, chance = Setup(game), seeded(5)
    setup.card = read_card(sys.argv[1])
    setup.squads = [[Fighter('No. "1"', 4, 3, 1, range(15))] * 2] * 2
    match = Match(setup)
    for count in range(60):
        choices = match.state.choices()
        match.play(choices[chance.below(len(choices))] if choices else match.deal(chance))
        if count % 25 == 24 or match.state.over:
            match.rewind(len(match.log) - 1, True)
        if count == 10:
            match.forget_history()
    print(json.dumps(write_record(match)))
"""


@pytest.fixture(scope="module")
def drive(tmp_path_factory):
    find_micropython()
    folder = tmp_path_factory.mktemp("drive")
    copy_sources(folder)
    return folder


def assert_replays_alike(drive, paths):
    lines = run_micropython(drive, REPLAY, CASES / "card.txt", *paths).splitlines()
    for path, line in zip(paths, lines, strict=True):
        replay = Replay(load_roster(None), case_card())
        try:
            calls = [tell(event) for _, event in replay.calls(path.read_text())]
        except Refused as refusal:
            assert json.loads(line) == str(refusal), path
        else:
            assert json.loads(line) == [calls, replay.summary()], path


def test_every_case(drive):
    assert_replays_alike(drive, sorted([*CASES.glob("matches/*.txt"), *CASES.glob("refused/*")]))


def test_random_matches_with_corrections(drive, tmp_path):
    for seed, (game, mode) in enumerate(GAMES_AND_MODES * 2):
        match = random_match(random.Random(seed), game, mode, actions=80, corrections=0.1)
        (tmp_path / f"{seed}.txt").write_text(write_record(match))
    assert_replays_alike(drive, sorted(tmp_path.iterdir()))


def test_undo_snapshots_and_the_writer(drive, monkeypatch, capsys):
    card = str(CASES / "card.txt")
    monkeypatch.setattr("sys.argv", ["-c", card])
    exec(PLAY_UNDO_AND_WRITE, {})
    on_desktop = capsys.readouterr().out
    assert on_desktop.count("snapshot") == 4
    assert run_micropython(drive, PLAY_UNDO_AND_WRITE, card) == on_desktop


def test_a_seed_gives_the_same_dice(drive):
    script = "from engine.dice import seeded; print(seeded(123456789).roll(200))"
    assert json.loads(run_micropython(drive, script)) == seeded(123456789).roll(200)


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip), ("true", pytest.fail)])
def test_a_missing_micropython_is_skipped_except_in_ci(monkeypatch, tmp_path, ci, outcome):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", ci)
    with pytest.raises(outcome.Exception, match="not on PATH"):
        find_micropython()
