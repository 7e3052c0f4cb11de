"""Linked units and overlays, on small programs whose meaning must not change."""

import ast
import json
import subprocess
import sys

import pytest

from micropython import find_micropython
from sim.compile import units
from sim.compile.builtin_names import with_builtins
from sim.compile.compiler import MICROPYTHON, compile_module
from sim.compile.link import link
from sim.compile.loading import import_by_loader, replace_loader
from sim.compile.loops import write_out_comprehensions
from sim.compile.overlays import move_refusals, move_to_overlays
from sim.compile.scopes import bound_in, global_uses
from sim.compile.strings import padded, unpadded, with_names
from sim.compile.stripping import parse
from sim.compile.tuples import without_tuples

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
UNIT = {"shop.front": ["shop.prices", "shop.till"]}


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


def test_a_joined_modules_getattr_answers_for_it_alone(run):
    sources = {"old": "__getattr__ = lambda name: name * 2"}
    linked = link(sources | {"unit": "import old"}, {"unit": ["old"]}, {})
    script = "import old, unit\nresult = [old.X, hasattr(unit, 'X')]"
    assert run(linked, script) == ["XX", False]


def test_an_imported_name_is_passed_on_only_if_it_is_in_all(run):
    script = "from shop import front\nresult = hasattr(front, 'Till') and front.Till().ring(2)"
    assert run(link(SHOP, {}, {"shop.front": ["Till"]}), script) == 33
    assert run(link(SHOP, UNIT, {"shop.front": ["Till"]}), script) == 33
    assert run(link(SHOP, {}, {}), script) is False


def test_a_unit_of_a_module_that_is_not_there_is_refused():
    with pytest.raises(ValueError, match=r"units\.py names no such module.*shop\.tilt"):
        link(SHOP, {"shop.front": ["shop.tilt"]}, {})


def test_a_unit_that_would_import_itself_through_another_is_refused():
    with pytest.raises(ValueError, match="cycle"):
        link(SHOP, {"shop.front": ["shop.prices"]}, {})


PLANES = """
from math import floor as down
LIMIT = 7
class Base:
    def __init__(self, hp): self.hp = hp
class Plane(Base):
    def __init__(self, hp): super().__init__(min(hp, LIMIT))
    def fly(self): return "flies"
    @property
    def is_up(self): return self.hp > 0
def halves(hp, LIMIT=1):
    while hp > LIMIT:
        hp = down(hp / 2)
        yield hp
def check(hp):
    if hp < 0: raise ValueError(f"a plane cannot have {hp} HP")
    return "that is quite all right"
"""


def planes():
    return {"engine": ast.parse(ENGINE), "engine.planes": parse(PLANES)}


def written(trees):
    return {name: ast.unparse(ast.fix_missing_locations(tree)) for name, tree in trees.items()}


@pytest.mark.parametrize("is_linked", [False, True])
def test_an_overlay_is_loaded_by_the_first_call_and_does_the_same(run, is_linked):
    trees = planes()
    moved = {"rare": ["engine.planes:halves"], "rarer": ["engine.planes:Plane.__init__"]}
    move_to_overlays(trees, moved)
    sources = link(written(trees), {}, {}) if is_linked else written(trees)
    script = """
from engine.planes import Plane, halves
def overlays(): return [name for name in ("rare", "rarer") if name in sys.modules]
result = [Plane.fly(None), overlays(), Plane(9).hp, overlays(), list(halves(9, LIMIT=2))]
"""
    assert run(sources, script) == ["flies", [], 7, ["rarer"], [4, 2]]
    assert "while" not in sources["engine.planes"]


@pytest.mark.parametrize("function", ["halve", "fly", "Base.fly", "Plane.is_up"])
def test_an_overlay_of_what_is_no_plain_function_is_refused(function):
    with pytest.raises(ValueError, match=f"units.py names no plain function .*:{function}"):
        move_to_overlays(planes(), {"rare": ["engine.planes:" + function]})


def test_a_refusals_words_are_loaded_only_when_it_is_raised(run):
    trees = planes()
    move_refusals(trees, ["engine.planes"])
    script = """
from engine.planes import check
result = [check(1), "engine.refusals" in sys.modules]
try:
    check(-1)
except ValueError as error:
    result.append(str(error))
"""
    sources = written(trees)
    assert run(sources, script) == ["that is quite all right", False, "a plane cannot have -1 HP"]
    assert "cannot" not in sources["engine.planes"]


