"""The radar, by its pixels."""

import random
from types import SimpleNamespace

import pytest

from engine.geometry import MM
from engine.jets.phases import CLOUD, ESCAPE, PEAK
from engine.jets.scenario import make_target
from engine.setup import Setup
from handheld import play_until, record
from sim.handheld.machine import Machine
from sim.inputs.files import load_roster

WIDTH, HEIGHT = 128, 64


@pytest.fixture
def bench():
    """Opens radars on canvases of their own, inside a running handheld."""
    with Machine() as machine, machine._as_the_chip():
        import displayio

        open_radar = machine.interpreter.load("games.planes.screens").open_radar
        canvases = machine.interpreter.load("ui.canvas")

        def open_on(state, focus=(), view=(0, 0, 0), secret=False, player=0, **window):
            bitmap = displayio.Bitmap(WIDTH, HEIGHT, 2)
            canvas = canvases.Canvas(SimpleNamespace(bitmap=bitmap, show_top=lambda: None))
            canvas.clear()
            canvas.is_secret = secret
            table = SimpleNamespace(canvas=canvas, setup=state.setup, radar_frame=view)
            table.is_human = lambda seat: state.setup.seats[seat] == "human"
            radar = open_radar(table, state, player, focus, **window)
            radar.table = table
            return radar

        yield SimpleNamespace(open=open_on, transcript=machine.transcript)


def lit(radar):
    bitmap = radar.canvas.bitmap
    return {(at % WIDTH, at // WIDTH) for at in range(WIDTH * HEIGHT) if bitmap[at]}


def around(x, y, wide, high, margin=0):
    columns, rows = range(x - margin, x + wide + margin), range(y - margin, y + high + margin)
    return {(column, row) for column in columns for row in rows}


def sky(*poses, squads=(1, 1), prepare=None):
    setup, roster = Setup("jets"), load_roster(None)
    setup["players"], setup.squads = len(squads), [roster[:size] for size in squads]
    if prepare:
        prepare(setup)
    state = setup.start()
    for piece, (x, y, heading) in enumerate(poses):
        state.x[piece], state.y[piece], state.heading[piece] = x * MM, y * MM, heading
    return state


def crowd(chance):
    spread, squads = chance.choice((80, 150, 300, 430)), [2] * chance.randrange(2, 5)
    places = [450 + chance.randint(-spread, spread) for _ in range(4 * len(squads))]
    poses = [(x, y, chance.randrange(360)) for x, y in zip(places[::2], places[1::2], strict=True)]
    return sky(*poses, squads=squads)


def plan(radar, end):
    radar.template(radar.state.pose(0), end, True)
    for edge in (-45, 45):
        radar.ray(end, end[2] + edge, 170 * MM)
    radar.ghost(end)
    radar.show()


def check_crowd(bench, seed):
    """Returns how many pieces have a label, and how many there are."""
    chance = random.Random(seed)
    state = crowd(chance)
    ends = [state.destination(0, maneuver) for maneuver in state.fighters[0].dial]
    window = {"hp": chance.random() < 0.5, "right": chance.choice((82, 127))}
    bare, radar = bench.open(state, ends, **window), bench.open(state, ends, **window)
    assert all(
        radar.holds(*radar.pixel(spot)) for spot in [*map(state.pose, state.pieces()), *ends]
    )
    bare.label = lambda piece, taken: None
    tried = chance.sample(ends, 4)
    for end in tried:
        plan(radar, end)
    plan(bare, tried[-1])
    for _ in range(chance.choice((0, 0, 1, 2))):
        radar.zoom()
        bare.zoom()
    labels, picture, written = [label for label in radar.labels if label], lit(bare), set()
    for label in labels:
        assert not around(*label, margin=1) & (picture | written), f"seed {seed}"
        written |= around(*label)
    assert lit(radar) - written == picture, "an earlier ghost or label has left something behind"
    assert picture | written <= around(0, 10, window["right"] + 1, 45)
    assert bench.transcript.flaws == []
    bench.transcript.runs = []
    return (len(labels), len(state.pieces())) if not radar.zoomed else (0, 0)


@pytest.mark.parametrize("seeds", [range(30), pytest.param(range(30, 400), marks=pytest.mark.slow)])
def test_no_label_covers_a_plane_a_line_or_another_label(bench, seeds):
    labelled, pieces = map(sum, zip(*[check_crowd(bench, seed) for seed in seeds], strict=True))
    assert labelled > 0.7 * pieces


def check_marks(bench, seed):
    """On a dial, a choice of fighters, or a shot; often in a heap of planes."""
    chance = random.Random(seed)
    state = crowd(chance) if seed % 2 else sky(*heap(chance), squads=(4, 4))
    ends = [state.destination(0, maneuver) for maneuver in state.fighters[0].dial]
    own = [piece for piece in state.pieces() if not state.owners[piece]]
    marked, focus, right = chance.choice(
        [([0], ends, 79), (own, [], 79), ([0, state.nearest_enemy(0)], [], 50)]
    )
    view = 9 * MM, chance.randrange(900) * MM, chance.randrange(900) * MM
    radar = bench.open(state, focus, view, hp=bool(focus), right=right, marked=marked)
    for end in chance.sample(ends, 3) if focus else [None]:
        plan(radar, end) if end else radar.show()
        picture, written = lit(radar), [run.text for run in bench.transcript.runs]
        for piece in marked:
            x, y = radar.pixel(state.pose(piece))
            assert radar.holds(x, y) and state.names[piece] in written, f"seed {seed}"
            assert len(around(x - 2, y - 2, 5, 5) & picture) > 5
            left, top, _, _ = label = radar.labels[piece]
            assert {(left, top), (left, top + 8)} <= picture, "a marked name is on a lit ground"
            assert not any(radar.places[other] in around(*label) for other in marked)
    assert radar.view[0] == 9 * MM or not focus, "a dial never changes the scale"
    assert bench.transcript.flaws == []
    bench.transcript.runs = []


def heap(chance):
    cells = chance.sample([(x, y) for x in range(3) for y in range(4)], 8)
    return [(400 + 55 * x, 400 + 55 * y, chance.randrange(360)) for x, y in cells]


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 400), marks=pytest.mark.slow)])
def test_in_a_crowd_the_pieces_asked_about_are_marked_labelled_and_in_view(bench, seeds):
    for seed in seeds:
        check_marks(bench, seed)


