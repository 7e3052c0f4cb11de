"""Slips in the players' files are told, by the commands and by the handheld."""

import sys
from itertools import combinations

import pdfplumber
import pytest

from engine.record.reader import MAX_LINES
from paths import CASES

FAULTS = CASES / "faults"
MISSPELT = FAULTS / "misspelt-arms.csv"
RAID = "game jets\nrules advanced\nfighter A1 C\nfighter B1 Swift\n"
PLAIN = "game jets\nfighter A1 F38\nfighter B1 F38\n"
UNKNOWN = 'line 4: "C" flies without the unknown weapon "misile" and the unknown ability "stealthy"'


def lay_out(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(PLAIN if "raid" in name else "")


def screen(player):
    return " ".join(player.machine.text().split())


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("fighters.csv.txt", 'name it "fighters.csv"'),
        ("Fighters - Sheet1.csv", 'name it "fighters.csv"'),
        ("fighters.xlsx", 'save it as CSV UTF-8, named "fighters.csv"'),
        ("lib/fighters.csv", "move it to the top of the drive"),
        ("card (1).txt", 'name it "card.txt"'),
        ("card.docx", 'save it as plain text, named "card.txt"'),
        ("settings.toml.txt", 'name it "settings.toml"'),
        ("fighter raid.txt", 'move it into the folder "missions"'),
        ("mission/raid.txt", 'put its files in a folder named "missions"'),
        ("missions/pack/raid.txt", 'move its files up into "missions"'),
    ],
)
def test_check_names_a_near_miss_once(tallyho, tmp_path, name, remedy):
    lay_out(tmp_path, "boot_out.txt", name)
    (note,) = [line for line in tallyho("check", tmp_path)[1].splitlines() if "not read" in line]
    assert note.startswith('"' + name.removesuffix("/raid.txt"))
    assert remedy in note


def test_beside_the_real_file_only_a_second_download_is_a_near_miss(tallyho, tmp_path):
    lay_out(tmp_path, "fighters (1).csv", "fighters.xlsx", "card.txt.bak", "._card.txt")
    (tmp_path / "fighters.csv").write_bytes(MISSPELT.read_bytes())
    (tmp_path / "match.txt").write_text(PLAIN + "place A1 100 50 0\n")
    (note,) = [line for line in tallyho("check", tmp_path)[1].splitlines() if "not read" in line]
    assert note.startswith('"fighters (1).csv" is not read: name it "fighters.csv" in place of')


@pytest.mark.parametrize("name", ["fighters - Sheet1.csv", "Fighters - Sheet1 (2).csv"])
def test_a_spreadsheets_own_download_is_a_near_miss_beside_the_real_file(tallyho, tmp_path, name):
    lay_out(tmp_path, name)
    (tmp_path / "fighters.csv").write_bytes(MISSPELT.read_bytes())
    assert f'"{name}" is not read' in tallyho("check", tmp_path)[1]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_files_whose_names_are_not_utf_8_are_read_or_named(tallyho, switch_on, tmp_path):
    lay_out(tmp_path, "missions/raid\udce9.txt", "raid\udce8.txt")
    assert 'raid?.txt: "raid?"' in tallyho("check", tmp_path)[1]
    lay_out(tmp_path, "missions/void\udce9.txt")
    player = switch_on(settings={"TALLYHO_MISSIONS": tmp_path / "missions"})
    player.pick("Jets missions")
    assert '"raid?.txt" is not read' in screen(player)
    player.press("b")
    player.pick("void?")
    assert player.sees("void?.txt")
    player.press("b")
    player.open_mission("raid?")
    player.pick("Start")
    assert not player.machine.faulted and player.sees("Deploy")


def test_print_says_which_of_a_missions_words_its_fonts_lack(tallyho, tmp_path):
    (path := tmp_path / "sky.txt").write_text(PLAIN + 'title "空"\nbrief "Fly 空"\n', "utf-8")
    status, _, err = tallyho("print", "jets", "--mission", path, "-o", tmp_path / "kit.pdf")
    assert status == 0 and '"空" is "?"' in err and '"Fly 空" is "Fly ?"' in err


def test_no_cloud_is_printed_over_a_peak_on_the_map(tallyho, tmp_path):
    path, kit = tmp_path / "sky.txt", tmp_path / "kit.pdf"
    path.write_text(PLAIN + 'rules advanced\ntitle "Fog"\npeak 450 450 100\ncloud 450 450 200\n')
    assert tallyho("print", "jets", "--mission", path, "-o", kit)[0] == 0
    with pdfplumber.open(kit) as pdf:
        (sheet,) = [page for page in pdf.pages if "deploys here" in page.extract_text()]
        squares = [box for box in sheet.rects if box["fill"] and box["width"] > 20]
    sides = [box["width"] for box in squares if box["width"] == pytest.approx(box["height"])]
    assert sides[-2] == pytest.approx(2 * sides[-1])  # what is painted last lies on top


