"""What the build does to the sources."""

import ast
import importlib.metadata
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest

from sim.compile import firmware
from sim.compile.inline import inline_constants
from sim.compile.names import shorten_names
from sim.compile.scopes import bound_in
from sim.compile.stripping import parse, strip
from sim.compile.wiring import without_types


def test_shrinking_keeps_a_programs_meaning(monkeypatch):
    sources = {
        "limits": "LOW, HIGH = range(-2, 0)\nICON = '\\x07'\nTABLE = (LOW, 3)\n",
        "user": """
from limits import HIGH, ICON, LOW, TABLE
a = 100
def work(number, *, scale=1):
    total = a
    def add(more):
        nonlocal total
        total += more * scale
    for each in [LOW ** 2, HIGH, number, TABLE[1]]:
        add(each)
    return f"{{{ICON}{total:>5}{ICON!r}"
result = work(5, scale=2)
""",
    }
    trees = {name: parse(source) for name, source in sources.items()}
    inline_constants(trees)
    shorten_names([*trees.values()])
    limits, user = {}, {}
    exec(ast.unparse(trees["limits"]), limits)
    monkeypatch.setitem(sys.modules, "limits", SimpleNamespace(**limits))
    exec(ast.unparse(trees["user"]), user)
    assert user["result"] == "{\x07  122'\\x07'"
    assert "LOW" not in limits
    assert "total" not in ast.unparse(trees["user"])


def run_modules(sources, monkeypatch):
    """Imports each in turn, and gives the last."""
    for name, source in sources.items():
        module = ModuleType(name)
        exec(source, vars(module))
        monkeypatch.setitem(sys.modules, name, module)
    return module


def test_constants_that_a_board_imports_stay_defined(tmp_path, monkeypatch):
    sources = {
        "lib/limits.py": "LOW = 1\nHIGH = 2\nWIDE = 3\nSPARE = 4",
        "lib/relay.py": "from limits import HIGH as TOP",
        "boards/mine.py": "import limits\nfrom limits import LOW as L\nfrom relay import TOP\n"
        "result = L, TOP, limits.WIDE",
    }
    for name, source in {**sources, "code.py": "", "LICENSE": ""}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
    monkeypatch.setattr(firmware, "ROOT", tmp_path)
    monkeypatch.setattr(firmware, "cached", lambda inputs, build: build())
    files = firmware.own_files()
    board = run_modules({Path(name).stem: files[name] for name in sources}, monkeypatch)
    assert board.result == (1, 2, 3)
    assert b"SPARE" not in files["lib/limits.py"]


@pytest.mark.parametrize("first", ["LOW = 1", "from limits import LOW"])
def test_a_parameter_is_not_taken_for_a_constant(monkeypatch, first):
    trees = {
        "limits": ast.parse("LOW = 1"),
        "user": ast.parse(f"{first}\ndef double(LOW): return 2 * LOW\nresult = double(5), LOW"),
    }
    inline_constants(trees)
    sources = {name: ast.unparse(tree) for name, tree in trees.items()}
    assert run_modules(sources, monkeypatch).result == (10, 1)


def test_hundreds_of_locals_stay_apart(monkeypatch):
    names = [f"local{number}" for number in range(600)] + ["a", "b", "aa"]  # past `as` and `if`
    body = "".join(f" {name} = {value}\n" for value, name in enumerate(names))
    tree = ast.parse(f"ab = -1\ndef many():\n{body} return [ab, {', '.join(names)}]")
    shorten_names([tree])
    module = run_modules({"user": ast.unparse(tree)}, monkeypatch)
    assert module.many() == list(range(-1, len(names)))


def test_private_names_shorten_alike_in_a_class_and_its_subclass():
    base = ast.parse("class Base:\n def run(self): return self._step() + _extra\n_extra = 1")
    child = ast.parse("_extra = 20\nclass Child(Base):\n def _step(self): return _extra")
    shorten_names([base, child])
    one = {}
    exec(ast.unparse(base), one)
    two = {"Base": one["Base"]}
    exec(ast.unparse(child), two)
    assert two["Child"]().run() == 21
    assert "_step" not in ast.unparse(child)


