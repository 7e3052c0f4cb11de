"""Follows docs/dev/adding.md in a copy of the checkout, and plays the new game there."""

import shutil
import subprocess
import sys

from paths import TESTS
from sim.entry import ROOT

PLAY = """
import runpy
runpy.run_path("sim/entry.py")["mount"]()

from sim.handheld.machine import Machine
from sim.handheld.player import Player

machine = Machine(None, {"TALLYHO_SEED": 7, "TALLYHO_MOTION": 0})
machine.power_on()
player = Player(machine)
player.start("nim", {"South": "ace"})
player.play(4)
before = machine.text()
for row in ("Status", "Hint", "History", "Rules"):
    player.menu(row)
    print(machine.text())
    machine.power_off()
    machine.power_on()
    player.pick("Resume")
    assert machine.text() == before, machine.text()
player.play(40)
assert player.finished and not machine.transcript.flaws
print(machine.text())
machine.power_off()

import sys
from sim.handheld.hardware.radio import Radio
sys.path.append(sys.argv[1])
from calling import LOOPBACK, Served

with Radio(LOOPBACK, 0) as radio:
    served = Served(radio, None, {"TALLYHO_SEED": 7} | radio.settings(), False)
    with served.machine:
        served.player.start("nim", {"South": "ace"})
        phone = served.phone("A")
        print(served.get("/scene")["title"])
        while not served.watch()["over"]:
            phone.look()
            if phone.own["ask"]:
                print("Tapped", phone.labels()[0])
                assert phone.answer(0) == 200
        print("On the page,", served.history()[-1]["calls"][-1]["text"])
"""


def insert(path, before, text):
    source = path.read_text(encoding="utf-8")
    assert before in source
    path.write_text(source.replace(before, text + before, 1), encoding="utf-8")


def test_a_game_added_as_the_manual_says_is_played_saved_and_resumed(tmp_path):
    for folder in ("boards", "engine", "lib", "sim"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "code.py", tmp_path)
    shutil.copytree(TESTS / "cases" / "nim", tmp_path, dirs_exist_ok=True)
    insert(tmp_path / "engine/events.py", "FIRST_REASON =", "TOOK = 98\nSTICKS_SET = 99\n")
    sentences = 'kinds.TOOK: "{player} takes {n}", kinds.STICKS_SET: "{n} sticks are left", '
    insert(tmp_path / "engine/wording.py", "kinds.ROLLED:", sentences)
    insert(tmp_path / "engine/__init__.py", "class Refused", 'GAMES += ("nim",)\n')
    insert(tmp_path / "sim/handheld/player.py", '"jets": "Jets"', '"nim": "Nim", ')

    done = subprocess.run(
        [sys.executable, "-I", "-c", PLAY, TESTS / "support"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    for words in (" left", "multiple of three", "Ace takes", "The aim", "Ace wins"):
        assert words in " ".join(done.stdout.split())
    assert "Tapped Amber takes 1" in done.stdout and "On the page, Ace wins" in done.stdout
