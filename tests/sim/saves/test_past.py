"""`tallyho export` of past matches and of the logbook."""

import csv
import random

import pytest

from engine.actions import CONCEDE, UNDO
from engine.match import Match
from engine.packing import pack
from engine.record.writer import write_record
from matches import CASES, case_card
from saves.matches import begin
from saves.store import NAMES, RESULT
from sim.handheld.flash import Flash, PowerCut
from sim.saves.spare import is_damaged
from sim.saves.stores import open_saver, replace_store
from stores import CARD, Host, jets, plain, quiet_action

OTHERS = ",Coral,Denim,Emerald,Fawn,Gold,Hazel"


@pytest.fixture
def host():
    return Host(Flash(), CARD)


def write_out(host, folder):
    if host.match:
        (folder / "flash.bin").write_bytes(host._flash.image)
        (folder / "saves.bin").write_bytes(host.spare.content)


@pytest.fixture
def export(tallyho, host, tmp_path):
    def run(*options):
        write_out(host, tmp_path)
        status, output, error = tallyho("export", "--state", tmp_path, *options)
        assert (status, error) == (0, "")
        return output

    return run


def play(host, setup, steps, finishes=True, rng=None):
    """Returns the match with all of its history."""
    begin(host, setup)
    host.match, whole = Match(setup), Match(setup)
    for _ in range(steps):
        action = quiet_action(whole.state, rng, shoots=False)
        whole.perform(action)
        host.play(action)
    if finishes:
        whole.perform((CONCEDE, 0))
        host.play((CONCEDE, 0))
        host.note(setup.game, RESULT, pack((host.store.latest().game, 2, 0, 1, 0, 1, 0, 0)))
    return whole


def named(match, *names):
    return write_record(match, names or ("Amber", "Blue"))


def test_a_match_outlasts_its_rematch(tallyho, export, tmp_path):
    tallyho("run", "--state", tmp_path, "--seed", 1, "--keys", CASES / "faults/rematch.keys")
    assert export("--list") == (
        "1   biplanes  Amber v Blue: unfinished\n2   biplanes  Amber v Blue: Blue won\n"
    )
    assert export("--match", 1) == export()
    (tmp_path / "match.txt").write_text(export("--match", 2))
    assert "Blue wins" in tallyho("replay", tmp_path / "match.txt")[1]
    assert export("--logbook").splitlines()[1:] == [
        "Amber,biplanes,0,1,0,0",
        "Blue,biplanes,1,0,0,1",
    ]


def test_each_match_comes_once_through_erases_even_if_two_are_alike(host, export):
    paused = play(host, jets("Owl", "Kite"), 20, finishes=False)
    played = [play(host, plain("biplanes"), 300, finishes=at != 2) for at in range(9)]
    assert host._flash.erases >= 2
    results = [line.split(": ")[1] for line in export("--list").splitlines()]
    assert results == ["Blue won"] * 6 + ["dropped unfinished"] + ["Blue won"] * 2 + ["unfinished"]
    assert export("--match", 7) == named(played[2])
    assert export("--match", 10) == export("--game", "jets") == named(paused)


def test_a_match_that_was_shrunk_twice_is_whole_again(host, export):
    whole = play(host, jets("Owl", "Kite"), 3300)
    assert host._flash.erases >= 2 and host.match.log.origin
    assert (export(), export("--list").count("\n")) == (named(whole), 1)


@pytest.mark.parametrize("steps", [0, 1, 30])
def test_it_is_whole_even_if_an_undo_made_it_shrink(host, export, steps):
    whole = play(host, jets("Owl", "Kite"), 800, finishes=False)
    whole.rewind(800 - steps, False)
    host.make_room("jets", (UNDO, pack((steps, 0))))
    assert host.take_shrunk() == ["jets"]
    assert export() == named(whole)


