"""What the build does to the sources."""

import ast
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest

from sim.build import firmware
from sim.build.inline import inline_constants
from sim.build.shorten import shorten_locals, shorten_private_names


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
    trees = {name: ast.parse(source) for name, source in sources.items()}
    inline_constants(trees)
    shorten_locals(trees.values())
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
    shorten_locals([tree])
    module = run_modules({"user": ast.unparse(tree)}, monkeypatch)
    assert module.many() == list(range(-1, len(names)))


def test_private_names_shorten_alike_in_a_class_and_its_subclass():
    base = ast.parse("class Base:\n def run(self): return self._step() + _extra\n_extra = 1")
    child = ast.parse("_extra = 20\nclass Child(Base):\n def _step(self): return _extra")
    shorten_private_names([base, child])
    one = {}
    exec(ast.unparse(base), one)
    two = {"Base": one["Base"]}
    exec(ast.unparse(child), two)
    assert two["Child"]().run() == 21
    assert "_step" not in ast.unparse(child)