def test_check_finds_the_missions_of_a_bare_folder(tallyho, tmp_path):
    lay_out(tmp_path, "missions/raid.txt")
    status, out, _ = tallyho("check", tmp_path)
    assert (status, out.splitlines()[-1]) == (0, 'raid.txt: "raid"')


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ("Jets", "fighters.csv.txt"),
        ("Beagle & Baron", "card.txt.txt"),
        ("Jets missions", "raid.txt"),
        ("Settings", "settings.toml.txt"),
    ],
)
def test_the_handheld_names_a_near_miss_where_it_would_be_used(switch_on, tmp_path, row, name):
    lay_out(tmp_path, name)
    player = switch_on(settings={"TALLYHO_MISSIONS": tmp_path / "missions"})
    player.pick(row)
    assert f'"{name}" is not read' in screen(player)


@pytest.mark.parametrize("rules", ["basic", "advanced"])
def test_unknown_arms_are_told_under_the_advanced_rules(tallyho, switch_on, tmp_path, rules):
    options, is_told = ("jets", "--fighters", MISSPELT, "--rules", rules), rules == "advanced"
    arena = tallyho("arena", *options, "--matches", 1, "--rounds", 1, "--pilots", *["rookie"] * 2)
    for status, _, err in (arena, tallyho("print", *options, "-o", tmp_path / "kit.pdf")):
        assert (status, f"{MISSPELT}: {UNKNOWN}" in err) == (0, is_told)
    player = switch_on(settings={"TALLYHO_FIGHTERS": MISSPELT})
    player.pick("Jets")
    player.set("Rules", rules)
    player.pick("Start")
    assert ('unknown ability "Marksmen"' in screen(player)) == is_told


def test_a_mission_tells_of_its_own_fighters_unknown_arms(tallyho, tmp_path):
    (path := tmp_path / "raid.txt").write_text(RAID)
    out = tallyho("check", path, "--fighters", MISSPELT)[1]
    assert UNKNOWN in out
    assert "Marksmen" not in out


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("", "", "it needs at least 6 rounds to reach the far edge, and the match has 3"),
        ("rounds 3", "rounds 6", None),
        ("rounds 3", "rounds 3\nat A1 450 461 0", None),
        ("rounds 3", "rounds 3\nat A1 450 459 0", "at least 4 rounds"),
        ("escape A1", "hold\ngoal B escape B1", "B1 cannot escape in time"),
        ("Mule", "Top hp 1 atk 1 def 0 dial L90-1", "its dial never takes it"),
    ],
)
def test_check_notes_a_runner_that_is_too_slow(tallyho, tmp_path, old, new, note):
    text = (FAULTS / "goal-out-of-reach.txt").read_text().replace("goal B hold", "")
    (path := tmp_path / "run.txt").write_text(text.replace(old, new))
    status, out, _ = tallyho("check", path)
    assert status == 0
    assert note in out if note else "Note" not in out


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("dial\nKite,3,2,1,F1 K2", 'unknown maneuver "K2": a reversal is U2'),
        ("dial\nKite,3,2,1,F1 k-turn 3", "a reversal is U1 to U3"),
        ("dial\nKite,3,2,1,S3", "straight ahead is F3"),
        ("F1,K2\nKite,3,2,1,x,x", "a reversal is U2"),
        ("dial,Cost\nKite,3,2,1,F1,17", "points 17"),
        ("dial,Cost,Points\nKite,3,2,1,F1,5,17", "points 17"),
    ],
)
def test_other_games_words_in_a_roster(tallyho, tmp_path, rows, said):
    (path := tmp_path / "mine.csv").write_text("name,hp,atk,def," + rows)
    assert said in "".join(tallyho("check", path)[1:])


def test_a_record_past_the_limit_is_refused_before_any_call(tallyho, tmp_path):
    (path := tmp_path / "long.txt").write_text("game baron\nmode table\nroll 1" + "\n" * MAX_LINES)
    status, out, err = tallyho("replay", path)
    assert (status, out) == (2, "")
    assert f"line {MAX_LINES + 1}: a record may have at most" in err


@pytest.mark.parametrize("name", ["map-labels-hidden.txt", "caption-off-page.txt"])
def test_a_maps_words_cover_nothing_and_keep_inside_the_margins(tallyho, tmp_path, name):
    tallyho("print", "jets", "--mission", FAULTS / name, "-o", tmp_path / "kit.pdf")
    with pdfplumber.open(tmp_path / "kit.pdf") as pdf:
        page = next(page for page in pdf.pages if "A sits at" in page.extract_text())
        words = page.extract_words()
        bases = [box for box in page.rects if box["stroke"] and box["width"] < 20]
    assert min(word["x0"] for word in words) > 25  # points
    for one, other in combinations(words + bases, 2):
        across = min(one["x1"], other["x1"]) - max(one["x0"], other["x0"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) < 0.5, (one, other)
