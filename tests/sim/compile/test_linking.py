"""Linked units and overlays, on small programs whose meaning must not change."""

import ast
import json
import subprocess
import sys

import pytest

from sim.compile.link import link
from sim.compile.marks import read_marks
from sim.compile.overlays import move_to_overlays
from sim.compile.relocate import first_name, relocate
from sim.compile.scopes import bound_in, global_uses
from sim.compile.stripping import parse

ENGINE = """
import sys
def load(name):
    __import__(name)
    return sys.modules[name]
"""
SHOP = {
    "shop": "",
    "shop.prices": "import math\nRATE = 3\ndef total(count): return math.floor(count * RATE)",
    "shop.till": """
from shop import prices
from shop.prices import total as price
RATE = 10
class Till:
    RATE = 12
    def ring(self, count, RATE=RATE): return price(count) + RATE + self.RATE + prices.RATE
def total(_a, _b=0, _c=0, _d=0, _e=0, _f=0): return [price(_g) for _g in _a]
""",
    "shop.front": "from shop.till import Till\ndef sell(): return Till().ring(2)",
    "customer": """
from shop.front import sell
from shop.till import total
def later():
    from shop.prices import total
    return total(5)
result = [sell(), total([1, 2]), later()]
""",
}
UNIT = {"shop.prices": "shop.front", "shop.till": "shop.front"}


@pytest.fixture
def run(tmp_path):
    """Runs a script among these modules, in a Python of its own, and gives its `result`."""

    def run(sources, script):
        for name, source in sources.items():
            is_package = any(other.startswith(name + ".") for other in sources)
            path = tmp_path / (name.replace(".", "/") + ("/__init__.py" if is_package else ".py"))
            path.parent.mkdir(exist_ok=True)
            path.write_text(source)
        script = f"import json, sys\n{script}\nprint(json.dumps(result))"
        command = [sys.executable, "-SB", "-c", script]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_linking_keeps_a_programs_meaning_though_its_modules_share_names(run):
    script = "from customer import result"
    assert run(SHOP, script) == run(link(SHOP, UNIT, {}), script) == [33, [3, 6], 15]


def test_our_own_code_loads_no_stub(run):
    script = "import customer\nresult = sorted(name for name in sys.modules if 'shop' in name)"
    assert run(link(SHOP, UNIT, {}), script) == ["shop", "shop.front"]


def test_a_stub_gives_a_program_the_units_own_objects(run):
    script = """
from shop import front, prices, till
result = [prices.RATE, till.RATE, till.Till().ring(2), front.sell(), till.price is prices.total]
"""
    assert run(link(SHOP, UNIT, {}), script) == [3, 10, 33, 33, True]


def test_an_imported_name_is_passed_on_only_if_it_is_in_all(run):
    script = "from shop import front\nresult = hasattr(front, 'Till') and front.Till().ring(2)"
    assert run(link(SHOP, {}, {"shop.front": ["Till"]}), script) == 33
    assert run(link(SHOP, UNIT, {"shop.front": ["Till"]}), script) == 33
    assert run(link(SHOP, {}, {}), script) is False


def test_a_unit_of_a_module_that_is_not_there_is_refused():
    with pytest.raises(ValueError, match=r"names no such module.*shop\.tilt"):
        link(SHOP, {"shop.front": "shop.tilt"}, {})


def test_a_unit_that_would_import_itself_through_another_is_refused():
    with pytest.raises(ValueError, match="cycle"):
        link(SHOP, {"shop.prices": "shop.front"}, {})


PLANES = """
from math import floor as down
LIMIT = 7
class Base:
    def __init__(self, hp): self.hp = hp
class Plane(Base):
    # build: overlay rarer
    def __init__(self, hp): super().__init__(min(hp, LIMIT))
    def fly(self): return "flies"
    @property
    def is_up(self): return self.hp > 0
# build: overlay rare
def halves(hp, LIMIT=1):
    while hp > LIMIT:
        hp = down(hp / 2)
        yield hp
"""


def written(trees):
    return {name: ast.unparse(ast.fix_missing_locations(tree)) for name, tree in trees.items()}


@pytest.mark.parametrize("is_linked", [False, True])
def test_an_overlay_is_loaded_by_the_first_call_and_does_the_same(run, is_linked):
    trees = {
        "engine": ast.parse(""),
        "engine.loading": ast.parse(ENGINE),
        "engine.planes": parse(PLANES),
    }
    move_to_overlays(trees, read_marks({"engine.planes": PLANES}, trees).overlay_of)
    sources = link(written(trees), {}, {}) if is_linked else written(trees)
    script = """
from engine.planes import Plane, halves
def overlays(): return [name for name in ("rare", "rarer") if name in sys.modules]
result = [Plane.fly(None), overlays(), Plane(9).hp, overlays(), list(halves(9, LIMIT=2))]
"""
    assert run(sources, script) == ["flies", [], 7, ["rarer"], [4, 2]]
    assert "while" not in sources["engine.planes"]


