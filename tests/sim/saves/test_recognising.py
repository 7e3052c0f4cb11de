"""Missions of one title are told apart, however their matches begin."""

from pathlib import Path

import pytest

from engine.setup import BUILT_IN, RANDOM
from readers.missions import read_mission, tips_for
from saves.logbook import file_source
from saves.matches import read_match
from saves.store import Store
from sim.handheld.flash import Flash
from sim.inputs.missions import find_mission

OURS = find_mission(Path("The Escort"))
OUR_TIPS = [text for number, text in read_mission(str(OURS)).tips if number == 1]
MINE = (
    'game jets\ntitle "The Escort"\ntip 1 "{}"\n'
    "fighter A1 Kite hp 2 atk 2 def 0 dial F1\nfighter B1 Owl hp {} atk 2 def 0 dial F1\n"
)
LONG = "The Escort, made harder for the club on Saturday {}.txt"
NAMES = ["mine.txt", OURS.name, LONG.format(1), LONG.format(2)]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "missions").mkdir()
    for hp, name in enumerate(NAMES, 1):
        (tmp_path / "missions" / name).write_text(MINE.format(name, hp))
    return tmp_path / "missions"


@pytest.fixture
def take_up(tallyho, tmp_path, folder):
    """Gives the match's source and first tips, and then its export."""

    def run(record):
        (tmp_path / "flash.bin").unlink(missing_ok=True)
        (keys := tmp_path / "keys").write_text("")
        assert tallyho("run", "--state", tmp_path, "--record", record, "--keys", keys)[0] == 0
        store = Store(Flash(tmp_path / "flash.bin"))
        setup = read_match(store, store.slot("jets"))[0]
        (exported := tmp_path / "match.txt").write_text(tallyho("export", "--state", tmp_path)[1])
        return (setup.source, tips_for(setup, str(folder), 1)), exported

    return run


@pytest.mark.parametrize("name", [*NAMES, None])
def test_a_mission_and_its_export_have_its_own_medals_and_tips(take_up, folder, name):
    found, exported = take_up(folder / name if name else "The Escort")
    assert found == ((file_source(name), [name]) if name else (BUILT_IN, OUR_TIPS))
    assert take_up(exported)[0] == found


@pytest.mark.parametrize("change", ["arc 180", "table 900 850", "base 30"])
def test_a_variant_from_elsewhere_is_none_of_those_listed(take_up, tmp_path, change):
    (tmp_path / "new.txt").write_text(f'{OURS.read_text()}{change}\ntip 1 "More"\n')
    (source, tips), exported = take_up(tmp_path / "new.txt")
    assert source not in (0, BUILT_IN, *map(file_source, NAMES)) and tips == [*OUR_TIPS, "More"]
    assert take_up(exported)[0] == (source, tips)


def test_a_random_mission_from_its_file_is_the_handhelds_own(take_up, tallyho, tmp_path):
    (tmp_path / "77.txt").write_text(tallyho("mission", 77)[1])
    (source, _), exported = take_up(tmp_path / "77.txt")
    assert source == RANDOM == take_up(exported)[0][0]
