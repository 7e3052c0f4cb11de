"""A round of Jets at the keys: how few presses it takes, and that no slip of the thumb costs."""

import random
import re
from functools import partial
from statistics import mean

import pytest

from engine.actions import ADJUST, CLEAR, MOVE, ROLL
from engine.dice import seeded
from engine.geometry import MM
from engine.jets import ace, arms
from engine.jets.arms import ARMOURED
from engine.jets.fighters import MANEUVERS, Fighter
from engine.jets.phases import CLOUD, DIAL, ESCAPE, PEAK
from engine.jets.scenario import make_target
from engine.match import Match
from engine.setup import Setup
from handheld import ROOMY, dial, play_until, record, state, statements
from saves.matches import begin
from saves.store import SEEN
from sim.entry import ROOT
from sim.handheld.flash import Flash
from sim.inputs.files import load_roster
from sim.inputs.missions import load_mission
from sim.inputs.records import read_record
from stores import Host

STILL = {"TALLYHO_MOTION": 0}
F2, U2 = 7, 19
slow = partial(pytest.param, marks=pytest.mark.slow)


def fighter(hp=9, attack=2, defence=1, dial=range(15), **more):
    return Fighter("Jet", hp, attack, defence, dial, **more)


def setup_of(*squads, seats=(), **settings):
    """In table mode, and two against two, unless told otherwise."""
    setup = Setup("jets")
    setup.squads = list(squads or ([fighter(), fighter()], [fighter(), fighter()]))
    setup.real_dice = settings.pop("real_dice", False)
    for name, value in ({"mode": "table", "players": len(setup.squads)} | settings).items():
        setup[name] = value
    setup.seats[: len(seats)] = seats
    return setup


def saved(setup, *actions):
    flash = Flash()
    begin(saver := Host(flash), setup)
    saver.match = Match(setup)
    for action in actions:
        saver.play(action)
    saver.enter(SEEN)
    return flash


@pytest.fixture
def resume(switch_on):
    def start(setup, *actions, seed=7, **options):
        player = switch_on(saved(setup, *actions), seed, settings=STILL, **options)
        player.pick("Resume")
        player.keys.clear()
        return player

    return start


def flying(setup, *maneuvers):
    """The actions that dial these, F2 for the rest, and have A1 fly first."""
    dialled = [one for squad in setup.squads for one in squad]
    maneuvers += (F2,) * len(dialled)
    dials = [(DIAL, piece, maneuvers[piece]) for piece, one in enumerate(dialled) if one.dial]
    rolls = (ROLL, 6, *[1] * (len(setup.squads) - 1))
    return setup, *dials * (setup["dials"] == "device"), rolls, (MOVE, 0)


def last_lines(player, count):
    return [line for line in record(player).splitlines() if line][-count:]


# Pace


def routes(dial, is_secret):
    """The fewest keys from each maneuver of a dial to each other."""
    turns, speeds = (sorted({divmod(one, 3)[part] for one in dial}) for part in (0, 1))
    cells, rows = [3 * turn + speed for turn in turns for speed in speeds], len(speeds)
    if is_ring := is_secret and cells != list(dial):
        cells, rows = list(dial), 3 if len(dial) <= 12 else 4

    def after(cell, key):
        at, step = cells.index(cell), 1 if key in ("up", "right") else -1
        if key in ("left", "right"):
            return cells[(at + step * rows) % len(cells)]
        return cells[(at + step) % len(cells) if is_ring else at - at % rows + (at + step) % rows]

    found = {}
    for start in dial:
        found[start, start], queue = [], [start]
        for cell in queue:
            for key in ("right", "left", "up", "down"):
                if (start, to := after(cell, key)) not in found:
                    found[start, to] = [*found[start, cell], key]
                    queue.append(to)
    return found


def turn_shortest_way(player, dial, wanted, is_secret=True):
    player.press(*routes(dial, is_secret)[MANEUVERS.index(player.dial_shows()[0]), wanted])
    assert player.dial_shows() == (MANEUVERS[wanted], True)