def test_a_scope_binds_its_own_names_and_not_those_of_inner_ones():
    module = ast.parse("""
import a.b, c as d
for e in [f for f in ()]: pass
try: g = lambda h: h
except Exception as i: pass
def j(k, *l): m = 1
class N: o = 1
""")
    assert bound_in(module) == set("adegijN")
    assert bound_in(module.body[-2]) == set("klm")


@pytest.mark.parametrize(
    ("code", "uses"),
    [
        ("def f(): return x", 1),
        ("def f(x): return lambda: x", 0),
        ("def f(x=x): return x", 1),
        ("def f():\n print(x)\n x = 2", 0),
        ("[x for x in ()]", 0),
        ("class C:\n x = 2\n y = x", 0),
        ("class C:\n x = 2\n def f(self): return x", 1),
        ("class C(x): pass\ndel x", 2),
    ],
)
def test_a_modules_name_is_told_from_one_that_hides_it(code, uses):
    found = global_uses(ast.parse(f"x = 1\n{code}"))
    assert sum(name.id == "x" and name.lineno > 1 for name in found) == uses


def test_a_local_name_that_would_hide_a_units_own_is_refused():
    modules = {
        "shop": "",
        "shop.prices": "rate = 3",
        "shop.till": "from shop import prices\ndef ring(rate): return rate * prices.rate",
    }
    with pytest.raises(ValueError, match=r"in shop\.till, a local name would hide .*rate"):
        link(modules, {"shop.till": "shop.prices"}, {})


def test_a_private_module_keeps_only_the_names_that_may_be_looked_up(run):
    sources = {
        "inner": "class Trouble(Exception): pass\n"
        + "".join(f"def {name}(): return 1\n" for name in ("plain", "said", "dotted", "makers")),
        "outer": "import sys\nfrom inner import plain\n"
        "def total(): return plain() + getattr(sys.modules['inner'], 'said')()"
        " + sys.modules['inner'].dotted()",
    }
    client = ast.parse("from inner import makers")
    linked = link(sources, {}, {}, lambda module: module == "outer", [client])
    script = "import inner, outer\nresult = [outer.total(), [n for n in dir(inner) if n[0] != '_']]"
    assert run(linked, script) == [3, ["Trouble", "dotted", "makers", "said"]]


MOVING = {
    "app": "",
    "app.main": (
        "from app.deep.inner import double\n"
        "from app.deep import inner as same\n"
        "kept = __import__('app.{}.screens'.format('jets'), None, None, ['x']).TITLE\n"
        "named = __import__('app.deep.rare', None, None, ['x']).WORD\n"
        "result = double(2), same.double(3), kept, named"
    ),
    "app.deep": "",
    "app.deep.inner": "def double(n): return 2 * n",
    "app.deep.rare": "WORD = 'rare'",
    "app.deep.stub": "from app.deep.inner import double",
    "app.jets": "",
    "app.jets.screens": "TITLE = 'Jets'",
}


def test_an_overlay_is_moved_even_if_its_name_fits_a_template():
    sources = MOVING | {"app.rare.screens": "", "app.loader": "OVERLAYS = ('app.rare.screens',)"}
    moved = relocate(sources, lambda name: name != "app.loader", ["app.rare.screens"])
    (new_name,) = [name for name in moved if first_name(name, moved[name]) == "app.rare.screens"]
    assert new_name.count(".") == 1 and repr(new_name) in moved["app.loader"]


def test_moved_modules_are_still_found_by_statement_by_name_and_by_template(tmp_path):
    moved = relocate(MOVING, lambda name: name != "app.main")
    assert {name for name in moved if name.count(".") > 1} == {"app.jets.screens"}
    firsts = {first_name(name, source) for name, source in moved.items()}
    assert firsts == MOVING.keys() - {"app.deep.stub"}  # which nothing uses
    for name, source in moved.items():
        is_package = name in ("app", "app.deep", "app.jets")
        path = tmp_path / (name.replace(".", "/") + "/__init__" * is_package + ".py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)
    program = [sys.executable, "-c", "from app.main import result; print(result)"]
    assert subprocess.check_output(program, cwd=tmp_path, text=True) == "(4, 6, 'Jets', 'rare')\n"