INNER = """
class Base:
    limit = 3
    doubled = limit * 2
    def __init__(self): self.fuel, self.named = 1, 2
    def burn(self, rate=limit): return self.fuel * rate + self.doubled
    def append(self): return "ours"
class Jet(Base):
    @property
    def speed(self): return self.burn() + getattr(self, "named")
class Kite:
    def __init__(self): self.line, self.shown, self.tail = 5, 6, 7
    def makers(self): return self.line
def fly():
    kite, plain = Kite(), []
    kite.fuel = 10  # from outside, so it may be on anything
    plain.append(Jet().append())
    return [Jet().speed, kite.line, kite.fuel, kite.shown, kite.tail, kite.makers(), plain]
"""


def attributes(*trees):
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def test_inner_members_share_short_names_and_the_program_means_the_same():
    inner, public = ast.parse(INNER), ast.parse("class Panel:\n shown = 0")
    client = ast.parse("kite.makers()")
    shorten_names([inner, public], [client], [inner])
    old, new = attributes(ast.parse(INNER)), attributes(inner)
    assert old - new == {"doubled", "fuel", "burn", "speed", "line", "tail"}
    assert len(new - old) <= 5  # a Jet has five, and a Kite's are among them
    assert "limit" not in ast.unparse(inner)
    before, after = {}, {}
    exec(INNER, before)
    exec(ast.unparse(inner), after)
    assert after["fly"]() == before["fly"]() == [11, 5, 10, 6, 7, 5, ["ours"]]
    assert "fuel" not in ast.unparse(inner)


@pytest.mark.slow
def test_no_member_is_renamed_that_a_boards_own_objects_have():
    """lib/ and engine/ hold few such objects. The rest are in boards/, whose names all stay."""
    stubs = Path(importlib.metadata.distribution("circuitpython-stubs").locate_file(""))
    kinds = {"displayio": "Bitmap Group TileGrid", "fontio": "Glyph", "socketpool": "Socket"}
    theirs = set()
    for module, classes in kinds.items():
        for kind in ast.parse((stubs / f"{module}-stubs/__init__.pyi").read_text()).body:
            theirs |= bound_in(kind) if getattr(kind, "name", "?") in classes.split() else set()
    whole, shrunk = (
        attributes(*(parse(text.decode()) for path, text in files.items() if path.endswith(".py")))
        for files in (firmware.own_files(shrink=False), firmware.own_files())
    )
    assert {"accept", "tile_width", "height"} <= theirs and len(whole - shrunk) > 100
    assert theirs & (whole - shrunk) == set()


def built(sources, tmp_path, monkeypatch, shrink=True):
    """These files as the build leaves them, by module."""
    for name, source in {"code.py": "", "LICENSE": "", **sources}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
    monkeypatch.setattr(firmware, "ROOT", tmp_path)
    monkeypatch.setattr(firmware, "cached", lambda inputs, build: build())
    files = firmware.own_files(shrink)
    return {name[:-3].removeprefix("lib/").replace("/", "."): files[name] for name in sources}


def test_what_only_the_type_checker_needs_is_dropped(monkeypatch):
    stripped = strip("""
from engine.generic import S, Generic
if TYPE_CHECKING:
    import missing
else:
    one = 1
if not TYPE_CHECKING:
    def __getattr__(name: str) -> int: return 2
else:
    import missing
class Base(Generic[S]):
    state: S
class Child(Base[Missing]): ...
""")
    module = run_modules({"user": stripped}, monkeypatch)
    assert (module.one, module.other) == (1, 2)
    assert module.Child.__mro__[1:] == (module.Base, object)
    assert "generic" not in stripped


def test_chained_constants_are_both_kept(tmp_path, monkeypatch):
    sources = {"lib/user.py": "WIDE = HIGH = 16\nresult = WIDE + HIGH"}
    assert run_modules(built(sources, tmp_path, monkeypatch), monkeypatch).result == 32


