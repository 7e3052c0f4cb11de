"""The shape that docs/dev/architecture.md gives the device's code, held by reading it."""

import ast
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest

from engine import GAMES
from sim.compile.stripping import parse
from sim.entry import ROOT

SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for folder in ("boards", "engine", "lib")
    for path in sorted((ROOT / folder).rglob("*.py"))
}
LIB = {path.split("/")[1] for path in SOURCES if path.startswith("lib/")}
OURS = {"boards", "engine", "sim", "tallyho", "lib", *LIB}

# What each package may import of ours, besides itself. The last three call one another.
_BELOW_SCREENS = {"boards", "data", "engine", "readers", "saves", "ui"}
MAY_IMPORT = {
    "boards": set(),
    "engine": set(),
    "data": set(),
    "readers": {"data", "engine"},
    "saves": {"boards", "data", "engine", "readers"},
    "ui": {"boards", "data", "engine"},
    "games": {"engine", "ui"},
    "phones": _BELOW_SCREENS | {"games"},
    "menus": _BELOW_SCREENS | {"games", "phones", "shell", "tools"},
    "tools": _BELOW_SCREENS | {"games", "menus"},
    "shell": _BELOW_SCREENS | {"games", "menus", "tools"},
}
# They are handed the device, and name its type.
MAY_NAME_SHELL = {"phones", "tools"}
TABLE_OF_GAMES = "lib/games/catalogue.py"


@cache
def nodes(path, with_types=True):
    return list(ast.walk((ast.parse if with_types else parse)(SOURCES[path])))


def package_of(path):
    return path.removeprefix("lib/").partition("/")[0]


@cache
def imports(path, with_types=True):
    """Dotted names, at any depth of the file: `from a import b` gives both a and a.b."""
    found = set()
    for node in nodes(path, with_types):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            found |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return found


def packages(path, with_types=True):
    return {name.partition(".")[0] for name in imports(path, with_types)}


def importers(*names):
    return {path for path in SOURCES if imports(path) & set(names)}


def users(*attributes):
    return {
        path
        for path in SOURCES
        for node in nodes(path)
        if isinstance(node, ast.Attribute) and node.attr in attributes
    }


def test_imports_go_one_way():
    wrong = {}
    for path in SOURCES:
        package = package_of(path)
        allowed = {package, *MAY_IMPORT[package]}
        as_types = allowed | ({"shell"} if package in MAY_NAME_SHELL else set())
        if package == "shell":  # it holds the phones that a menu has turned on
            as_types.add("phones")
        strays = (packages(path) - as_types) | (packages(path, with_types=False) - allowed)
        if strays & OURS:
            wrong[path] = strays & OURS
    assert wrong == {}


def test_the_engine_has_no_hardware_clock_or_files():
    engine = [path for path in SOURCES if package_of(path) == "engine"]
    used = set().union(*(packages(path, with_types=False) for path in engine))
    assert used - {"array", "binascii", "sys"} == {"engine"}
    names = {getattr(node, "id", None) for path in engine for node in nodes(path)}
    assert names & {"open", "print", "input"} == set()


def test_a_games_screens_have_only_the_table():
    doors = importers("engine.referee", "engine.match") | users("saver", "store", "match")
    assert {path for path in doors if package_of(path) in ("games", "ui")} == {"lib/games/table.py"}


def test_a_games_screens_never_name_the_device_or_its_memory():
    screens = {path for path in SOURCES if package_of(path) == "games"}
    named = users("device", "_device", "borrow", "make_room", "has_room", "free_heap", "mem_free")
    named |= {path for path in screens if packages(path) & {"shell", "gc"}}
    for path in screens:
        names = {getattr(node, field, None) for node in nodes(path) for field in ("id", "arg")}
        named |= {path} if "device" in names else set()
    assert named & screens == set()


def test_the_shell_opens_menus_through_one_table():
    shell = [path for path in SOURCES if package_of(path) == "shell"]
    assert [path for path in shell if packages(path) & {"menus", "tools"}] == ["lib/shell/menus.py"]


def test_no_folder_has_over_twenty_modules():
    tops = ("boards", "engine", "lib", "sim", "tests")
    paths = [path for top in tops for path in (ROOT / top).rglob("*.py")]
    counts = Counter(path.parent for path in paths if path.name != "__init__.py")
    assert {folder: count for folder, count in counts.items() if count > 20} == {}


def test_a_module_is_named_by_string_only_to_find_a_game_or_a_board():
    by_name = importers("engine.loading.load", "importlib") | users("load")
    by_name |= {
        path for path in SOURCES for node in nodes(path) if getattr(node, "id", "") == "__import__"
    }
    assert by_name == {
        TABLE_OF_GAMES,
        "boards/__init__.py",
        "engine/loading.py",
        "engine/setup.py",
        "engine/record/reader.py",
        "engine/record/writer.py",
    }
    spelt_out = [
        (path, ast.unparse(node))
        for path in by_name
        for node in nodes(path)
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("load", "__import__")
        if isinstance(node.args[0], ast.Constant)
    ]
    assert spelt_out == []  # an ordinary import would do, and mypy would check it


def test_every_game_is_checked_against_the_protocols():
    checked = re.findall(r"def _check_(\w+)", SOURCES["lib/games/protocols.py"])
    assert sorted(checked) == sorted(GAMES)


# A file, a word in it, a slip of the pen, and what mypy must then say.
SLIPS = {
    "state method": ("lib/games/jets/dials/own_dials.py", ".standing()", ".standin()", "standin"),
    "flow": ("lib/shell/menus.py", "import set_up", "import set_upp as set_up", "set_upp"),
    "module": ("lib/menus/match/menu.py", "match.undo ", "match.undoo ", "match.undoo"),
    "game's flow": ("lib/games/solo/screens.py", "def before_roll(", "def befor_roll(", "Screens"),
    "call of a game's flow": ("lib/shell/session.py", "().key_in(", "().keyin(", "keyin"),
}


@pytest.mark.slow
def test_mypy_fails_on_each_misspelling(tmp_path):
    pytest.importorskip("mypy")
    shadows = []
    for index, (path, right, wrong, _) in enumerate(SLIPS.values()):
        assert right in SOURCES[path]
        shadow = tmp_path / f"{index}.py"
        shadow.write_text(SOURCES[path].replace(right, wrong, 1), encoding="utf-8")
        shadows += ["--shadow-file", path, shadow]
    command = [sys.executable, "-P", "-m", "mypy", "--cache-dir", os.devnull, *shadows, "lib"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    errors = [line for line in result.stdout.splitlines() if ": error: " in line]
    missed = [name for name, slip in SLIPS.items() if not any(slip[3] in line for line in errors)]
    assert (result.returncode, missed) == (1, []), result.stdout + result.stderr
