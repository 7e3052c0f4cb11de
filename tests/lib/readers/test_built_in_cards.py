"""A match on a built-in card keeps that card wherever it goes."""

import json

import pdfplumber
import pytest

from handheld import record
from paths import CASES
from sim.inputs.files import BUILT_IN
from sim.inputs.records import final_state, read_record

OTHER = BUILT_IN / "card-cyclone.txt"
RINGS = CASES / "card.txt"
ON_CANYON = "game baron\ncard canyon\nplace f12\n"  # a start on no other card


@pytest.fixture
def canyon(tmp_path):
    path = tmp_path / "record.txt"
    path.write_text(ON_CANYON, encoding="utf-8")
    return path


@pytest.mark.parametrize("flags", [(), ("--card", OTHER)])
def test_a_record_names_its_card_whatever_the_flag(tallyho, canyon, flags):
    status, out, _ = tallyho("replay", canyon, "--json", *flags)
    assert (status, json.loads(out)["at"]) == (0, {"beagle": "f12", "baron": "f1"})


def test_an_unknown_card_is_refused_with_the_known_ones(tallyho, canyon):
    canyon.write_text("game solo\ncard volcano\n", encoding="utf-8")
    status, _, error = tallyho("replay", canyon)
    assert status == 2 and "line 2" in error and "cyclone" in error


@pytest.mark.parametrize(
    ("text", "flags"), [(ON_CANYON, ()), ("game baron\nplace f12\n", ("--card", "Canyon"))]
)
def test_a_match_taken_up_is_exported_with_its_card(tallyho, canyon, tmp_path, text, flags):
    canyon.write_text(text, encoding="utf-8")
    (tmp_path / "keys").write_text("power a", encoding="utf-8")
    state = "--state", tmp_path / "state"
    status, screen, _ = tallyho(
        "run", *state, "--record", canyon, "--keys", tmp_path / "keys", *flags
    )
    assert status == 0 and "goes first" in screen
    exported = tallyho("export", *state)[1]
    assert "card canyon\n" in exported
    assert final_state(read_record(exported))["at"]["beagle"] == "f12"


@pytest.mark.parametrize("own_file", [{}, {"TALLYHO_CARD": BUILT_IN / "card-canyon.txt"}])
def test_the_card_chosen_at_setup_outlasts_a_power_cut(switch_on, own_file):
    player = switch_on(settings=own_file)
    player.start("solo", {"Mode": "tracked", "Card": "cyclone"})
    player.play(3)
    screen = player.machine.text()
    player.press("power")
    player.pick("Resume")
    assert player.machine.text() == screen and "card cyclone\n" in record(player)


def test_the_usual_card_goes_unnamed(switch_on):
    player = switch_on()
    player.start("baron", {"Mode": "tracked"})
    assert "card" not in record(player)


@pytest.mark.parametrize(
    ("flags", "name"), [((), "Patrol"), (("--card", "canyon"), "Canyon"), (("--card", RINGS), None)]
)
def test_a_printed_card_of_ours_bears_its_name(tallyho, tmp_path, flags, name):
    assert tallyho("print", "solo", "-o", tmp_path / "kit.pdf", *flags)[0] == 0
    with pdfplumber.open(tmp_path / "kit.pdf") as kit:
        text = kit.pages[0].extract_text()
    assert [word for word in ("Patrol", "Canyon", "Own") if word in text] == [name] * bool(name)
