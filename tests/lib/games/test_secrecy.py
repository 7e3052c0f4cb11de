"""Until the reveal, nothing that others can see or hear depends on what was dialled."""

import random

import pytest

from engine.actions import LOOK, MOVE
from engine.jets.phases import DIAL
from engine.match import Match
from engine.packing import unpack
from handheld import dial, play_until, record, statements
from matches import CASES
from saves.matches import begin, read_match
from saves.store import SEEN, Store
from sim.handheld.flash import Flash
from sim.handheld.keyfile import read_keys
from sim.handheld.player import Player
from stores import Host, jets


def public_trace(player: Player, maneuvers):
    """Everything that others get, from A's hand-over to the first reveal."""
    machine, trace = player.machine, []

    def look(*words):
        for word in words:
            player.press(word)
            trace.append((machine.oled.picture().tobytes(), machine.text(), record(player)))

    dial(player, *maneuvers)
    look("hold-b", "a", "up", "b", "down", "a", "a", "a")  # undo's list, then the status
    player.press("power")
    look("a", "hold-b")
    player.point_at("History")
    look("a", "b", "b")
    dial(player, "F1", "F1")
    look("hold-b", "a", "a")  # B's last dial is taken back
    dial(player, "F2")
    look("right")
    return trace, machine.chip.tones, machine.flash.bytes_programmed


@pytest.mark.parametrize("mode", ["table", "tracked"])
@pytest.mark.slow
def test_any_two_dials_look_and_sound_the_same(switch_on, mode):
    traces = []
    for maneuvers in (("F1", "F2"), ("L45-2", "R90-2")):
        player = switch_on(draws=True)
        player.start("jets", {"Mode": mode})
        if mode == "tracked":
            player.pick("Like this")
        traces.append(public_trace(player, maneuvers))
    assert traces[0] == traces[1]
    assert "dial A2 ?" in traces[0][0][-1][2]


def test_a_held_or_repeated_a_cannot_skip_a_hand_over(switch_on):
    player = switch_on()
    player.start("jets")
    dial(player, "F1")
    player.turn_dial_to("F1")
    player.press("hold-a", "a", "a", "hold-a", "up", "down", "left")
    assert player.sees("Blue")
    assert len(statements(player, "dial")) == 2


def test_a_right_key_held_from_the_dial_cannot_either(switch_on):
    player = switch_on()
    player.start("jets")
    dial(player, "F1")
    player.turn_dial_to("L45-2")
    player.machine.switch("right", True)
    player.machine.run(100)
    player.press("a")
    player.machine.run(2000)
    assert player.sees("Blue")


def test_a_dial_comes_back_behind_its_hand_over(switch_on):
    player = switch_on()
    player.start("jets")
    dial(player, "F1")
    player.press("power")
    player.pick("Resume")
    assert player.sees("Others look away")
    player.press("right")
    assert player.sees("A2")
    player.machine.run(301_000)
    player.press("right")  # this one only wakes it
    assert player.sees("Others look away")


def test_b_goes_back_to_the_dial_before(switch_on):
    player = switch_on()
    player.start("jets")
    dial(player, "F1")
    player.press("b")
    assert player.sees("A1")
    assert statements(player, "dial") == []


def test_my_dials_are_between_two_hand_overs(switch_on):
    player = switch_on()
    player.start("jets")
    dial(player, "L45-2", "F1")
    player.menu("My dials", "Amber")
    assert not player.sees("L45")
    player.press("right")
    assert player.sees("A1 F38  L45-2")
    player.press("a")
    assert player.sees("Hidden")


def dialled(seats, maneuver):
    """A store in which the last seat has dialled this, and the round is about to be flown."""
    setup, flash = jets("Dart", "Wasp"), Flash()
    setup["mode"], setup["players"], setup.seats[: len(seats)] = "tracked", len(seats), seats
    setup.squads = [setup.squads[0] * 2 for _ in seats]
    begin(saver := Host(flash), setup)
    saver.match = Match(setup)
    while not (state := saver.match.state).dice_due():
        action = state.choices()[0]
        if action[0] == DIAL:
            action = DIAL, action[1], maneuver if state.turn == len(seats) - 1 else 6
        saver.play(action)
    saver.enter(SEEN)
    return flash


PATHS = [
    ("Hint",),
    ("Undo",),
    ("Status",),
    ("History",),
    ("Luck",),
    *[("My dials",)] * 4,
    ("Corrections", "Set HP"),
    ("Corrections", "Nudge a piece"),
    ("Corrections", "Overrule the last call"),
    *[("Corrections", "Go on with pieces", "Use the pieces")] * 3,
    ("Corrections", "Concede"),
]


