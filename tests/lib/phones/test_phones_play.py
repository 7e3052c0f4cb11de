"""Whole matches by the protocol alone, on a board whose page shares its screen."""

import random
import re

import pytest

from calling import jets
from engine import GAMES
from handheld import in_every_start, record, state, statements
from sim.handheld.flash import Flash
from sim.inputs.files import BUILT_IN
from sim.saves.taking_up import read_match, with_match
from tapping import SharedPage


@pytest.fixture
def share(switch_on, monkeypatch, tmp_path):
    """Boots such a board, in a record's match if given one. Gives its player and its page."""
    devices = []

    def as_a_browser(module):
        start = module.Device.__init__

        def start_with_a_page(device, board):
            board.network = "page"
            start(device, board)
            devices.append(device)

        module.Device.__init__ = start_with_a_page

    def boot(text="", seats=(), real_dice=False, **options):
        in_every_start(monkeypatch, "shell.device", as_a_browser)
        flash = Flash()
        if text:
            (tmp_path / "match.txt").write_text(text, encoding="utf-8")
            card = BUILT_IN / "card.txt"
            logged = read_match(tmp_path / "match.txt", BUILT_IN / "fighters.csv", card)
            logged.setup.seats[: len(seats)], logged.setup.real_dice = seats, real_dice
            flash = Flash(image=with_match(flash.image, logged, card))
        player = switch_on(flash, settings={"TALLYHO_MOTION": 0}, **options)
        player.machine.free_heap = 10**6
        if text:
            player.pick("Resume")
        page = SharedPage(devices[-1].phones.call, lambda: player.machine.run(10))
        return player, page

    return boot


def labels(own):
    return [f"{one.get('group', '')} {one['label']}".strip() for one in own["ask"]["choices"]]


def tap(page, *wanted):
    for label in wanted:
        own = page.own()
        assert page.answer(own, labels(own).index(label))[0] == 200


def lock(page, *picks):
    assert page.answer(page.own(), *picks)[0] == 200


def calls(page):
    return [call["text"] for step in page.history() for call in step["calls"]]


def assert_plays_to_the_end(player, page, seed=1):
    """The page needs no key, and its history leads from the scene to the last view."""
    asks = page.play(random.Random(seed))
    assert state(player)["over"] and not player.machine.faulted
    pieces, view = page.get("/scene")["start"], page.get("/view")["match"]
    for step in page.history():
        for move in step.get("moves", ()):
            start = move["path"][0] if "path" in move else move["spaces"][0]
            assert not move["flown"] or start in pieces[move["piece"]].values()
        for change in step["changes"]:
            pieces[change.pop("piece")].update(change)
    assert pieces == view["pieces"]
    assert view["asked"] == [] and view["detail"] == "Game over"
    return asks


def short_match(game, mode):
    if game == "jets":
        return jets(header=f"mode {mode}\nrounds 4")
    return f"game {game}\nmode {mode}\n" + "players 3\nrounds 5\n" * (game == "biplanes")


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("mode", ["tracked", "table"])
@pytest.mark.parametrize("game", GAMES)
def test_people_play_every_game_with_no_key(share, game, mode, real_dice):
    asks = assert_plays_to_the_end(*share(short_match(game, mode), real_dice=real_dice))
    is_keyed = any(re.search("roll (a die|. dice|to hit)", ask["prompt"]) for ask in asks)
    assert is_keyed == real_dice or (game, mode) == ("biplanes", "tracked")  # which may see no shot
    assert not any(ask["prompt"] == "Your turn" for ask in asks)


@pytest.mark.parametrize(
    ("game", "mode"),
    [("jets", "tracked"), ("jets", "table"), ("biplanes", "tracked"), ("baron", "tracked")],
)
def test_pilots_need_no_key_either(share, game, mode):
    asks = assert_plays_to_the_end(*share(short_match(game, mode), ["human", "rookie"]))
    assert any("nearest enemy" in ask["prompt"] for ask in asks) == (mode == "table")


@pytest.mark.parametrize("mode", ["tracked", "table"])
def test_printed_dials_are_waited_for_in_every_round(share, mode):
    player, page = share(jets(header=f"mode {mode}\nrounds 2\ndials physical", hp=9))
    prompts = [ask["prompt"] for ask in assert_plays_to_the_end(player, page)]
    assert (
        prompts.count("Set your dials, and lay them all face down.")
        == page.get("/view")["match"]["round"]
    )
    assert any("Turn over a dial" in prompt for prompt in prompts) == (mode == "tracked")