def test_no_module_or_function_is_listed_twice():
    members = [name for unit, joined in units.units().items() for name in (unit, *joined)]
    functions = [name for moved in units.overlays().values() for name in moved]
    assert len({*members, *functions}) == len(members) + len(functions)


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
        link(modules, {"shop.prices": ["shop.till"]}, {})


@pytest.mark.parametrize(
    ("body", "is_written_out"),
    [
        ("return [x * 2 for x in xs if x], x", True),
        ("xs = [xs for xs in xs]; return xs", True),
        ("return sum([a * b for a in xs for b in range(a) if b])", True),
        ("return [x for x in xs if x > 9] or x", True),
        ("return xs.pop(), [x for x in xs]", False),
        ("return x or [1 // 0 for x in xs]", False),
        ("return [f() for f in [lambda: x for x in xs]]", False),
    ],
)
def test_a_comprehension_becomes_a_loop_only_where_it_means_the_same(body, is_written_out):
    def outcome(tree):
        names = {}
        exec(ast.unparse(tree), names)
        return names["work"]([0, 3, 4], 7)

    source = f"def work(xs, x):\n    {body}"
    tree = ast.parse(source)
    write_out_comprehensions(tree)
    assert outcome(tree) == outcome(ast.parse(source))
    assert any(isinstance(node, ast.For) for node in ast.walk(tree)) == is_written_out


def loaded_quickly(sources, staying=()):
    engine = ast.parse(ENGINE)
    replace_loader(engine)
    return import_by_loader(link({**sources, "engine": ast.unparse(engine)}, {}, {}), staying)


# A board collects garbage after each import that returns.
COUNT_RETURNS = """
import builtins
real, returned = builtins.__import__, []
def counting(name, *rest):
    is_new = name not in sys.modules
    module = real(name, *rest)
    returned.extend([name] * (is_new and name.startswith("shop")))
    return module
builtins.__import__ = counting
"""


@pytest.mark.parametrize("staying", [[], ["shop.till"]])
def test_only_a_staying_modules_import_returns_and_each_is_registered(run, staying):
    script = f"""{COUNT_RETURNS}
import customer, shop
result = [customer.result, returned, shop.front is sys.modules["shop.front"]]
"""
    assert run(loaded_quickly(SHOP, staying), script) == [[33, [3, 6], 15], staying, True]


@pytest.mark.parametrize("staying", [[], ["engine.dice"]])
def test_the_engine_finds_what_was_loaded_into_it_without_holding_it(run, staying):
    sources = {"engine.dice": "SIDES = 6", "user": "from engine.dice import SIDES"}
    script = """
import user, engine.dice
result = [engine.dice.SIDES, "dice" in vars(engine), hasattr(engine, "cards")]
"""
    assert run(loaded_quickly(sources, staying), script) == [6, False, False]


def test_a_program_imports_such_modules_in_the_usual_way(run):
    script = "from shop.front import sell\nimport shop.till\nresult = [sell(), shop.till.RATE]"
    assert run(loaded_quickly(SHOP), script) == [33, 10]


def test_a_module_that_fails_is_not_registered_and_the_next_loads(run):
    script = """
from engine import asked_for, load
try:
    load("shop.broken")
except ZeroDivisionError:
    result = ["shop.broken" in sys.modules, list(asked_for), load("shop.front").sell()]
"""
    assert run(loaded_quickly({**SHOP, "shop.broken": "1 / 0"}), script) == [False, [], 33]


