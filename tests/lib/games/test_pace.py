"""A match depends on the keys alone: not on their pace, nor on how far the pilots had thought."""

import random
from unittest import mock

import displayio
import pytest

from engine.actions import ADJUST
from engine.dice import seeded
from engine.match import Match
from engine.referee import TABLE, Referee
from handheld import ROOMY, record
from sim.handheld.machine import HOLD_MS, PRESS_MS
from stores import jets

STILL = {"TALLYHO_MOTION": 0}
MATCHES = {
    "jets": {"Players": 3, "Player B": "ace", "Player C": "rookie"},
    "biplanes": {"Plane B": "ace"},
    "baron": {"Baron": "ace"},
    "solo": {"Mode": "tracked"},
}


def played(player, game, seed, screens):
    """With hints, undos and menus. Gives the screen after each key."""
    rng, shown, press = random.Random(seed), [], player.machine.press
    player.machine.press = lambda word: (press(word), shown.append(player.machine.text()))
    player.start(game, MATCHES[game])
    for _ in range(screens):
        luck = rng.random()
        if player.finished:
            break
        if luck > 0.2:
            player.answer()
            continue
        player.press("hold-b")
        if luck < 0.07 and player.sees("Hint"):
            player.pick("Hint")
        elif luck < 0.14:
            player.pick("Undo")
            player.press("a")
            player.pick(*["Undo"] * player.sees("All agreed?"))
        for _ in range(3):
            player.press(*["b"] * player.sees("Match menu", "ace's hint"))
    return shown


def slow_down(machine, milliseconds):
    """Make each look at the keys take so long. A pilot thinks one step between two of them."""
    board_kind = machine.interpreter.load("boards.hardware").Board
    key_event = board_kind.key_event
    board_kind.key_event = lambda board: key_event(board) or board.sleep(milliseconds)


def count_waits(machine):
    """Gives a list, which grows each time that the players must wait for a pilot."""
    canvas_kind, waits = machine.interpreter.load("ui.canvas").Canvas, []
    footer = canvas_kind.footer

    def noted(canvas, *texts, **options):
        waits.extend(text for text in texts if "is thinking" in str(text))
        return footer(canvas, *texts, **options)

    canvas_kind.footer = noted
    return waits


def check_thinking(switch_on, game, seed, screens):
    """With no room to think ahead, with time for a few steps between keys, and with plenty."""
    outcomes, waits = [], []
    for free_heap, step_ms in ((0, 0), (ROOMY, 25), (ROOMY, 0)):
        player = switch_on(seed=seed, settings=STILL)
        player.machine.free_heap = free_heap
        if step_ms:
            slow_down(player.machine, step_ms)
        waits.append(count_waits(player.machine))
        outcomes.append((played(player, game, seed, screens), record(player)))
    assert outcomes[0] == outcomes[1] == outcomes[2]
    assert len(waits[0]) >= len(waits[1]) >= len(waits[2]) < len(waits[0])


@pytest.mark.parametrize("game", ["jets", "biplanes", "baron"])
@pytest.mark.slow
def test_thinking_ahead_changes_and_shows_nothing(switch_on, game):
    check_thinking(switch_on, game, 2 if game == "baron" else 1, 30)


def test_a_pilot_stops_planning_when_a_correction_passes_its_decision(switch_on):
    pilots = switch_on().machine.interpreter.load("shell.pilots")
    setup = jets("F38", "Dart", "Wasp")
    setup["mode"], setup.seats[1] = "tracked", "rookie"
    match = Match(setup)
    while not match.state.planners():
        match.perform(match.state.choices()[0])
    referee = Referee(match, seeded(1), print)
    device = mock.Mock(pilots=seeded(2), background=None)
    device.memory.think = lambda thought: thought
    pilots.Pilots(device, None, referee).think_ahead()
    next(device.background)
    referee.act(TABLE, (ADJUST, 1, 0), referee.decision)  # the fighter that it is dialling for
    assert list(device.background)


def taps_queued(machine):
    """As many as `keypad` was asked to hold."""
    return machine.chip.scanners[0]._max_events // 2


def check_queueing(switch_on, game, seed, screens):
    player = switch_on(seed=seed, settings=STILL)
    played(player, game, seed, screens)
    expected = record(player), player.machine.text()
    hasty = switch_on(seed=seed, settings=STILL)
    machine = hasty.machine
    most = taps_queued(machine)
    for first in range(0, len(player.keys), most):
        waited = 0
        for word in player.keys[first : first + most]:
            for closed, lasts in ((True, HOLD_MS if "hold" in word else PRESS_MS), (False, 90)):
                machine.switch(word.removeprefix("hold-"), closed)
                machine.chip.now += lasts  # while the firmware gets no turn
                waited += lasts
        machine.run(waited)
        machine.settle()
    assert (record(hasty), machine.text()) == expected