@pytest.mark.parametrize(
    ("title", "mode"),
    [
        ("First Flight", "on screen"),
        ("Duel in the Peaks", "with pieces"),
        pytest.param("The Escort", "on screen", marks=pytest.mark.slow),
        pytest.param("The Citadel", "with pieces", marks=pytest.mark.slow),
    ],
)
def test_missions_are_played_with_their_notes(share, title, mode):
    player, page = share()
    player.start_mission(title, {"Mode": "table" if mode == "with pieces" else "tracked"})
    titles = [note["title"] for note in page.get("/view")["match"]["notes"]]
    assert ("Set out the table" in titles) == (mode == "with pieces")
    assert "Round 1: a tip" in titles or title != "First Flight"
    assert_plays_to_the_end(player, page)


@pytest.mark.parametrize("report", ["No shot", "Range 3"])
def test_a_table_round_of_two_against_two_takes_six_taps_a_player(share, report):
    player, page = share(jets(header="mode table", hp=15))
    taps = [0, 0]
    while page.own() and page.get("/view")["match"]["round"] == 1:
        own = page.own()
        if parts := own["ask"].get("parts"):
            picks = [2] * len(parts)
            taps[own["seat"]] += len(parts) + 1
        else:
            picks = [
                max(at for at, one in enumerate(labels(own)) if report in one or "Move" in one)
            ]
            taps[own["seat"]] += 1
            assert report != "Range 3" or {"piece", "odds"} & own["ask"]["choices"][picks[0]].keys()
        assert page.answer(own, *picks)[0] == 200
    assert taps == [6, 6]
    assert len(statements(player, "fire")) == (4 if report == "Range 3" else 0)


def test_the_ghosts_paths_and_odds_are_the_engines(share):
    _, page = share(jets())
    ends = {one["label"]: one["ghost"] for one in page.own()["ask"]["parts"][0]["choices"]}
    assert (ends["F2"], ends["R90-1"]) == ([350, 190, 0], [402, 102, 90])
    _, page = share(
        jets("A1", "B1", then="dial A1 R90-1\ndial B1 L45-2\nroll 6 1\nmove A1\nmove B1")
    )
    right, left = [step["moves"][0]["path"] for step in page.history() if "moves" in step]
    assert (right[1], right[-2], right[-1]) == ([350, 70, 0], [382, 102, 90], [402, 102, 90])
    assert [pose[2] for pose in left] == [180, 180, 165, 150, 135, 135]
    assert left[-2][:2] == [387, 740]
    dials = "dial A1 F3\ndial B1 F3\nroll 6 1\nmove A1\nmove B1\n"
    _, page = share(jets("A1", "B1", then=dials + dials.replace("F3", "F2")))
    odds = page.own()["ask"]["choices"][0]["odds"]  # range 2, and three dice against one
    assert (odds["ways"], odds["facts"]) == ([5, 6, 4, 1], ["Hit 69%", "Kill 6%"])
    tap(page, "Fire at A1 Range 2")
    page.own()
    assert [text for text in calls(page) if "ange 2" in text][1:] == ["B1 fires at A1, range 2"]


def test_a_drag_is_refused_in_the_referees_words_and_the_players_names(share):
    player, page = share("game biplanes\nplace A 450 100 0")
    own, before = page.own(), record(player)
    assert page.get("/try?seat=B&pick=0,450,110,0") == {"refusal": "Blue would touch Amber"}
    assert page.answer(own, 0, 450, 110, 0) == (422, "Blue would touch Amber.")
    for wrong in ((0,), (0, 1, 2), (1,), (-1,), (0, 99999, 0, 0)):
        assert page.answer(page.own(), *wrong)[0] == 422
    assert record(player) == before
    assert page.answer(page.own(), 0, 450, 350, 180)[0] == 200
    page.own()
    assert page.get("/try?seat=A&pick=0,0") == {"detail": "Amber can hit Blue"}


def test_stale_doubled_and_out_of_turn_answers_change_nothing(share):
    player, page = share("game biplanes\nmode table")
    amber, blue = page.own(), page.ask("POST", "/seat?seat=B")[1]["own"]
    assert blue["ask"] is None
    assert page.answer(blue, 0) == (409, "It is not your turn, so that changed nothing.")
    assert page.answer(amber, labels(amber).index("It crashed"))[0] == 200
    before = record(player)
    assert page.answer(amber, 0) == (409, "That came twice or too late, so it changed nothing.")
    amber = page.own()
    player.press("hold-b")
    assert page.get("/view")["match"]["paused"]
    assert page.answer(amber, 0)[0] == 423
    player.press("b")
    assert page.answer(amber, 0)[0] == 409  # its ticket was spent
    assert record(player) == before


def test_either_side_answers_and_the_handheld_follows(share):
    player, page = share("game biplanes\nmode table")
    tap(page, "No shot")
    stale = page.own()
    assert player.sees("Blue")
    player.play(1)
    while page.get("/view")["match"]["asked"] != [0]:
        player.play(1)
    assert page.answer(stale, 0)[0] == 409
    assert page.own()["letter"] == "A"