def test_a_module_of_constants_is_not_imported(tmp_path, monkeypatch):
    user = """
from pack import signs
from pack import signs as relayed
NEXT = signs.HIT + 1
def late():
    if NEXT:
        from pack.signs import MISS as NEXT_BUT_ONE
    return NEXT_BUT_ONE
result = NEXT, late(), relayed.MISS
"""
    sources = {"lib/pack/signs.py": "HIT, MISS = 4, 6", "lib/user.py": user}
    (tmp_path / "lib").mkdir()
    alone = built(sources, tmp_path, monkeypatch)["user"]
    assert run_modules({"user": alone}, monkeypatch).result == (5, 6, 6)
    sources["lib/third.py"] = "from user import relayed"
    assert b"import signs as relayed" in built(sources, tmp_path, monkeypatch)["user"]


def test_a_constant_imported_in_a_function_stays_there(tmp_path, monkeypatch):
    sources = {
        "lib/one.py": "SIZE = 1",
        "lib/two.py": "SIZE = 2",
        "lib/user.py": "from one import SIZE\ndef inner():\n from two import SIZE\n return SIZE\n"
        "result = inner(), SIZE",
    }
    assert run_modules(built(sources, tmp_path, monkeypatch), monkeypatch).result == (2, 1)


def test_private_members_share_a_short_name_only_in_unrelated_classes(tmp_path, monkeypatch):
    def keeper(name, base, value):
        return (
            f"class {name}({base}):\n def __init__(self):\n"
            f"  super().__init__()\n  self._{name.lower()} = {value}\n"
        )

    sources = {
        "lib/top.py": keeper("Top", "object", 1),
        "lib/middle.py": "from top import Top as Other\nclass Middle(Other): pass",
        "lib/low.py": "from middle import Middle\n" + keeper("Low", "Middle", 2),
        "lib/apart.py": keeper("Apart", "object", 3),
        "lib/user.py": "from low import Low\nfrom apart import Apart\n_count = 0\n"
        "def tag(thing):\n global _count\n _count += 4\n thing._tag = _count\n return vars(thing)\n"
        "low, apart = tag(Low()), tag(Apart())",
    }
    user = run_modules(built(sources, tmp_path, monkeypatch), monkeypatch)
    assert ([*user.low.values()], [*user.apart.values()]) == ([1, 2, 4], [3, 8])
    assert set(user.apart) < set(user.low)


def test_what_a_makers_file_may_use_keeps_its_name(tmp_path, monkeypatch):
    sources = {
        "lib/widgets.py": "def pick(rows, may_leave=0, cursor=0): return rows, may_leave, cursor",
        "boards/driver.py": "PINS = 6\nclass Board:\n"
        " def __init__(self, buzzer): self._pin = buzzer",
        "boards/mine.py": "from widgets import pick\n"
        "def make(board): return pick(board._pin, cursor=2)",
    }
    mine = run_modules(built(sources, tmp_path, monkeypatch), monkeypatch)
    driver = sys.modules["boards.driver"]
    assert (mine.make(driver.Board(buzzer=1)), driver.PINS) == ((1, 0, 2), 6)


def test_with_names_kept_a_line_has_its_number_in_the_checkout(tmp_path, monkeypatch):
    source = '"""Two\nlines."""\n\n# why\ndef f(\n  a: int,\n):\n  """Doc."""\n\n  raise a\n'
    kept = built({"lib/user.py": source}, tmp_path, monkeypatch, shrink=False)["user"]
    assert kept.splitlines().index(b" raise a") == source.splitlines().index("  raise a")


def test_a_wiring_file_loses_its_types_and_nothing_else():
    plain = '"""Mine."""\n\nA = 1  # é\n\n\ndef make(pin=2):\n    return pin  # why\n'
    typed = (
        '"""Mine."""\n\nfrom __future__ import annotations\n\nTYPE_CHECKING = False\n'
        "if TYPE_CHECKING:\n    import missing\n\nA: int = 1  # é\n\n\n"
        "def make(pin: missing.Pin=2) -> tuple[()]:\n    return pin  # why\n"
    )
    assert without_types(typed.encode()).decode() == plain
    unusual = (typed + "if not TYPE_CHECKING:\n    pass\n").encode()
    assert without_types(unusual) == unusual
