"""On a board an integer past 2**30 allocates and a float is inexact: the engine may use neither.

The engine is imported afresh with every arithmetic result passed through a check.
"""

import ast
import importlib
import importlib.machinery
import itertools
import random
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LIMIT = 1 << 30
MM = 1024


def checked(value):
    assert not isinstance(value, float), value
    assert not isinstance(value, int) or -LIMIT <= value < LIMIT, value
    return value


class CheckEveryResult(ast.NodeTransformer):
    def wrap(self, node):
        name = ast.Name("_checked", ast.Load())
        return ast.copy_location(ast.Call(name, [self.generic_visit(node)], []), node)

    visit_BinOp = visit_UnaryOp = visit_Call = wrap  # noqa: N815

    def visit_AugAssign(self, node):  # noqa: N802
        result = ast.parse(f"_checked({ast.unparse(node.target)})").body[0]
        return [self.generic_visit(node), ast.copy_location(result, node)]


class CheckedLoader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module):
        tree = CheckEveryResult().visit(ast.parse(Path(self.path).read_text(encoding="utf-8")))
        module._checked = checked
        exec(compile(ast.fix_missing_locations(tree), self.path, "exec"), module.__dict__)


class CheckedFinder:
    @staticmethod
    def find_spec(name, path, target=None):
        if name.partition(".")[0] != "engine":
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        spec.loader = CheckedLoader(name, spec.origin)
        return spec


@pytest.fixture(scope="module")
def load():
    def forget_engine():
        names = [name for name in sys.modules if name.partition(".")[0] == "engine"]
        return {name: sys.modules.pop(name) for name in names}

    plain = forget_engine()
    sys.meta_path.insert(0, CheckedFinder)
    yield importlib.import_module
    sys.meta_path.remove(CheckedFinder)
    forget_engine()
    sys.modules.update(plain)


def far_apart(rng, margin):
    """Pairs of poses from corner to corner of the largest table, and anywhere on it."""
    ends = (margin * MM, (2000 - margin) * MM - 1)
    for x, y, other_x, other_y in itertools.product(ends, repeat=4):
        for heading in range(0, 360, 45):
            yield (x, y, heading), (other_x, other_y, rng.randrange(360))
    for heading in range(360):
        x, y, reach = rng.randint(*ends), rng.randint(*ends), 1 << rng.randint(10, 20)
        other_x, other_y = (
            min(max(ends[0], at + rng.randint(-reach, reach)), ends[1]) for at in (x, y)
        )
        yield (x, y, heading), (other_x, other_y, rng.randrange(360))


def largest(load, game, **settings):
    setup = load("engine.setup").Setup(game)
    for name, value in {"table_width": 2000, "table_depth": 2000, **settings}.items():
        setup[name.replace("_", " ")] = value
    setup.squads = [[load("engine.jets.fighters").Fighter("Test", 15, 6, 6, range(15))]] * 2
    return setup.start()


def stand(state, poses):
    state.x, state.y, state.heading = map(list, zip(*poses, strict=True))


def test_the_check_catches_what_it_should(load):
    rotate = load("engine.geometry").rotate
    for length in (6000 * MM, 0.5):
        with pytest.raises(AssertionError):
            rotate(-length, length, 225)


def test_jets_over_the_largest_table(load):
    rng, flight = random.Random(1), load("engine.jets.flight")
    state = largest(load, "jets", base=80, range="unlimited")
    for poses in far_apart(rng, margin=-250):  # as far as an overruled fighter is followed
        stand(state, poses)
        state.arc = rng.choice([30, 90, 180])
        assert state.explain_shot(0, 1).startswith("Range") == bool(state.shot_range(0, 1))
        flight.arc_gap(state.base(0), state.base(1), state.arc)
        end = state.destination(0, rng.randrange(15))
        state.on_table(end)
        state.touched(state.base_at(end), 0)
        load("engine.geometry").bearing(poses[1][0] - poses[0][0], poses[1][1] - poses[0][1])


def test_biplanes_over_the_largest_table(load):
    rng, fly = random.Random(2), load("engine.biplanes.rules").FLY
    state = largest(load, "biplanes", base=64, template_length=192, template_width=32)
    met = 0
    for poses in far_apart(rng, margin=0):
        stand(state, poses)
        met += len(state.collisions(0, (fly, rng.randint(-180, 180))) + state.targets(0, poses[0]))
    assert met


def test_dice_and_packing(load):
    packing, extremes = load("engine.packing"), [2250 * MM, -250 * MM]
    assert packing.unpack(packing.pack(extremes)) == extremes
    assert len(set(load("engine.dice").seeded(LIMIT - 1).roll(500))) == 6


def test_the_largest_numbers_of_a_record(load):
    reader, refused = load("engine.record.reader"), load("engine").Refused
    opening = "game biplanes\nplace A 99.99999999 100.00001 9999\nplace B 800 800 -9999\n"
    for statement in ("adjust A at 9999.99999 -9999.99999 45", "adjust A at 1 " + "9" * 400 + " 0"):
        with pytest.raises(refused, match="line 4"):
            reader.Replay().read(opening + statement)
    with pytest.raises(refused, match="edited"):
        reader.Replay().read("game biplanes\nsnapshot " + "ff" * 400 + " 0")
