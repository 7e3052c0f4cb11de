"""Gives inner modules short names, just under their top package: `menus.match.menu` is `menus.k`.

A board keeps the name and the path of every module that it has ever loaded, and collects garbage
for each package on the way to one.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping

from sim.compile.names import short_names
from sim.compile.walking import walk

_WAS = "# was "  # begins a moved module's source
_TEMPLATE = re.compile(r"\w+\.\{\}(\.(\w+|\{\}))*")  # what is left of f"games.{game}.screens"


def relocate(
    sources: Mapping[str, str], may_move: Callable[[str], bool], overlays: Collection[str] = ()
) -> dict[str, str]:
    """Return each module's source by its new name. Drop those that could move but are not used.

    A package stays where it is, and so does whatever an f-string could name, but for `overlays`.
    """
    trees = {name: ast.parse(source) for name, source in sources.items()}
    named = {name for tree in trees.values() for node in walk(tree) for name in _names_in(node)}
    templates = [
        re.compile(name.replace("{}", r"\w+")) for name in filter(_TEMPLATE.fullmatch, named)
    ]
    packages = {name.rpartition(".")[0] for name in trees}
    free = {name for name in trees if may_move(name) and "." in name and name not in packages}
    written = free - set(overlays)
    free -= {name for template in templates for name in filter(template.fullmatch, written)}
    used = free & named
    new_name = _short_names(sorted(used))
    mover = _Mover(new_name)
    return {
        new_name.get(name, name): f"{_WAS}{name}\n" * (name in used)
        + ast.unparse(mover.visit(tree))
        for name, tree in trees.items()
        if name in used or name not in free
    }


def first_name(name: str, source: str) -> str:
    """Return what a module was called before it was moved, if it was."""
    return source.partition("\n")[0].removeprefix(_WAS) if source.startswith(_WAS) else name


def _names_in(node: ast.AST) -> Iterator[str]:
    """Yield whatever might be the name of a module."""
    if isinstance(node, ast.ImportFrom):
        yield str(node.module)
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value


def _short_names(names: list[str]) -> dict[str, str]:
    """Return a new name for each, in small letters since a drive does not tell the cases apart."""
    unused = defaultdict[str, Iterator[str]](lambda: filter(str.islower, short_names(set())))
    tops = {name: name.partition(".")[0] for name in names}
    return {name: f"{top}.{next(unused[top])}" for name, top in tops.items()}


class _Mover(ast.NodeTransformer):
    def __init__(self, new_name: Mapping[str, str]) -> None:
        self._new_name = new_name

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        if isinstance(node.value, str):
            node.value = self._new_name.get(node.value, node.value)
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.ImportFrom]:
        lines, staying = [], []
        for alias in node.names:
            if moved := self._new_name.get(f"{node.module}.{alias.name}"):
                package, _, name = moved.partition(".")
                lines.append(ast.ImportFrom(package, [ast.alias(name, alias.asname)], 0))
            else:
                staying.append(alias)
        module = self._new_name.get(str(node.module), node.module)
        return lines + [ast.ImportFrom(module, staying, 0)] * bool(staying)