def play_round(player, chance, dials, shoots):
    """As people who know what they want, each choice drawn evenly from all that there are."""
    activations = 0
    while activations < 4:
        if player.sees("Set the dial"):
            dial = dials[re.search(r": (\w\d)", player.machine.text())[1]]
            turn_shortest_way(player, dial, chance.choice(dial))
            player.press("a")
        elif player.sees("Move which?"):
            player.press(chance.choice(player.offered()))
        elif player.sees("Shoot"):
            activations += 1
            player.press("up" if shoots else player.offered()[-1])
            if shoots:
                player.press(*["down"] * chance.randrange(2))
                player.press(*chance.choice((["right"], ["right", "right"], ["left"])), "a", "a")
        else:
            player.press("right")


@pytest.mark.parametrize(
    ("dials", "shoots", "most"),
    [("device", False, 21), ("device", True, 36), ("physical", False, 7), ("physical", True, 24)],
)
def test_presses_in_a_round_of_two_against_two(resume, dials, shoots, most):
    """The default squads' dials, on fighters too stout to be shot down."""
    roster, counts = load_roster(None), []
    squad = [fighter(15, one.attack, one.defence, one.basic().dial) for one in roster[:2]]
    choices = {f"{side}{at + 1}": one.dial for side in "AB" for at, one in enumerate(squad)}
    for seed in range(4):
        player = resume(setup_of(squad, squad, dials=dials), seed=seed)
        for turn in range(2):
            before = len(player.keys)
            play_round(player, random.Random(10 * seed + turn), choices, shoots)
            counts.append(len(player.keys) - before)
            assert player.sees(f"Round {turn + 2}")
        assert len(statements(player, "fire")) == 8 * shoots
    print(f"mean {mean(counts)}, most {max(counts)}")
    assert mean(counts) <= most


def aces_dial(player, seed):
    """The dial being set, and the maneuver that the ace would choose from it."""
    view = read_record(record(player)).state.view(0)
    view.turn = 0
    thought = ace.decide(view, seeded(seed + view.round))
    try:
        while True:
            next(thought)
    except StopIteration as done:
        _, piece, maneuver = done.value[0]
    return view.fighters[piece].dial, maneuver


@pytest.mark.parametrize("matches", [2, slow(20)])
def test_presses_in_a_tracked_round_against_the_ace(switch_on, matches):
    """Whole matches with the default squads, by one who dials as the ace would and always fires."""
    presses = rounds = 0
    for seed in range(1, matches + 1):
        player = switch_on(seed=seed, settings=STILL)
        player.machine.free_heap = ROOMY
        player.start("jets", {"Player B": "ace"})
        play_until(player, "Set the dial")
        player.keys.clear()
        while not state(player)["over"]:
            if player.sees("Set the dial"):
                turn_shortest_way(player, *aces_dial(player, seed), is_secret=False)
            player.press(player.offered()[0] if player.sees("Move which?") else "a")
        presses += len(player.keys) + 1  # to leave the last report
        rounds += read_record(record(player)).state.round
    print(f"mean {presses / rounds:.2f} in {rounds} rounds")
    assert presses / rounds <= 7.5


def test_with_real_dice_one_press_says_who_won_the_initiative(resume):
    player = resume(setup_of(dials="physical", real_dice=True))
    assert player.sees("Set your dials") and player.sees("> B: Blue")
    player.press("a", "right", "right")
    assert player.sees("Move which?") and last_lines(player, 1) == ["first B"]


@pytest.mark.slow
def test_a_tie_for_the_initiative_costs_no_press(resume):
    rolls = []
    for seed in range(8):
        player = resume(setup_of(dials="physical"), seed=seed)
        player.press("right")
        assert player.sees("goes first")
        rolls.append(len(statements(player, "roll")))
    assert max(rolls) > 1


# Slips


