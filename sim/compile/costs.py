"""Writes into each `with borrow():` the heap that its imports will take: `with borrow(5120):`.

A module's heap is a weighted sum of what its syntax tree holds, so no compiler is needed, plus
the names that it is the first to intern. The weights are a least-squares fit to `gc.mem_alloc`
for 146 compiled modules on the emulated Pico. Of 14 whole flows, 12 then came within 15%. The
other two took 4 KB more, as when a board enlarges its table of names: leave room for that.
Buffers that a module makes as it loads are not counted, nor is compiling it from source.
"""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from sim.compile import units
from sim.compile.members import is_private
from sim.compile.overlays import fetched
from sim.compile.walking import children, walk

_ALWAYS_LOADED = ("shell.app", "shell.opening")
# What these functions of games/catalogue.py load, and what a match has loaded before them.
_BY_GAME = {"extras": "games.{}.extras", "pilot": "engine.{}.ace"}
_IN_A_MATCH = ("engine.{}.rules", "games.{}.screens")
_BLOCK = 16  # the heap's unit
_LONGEST_INTERNED = 10  # a longer string is an object of its module
_NAME_OVERHEAD = 7
_FUNCTIONS = (ast.FunctionDef, ast.Lambda, ast.comprehension)


class Costs:
    def __init__(self, modules: Mapping[str, ast.Module]) -> None:
        """Every module on the drive as it will ship, by its dotted name."""
        self._modules = modules
        self._heap = cache(lambda name: _module_heap(modules[name]))
        self._names = cache(lambda name: _interned(modules[name]) | {name, f"/lib/{name}.mpy"})
        self._imports = {name: self._imported_by(tree) for name, tree in modules.items()}

    def of_borrows(self, module: str, tree: ast.AST) -> Iterator[tuple[ast.Call, int]]:
        """Each call of `borrow` that has no argument yet, and its cost."""
        return self._borrows(tree, self.with_imports([*_ALWAYS_LOADED, module]))

    def of_loading(self, wanted: set[str], loaded: set[str]) -> int:
        new = wanted - loaded
        names = set().union(*map(self._names, new)).difference(*map(self._names, loaded))
        heap = sum(map(self._heap, new)) + sum(len(name) + _NAME_OVERHEAD for name in names)
        return _in_blocks(heap)

    def with_imports(self, names: Iterable[str]) -> set[str]:
        """These modules, their packages, and all that loading them loads."""
        found, waiting = set[str](), list(names)
        while waiting:
            name = waiting.pop()
            if name in self._modules and name not in found:
                found.add(name)
                waiting += [name.rpartition(".")[0], *self._imports[name]]
        return found

    def _borrows(self, node: ast.AST, loaded: set[str]) -> Iterator[tuple[ast.Call, int]]:
        if call := _borrow_call(node):
            wanted = self.with_imports(self._imported_by(node))
            if not call.args and not call.keywords:
                yield call, self._of_block(node, wanted, loaded)
            if isinstance(node, ast.With):  # an inner block can count on the imports before it
                for statement in node.body:
                    yield from self._borrows(statement, loaded)
                    loaded = loaded | self.with_imports(_imported_names(statement))
            return
        for child in children(node):
            if not isinstance(child, ast.expr):
                yield from self._borrows(child, loaded)

    def _of_block(self, block: ast.AST, wanted: set[str], loaded: set[str]) -> int:
        """If it, or a module that it names, asks the catalogue for a part: the costliest game's."""
        named = [self._modules[name] for name in self._imported_by(block) if name in self._modules]
        wanted = wanted | self._overlays_reached((block, *named))
        called = {
            ast.unparse(node.func).removeprefix("catalogue.")
            for tree in (block, *named)
            for node in _outside_inner_borrows(tree)
            if isinstance(node, ast.Call)
        }
        parts = [part for function, part in _BY_GAME.items() if function in called]
        games = [name.split(".")[1] for name in self._modules if name.endswith(".screens")]
        return max(
            self.of_loading(
                wanted | self.with_imports(part.format(game) for part in parts),
                loaded | self.with_imports(part.format(game) for part in _IN_A_MATCH if parts),
            )
            for game in games or [""]
        )

    def _overlays_reached(self, trees: Sequence[ast.AST]) -> set[str]:
        """Those with a function that this code names. One that replays may need the rules' too."""
        used = {
            node.attr if isinstance(node, ast.Attribute) else node.id
            for tree in trees
            for node in _outside_inner_borrows(tree)
            if isinstance(node, ast.Attribute | ast.Name)
        }
        reached = {
            overlay
            for overlay, functions in units.overlays().items()
            if any(re.split("[:.]", function)[-1] in used for function in functions)
        }
        overlays = list(units.overlays())
        reached |= {overlays[at] for tree in trees for at in fetched(_outside_inner_borrows(tree))}
        if reached.intersection(units.REPLAYING):
            reached.update(units.NEEDED_TO_REPLAY)
        return reached & self._modules.keys()

    def _imported_by(self, block: ast.AST) -> list[str]:
        """What running it imports and keeps: not its functions' imports, nor an inner borrow's."""
        names: list[str] = []
        for node in children(block):
            if isinstance(node, ast.FunctionDef | ast.expr) or _borrow_call(node):
                continue
            names += _imported_names(node) or self._imported_by(node)
        return names


def _outside_inner_borrows(tree: ast.AST) -> Iterator[ast.AST]:
    for node in children(tree):
        if not _borrow_call(node):
            yield node
            yield from _outside_inner_borrows(node)


def _imported_names(node: ast.AST) -> list[str]:
    """Each that may be a module."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return []


def _borrow_call(node: ast.AST) -> ast.Call | None:
    for item in node.items if isinstance(node, ast.With) else ():
        call = item.context_expr
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] == "borrow":
            return call
    return None


def _module_heap(tree: ast.Module) -> int:
    """What a module keeps while it is loaded, its interned names aside."""
    nodes = list(walk(tree))
    bodies = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    code = {inner for body in bodies for inner in walk(body) if isinstance(inner, ast.expr)}
    texts: set[Any] = {
        node.value for node in nodes if isinstance(node, ast.Constant) and _is_object(node)
    }
    return round(
        116
        + 1.72 * len(code)
        + 6.9 * sum(isinstance(node, ast.expr) and node not in code for node in nodes)
        + 50 * sum(isinstance(node, _FUNCTIONS) for node in nodes)
        + 134 * sum(isinstance(node, ast.ClassDef) for node in nodes)
        + 1.3 * sum(_BLOCK + _in_blocks(len(text) + 1) for text in texts)
    )


def _is_object(node: ast.Constant) -> bool:
    value = node.value
    return isinstance(value, bytes) or (isinstance(value, str) and len(value) > _LONGEST_INTERNED)


def _interned(tree: ast.Module) -> set[str]:
    """What a board interns for it, and keeps even after it is unloaded.

    Private names are shortened to ones that it has already.
    """
    names = set()
    for node in walk(tree):
        if isinstance(node, ast.Constant):
            if isinstance(node.value, str) and not _is_object(node):
                names.add(node.value)
        else:
            names |= {getattr(node, field, None) or "" for field in ("attr", "name", "arg")}
    return {name for name in names - set(dir(builtins)) if not is_private(name)}


def _in_blocks(size: int) -> int:
    return -(-size // _BLOCK) * _BLOCK