def test_in_a_heap_a_label_spares_the_ghost_and_leaves_no_hole_behind(bench):
    for seed in range(40):
        chance = random.Random(seed)
        state = sky(*heap(chance), squads=(4, 4))
        ends = [state.destination(0, maneuver) for maneuver in state.fighters[0].dial]
        bare, radar = [bench.open(state, ends, hp=True, right=79, marked=[0]) for _ in range(2)]
        picture = lit(bare)
        for end in chance.sample(ends, 5):
            plan(radar, end)
            written = set().union(*[around(*label) for label in radar.labels if label])
            assert picture <= lit(radar) | written, f"seed {seed}"
            assert radar.pixel(end) not in written, f"seed {seed}"
        bench.transcript.runs = []


def test_a_label_keeps_a_gap_from_the_words_beside_the_radar(bench):
    radar = bench.open(sky((450, 50, 0), (450, 850, 180)), right=79, marked=[0])
    radar.show()
    left, _, wide, _ = radar.labels[1]
    assert 79 - (left + wide) >= 2


def test_a_piece_out_of_view_is_pointed_to_from_the_edge(bench):
    radar = bench.open(sky((450, 50, 0), (450, 850, 180)), right=79, marked=[0])
    x, y = radar.places[1]
    assert radar.view[0] == 9 * MM and x > 74 and (x, y) in lit(radar)
    radar.show()
    assert radar.labels[1]


@pytest.mark.parametrize("poses", [[], [(450, 400, 0), (450, 600, 180)]], ids=["empty", "two"])
def test_a_ghost_that_moves_on_leaves_only_the_lasting_ones_behind(bench, poses):
    wingman, first, last = [(450 * MM, y * MM, 90) for y in (500, 510, 300)]
    moved, direct, alone = [bench.open(sky(*poses), [first, last]) for _ in range(3)]
    moved.lasting_ghosts = direct.lasting_ghosts = [wingman]
    for radar, ghosts in ((moved, [first, last]), (direct, [last]), (alone, [last])):
        radar.label = lambda piece, taken: None
        for ghost in ghosts:
            radar.ghost(ghost)
            radar.show()
    assert lit(moved) == lit(direct) > lit(alone)


def is_solid(radar, piece):
    return radar.canvas.bitmap[radar.pixel(radar.state.pose(piece))] == 1


def test_friends_are_solid_and_foes_hollow_at_every_heading(bench):
    for heading in range(0, 360, 20):
        poses = [(450, y, heading) for y in (200, 450, 700)]
        state = sky(*poses, squads=[1] * 3, prepare=lambda setup: setup.team_up([0, 2]))
        radar = bench.open(state)
        assert [is_solid(radar, piece) for piece in range(3)] == [True, False, True]


