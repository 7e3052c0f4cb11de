"""Random missions and dealt terrain: the same everywhere, fair by design, and flown by keys."""

import hashlib
import json
from itertools import combinations, product

import pytest

from engine.dice import seeded
from engine.geometry import MM
from engine.jets.dealt.missions import random_mission
from engine.jets.dealt.terrain import deal_terrain
from engine.jets.phases import CLOUD, PEAK
from engine.setup import Setup
from handheld import record, state, statements
from micropython import run_micropython
from readers.missions import read_mission
from saves.setups import pack_fighter
from sim.commands.mission import mission_file
from sim.compile.firmware import copy_sources

STILL = {"TALLYHO_MOTION": 0}
PINNED = {
    1: "1 Red Fell Raid",
    42: "42 Pine Fell Stand",
    1234: "1234 Owl Pass Duel",
    9999: "9999 Owl Hill Raid",
}
SCENE = ("title", "table", "rounds", "fighter", "target", "cloud", "peak", "at", "goal", "pilot")
DESCRIBE = """
def describe(number):
    setup, brief = random_mission(number)
    squads = [[[one.name, one.hp] + list(one.dial) for one in own] for own in setup.squads]
    scene = [[list(item) for item in own] for own in (setup.terrain, setup.starts, setup.goals)]
    return [setup.title, brief, setup["rounds"], squads, scene]
"""


def scene(text):
    return sorted(line for line in text.splitlines() if line.split()[0] in SCENE)


def terrain(player):
    return statements(player, "cloud") + statements(player, "peak")


def key_in(player, number):
    player.pick("Jets missions")
    player.point_at("Mission by number", "up")
    player.press("a")
    for digit, shown in zip(f"{number:04}", "0001", strict=True):
        player.press(*["up"] * ((int(digit) - int(shown)) % 10), "right")
    player.press("a")


def start(player):
    while not player.sees("You fly  <"):
        player.press("a")
    player.pick("Start")


def test_a_number_is_the_same_mission_in_every_release():
    assert {number: random_mission(number)[0].title for number in PINNED} == PINNED
    files = "".join(mission_file(number) for number in range(1, 10000, 101))
    assert hashlib.sha256(files.encode()).hexdigest()[:16] == "2419476591840e38"


def test_micropython_deals_the_same(tmp_path):
    copy_sources(tmp_path)
    script = "import json\nfrom engine.jets.dealt.missions import random_mission\n" + DESCRIBE
    here = {}
    exec(script, here)
    there = run_micropython(
        tmp_path, script + "for n in range(1, 10000, 101): print(json.dumps(describe(n)))"
    )
    assert list(map(json.loads, there.splitlines())) == [
        here["describe"](number) for number in range(1, 10000, 101)
    ]


def test_the_file_reads_back_as_the_mission_that_was_dealt(tmp_path):
    def contents(setup):
        squads = [[pack_fighter(one) for one in squad] for squad in setup.squads]
        settings = [setup[setting.name] for setting in setup.settings]
        return setup.title, setup.seats, settings, squads, setup.terrain, setup.starts, setup.goals

    for number in range(1, 10000, 67):
        (tmp_path / "m.txt").write_text(mission_file(number))
        mission, (setup, brief) = read_mission(str(tmp_path / "m.txt")), random_mission(number)
        assert (contents(mission.setup), mission.brief) == (contents(setup), brief)


def test_they_vary_and_none_is_larger_than_the_citadel():
    setups = [random_mission(number)[0] for number in range(1, 301)]
    assert len({setup.title.split()[-1] for setup in setups}) == 7
    shapes = {(*setup.terrain, *map(pack_fighter, setup.squads[0])) for setup in setups}
    assert len(shapes) == len(setups)
    assert {sum(map(len, setup.squads)) for setup in setups} == {2, 3, 4, 5, 6}


@pytest.mark.parametrize("number", ["0", "10000", "-1", "1.5", "ten", "", "٣", "9" * 5000])
def test_a_bad_number_is_refused(tallyho, number):
    status, printed, complaint = tallyho("mission", number)
    assert (status, printed) == (2, "") and "from 1 to 9999" in complaint