def test_a_page_can_go_on_past_a_hand_over(share):
    player, page = share(jets(then="dial A1 F1\ndial A2 F1\ndial B1 F1\ndial B2 F1"))
    assert player.sees("Dials set") and page.get("/view")["match"]["asked"] == [0, 1]
    tap(page, "Roll")
    assert labels(page.own())[0].startswith("Move")


def test_a_pile_up_is_one_answer(share):
    player, page = share(jets(header="mode table"))
    lock(page, 2, 2), lock(page, 2, 2)
    assert page.answer(page.own(), 0)[0] == 200
    tap(page, "It crashed", "It hit several things")
    assert page.answer(page.own(), -1)[0] == 200
    tap(page, "It hit several things")
    lock(page, 1, 0, 1)
    assert sorted(one["hp"] for one in state(player)["pieces"].values()) == [1, 2, 2, 3]


def test_an_overruled_move_is_called_on_the_page(share):
    moved = "dial A1 F1\ndial B1 F1\nroll 6 1\noverrule\nmove A1"
    player, page = share(jets("A1", "B1", then=moved))
    tap(page, "Fire at B1 Range 3")
    assert statements(player, "fire") and page.own()


def test_a_table_pilot_flies_as_it_would_on_the_handheld(share):
    dialled = jets("A1", "B1", header="mode table", then="dial A1 F1")
    player, page = share(dialled, ["human", "rookie"], real_dice=True)
    tap(page, "Rookie", "3 o'clock", "Further")
    flown = page.own()["ask"]["maneuver"]["name"]
    player.press("right", "right", "left")
    assert player.sees(flown)


def test_solo_starts_on_the_dice_that_the_handheld_shows(share):
    player, page = share("game solo\nmode table")
    assert player.sees("Start on any") and page.own()["ask"]["prompt"].startswith("Start on any")
    assert page.own()["ask"]["prompt"][-1].isdigit()


def test_once_tracking_stops_the_players_dial_for_a_pilot(share):
    player, page = share(jets(header="rounds 2", then="mode table"), ["human", "ace"])
    prompts = [ask["prompt"] for ask in assert_plays_to_the_end(player, page)]
    assert prompts[:2] == ["Set your dials", "Set these dials together"]


def test_a_first_matchs_tips_are_on_the_page_in_its_own_words(share):
    player, page = share()
    player.start("biplanes", {"Mode": "tracked"})
    while not (notes := page.get("/view")["match"]["notes"]):
        own = page.own()
        assert page.answer(own, 0, *own["ask"]["choices"][0]["ghost"])[0] == 200
        page.own()
    assert notes[0]["lines"] == [
        "Dragging swings the template. You fly to its far end.",
        "Guns fire dead ahead.",
    ]


@pytest.mark.parametrize("game", ["baron", "solo"])
def test_a_first_match_on_the_card_needs_no_key_for_its_tips(share, game):
    player, page = share()
    player.start(game)
    assert_plays_to_the_end(player, page)


def test_an_undo_starts_a_new_era(share):
    player, page = share("game biplanes\nmode table")
    tap(page, "No shot")
    era = page.get("/view")["match"]["era"]
    player.menu("Undo")
    player.press("a")
    assert page.get("/view")["match"]["era"] != era
    assert "Amber holds fire" not in calls(page)


def test_the_calls_use_names_and_offer_no_shot_with_jammed_guns(share):
    _, page = share("game baron\nmode table\nroll 1\nroll 1")
    assert page.get("/view")["match"]["detail"] == "Waiting for Amber to move or end the turn"
    assert labels(page.own()) == ["Move", "End the turn"]
    _, page = share("game solo\nmode table\nroll 1 2 3 4 5\nkeep")
    assert calls(page) == ["Amber rolls 1 2 3 4 5", "Amber keeps the dice"]
    _, page = share("game biplanes\nmode table\nplayers 4\nteam A B D\nconcede C")
    assert page.get("/view")["match"]["headline"] == "Amber, Blue and Denim win"


@pytest.mark.parametrize("game", ["jets", "baron"])
def test_watching_changes_no_pixel_and_nothing_in_the_store(share, switch_on, game):
    def seen(player, look):
        player.start(game)
        screens = []
        for _ in range(25):
            player.play(1)
            look()
            screens.append(bytes(player.machine.oled.ram))
        player.press("hold-b")
        return screens, player.machine.text(), player.machine.flash.image

    plain = seen(switch_on(draws=True, settings={"TALLYHO_MOTION": 0}), bool)
    player, page = share(draws=True)
    assert seen(player, lambda: page.ask("POST", "/seat?seat=A")) == plain
