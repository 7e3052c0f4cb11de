"""The engine's calls against Shapely's, on a floating-point model written from the rules."""

import math
import random

import pytest
from shapely import LineString, Point, Polygon, box

from engine import geometry
from engine.actions import NUDGE, PLACE
from engine.biplanes.rules import BARREL, FLY, LEFT, RIGHT
from engine.geometry import MM, TOUCH
from engine.jets import flight
from engine.jets.fighters import MANEUVERS
from engine.setup import Setup

TOLERANCE = 0.25  # mm: a smaller gap is a touch
NEAR = 0.02  # mm: a near miss is this far to either side of a limit, and must be called right


def step(x, y, heading, ahead, right=0.0):
    sine, cosine = math.sin(math.radians(heading)), math.cos(math.radians(heading))
    return x + ahead * sine + right * cosine, y + ahead * cosine - right * sine


def square(pose, side):
    half = side / 2
    corners = ((half, half), (half, -half), (-half, -half), (-half, half))
    return Polygon([step(*pose, ahead, right) for ahead, right in corners])


def wedge(pose, arc):
    x, y, heading = pose
    rim = [step(x, y, heading + arc * quarter / 4, 20_000) for quarter in range(-2, 3)]
    return Polygon([(x, y), *rim])


def fixed(pose):
    return round(pose[0] * MM), round(pose[1] * MM), pose[2]