@pytest.mark.parametrize(
    ("body", "tuples"),
    [
        ("a, b, c, d = 1, x, y, x + y", 0),
        ("x, y = y, x", 0),
        ("x, y, a = y, x + y, x", 0),
        ("x, y, a, b = y, x, x, y", 1),
        ("box.one, a = 5, box.double", 0),
        ("box.one, box.two, a, b = x, y, 3, x", 0),
        ("box.one, a, b, c = 5, box.double, 1, 2", 1),
        ("look = lambda: x\n x, a, b, c = 9, look(), 1, 2", 1),
        ("items = [0, 1]\n items[x - 1], x = 7, 2\n a = items", 0),
        ("x, *a = 1, 2, 3", 1),
        ("a = [x in (1, 5), y in (1, 5), x not in (y, 1, 3), y not in (x, 3)]", 0),
        ("a = x + 1 in (y, 3)", 1),
    ],
)
def test_tuples_are_spared_only_where_it_means_the_same(body, tuples):
    source = f"""
class Box:
 one = two = 0
 double = property(lambda self: 2 * self.one)
def run(x, y):
 box = Box(); a = b = c = d = None
 {body}
 return [x, y, a, b, c, d, box.one, box.two]
"""
    before, after, spared = {}, {}, without_tuples(source)
    exec(source, before)
    exec(spared, after)
    assert after["run"](1, 2) == before["run"](1, 2)
    assert spared.count("= (") + spared.count("in (") == tuples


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


def test_short_strings_are_themselves_again_and_become_no_names(tmp_path):
    source = "def words(): return ['', 'x', 'Qué', 'ten bytes!', 'eleven bytes', ('a\\nb', b'by')]"
    for name, text in (("plain", source), ("loose", padded(source))):
        compiled = compile_module(name, text.encode(), MICROPYTHON, False)
        (tmp_path / f"{name}.mpy").write_bytes(unpadded(compiled))
    script = """
import micropython, loose
micropython.qstr_info(1)
print('between the two')
import plain
micropython.qstr_info(1)
print('between the two', plain.words() == loose.words())
"""
    command = [find_micropython(), "-c", script]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    before, after, same = printed.split("between the two")
    assert ("ten bytes!" in before, "ten bytes!" in after, same.strip()) == (False, True, "True")


def test_a_resident_modules_strings_become_names_and_are_the_same(tmp_path):
    texts = ("short", "Qué", *[f"a text that is too long, number {at}" for at in range(130)])
    source = f"WORDS = {texts!r}\nLONG = {'x' * 300!r}\ndef short(): return 'short'".encode()
    compiled = compile_module("words", source, MICROPYTHON, False)
    (tmp_path / "words.mpy").write_bytes(with_names(compiled, source))
    script = "import micropython, words\nmicropython.qstr_info(1)\n"
    script += "print(*words.WORDS, words.LONG, words.short(), sep='|')"
    command = [find_micropython(), "-c", script]
    *names, words = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert words.split("|") == [*texts, "x" * 300, "short"]
    assert {f"Q({text})" for text in texts} <= set(names)


CREW = """
class Crew:
    def rest(self, hours=8): return f"{self.name} rests for {hours}"
    def eat(self): return "eats"
    def wake(self): return "wakes"
    def drill(self): return "drills"
class Cook(Crew):
    name = "Cook"
    def wake(self): return "sleeps on"
def day(crew):
    meal = crew.eat
    return [crew.rest(hours=2), meal(), crew.wake(), crew.drill()]
"""


@pytest.mark.parametrize("is_linked", [False, True])
def test_only_an_unknown_method_that_is_simply_called_leaves_no_stand_in(run, is_linked):
    trees = {"engine": ast.parse(ENGINE), "crew": parse(CREW)}
    methods = ["rest", "eat", "wake", "drill"]
    move_to_overlays(trees, {"rare": [f"crew:Crew.{name}" for name in methods]}, methods[:3])
    sources = link(written(trees), {}, {}) if is_linked else written(trees)
    script = f"from crew import *\nresult = [day(Cook()), [hasattr(Crew, m) for m in {methods}]]"
    assert run(sources, script) == [
        ["Cook rests for 2", "eats", "sleeps on", "drills"],
        [False, True, True, True],
    ]


def test_a_module_takes_only_the_busy_built_ins_that_its_functions_call():
    source = """
LEAST = min(1, 2)
def max(a, b): return "ours"
def work(abs): return [len("ab"), max(1, 2), abs, sorted("ba")]
"""
    module = {}
    exec(with_builtins(source), module)
    assert module["work"](-1) == [2, "ours", -1, ["a", "b"]]
    assert module.keys() - {"__builtins__"} == {"LEAST", "len", "max", "work"}