@pytest.mark.parametrize("game", MATCHES)
@pytest.mark.slow
def test_queued_keys_give_the_same_match_as_patient_ones(switch_on, game):
    check_queueing(switch_on, game, 2, 40)


def queue(machine, *edges):
    """Each is a key, whether it closes, and the milliseconds that follow. Gives their presses."""
    keys = machine.interpreter.load("ui.keys")
    presses, poll = [], keys.Keys.poll

    def noted(self):
        key = poll(self)
        presses.extend([key] * (key is not None))
        assert len(presses) < 200
        return key

    keys.Keys.poll = noted
    for key, closed, lasts in edges:
        machine.switch(key, closed)
        machine.chip.now += lasts
    machine.run(sum(edge[2] for edge in edges) + 3000)
    return [("up", "down", "left", "right", "a", "b", "menu")[key] for key in presses]


@pytest.mark.parametrize("other", ["a", "left"])
def test_b_overlapped_by_another_key_is_not_lost(switch_on, other):
    edges = ("b", True, 40), (other, True, 40), ("b", False, 40), (other, False, 40)
    assert queue(switch_on().machine, *edges) == ["b", other]
    edges = (other, True, 40), ("b", True, 40), (other, False, 40), ("b", False, 40)
    assert queue(switch_on().machine, *edges) == [other, "b"]


@pytest.mark.parametrize("key", ["down", "b"])
def test_a_release_lost_to_a_full_queue_leaves_no_key_stuck_or_held(switch_on, key):
    taps = [(key, closed, 50) for _ in range(90) for closed in (True, False)]
    edges = ("left", True, 50), *taps, ("left", False, 50)
    machine = switch_on().machine
    assert queue(machine, *edges) == ["left"] + [key] * taps_queued(machine)


@pytest.mark.parametrize("first", ["down", "b"])
def test_two_keys_timed_in_the_wrong_order_are_two_presses(switch_on, first):
    edges = (first, True, -1), ("left", True, 50), (first, False, 0), ("left", False, 50)
    assert queue(switch_on().machine, *edges) == [first, "left"]


def canvas_of(player):
    kind = player.machine.interpreter.load("ui.canvas").Canvas
    with mock.patch.object(kind, "show", autospec=True, side_effect=kind.show) as show:
        player.press("down")
    return show.call_args.args[0]


def columns_of(bitmap):
    return bytes(
        sum(bitmap[x, page * 8 + row] << row for row in range(8))
        for page in range(8)
        for x in range(128)
    )


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
def test_the_panel_gets_only_changed_bytes_and_ends_equal_to_the_bitmap(switch_on, chip):
    player = switch_on(draws=True, settings={"TALLYHO_DISPLAY": chip})
    rng, oled, canvas = random.Random(1), player.machine.oled, canvas_of(player)
    for _ in range(30):
        before, sent = bytes(oled.ram), oled.pixel_bytes
        for _ in range(rng.randrange(4)):
            x, y = rng.choice((0, 127, rng.randrange(128))), rng.randrange(64)
            wide, high = rng.choice((1, rng.randint(1, 128 - x))), rng.randint(1, 64 - y)
            canvas.fill(x, y, wide, high, rng.randrange(2))
        canvas.show()
        assert oled.ram == columns_of(canvas.bitmap)
        changed = [at for at in range(1024) if before[at] != oled.ram[at]]
        # A gap within a stretch of 16 columns, or into the next, is sent and not stepped over.
        pairs = [(a, b) for a, b in zip(changed, changed[1:], strict=False) if a // 128 == b // 128]
        gaps = sum(b - a - 1 for a, b in pairs if b // 16 - a // 16 <= 1)
        assert oled.pixel_bytes - sent == len(changed) + gaps


def test_a_canvas_works_on_a_plain_displayio_display(switch_on):
    player = switch_on(draws=True, board_id="adafruit_macropad_rp2040")
    oled, load = player.machine.oled, player.machine.interpreter.load
    with player.machine._as_the_chip():
        import board
        from adafruit_display_text.label import Label

        assert isinstance(board.DISPLAY.root_group, displayio.Group)
        canvas = load("ui.canvas").Canvas(board.DISPLAY)
        canvas.clear()
        canvas.text("HI", 4, 0)
        canvas.show()
        written = bytes(oled.ram)
        canvas.clear()
        canvas.heading(Label(load("ui.labels").Font(), text="HI", x=4, y=4))
        canvas.show()
    assert any(written) and oled.ram == written == columns_of(canvas.bitmap)