def base(pose, side):
    return (*fixed(pose), side * MM // 2, side * MM // 2)


def anywhere(rng, heading, least=500, most=1500):
    return rng.uniform(least, most), rng.uniform(least, most), heading


def around_limit(rng, shape, side, limit, start):
    """Poses of a square whose distance to the shape is just under and just over the limit.

    The square slides from `start`, inside the shape, in a random direction and at any heading.
    """
    direction, heading = rng.uniform(0, 360), rng.randrange(360)
    low, high = 0.0, 1024.0

    def slid(far):
        return (*step(*start, direction, far), heading)

    while high - low > 1 / 256:
        middle = (low + high) / 2
        within = shape.distance(square(slid(middle), side)) < limit
        low, high = (middle, high) if within else (low, middle)
    return [slid(low - 2 * NEAR), slid(low + 2 * NEAR), slid(rng.uniform(0, 2 * low))]


class Calls:
    """Compares calls, leaving out those nearer their limit than the engine's arithmetic goes."""

    def __init__(self):
        self.near = {True: 0, False: 0}

    def check(self, called, measured, limit, *case):
        if abs(measured - limit) >= NEAR / 2:
            assert called == (measured < limit), (measured, *case)
            self.near[called] += abs(measured - limit) < 3 * NEAR


@pytest.fixture
def calls():
    calls = Calls()
    yield calls
    assert min(calls.near.values()) >= 100, "too few near misses on one side"


def test_gaps_and_collisions_at_every_heading(calls):
    rng = random.Random(1)
    for heading in range(360):
        side, pose = rng.randint(16, 80), anywhere(rng, heading)
        shape = square(pose, side)
        for other in around_limit(rng, shape, side, TOLERANCE, pose[:2]):
            distance = shape.distance(square(other, side))
            boxes = base(pose, side), base(other, side)
            assert geometry.gap(*boxes) / MM == pytest.approx(distance, abs=NEAR / 2)
            assert geometry.touches(*boxes) == geometry.touches(*reversed(boxes))
            calls.check(geometry.touches(*boxes), distance, TOLERANCE, pose, other)


def test_range_at_every_heading(calls):
    rng = random.Random(2)
    for heading in range(360):
        side, pose, band = rng.randint(20, 80), anywhere(rng, heading), rng.randint(1, 3)
        shape, limit = square(pose, side), 50 * band + TOLERANCE
        for other in around_limit(rng, shape, side, limit, pose[:2]):
            # With an arc of 180 degrees, the base or its twin facing backward has the shot.
            twins = [base((*pose[:2], heading + turn), side) for turn in (0, 180)]
            limited, unlimited = (
                max(flight.shot_range(twin, base(other, side), 180, far) for twin in twins)
                for far in (False, True)
            )
            distance = shape.distance(square(other, side))
            calls.check(1 <= limited <= band, distance, limit, pose, other)
            assert unlimited == (limited or 3)


def test_arc_at_every_heading(calls):
    rng = random.Random(3)
    for heading in range(360):
        side, pose = rng.randint(20, 80), anywhere(rng, heading)
        arc = rng.choice([30, 90, 180, rng.randrange(30, 181, 2)])
        shape = wedge(pose, arc)
        start = step(*pose[:2], heading + rng.choice([-arc, arc]) / 2, rng.choice([0, 100, 1500]))
        for other in around_limit(rng, shape, side, TOLERANCE, start):
            distance = shape.distance(square(other, side))
            boxes = base(pose, side), base(other, side)
            assert flight.arc_gap(*boxes, arc) / MM == pytest.approx(distance, abs=NEAR / 2)
            calls.check(flight.in_arc(*boxes, arc), distance, TOLERANCE, pose, other, arc)


def test_off_the_table_at_every_heading(calls):
    rng = random.Random(4)
    for heading in range(360):
        side, width, depth = rng.randint(16, 80), rng.randint(400, 2000), rng.randint(400, 2000)
        reach = square((0, 0, heading), side).bounds[2]
        for overhang in (TOLERANCE - NEAR, TOLERANCE + NEAR, rng.uniform(-side, side)):
            edge = reach - overhang
            x, y = rng.choice([(edge, 200), (width - edge, 200), (200, edge), (200, depth - edge)])
            corners = map(Point, square((x, y, heading), side).boundary.coords)
            measured = max(box(0, 0, width, depth).distance(at) for at in corners)
            called = geometry.inside(base((x, y, heading), side), 0, 0, width * MM, depth * MM)
            calls.check(called, measured, TOLERANCE, x, y, heading)


def biplanes(rng):
    setup = Setup("biplanes")
    setup["table width"] = setup["table depth"] = 2000
    for name, least, most in (("base", 16, 64), ("template length", 48, 192)):
        setup[name] = rng.randint(least, most)
    setup["template width"] = rng.randint(8, 32)
    state = setup.start()
    state.apply((PLACE, 0, 100 * MM, 100 * MM, 0))
    state.apply((PLACE, 1, 300 * MM, 100 * MM, 0))
    return state, setup["base"], setup["template length"], setup["template width"]


def biplane_move(pose, move, side, length):
    if move[0] == BARREL:
        return (*step(*pose, length / 2, length / (4 if move[1] == RIGHT else -4)), pose[2])
    heading = (pose[2] + move[1]) % 360
    return (*step(*step(*pose, side / 2), heading, length + side / 2), heading)


def test_line_of_fire_at_every_heading(calls):
    rng = random.Random(5)
    for heading in range(360):
        (state, side, length, _), pose = biplanes(rng), anywhere(rng, heading, 950, 1050)
        line = LineString([step(*pose, side / 2), step(*pose, side / 2 + 2 * length)])
        start = line.interpolate(rng.choice([0, rng.random(), 1]), normalized=True).coords[0]
        for other in around_limit(rng, line, side, TOLERANCE, start):
            state.apply((NUDGE, 1, *fixed(other)))
            called = state.targets(0, fixed(pose)) == [1]
            calls.check(called, line.distance(square(other, side)), TOLERANCE, pose, other)


def test_template_and_plate_collisions_at_every_heading(calls):
    rng = random.Random(6)
    for heading in range(360):
        (state, side, length, width), pose = biplanes(rng), anywhere(rng, heading, 950, 1050)
        move = rng.choice(
            [(BARREL, rng.choice([LEFT, RIGHT]))] + [(FLY, rng.randint(-180, 180))] * 3
        )
        end = biplane_move(pose, move, side, length)
        plate = swept = square(end, side)
        if move[0] == FLY:
            centre_line = LineString([step(*pose, side / 2), step(*end, -side / 2)])
            swept = plate.union(centre_line.buffer(width / 2, cap_style="flat"))
        state.apply((NUDGE, 0, *fixed(pose)))
        for other in around_limit(rng, swept, side, TOLERANCE, swept.centroid.coords[0]):
            state.apply((NUDGE, 1, *fixed(other)))
            before = square(pose, side).distance(square(other, side))
            if abs(before - TOLERANCE) >= NEAR:
                distance = (plate if before < TOLERANCE else swept).distance(square(other, side))
                calls.check(state.collisions(0, move) == [1], distance, TOLERANCE, pose, other)


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
@pytest.mark.parametrize(("gap", "touching"), [(0, True), (TOUCH - 1, True), (TOUCH, False)])
def test_exact_ties(heading, gap, touching):
    half, centre = 20 * MM, 1000 * MM

    def placed(right, ahead):
        x, y = geometry.rotate(right, ahead, heading)
        return centre + x, centre + y, heading, half, half

    own = placed(0, 0)
    assert geometry.touches(own, placed(7 * MM, 2 * half + gap)) == touching
    assert geometry.touches(own, placed(2 * half + gap, 2 * half)) == touching
    assert geometry.inside(own, centre - half + gap, 0, 2 * centre, 2 * centre) == touching
    assert flight.in_arc(own, placed(90 * MM, -half - gap), 180) == touching
    line = geometry.strip(centre, centre, heading, 0, 192 * MM)
    assert geometry.touches(line, placed(half + gap, 100 * MM)) == touching
    assert geometry.touches(line, placed(0, 192 * MM + half + gap)) == touching
    for band in (1, 2, 3):
        target = placed(5 * MM, 2 * half + 50 * band * MM + gap)
        assert flight.shot_range(own, target, 90, False) == (band if touching else (band + 1) % 4)


def test_a_corner_exactly_on_the_arc_is_in_it_at_every_heading():
    for heading in range(360):
        pose = (1000, 1000, heading)
        for hand in (-1, 1):
            other = (*step(*pose, 100, hand * 140), heading)
            assert wedge(pose, 90).distance(square(other, 40)) < 1e-9
            assert flight.in_arc(base(pose, 40), base(other, 40), 90)


def jet_move(pose, name, side, curved):
    turn = {"F": 0, "L": -1, "R": 1}[name[0]] * int(name[1:-2] or 0)
    length, nose, heading = 50 * int(name[-1]), step(*pose, side / 2), pose[2] + turn
    if curved and turn:
        radius = length / math.radians(turn)  # negative to the left
        tail = step(*step(*nose, pose[2], 0, radius), heading, 0, -radius)
    else:
        tail = step(*nose, heading, length)
    return (*step(*tail, heading, side / 2), heading % 360)


def drift(exact, pose):
    assert pose[2] == exact[2]
    return math.hypot(pose[0] / MM - exact[0], pose[1] / MM - exact[1])


@pytest.mark.parametrize("curved", [True, False])
def test_jets_drift_under_a_fifth_of_a_millimetre_in_100_moves(curved):
    rng = random.Random(7)
    # Repeating one maneuver adds its error up, where a mixture lets errors cancel.
    flights = [[maneuver] * 100 for maneuver in range(len(MANEUVERS))] * 8
    flights += [rng.choices(range(len(MANEUVERS)), k=100) for _ in range(40)]
    for maneuvers in flights:
        side, exact = rng.randint(20, 80), (0, 0, rng.randrange(360))
        pose = fixed(exact)
        for maneuver in maneuvers:
            exact = jet_move(exact, MANEUVERS[maneuver], side, curved)
            pose = flight.fly(pose, maneuver, side * MM // 2, curved)
        assert drift(exact, pose) < 0.2


def test_biplanes_drift_under_a_fifth_of_a_millimetre_in_100_moves():
    rng = random.Random(8)
    moves = [(BARREL, LEFT), (BARREL, RIGHT)] * 60 + [(FLY, angle) for angle in range(-180, 181)]
    for trial in range(100):
        (state, side, length, _), exact = biplanes(rng), (0, 0, rng.randrange(360))
        pose = fixed(exact)
        for move in rng.choices(moves, k=100) if trial % 2 else [rng.choice(moves)] * 100:
            exact, pose = biplane_move(exact, move, side, length), state.destination(pose, move)
        assert drift(exact, pose) < 0.2


def test_hypot_and_bearing():
    rng = random.Random(9)
    for _ in range(5000):
        size = 1 << rng.randint(1, 21)
        x, y = rng.randint(-size, size), rng.randint(-size, size)
        assert abs(geometry.hypot(x, y) - math.hypot(x, y)) <= 1
        if math.hypot(x, y) > 10 * MM:
            error = geometry.bearing(x, y) - math.degrees(math.atan2(x, y))
            assert abs((error + 180) % 360 - 180) < 0.51
