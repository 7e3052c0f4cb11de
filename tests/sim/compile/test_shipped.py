"""Whole matches under MicroPython, on the compiled files that ship, from code.py to the bus."""

import ast
from functools import cache, partial

import pytest

from engine import GAMES
from handheld import play_until
from micropython import copy_standins, find_micropython, run_micropython
from paths import TESTS
from sim.bench import scripts
from sim.bench.recording import recorder
from sim.compile import firmware
from sim.compile.compiler import MICROPYTHON
from sim.deploy.small_drive import fitted, needed
from sim.handheld.hardware.oled import Oled
from sim.handheld.player import Stuck

# A 64-bit MicroPython needs more than a board does for the same objects.
MICROPYTHON_HEAP = {"jets": "240K", "biplanes": "224K", "baron": "224K", "solo": "224K"}
PICO_W_HEAP = "272K"  # it has 16 KB more than a Pico, and spends some on its pack
POWER_ON = "import chip; chip.power_on()"

each_game = pytest.mark.parametrize("game", GAMES)


@cache
def whole_match(game):
    for seed in range(1, 6):
        try:
            return scripts.whole_match(game, seed)
        except Stuck:  # it was over before its hint or its undo
            continue
    return scripts.whole_match(game, 6)


def deploy(folder, board_id="raspberry_pi_pico", options=""):
    """As `tallyho deploy` does with these options."""
    find_micropython()
    is_compiled, is_shrunk = "--source" not in options, "--keep-names" not in options
    files = firmware.shipped_files(MICROPYTHON if is_compiled else None, is_shrunk)
    for name, content in fitted(files, board_id, is_compiled and is_shrunk).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    (folder / "saves.bin").write_bytes(b"\xff" * 16384)
    for owners in ("data", "games"):  # at the root, which is searched before lib/
        (folder / owners).mkdir()
    copy_standins(folder)
    return folder


@pytest.fixture(scope="module")
def drive(tmp_path_factory):
    return deploy(tmp_path_factory.mktemp("drive"))


def play_on_micropython(drive, recording, heap):
    """The display's memory after the boot and after each of the recording's keys, and the store."""
    (drive / "store.bin").write_bytes(recording.store_before)
    oled, screens = Oled(), []
    for keys in " ".join(recording.keys).split("power"):
        (drive / "keys.txt").write_text("\n".join(keys.split()))
        settings = {"TALLYHO_SEED": str(recording.seed)}
        if any(press.picks("Settings") for press in recording.presses):
            settings["TALLYHO_MOTION"] = "0"  # as when it was recorded, for it hides a row there
        run = partial(run_micropython, drive, POWER_ON, heap=heap, settings=settings)
        carried = run().split()
        while carried:  # over a reload
            carried = run(*carried).split()
        for message in (drive / "bus.txt").read_text().splitlines():
            if message:
                oled.receive(bytes.fromhex(message))
            else:
                screens.append(bytes(oled.ram))
    return screens, (drive / "store.bin").read_bytes()


def assert_plays_alike(drive, recording, heap):
    screens, store = play_on_micropython(drive, recording, heap)
    for index, (press, screen) in enumerate(zip(recording.presses, screens, strict=True)):
        assert screen == press.screen, f"key {index}, {press.key} at {press.title_before!r}"
    assert len(set(screens)) > 10
    assert store == recording.store_after


@each_game
@pytest.mark.slow
def test_a_whole_match_has_the_simulators_pixels_in_a_fixed_heap(drive, game):
    assert_plays_alike(drive, whole_match(game), MICROPYTHON_HEAP[game])


@pytest.mark.slow
def test_a_small_drives_files_play_alike(tmp_path):
    small = deploy(tmp_path, "raspberry_pi_pico_w")
    assert not (small / "lib" / "games" / "jets").exists()  # it is in the pack
    assert_plays_alike(small, whole_match("jets"), PICO_W_HEAP)


@pytest.mark.slow
def test_a_small_drive_keeps_every_module_that_its_code_imports():
    files = firmware.shipped_files(MICROPYTHON)
    kept = {*map(firmware.module_name, needed(files, "raspberry_pi_pico_w", True))}
    linked = {
        firmware.module_name(path): ast.parse(source)
        for path, source in firmware.own_files(linked=True).items()
        if path.endswith(".py")
    }
    imported = {
        name
        for module in kept & linked.keys()
        for node in ast.walk(linked[module])
        if isinstance(node, ast.ImportFrom)
        for name in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    }
    stubs = {
        name
        for name, tree in linked.items()
        if all(isinstance(line, ast.Import | ast.ImportFrom) for line in tree.body)
    }
    packages = {name.rpartition(".")[0] for name in linked}  # a bare folder does for these
    assert (imported & stubs) - packages - kept == set()


