"""Whole matches by the protocol on the compiled files, whose names the build has changed."""

import json

import pytest

from calling import jets
from micropython import copy_standins, find_micropython, run_micropython
from sim.compile import firmware
from sim.compile.compiler import MICROPYTHON
from sim.handheld.flash import Flash
from sim.inputs.files import BUILT_IN
from sim.saves.taking_up import read_match, with_match

# It resumes the saved match with one key, and then gives each question the next of its answers.
PLAY = """
import json, chip, boards
from shell.hosted import Hosted

board = boards.find()
board.network = "page"
hosted = Hosted(board)

def run(naps):
    while naps:
        if nap := next(hosted.main_loop):
            chip.now, naps = chip.now + nap, naps - 1

def ask(method, target):
    status, text = hosted.answer_page(method, target)
    assert status in (200, 422), (target, text)
    return json.loads(text) if status == 200 else None

for is_down in (True, False):
    run(20)
    chip._switch("a", is_down)
run(20)
for count in range(2000):
    run(1)
    match = ask("GET", "/view")["match"]
    if match["over"]:
        break
    own = ask("POST", "/seat?seat=" + "ABCDEF"[match["asked"][0]])["own"]
    parts = own["ask"].get("parts") or [own["ask"]]
    picks = [(count * count // 3 + at) % len(part["choices"]) for at, part in enumerate(parts)]
    choice = parts[0]["choices"][picks[0]]
    if "free" in choice:
        picks += [choice["free"]["angle"]] if "angle" in choice["free"] else choice["ghost"]
    pick = ",".join(map(str, picks))
    ask("POST", "/answer?seat=%s&ticket=%s&pick=%s" % (own["letter"], own["ticket"], pick))
first, calls = 0, []
while first < match["length"]:
    chapter = ask("GET", "/history?from=%d" % first)
    first = chapter["to"]
    calls += [call["text"] for step in chapter["steps"] for call in step["calls"]]
print(json.dumps({"match": match, "scene": ask("GET", "/scene"), "calls": calls}))
"""
ADVANCED = "rules advanced\nrounds 3\ncloud 450 450 100\npeak 200 450 60\n"
MATCHES = {
    "jets": jets(header=ADVANCED),
    "jets table": jets(header=ADVANCED + "mode table"),
    "biplanes": "game biplanes\nrounds 4",
    "baron": "game baron",
    "solo": "game solo",
    "solo table": "game solo\nmode table",
}


@pytest.fixture(scope="module")
def drive(tmp_path_factory):
    find_micropython()
    folder = tmp_path_factory.mktemp("drive")
    for name, content in firmware.shipped_files(MICROPYTHON).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    (folder / "saves.bin").write_bytes(b"\xff" * 16384)
    copy_standins(folder)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("name", MATCHES)
def test_the_page_plays_a_match_on_micropython(drive, name):
    (drive / "match.txt").write_text(MATCHES[name], encoding="utf-8")
    card = BUILT_IN / "card.txt"
    logged = read_match(drive / "match.txt", BUILT_IN / "fighters.csv", card)
    if name != "solo table":
        logged.setup.seats[1] = "rookie" if name != "solo" else "human"
    (drive / "store.bin").write_bytes(with_match(Flash().image, logged, card))
    printed = run_micropython(drive, PLAY, heap="2M", settings={"TALLYHO_SEED": "7"})
    told = json.loads(printed)  # a fault would have printed more
    assert told["match"]["over"] and told["match"]["headline"] == told["calls"][-1]
    assert told["scene"]["players"][0]["colour"] == "#ffb02e"
    assert bool(told["scene"].get("table") or told["scene"].get("card")) == ("table" not in name)