def test_no_record_shows_a_dial_that_is_face_down(host, export):
    for _ in range(2):
        play(host, jets("Owl", "Kite"), 1, finishes=False)
        host.make_room()
    assert [export("--match", number).splitlines()[-1] for number in (1, 2)] == ["dial A1 ?"] * 2


def test_a_match_keeps_the_names_that_it_was_played_under(host, export):
    first = play(host, plain("biplanes"), 4)
    host.keep(NAMES, f"=1+1,Zoe{OTHERS}".encode())
    host.make_room()
    second = play(host, plain("biplanes"), 6)
    assert export("--match", 2) == named(first)
    assert export("--match", 1) == named(second, "=1+1", "Zoe")
    rows = csv.DictReader(export("--logbook").splitlines())
    assert [(row["name"], row["won"]) for row in rows] == [("'=1+1", "0"), ("Zoe", "2")]


def test_a_name_like_a_date_stays_text_in_a_spreadsheet(host, export):
    host.keep(NAMES, f"Jan 5,May{OTHERS}".encode())
    play(host, plain("biplanes"), 4)
    assert [row["name"] for row in csv.DictReader(export("--logbook").splitlines())] == [
        "'Jan 5",
        "May",
    ]


def test_a_restore_neither_repeats_a_match_nor_loses_one(host, export):
    play(host, plain("biplanes"), 4)
    backup = host._flash.image
    play(host, jets("Owl", "Kite"), 4)
    before = export("--list")
    replace_store(host._flash, backup)
    assert export("--list") == before
    assert export().startswith("game biplanes")


def test_a_match_on_another_card_is_listed_and_its_record_needs_that_card(
    host, export, tallyho, tmp_path
):
    setup = plain("baron")
    setup["mode"], setup.card = "tracked", case_card()
    whole = play(host, setup, 10, rng=random.Random(1))
    assert "Amber v Blue: Amber lost" in export("--list")
    assert "--card" in tallyho("export", "--state", tmp_path, "--match", 1)[2]
    assert export("--match", 1, "--card", CARD) == named(whole)


def test_a_drive_alone_says_what_it_lacks(host, tallyho, tmp_path):
    play(host, plain("biplanes"), 4)
    assert "no saves.bin" in tallyho("export", "--drive", tmp_path, "--list")[2]
    host.make_room()
    play(host, jets("Owl", "Kite"), 4)
    write_out(host, tmp_path)
    status, output, error = tallyho("export", "--drive", tmp_path, "--list")
    assert (status, output) == (0, "1   biplanes  Amber v Blue: Blue won\n")
    assert "current store" in error and "--port" in error and "--state" in error
    status, _, error = tallyho("export", "--drive", tmp_path, "--match", 2)
    assert (status, "no match 2" in error) == (2, True)


def test_a_copy_that_a_power_cut_spoilt_is_no_damage_once_it_is_made_again(tmp_path):
    flash = Flash(tmp_path / "flash.bin")
    saver = open_saver(flash)
    saver.keep(NAMES, b"Ann,Ben" + OTHERS.encode())
    flash.power_fails_after = 4094  # in the copy's CRC
    with pytest.raises(PowerCut):
        saver.make_room()
    open_saver(Flash(tmp_path / "flash.bin")).make_room()
    assert not is_damaged(tmp_path)


@pytest.mark.parametrize("harm", ["a byte", "a head", "its end"])
def test_a_damaged_file_of_copies_is_told(host, export, tallyho, tmp_path, harm):
    for _ in range(4):
        play(host, plain("biplanes"), 4)
        host.make_room()
    assert export("--list").count("\n") == 4
    copies = bytearray((tmp_path / "saves.bin").read_bytes())
    second = copies.index(b"TlyC\2")
    if harm == "its end":
        del copies[second + 100 :]
    else:
        copies[second + 20 * (harm == "a byte")] ^= 1
    (tmp_path / "saves.bin").write_bytes(copies)
    status, output, error = tallyho("export", "--state", tmp_path, "--list")
    assert status == 0 and output and "saves.bin: part of it is damaged" in error