@cache
def a_little_of_every_game():
    with recorder(7, pixels=True) as player:
        for game in GAMES:
            player.start(game, scripts.SETUPS[game])
            player.play(8)
            player.menu("Quit to home")
        player.pick("Resume")
        player.play(2)
        assert player.machine.restarts == len(GAMES)
        return player.recording("every game")


@pytest.mark.parametrize("options", ["", "--source", "--keep-names", "--source --keep-names"])
@pytest.mark.slow
def test_every_kind_of_build_plays_every_game(tmp_path, options):
    drive = deploy(tmp_path, options=options)
    assert any(drive.rglob("*.mpy")) == ("--source" not in options)
    assert_plays_alike(drive, a_little_of_every_game(), None)


def setups_and_the_logbook(player):
    player.pick("Jets", "Squads", "A1", "Stats")
    player.press("right", "a", "b")
    player.pick("More", "Names")
    player.press("right", "a", "up", "a", "b", "b")
    player.pick("Start")
    player.play(14)
    player.menu("Luck")
    player.press("a", "a")
    player.pick("Quit")
    player.start("jets")  # over the unfinished one
    player.menu("Corrections", "Concede", "Blue")
    player.pick("Luck")
    player.press("b")
    player.pick("Home")
    player.start("solo", {"Mode": "table"})
    player.play(5)
    player.menu("Corrections", "Set")
    player.set("Amber", 10)
    player.press("a")
    player.pick("Home", "Logbook", "Best")
    player.press("b")
    player.pick("Amber")
    player.press("a")
    player.pick("Clear them")


def house_rules_and_missions(player):
    player.pick("Jets")
    player.set("Players", 3)
    player.pick("Teams")
    player.press("right", "down", "right", "a")
    player.set("Rules", "advanced")
    player.press("a", "b")
    player.pick("Squads", "A1", "About")
    player.press("b")
    player.pick("Stats")
    player.press("up", "right", "up", "right", "a", "up", "up", "a")
    player.pick("Deal")
    player.press("b")
    player.pick("More", "Handicaps")
    player.press("right", "a", "b", "b")
    player.pick("Jets missions")
    player.open_mission("The Escort")
    player.set("You fly", "side B")
    player.set("Player A", "human")
    player.pick("Briefing")
    while not player.sees("* Briefing"):
        player.press("a")
    player.pick("Start")
    player.menu("Status")
    while not player.sees("Match menu"):
        player.press("a")
    player.pick("Corrections", "Concede", "Blue", "Home", "Jets missions")


def tools_and_settings(player):
    player.pick("Table tools", "Dice tray")
    player.press("right", "a", "down", "a", "b", "a", "up", "up", "a", "a", "b")
    player.pick("Odds", "Jets")
    player.press("right", "b", "b")
    player.pick("Counters")
    player.press("right", "a", "up", "a", "up", "a")
    player.pick("Set to 0")
    player.press("b")
    player.pick("Arc and range")
    player.press("right", "b")
    player.pick("Are the dice")
    player.press("b")
    player.pick("Rules", "Jets")
    player.press("power")
    player.pick("Settings")
    player.press("left")
    player.pick("Test the keys")
    player.press("a", "hold-b", "b")


def a_tracked_tables_corrections(player):
    player.start("jets", {"Mode": "tracked"})
    player.pick("By hand", "A2")
    player.press("up", "a", "a")
    play_until(player, "Dispute")
    player.menu("Status")
    player.press("a", "a")
    player.pick("My dials", "Amber")
    player.press("right", "a", "right")
    player.pick("History")
    player.press("up", "b")
    player.pick("Corrections", "Nudge", "A1")
    player.press("up", "a", "right", "a")
    player.menu("Corrections", "Overrule", "Overrule")
    player.menu("Corrections", "Go on with pieces", "Use the pieces")


def a_cards_corrections(player):
    player.start("baron", {"Mode": "tracked"})
    player.play(8)
    player.menu("Status")
    player.press("a", "a")
    player.pick("Corrections", "Nudge", "Blue")
    player.press("right", "a")
    player.menu("History")


@pytest.mark.parametrize(
    "tour",
    [
        setups_and_the_logbook,
        house_rules_and_missions,
        tools_and_settings,
        a_tracked_tables_corrections,
        a_cards_corrections,
    ],
)
@pytest.mark.slow
def test_rare_menus_work_as_linked(drive, tour, request):
    """A name that the build has lost shows only when its line runs."""
    roster = (TESTS / "cases" / "faults" / "twin-names.csv").read_bytes()
    (drive / "fighters.csv").write_bytes(roster)
    request.addfinalizer((drive / "fighters.csv").unlink)
    with recorder(7, pixels=True, files={"fighters.csv": roster}) as player:
        tour(player)
        recording = player.recording(tour.__name__)
    assert_plays_alike(drive, recording, None)


@pytest.mark.slow
def test_too_small_a_heap_is_noticed(drive):
    with pytest.raises(AssertionError, match="MemoryError"):
        play_on_micropython(drive, whole_match("jets"), "120K")