def wander(player, rng):
    """Down one path of the match menu, or on with the match, and then a few keys at random."""
    if rng.random() < 0.1:
        player.press("power", "a")
    elif rng.random() < 0.7:
        for _ in range(4):
            player.press(*["hold-b"] * (not player.sees("Match menu")))
        for label in rng.choice(PATHS):
            for _ in range(11):
                if (player.machine.transcript.selected() or "").startswith(label):
                    player.press("a")
                    break
                player.press("down")
        if player.sees("Whose dials?"):  # most often the secret ones, which come last
            player.press(*["up"] * (rng.random() < 0.8), "a", "right")
    for _ in range(rng.randrange(5)):
        if not player.sees("Match menu", "Game over", "TALLYHO"):
            player.press(rng.choice(("a", "a", "right", "right", "down", "up", "b")))


def watch(player):
    """After each key: what is shown and heard, the pieces ever moved, and the log."""
    machine, trace, press = player.machine, [], player.machine.press

    def watched(word):
        press(word)
        store = Store(machine.flash)
        entries = list(store.entries(store.latest()))
        moved = [unpack(payload)[0] for kind, payload in entries if kind == MOVE]
        log = read_match(store, store.latest())[2]
        assert log.looks == sum(kind == LOOK for kind, _ in entries)
        assert not moved or log.undos or MOVE in map(log.verb, range(len(log)))
        trace.append(((machine.text(), bytes(machine.oled.ram), machine.chip.tones[:]), moved, log))

    machine.press = watched
    return trace


def check_walk(switch_on, seats, seed, paths, draws=False):
    """Returns how the secret came out, if it did."""
    rng, options = random.Random(seed), {"settings": {"TALLYHO_MOTION": 0}, "draws": draws}
    player = switch_on(dialled(seats, 6), seed, **options)
    trace = watch(player)
    player.press("a")
    for _ in range(paths):
        wander(player, rng)
    twin = switch_on(dialled(seats, 4), seed, **options)
    other, looks = watch(twin), 0
    for key, (shown, moved, log) in zip(player.keys, trace, strict=True):
        twin.press(key)
        if any(piece // 2 == len(seats) - 1 for piece in moved):
            return "reveal"
        if shown != other[-1][0]:
            assert seats[-1] == "human" and log.looks > looks, (shown[0], other[-1][0][0])
            return "look"
        looks = log.looks
    return None


SEATINGS = [("human", "ace"), ("human", "human"), ("human", "rookie", "human")]


@pytest.mark.parametrize("seats", SEATINGS, ids="-".join)
@pytest.mark.slow
def test_no_path_shows_a_dial_without_a_reveal_or_a_counted_look(switch_on, seats):
    ways = {check_walk(switch_on, seats, seed, 9) for seed in range(3)}
    assert ("look" in ways) == (seats[-1] == "human")


def test_a_hint_from_dials_that_a_rival_could_ask_for_is_a_look(switch_on):
    player = switch_on(flash := dialled(SEATINGS[2], 6))
    player.press("a", "right")
    play_until(player, "Move which?")
    player.menu("Hint")
    player.press("right")
    assert read_match(store := Store(flash), store.latest())[2].looks == 1


def test_the_aces_dial_is_not_offered_once_tracking_stops(switch_on):
    player = switch_on(flash := dialled(SEATINGS[0], 4))
    player.press("a")
    player.menu("Corrections", "Go on with pieces", "Use the pieces")
    player.menu("My dials")
    player.press("right")
    assert player.sees("A1") and not player.sees("B1", "L45")
    player.press("a", "right", "b")
    player.menu("Undo")
    player.press("a")
    player.pick("Undo")
    log = read_match(store := Store(flash), store.latest())[2]
    assert (log.corrections, log.looks) == (0, 1)


def test_peek_then_undo(switch_on):
    """Its keys go for the ace's dials in table mode."""
    player, screens = switch_on(seed=3), []
    for key in read_keys(CASES / "faults" / "peek-then-undo.keys"):
        player.press(key)
        screens.append(player.machine.text())
    looks = [screen for screen in screens if "'s dials" in screen]
    assert looks and not any("A1" in screen for screen in looks)
    assert read_match(store := Store(player.machine.flash), store.latest())[2].looks == len(looks)