def test_the_commands_take_its_file(tallyho, tmp_path):
    path = tmp_path / "mission.txt"
    path.write_text(tallyho("mission", "0042")[1])
    assert PINNED[42] in tallyho("check", path)[1]
    assert tallyho("arena", "jets", "--mission", path, "--matches", 1)[0] == 0
    assert tallyho("print", "jets", "--mission", path, "-o", tmp_path / "kit.pdf")[0] == 0


def test_the_handheld_flies_the_same_one_whatever_its_roster(switch_on, tmp_path):
    (tmp_path / "own.csv").write_text("name,hp,atk,def,dial\nF38,1,1,0,F1\n")
    player = switch_on(settings={"TALLYHO_FIGHTERS": tmp_path / "own.csv", **STILL})
    key_in(player, 1234)
    assert " ".join(player.machine.transcript.lines()[:-1]) == " ".join(
        (PINNED[1234], random_mission(1234)[1])
    )
    start(player)
    player.play(4)
    player.press("power")
    player.pick("Resume")
    assert scene(record(player)) == scene(mission_file(1234))
    player.menu("Corrections", "Concede", "Ace")
    player.pick("Next mission")
    assert player.machine.text().startswith("1235 ")
    player.press("b")
    player.point_at("Mission 1234")
    assert player.sees("Mission 1234  ◎▼★")


def test_the_number_after_the_last_is_the_first(switch_on):
    player = switch_on(settings=STILL)
    key_in(player, 9999)
    start(player)
    player.menu("Corrections", "Concede", "Ace")
    player.pick("Next mission")
    assert player.machine.text().startswith(PINNED[1])


def test_no_number_opens_nothing(switch_on):
    player = switch_on()
    key_in(player, 0)
    assert player.sees("Pick from 1 to 9999")


def test_one_press_deals_a_fresh_one(switch_on):
    player, titles = switch_on(settings=STILL), set()
    player.pick("Jets missions")
    for _ in range(3):
        player.point_at("Random mission", "up")
        player.press("a")
        titles.add(player.machine.transcript.lines()[0])
        player.press("b")
    assert len(titles) == 3
    player.press("a")
    start(player)
    player.machine.shortest_nap_ms = 50
    player.play()
    assert state(player)["over"]


@pytest.mark.parametrize(("width", "depth"), [(400, 400), (401, 2000), (913, 677), (2000, 2000)])
def test_terrain_is_even_apart_and_clear_of_the_zones(width, depth):
    for seed, players, kinds in product(range(25), (2, 4), ([CLOUD], [PEAK], [CLOUD, PEAK])):
        setup, zone = Setup("jets"), min(width, depth) // 4
        setup["table width"], setup["table depth"], setup["players"] = width, depth, players
        setup["zone"] = zone
        squares = deal_terrain(setup, kinds, seeded(seed))
        turned = [(kind, width * MM - x, depth * MM - y, side) for kind, x, y, side in squares]
        assert sorted(turned) == squares and 3 <= len(squares) <= 6
        assert {square[0] for square in squares} == set(kinds)
        for _, x, y, side in squares:
            assert 40 * MM <= side <= 300 * MM
            assert y - side // 2 > zone * MM and x - side // 2 > zone * MM * (players > 2)
        for one, other in combinations(squares, 2):
            assert max(abs(one[1] - other[1]), abs(one[2] - other[2])) > (one[3] + other[3]) // 2


def test_terrain_is_dealt_at_setup_kept_for_a_rematch_and_taken_off(switch_on):
    player = switch_on(settings=STILL)
    player.start("jets", {"Rules": "advanced", "Terrain": "both"})
    dealt = terrain(player)
    assert {line.split()[0] for line in dealt} == {"cloud", "peak"}
    player.press("power")
    player.pick("Resume")
    player.press("a")
    assert player.sees("Lay a cloud") and player.sees(dealt[0].split()[1] + " from the left")
    player.menu("Corrections", "Concede", "Blue")
    player.pick("Rematch")
    assert terrain(player) == dealt
    player.press("power")
    player.start("jets")
    assert terrain(player) not in ([], dealt)
    for settings in ({"Terrain": "none"}, {"Terrain": "peaks", "Rules": "basic"}):
        player.press("power")
        player.start("jets", settings)
        assert terrain(player) == []