@pytest.mark.parametrize("size", [1, 2, slow(3), 4])
@pytest.mark.parametrize("real_dice", [False, True])
def test_a_doubled_press_never_turns_over_a_dial(resume, size, real_dice):
    squads = [fighter()] * size, [fighter()] * size
    dials = [(DIAL, piece, F2) for piece in range(2 * size)]
    player = resume(setup_of(*squads, real_dice=real_dice), *dials)
    while not player.sees("Round 2"):
        key = "right" if player.sees("Press >") else player.offered()[-1]
        player.press(key)
        moves, passes = statements(player, "move"), statements(player, "pass")
        player.press(key)
        assert statements(player, "move") == moves, player.keys
        if statements(player, "pass") != passes:  # it has skipped a shot, which B brings back
            player.press("b")
            assert player.sees("[A] No shot") and statements(player, "pass") == passes
            player.press("a")
        player.press(*["b"] * player.sees("Take a shot", "ends up"))
    assert len(statements(player, "pass")) == 2 * size


def test_no_shot_is_always_a_and_each_fighter_keeps_its_key(resume):
    player, footers = resume(setup_of(*[[fighter()] * 3] * 2, dials="physical")), set()
    for _ in range(30):
        footers.add(player.machine.transcript.lines()[-1])
        player.press("right" if player.sees("Press >") else player.offered()[-1 + player.sees("?")])
    assert {footer for footer in footers if "No shot" in footer} == {
        "^ Shoot  < Crash  [A] No shot"
    }
    keys = re.findall(r"([<>^v])[AB](\d)", " ".join(footers))
    assert set(keys) == {("^", "1"), ("v", "2"), ("<", "3")}


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_widest_choice_of_fighters_fits(resume, side):
    squad = [fighter()] * 4
    player = resume(setup_of(squad, squad, mode="tracked", dials="physical", real_dice=True))
    player.press("a", side, side)
    assert player.sees("goes first") and not statements(player, "move")
    player.press("a")
    assert player.offered() == ["up", "down", "left", "right"]