def test_a_pilots_move_is_seen_through_a_persons_eyes(bench):
    state = sky((450, 200, 0), (450, 700, 180))
    assert is_solid(bench.open(state, player=1), 1)
    state.setup.seats[1] = "ace"
    assert is_solid(bench.open(state, player=1), 0)


def test_the_view_holds_steady_until_a_piece_would_leave_it(bench):
    view = bench.open(sky((450, 50, 0), (450, 850, 180))).table.radar_frame
    assert bench.open(sky((500, 90, 0), (430, 800, 180)), view=view).view == view
    assert bench.open(sky((100, 190, 0), (800, 700, 180)), view=view).view[0] > view[0]


def test_a_secret_screen_leaves_the_public_view_alone(bench):
    state = sky((450, 400, 0), (450, 500, 180))
    view = bench.open(state).table.radar_frame
    radar = bench.open(state, [(0, 0)], view, secret=True)
    assert radar.view != view and radar.table.radar_frame == view


def test_zoom_goes_close_then_to_the_whole_table_then_back(bench):
    radar = bench.open(sky((450, 50, 0), (450, 850, 180)))
    plan(radar, radar.state.destination(0, radar.state.fighters[0].dial[0]))
    first, scales = lit(radar), []
    for _ in range(3):
        bench.transcript.runs = []
        radar.zoom()
        scales.append(radar.view[0])
    assert scales[0] < scales[2] < scales[1]
    assert lit(radar) == first


def test_terrain_targets_and_the_way_out_are_drawn(bench):
    def prepare(setup):
        setup["rules"] = "advanced"
        setup.squads[1].append(make_target("Balloon", 3, 0))
        setup.starts = [(2, 450 * MM, 700 * MM, 0)]
        setup.terrain = [
            (CLOUD, 450 * MM, 250 * MM, 120 * MM),
            (PEAK, 450 * MM, 500 * MM, 120 * MM),
        ]
        setup.goals = [(0, ESCAPE, 0)]

    radar = bench.open(sky((450, 50, 0), (400, 850, 180), prepare=prepare))
    picture = lit(radar)

    def share_lit(y, half):
        (column, top), (_, bottom) = (
            radar.pixel(((450 + way) * MM, y * MM)) for way in (-half, half)
        )
        return len(picture & around(column, top, 1, bottom - top)) / (bottom - top)

    assert share_lit(0, 150) == share_lit(440, 60) == 1  # the near edge, and the peak's side
    assert 0.3 < share_lit(190, 60) < 0.7 and 0.3 < share_lit(900, 150) < 0.7
    x, y = radar.pixel(radar.state.pose(2))
    assert {(x - 1, y + 3), (x + 1, y + 3), (x, y - 3)} <= picture  # a basket, and no nose


@pytest.mark.parametrize("motion", [0, 1])
def test_a_plane_flies_only_with_motion_on_and_a_key_only_ends_it(switch_on, motion):
    player = switch_on(settings={"TALLYHO_MOTION": motion})
    player.start("biplanes", {"Mode": "tracked"})
    play_until(player, "v Roll")
    player.press("right")
    machine = player.machine
    machine.switch("a", True)
    machine.run(30)
    machine.switch("a", False)
    machine.run(60)
    assert player.sees("Blue: fly") != bool(motion)
    before = record(player)
    player.press("a")
    assert player.sees("Blue: fly") and player.sees("[A] Pick" if motion else "[A] Fly")
    assert record(player) == before


def test_a_call_can_be_looked_at_across_the_whole_screen(switch_on):
    player = switch_on(settings={"TALLYHO_MOTION": 0})
    player.start("biplanes", {"Plane B": "rookie"})
    play_until(player, "Zoom  [B] Dispute")
    call, before = player.machine.text(), record(player)
    for way_back in (("a",), ("b",), ("up", "up")):
        player.press("up")
        assert player.sees("Whole table") and not player.sees("No shot")
        player.press(*way_back)
        assert (player.machine.text(), record(player)) == (call, before)


def test_an_explosion_leaves_the_screen_as_it_was(bench):
    from games.planes.explosion import explode

    radar = bench.open(sky((450, 50, 0), (450, 850, 180)))
    before = lit(radar)
    frames = [lit(radar) for _ in explode(radar.canvas, 125, 2)]
    assert all(frame > before for frame in frames) and len(frames) > 3
    assert lit(radar) == before


def test_the_packed_sprites_are_up_to_date():
    from sim.assets import sprites

    assert sprites.TARGET.read_bytes() == sprites.packed_sprites()
