"""`tallyho replay --picture`."""

import json

import pytest
from PIL import Image

from matches import CASES, case_card
from sim.inputs.files import load_roster
from sim.picture import page
from sim.picture.flights import point
from sim.picture.replay import PicturedReplay

MATCHES = CASES / "matches"
TRACKED = [path for path in sorted(MATCHES.glob("*.txt")) if "mode table" not in path.read_text()]
ON_A_TABLE = [path for path in TRACKED if not path.stem.startswith(("baron", "solo"))]
MORE = ("jets-2", "jets-corner-off", "house-4", "house-5", "biplanes-1", "baron-1", "solo-1")


def read(text):
    return PicturedReplay(load_roster(None), case_card()).read(text)


def said(path, *words):
    lines = [line.lower().split() for line in path.read_text().splitlines()]
    return sum(line[0] in words for line in lines if line)


@pytest.mark.parametrize(
    "path",
    [MATCHES / "house-1.txt"]
    + [pytest.param(MATCHES / f"{name}.txt", marks=pytest.mark.slow) for name in MORE],
    ids=lambda path: path.stem,
)
def test_a_case_is_drawn_and_told_as_ever(tallyho, tmp_path, path):
    replay = ("replay", path, "--card", CASES / "card.txt")
    assert tallyho(*replay, "--picture", tmp_path / "m.png") == tallyho(*replay)
    with Image.open(tmp_path / "m.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (page.WIDTH, page.HEIGHT))
        colours = picture.crop((30, 30, 1070, 1070)).getcolors(1 << 20)
    assert len(colours) > 200, "it is not antialiased"
    assert {colour for _, colour in colours} & set(page.SEAT_COLOURS)


@pytest.mark.parametrize("path", ON_A_TABLE, ids=lambda path: path.stem)
def test_every_move_shot_and_loss_is_gathered(path):
    replay = read(path.read_text())
    flights, state = replay.flights, replay.state
    assert sum(leg.is_flown for leg in flights.legs) == said(path, "move", "fly", "barrel")
    assert len(flights.shots) == said(path, "fire")
    assert set(flights.fates) >= {at for at, flying in enumerate(state.flying) if not flying}
    ends = {}
    for leg in flights.legs:  # each path is unbroken, and ends under its piece
        assert abs(leg.points[0] - ends.get(leg.piece, leg.points[0])) <= 1
        ends[leg.piece] = leg.points[-1]
    assert all(abs(end - point(state.pose(piece))) <= 1 for piece, end in ends.items())


def test_a_curved_path_follows_its_template():
    fighter = "hp 2 atk 2 def 1 dial R90-2"
    flights = read(
        f"game jets\nfighter A1 X {fighter}\nfighter B1 Y {fighter}\nplace A1 400 50 0\n"
        "place B1 400 850 180\ndial A1 R90-2\ndial B1 R90-2\nroll 6 1\nmove A1"
    ).flights
    arc = flights.legs[0].points[1:-1]
    radius = 63.662  # a quarter circle of 100 mm
    assert [abs(spot - complex(400 + radius, 70)) for spot in arc] == pytest.approx(
        [radius] * len(arc), abs=0.01
    )
    assert arc[-1] == pytest.approx(complex(400 + radius, 70 + radius), abs=0.01)


def test_a_duels_routes_and_shots_are_counted():
    path = MATCHES / "baron-1.txt"
    routes = read(path.read_text()).routes
    lines = [line.split() for line in path.read_text().splitlines()]
    assert routes.paths.total() == sum(len(line) - 1 for line in lines if line[:1] == ["go"])
    assert len(routes.shots) == said(path, "fire")


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("game biplanes\nmode table\nclear", "m.png", "table mode"),
        ("game jets\nfighter A1 F38", "m.png", "before all the fighters"),
        ("game biplanes\nfly 3", "m.png", "line 2"),
        ("game biplanes", "m.jpg", "must end in .png"),
        ("game biplanes", "record.png", "its own input"),
        ("game biplanes", "nowhere/m.png", "No such file"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tallyho, tmp_path, text, name, cause):
    record = tmp_path / "record.png"
    record.write_text(text)
    status, out, err = tallyho("replay", record, "--json", "--picture", tmp_path / name)
    assert (status, out) == (2, "") and cause in err
    assert list(tmp_path.iterdir()) == [record] and record.read_text() == text


def test_a_match_is_drawn_until_its_tracking_stops(tallyho, tmp_path):
    text = "game biplanes\nplace A 450 200 0\nplace B 100 800 0\nfly 10\nmode table\nclear\npass"
    (tmp_path / "r").write_text(text)
    status, out, _ = tallyho("replay", tmp_path / "r", "--json", "--picture", tmp_path / "m.png")
    assert status == 0 and not json.loads(out)["over"] and (tmp_path / "m.png").exists()
    assert len(read(text).flights.legs) == 1