@pytest.mark.parametrize("dials", [2, 4])
def test_b_on_a_hand_over_takes_back_the_last_dial_behind_its_own(resume, dials):
    player = resume(setup_of())
    for _ in range(dials // 2):
        player.press("right", "a", "a")
    player.press("b")
    assert len(statements(player, "dial")) == dials - 1
    assert player.sees("A: Amber" if dials == 2 else "B: Blue") and player.sees("Take me")


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_alone_a_sets_a_dial_and_b_takes_back_the_last(resume, seed):
    player = resume(far_apart(seats=["human", "ace"]), seed=seed)
    player.press("a", "left", "a")
    assert player.sees("Move which?") and player.sees("goes first", "went first")
    has_moved = player.sees("went first")
    player.press("b")
    player.pick(*["Go back"] * has_moved)
    assert player.sees("A2") and player.dial_shows() == ("L45-2", True)


@pytest.mark.parametrize("seats", [["human", "human"], ["human", "ace"]])
def test_b_reopens_the_dial_before_on_the_maneuver_that_was_set(resume, seats):
    player = resume(setup_of(seats=seats))
    player.press(*["right"] * player.sees("Press >"))
    player.turn_dial_to("R45-1")
    player.press("a", "b")
    assert player.sees("A1") and player.dial_shows() == ("R45-1", True)


def test_only_the_key_in_the_footer_gives_up_a_shot(resume):
    player = resume(*flying(setup_of())[:-1])
    player.press("up", "down")  # A1, and then second thoughts for A2
    assert player.sees("[A] No shot") and not statements(player, "pass")


def test_no_shot_is_fired_until_its_range_is_given_and_b_keeps_the_shot(resume):
    player = resume(*flying(setup_of()))
    before = record(player)
    player.press("up", "a", "a", "b", "b", "b")
    assert player.sees("^ Shoot") and record(player) == before
    player.press("up", "left", "down", "a")
    assert statements(player, "fire") == ["fire B2 3"]


def test_a_shot_that_is_undone_can_be_taken_again(resume):
    player = resume(*flying(setup_of()), (CLEAR,))
    assert not player.sees("Crash")
    player.press("up", "right", "a")
    assert statements(player, "fire") == ["fire B1 1"]


def test_b_takes_back_real_dice_a_step_at_a_time(resume):
    player = resume(*flying(setup_of(real_dice=True)))
    player.press("up", "right", "a", "a")
    assert player.sees("A: Amber, roll 3 dice") and not statements(player, "hits")
    player.press("right", "right", "a", "left")
    assert player.sees("B: Blue, roll 1 die") and player.sees("2 damage")
    player.press("b")
    assert player.sees("A: Amber, roll 3 dice") and not statements(player, "hits")
    player.press("b")
    assert player.sees("^ Shoot") and not statements(player, "fire")


def dogfight(*squads, **settings):
    """Tracked: after F2, A1 has B1 at range 1 and B2 at range 3."""
    setup = setup_of(*squads, mode="tracked", rules="advanced", **settings)
    places = [(450, 100, 0), (100, 100, 0), (450, 320, 180), (520, 400, 180)]
    setup.starts = [(at, x * MM, y * MM, facing) for at, (x, y, facing) in enumerate(places)]
    return setup


def far_apart(**settings):
    setup = dogfight(**settings)
    places = [(300, 100, 0), (600, 100, 0), (300, 850, 180), (600, 850, 180)]
    setup.starts = [(at, x * MM, y * MM, facing) for at, (x, y, facing) in enumerate(places)]
    return setup


def test_a_tracked_shot_is_one_screen_and_b_goes_back_to_the_call(resume):
    player = resume(*flying(dogfight())[:-1])
    player.press("up")
    assert player.sees("At B1") and player.sees("A1 F2") and player.sees("[A] Fire")
    player.press("b", "b")
    assert player.sees("Overrule") and player.sees("B1: Range 1, 40 mm")
    player.press("b", "a", "down")
    assert player.sees("At B2") and player.sees("Dice 2 v 2") and player.sees("Range 3")
    player.press("down", "a")
    assert "pass" in last_lines(player, 2)


def test_far_moves_take_no_press_and_b_lists_them_for_a_dispute(resume):
    player = resume(far_apart(seats=["human", "ace"]))
    player.press("a", "a", "up")
    assert player.sees("Set the dial") and len(statements(player, "move")) == 4
    player.press("b")
    assert all(map(player.sees, ("Round 1", "A1 F2", "A2 F2", "B1 ", "B2 ")))
    player.press("b")
    assert player.sees("Out of range by")
    player.pick("Overrule the call")
    assert player.sees("< Crash")


@pytest.mark.parametrize(
    ("foe", "call"),
    [((450, 436), "out of range by 6 mm"), ((560, 305), "out of arc by 4 mm"), ((450, 46), "")],
)
def test_a_near_miss_is_explained(resume, foe, call):
    """A1 ends at 450, 240. The last foe is as nearly in range, but behind it."""
    setup = far_apart(seats=["human", "ace"])
    setup.starts[0], setup.starts[2] = (
        (0, 450 * MM, 100 * MM, 0),
        (2, foe[0] * MM, foe[1] * MM, 180),
    )
    player = resume(*flying(setup)[:-1])
    player.press("up")
    words = " ".join(run.text for run in sorted(player.machine.transcript.runs) if run.x > 80)
    assert f"B1 is {call}" in words if call else "B1 is" not in words


def test_a_collision_says_whose_armour_held(resume):
    setup = far_apart()
    setup.squads[1][0] = fighter(ability=ARMOURED)
    setup.starts[2] = 2, 300 * MM, 240 * MM, 180
    player = resume(*flying(setup)[:-1])
    player.press("up")
    assert "A1 has 8 HP, B1's armour holds" in " ".join(player.machine.text().split())


def test_nobody_else_goes_first_when_the_first_fighter_is_lost(resume):
    player = resume(*flying(setup_of()))
    assert player.sees("Goes first")
    player.press("left")
    player.pick("Off the table")
    player.press("a")
    assert player.sees("Move which?") and not player.sees("first")


def test_b_brings_back_dice_that_a_doubled_press_skipped(resume):
    player = resume(*flying(setup_of()))
    player.press("up", "right", "a")
    dice = player.machine.text()
    player.press("a", "b")
    assert player.machine.text() == dice and "damage" in dice


@pytest.mark.parametrize("motion", [0, 1])
def test_a_shot_has_a_picture_of_under_a_second_which_a_key_only_ends(switch_on, motion):
    for is_hasty in (False, True):
        player = switch_on(saved(*flying(setup_of())), settings={"TALLYHO_MOTION": motion})
        player.press("a", "up", "right")
        player.machine.switch("a", True)
        player.machine.run(30)
        player.machine.switch("a", False)
        player.machine.run(60)
        assert player.sees("Fire!") == bool(motion)
        player.press("a") if is_hasty and motion else player.machine.run(900)
        assert player.sees("damage")


def test_a_doubled_a_names_no_piece_in_a_collision(resume):
    player = resume(*flying(setup_of()))
    player.press("left", "a", "a")
    assert player.sees("< Crash")
    player.press("left", "a")
    player.pick("A2", "B2", "A2", "Done")
    assert statements(player, "collide") == ["collide B2"]


# The dial


@pytest.mark.parametrize("name", ["F38", "T009", "Gnat"])
def test_a_secret_dial_opens_on_a_maneuver_it_has_and_its_clicks_tell_nothing(resume, name):
    dial = next(one.basic().dial for one in load_roster(None) if one.name == name)
    player, starts = resume(setup_of([fighter(dial=dial)], [fighter()])), set()
    player.machine.free_heap = ROOMY
    for _ in range(100):
        player.press("right")
        assert player.dial_shows()[1]
        starts.add(player.dial_shows()[0])
        player.press("hold-b", "b")
    assert starts == {MANEUVERS[one] for one in dial}
    player.press("right")
    for wanted in dial:  # the keys do as `routes` has it
        turn_shortest_way(player, dial, wanted)
    ways = routes(dial, True)
    heard = [sorted(len(ways[start, wanted]) for start in dial) for wanted in dial]
    assert heard == [heard[0]] * len(dial)


def test_the_dial_warns_of_a_target_in_the_way(resume):
    setup = far_apart(seats=["human", "ace"])
    setup.squads[1][1] = make_target("Balloon", 3, 0)
    setup.starts[3] = 3, 300 * MM, 240 * MM, 0
    player = resume(setup)
    assert player.sees("F2  Ram!")
    player.press("down")
    assert player.dial_shows()[0] == "F1" and not player.sees("Ram!")


def test_each_direction_moves_the_dial_its_own_way_and_wraps(resume):
    player = resume(setup_of(seats=["human", "ace"]))
    names = []
    for key in ["right", "up", "up", "right", "right", "down", "left", "left", "down"]:
        player.press(key)
        names.append(player.dial_shows()[0])
    assert names == [
        "R45-2",
        "R45-3",
        "R45-1",
        "R90-1",
        "L90-1",
        "L90-3",
        "R90-3",
        "R45-3",
        "R45-2",
    ]


def test_a_maneuver_that_the_dial_lacks_cannot_be_set(resume):
    player = resume(setup_of([fighter(dial=[7, 8, 10])], [fighter()], seats=["human", "ace"]))
    player.press("right", "up", "a")
    assert player.sees("No R45-3") and not statements(player, "dial")


@pytest.mark.parametrize(("dial", "first"), [([0, 6, 12], "F1"), ([0, 4, 13], "L45-2")])
def test_a_dial_without_f2_opens_on_its_straightest_maneuver(resume, dial, first):
    player = resume(setup_of([fighter(dial=dial)], [fighter()], seats=["human", "ace"]))
    assert player.dial_shows()[0] == first


def test_the_dial_opens_on_a_hinted_maneuver(resume):
    setup = dogfight(seats=["human", "ace"])
    setup.starts[0] = 0, 100 * MM, 800 * MM, 0  # F2 would leave the table
    player = resume(setup)
    player.menu("Hint")
    hinted = re.search(r"A1: (\S+)", player.machine.text())[1]
    player.press("a")
    assert player.dial_shows()[0] == hinted != "F2"


def test_a_dial_of_one_maneuver_is_not_asked(resume):
    only = fighter(dial=[F2])
    player = resume(setup_of([fighter(), only], [only]))
    player.press("right", "b")
    assert player.sees("Amber: A1") and not player.sees("Back")
    player.press("a")
    assert player.sees("Dials set")
    player.menu("Undo")
    assert player.sees("A1 sets a dial")


@pytest.mark.slow
def test_the_wingmans_ghost_is_not_shown_to_whoever_opens_the_hand_over_again(resume):
    pictures = []
    for maneuver in ("L45-2", "R45-2"):
        setup = dogfight()
        setup.starts[1] = 1, 380 * MM, 100 * MM, 0  # near enough to have its wingman in view
        player = resume(setup, draws=True)
        dial(player, maneuver)
        first = player.machine.oled.picture().tobytes()
        player.press("hold-b", "b", "right")
        pictures.append((first, player.machine.oled.picture().tobytes()))
    (left, left_again), (right, right_again) = pictures
    assert left != right and left_again == right_again


def test_holding_up_zooms_and_leaves_the_dial_where_it_was(resume):
    player = resume(dogfight(seats=["human", "ace"]), draws=True)
    player.press("right")
    before = player.machine.oled.picture().tobytes()
    player.press("hold-up")
    assert player.dial_shows() == ("R45-2", True)
    assert player.machine.oled.picture().tobytes() != before
    views = {player.machine.oled.picture().tobytes()}
    for _ in range(2):
        assert player.sees("[B] Grid")
        player.press("hold-up")
        views.add(player.machine.oled.picture().tobytes())
    player.press("hold-up")
    assert len(views) == 3 and not player.sees("Grid")
    assert player.dial_shows() == ("R45-2", True)


def test_the_dial_turns_and_is_set_on_the_full_screen_radar(resume):
    player = resume(dogfight(seats=["human", "ace"]))
    player.press("hold-up", "left", "b")
    assert player.dial_shows() == ("L45-2", True) and not player.sees("Grid")
    player.press("hold-up", "right", "right", "a")
    assert player.sees("A2") and not player.sees("Grid")
    player.press("right", "a")
    play_until(player, "Move which?")
    player.press("up")
    assert "dial A1 R45-2" in record(player)


def test_a_missions_tip_is_shown_once_as_its_round_starts(resume):
    mission = load_mission(ROOT / "lib" / "data" / "missions" / "01-first-flight.txt", None)
    player, shown = resume(mission.setup), []
    while not (player.finished or player.sees("Round 3")):
        title = player.machine.transcript.lines()[0]
        shown += re.findall(r"Round (\d): a tip(?!  2/)", title)
        player.answer()
    assert shown == [str(number) for number, _ in mission.tips if number < 3] != []


def test_b_goes_back_through_the_tips_and_never_past_them(resume):
    mission = load_mission(ROOT / "lib" / "data" / "missions" / "01-first-flight.txt", None)
    player = resume(mission.setup)
    first = player.machine.text()
    assert "Back" not in first
    player.press("a", "b", "b", "b")
    assert player.machine.text() == first


def test_the_first_hand_over_at_a_table_says_where_the_fighters_start(resume):
    player = resume(setup_of())
    assert player.sees("Jets start along own edges")
    dial(player, "F2", "F2")
    assert player.sees("Blue") and not player.sees("Jets start")


def test_a_printed_dial_is_asked_for_as_its_fighter_flies(resume):
    player = resume(*flying(dogfight(dials="physical"))[:-1])
    player.press("down")
    assert player.sees("A2") and player.sees("Its dial is?")
    player.press("b", "up", "left", "a")
    assert last_lines(player, 1) == ["move A1 L45-2"]


# House rules


def test_a_team_mate_is_no_target_and_has_a_hand_over(resume):
    setup = setup_of([fighter()], [fighter()], [fighter()], rounds=5)
    setup.team_up([0, 2])
    player = resume(setup)
    for name in ("Amber", "Blue", "Coral"):
        assert player.sees(name) and player.sees("Round 1/5")
        dial(player, "F2")
    player = resume(*flying(setup))
    for key in ("up", "down", "down"):
        player.press(key)
        assert player.sees("At B1")


@pytest.mark.parametrize("bump", ["stay", "back"])
def test_players_are_told_to_slide_back(resume, bump):
    player = resume(*flying(setup_of(bump=bump)))
    player.press("left")
    player.pick("Touching", "B1", "Done")
    assert player.sees("A1 has 8 HP, B1 has 8 HP")
    assert player.sees("Slide A1 back") == (bump == "back")
    player.press("b")
    assert player.sees("Collision!")


def test_the_computer_at_a_table_asks_three_questions_and_offers_another(resume):
    player = resume(setup_of([fighter()], [fighter(), fighter()], seats=["ace", "human"]))
    play_until(player, "Be its eyes")
    player.press("right", "right", "left")
    best = player.machine.transcript.lines()[1]
    assert best.startswith("R90")
    player.press("right", "a")
    other = player.machine.transcript.lines()[1]
    assert other != best and other in MANEUVERS
    player.press("up", "b", "left", "b")
    assert player.sees(other) and player.sees("> Blocked?") and "move A1" not in record(player)
    player.press("up", "left", "down", "right", "a")
    assert f"move A1 {other}\nclear\nfire B2 1\n" in record(player)


def asked_for_the_computer(resume, pilot="rookie"):
    player = resume(setup_of([fighter()], [fighter(), fighter()], seats=[pilot, "human"]))
    play_until(player, "Be its eyes")
    assert not player.sees("Start again")
    return player


def test_the_computers_maneuver_outlasts_the_menu_and_comes_again_from_the_same_answers(resume):
    player = asked_for_the_computer(resume)
    player.press("down", "down", "down")
    first = player.machine.transcript.lines()[1]
    player.press("right", "a")
    second = player.machine.transcript.lines()[1]
    player.press("hold-b", "b")
    assert player.machine.transcript.lines()[1] == second != first
    for restart in (["b"], ["b"], ["power", "a"]):
        player.press(*restart, "down", "down", "down")
        assert player.machine.transcript.lines()[1] == first


@pytest.mark.parametrize("last", ["up", "right", "down", "left"])
def test_a_doubled_last_answer_leaves_the_computers_maneuver_alone(resume, last):
    player = asked_for_the_computer(resume)
    player.press("up", "up", last)
    first, before = player.machine.text(), record(player)
    player.press(last)
    player.press(*["b"] * (not player.sees("> Blocked?")))
    assert player.machine.transcript.lines()[1] in first and record(player) == before
    player.press("down")
    assert player.machine.transcript.lines()[1] in first
    player.press("right", "a")
    assert player.sees("> Blocked?") and player.machine.transcript.lines()[1] not in first


# The advanced rules


def armed(**settings):
    lance = fighter(dial=[F2, U2], weapon=arms.MISSILE, ability=arms.MARKSMAN)
    setup = setup_of([lance], [fighter(ability=arms.STEALTH), make_target("Balloon", 3, 0)])
    setup["rules"] = "advanced"
    for name, value in settings.items():
        setattr(setup, name, value)
    return setup


def test_guns_and_a_weapon_share_a_screen_with_the_reasons_for_their_dice(resume):
    player = resume(*flying(armed(terrain=[(CLOUD, 450 * MM, 450 * MM, 100 * MM)]), U2))
    player.press("up", "a", "left")
    assert player.sees("No shot at")  # stealth
    player.press("right", "right")
    shown = ("in cloud", "Guns  31%", "Missile x2  50%", "+marksman", "-reversal", "+cloud")
    assert all(map(player.sees, shown)), player.machine.text()
    player.press("down", "a")
    assert statements(player, "fire") == ["fire B1 2 missile cloud"]


def test_a_weapon_is_explained_once_and_a_alone_never_spends_it(resume):
    setup = far_apart(seats=["human", "ace"])
    setup.squads[0][0] = fighter(weapon=arms.MISSILE)
    setup.starts[2] = 2, 300 * MM, 360 * MM, 0
    player = resume(*flying(setup)[:-1])
    player.press("up")
    assert player.sees("4 dice at range 2-3, 2 shots") and player.sees("On the next screen, v")
    player.press("a", "hold-b", "b")
    assert player.sees("Guns") and player.sees("Missile x2")
    player.press("a")
    assert statements(player, "fire")[0] == "fire B1"


@pytest.mark.parametrize(
    ("rows", "call"),
    [
        (["On a peak"], "collide peak"),
        (["Both", "B2", "Done"], "collide B2 peak"),
        (["Escaped"], "escape"),
        (["Off the table"], "off"),
    ],
)
def test_what_players_can_report_of_a_move(resume, rows, call):
    terrain, goals = [(PEAK, 450 * MM, 450 * MM, 100 * MM)], [(0, ESCAPE, 0)]
    player = resume(*flying(armed(terrain=terrain, goals=goals)))
    assert player.offered() == ["up", "left", "a"]  # and so no more presses than ever
    player.press("left")
    player.pick(*rows)
    assert call in last_lines(player, 2)


def test_from_side_b_the_table_is_measured_from_as_edge(resume):
    setup = armed(starts=[(2, 450 * MM, 600 * MM, 180)])
    setup.seats[0] = "ace"
    player = resume(setup)
    player.press("a")
    assert player.sees("Facing A's edge") and player.sees("600 from A's edge")


def test_b_after_a_correction_says_how_to_take_it_back(resume):
    player = resume(*flying(setup_of())[:-1], (ADJUST, 0, 5))
    before = player.machine.text()
    player.press("b")
    assert player.sees("A correction came last")
    player.press("a")
    assert player.machine.text() == before


def test_a_table_is_set_out_before_the_first_dial(resume):
    terrain, starts = [(PEAK, 300 * MM, 450 * MM, 120 * MM)], [(2, 450 * MM, 600 * MM, 90)]
    player = resume(armed(terrain=terrain, starts=starts))
    assert player.sees("900 mm wide")
    player.press("a")
    assert all(map(player.sees, ("a peak", "120 mm square", "300 from the left", "450 from you")))
    player.press("a")
    assert player.sees("B2 Balloon") and player.sees("Facing right")
    player.press("a")
    assert player.sees("100 mm")
    player.press("a")
    assert player.sees("Take me")


@pytest.mark.slow
@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("mode", ["table", "tracked"])
def test_the_most_dice_and_the_longest_words_fit(resume, mode, real_dice):
    """The fixture fails on any text that is clipped or overprinted."""
    weapons = (arms.MISSILE, arms.ROCKETS, arms.CANNON, arms.TURRET)
    abilities = (arms.DEFIANT, arms.NIMBLE, arms.MARKSMAN, arms.ARMOURED)
    dial = [*range(15), 18, 19, 20]
    jets = [Fighter("W" * 24, 15, 6, 6, dial, *kit) for kit in zip(weapons, abilities, strict=True)]
    setup = dogfight(jets[:2], jets[2:], real_dice=real_dice, rounds=3)
    setup["mode"], setup.terrain = mode, [(CLOUD, 450 * MM, 350 * MM, 300 * MM)]
    player = resume(setup)
    player.play()
    assert state(player)["over"] and statements(player, "fire")
