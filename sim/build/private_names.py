"""Renames private names to a few short ones, used again and again: a board keeps each for good."""

import ast
import builtins
from collections.abc import Iterable, Iterator, Mapping

from sim.build.shorten import short_names
from sim.build.walking import children, walk

_FIELDS = ("id", "attr", "name", "asname", "arg")


def shorten_private_names(
    modules: Iterable[ast.Module], clients: Iterable[ast.Module] = ()
) -> None:
    """Change these modules, keeping the names that unchanged `clients` use."""
    modules = list(modules)
    kept = {name for tree in clients for name in _private_names(tree)}
    own, foreign = {tree: set[str]() for tree in modules}, set[str]()
    for tree in modules:
        for name, is_own in _members(tree, in_class=False):
            if _is_private(name):
                (own[tree] if is_own else foreign).add(name)
    families = [foreign.union(*(own[tree] for tree in family)) for family in _families(modules)]
    short = _short_members(families, kept)
    for tree in modules:
        _rename(tree, {name: short[name] for name in own[tree] | foreign | kept})


def _short_members(families: list[set[str]], kept: set[str]) -> dict[str, str]:
    """Two members may have one name unless they are in one family, where an object has both."""
    short = {name: name for name in kept}
    for name in sorted(set().union(*families) - kept):
        rivals = kept.union(*(family for family in families if name in family))
        taken = {short[rival][1:] for rival in rivals if rival in short}
        short[name] = "_" + next(short_names(taken))
    return short


def _members(parent: ast.AST, in_class: bool) -> Iterator[tuple[str, bool]]:
    """Each name that other modules might share, and whether it is a class's use of its own."""
    for node in children(parent):
        if isinstance(node, ast.Attribute):
            yield node.attr, in_class and getattr(node.value, "id", None) == "self"
        elif isinstance(node, ast.FunctionDef) and isinstance(parent, ast.ClassDef):
            yield node.name, True
        elif isinstance(node, ast.alias):
            yield node.name, False
        elif isinstance(node, ast.keyword) and node.arg:
            yield node.arg, False
        elif isinstance(node, ast.Assign) and isinstance(parent, ast.ClassDef):
            yield from ((name, True) for name in _private_names(node))
        yield from _members(node, in_class or isinstance(node, ast.ClassDef))


def _families(modules: list[ast.Module]) -> Iterator[set[ast.Module]]:
    """Each module with those that its classes may inherit from."""
    homes: dict[str, set[ast.Module]] = {}
    bases = {tree: set[str]() for tree in modules}
    for tree in modules:
        nodes = list(walk(tree))
        aliases = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
        for node in nodes:
            if isinstance(node, ast.ClassDef):
                homes.setdefault(node.name, set()).add(tree)
                names = (ast.unparse(base).rpartition(".")[2] for base in node.bases)
                bases[tree] |= {aliases.get(name, name) for name in names}
    for tree in modules:
        family, size = {tree}, 0
        while size < len(family):
            size = len(family)
            for base in set().union(*(bases[member] for member in family)):
                family.update(homes.get(base, () if hasattr(builtins, base) else modules))
        yield family


def _private_names(tree: ast.AST) -> Iterator[str]:
    for node in walk(tree):
        for field in _FIELDS:
            if isinstance(name := getattr(node, field, None), str) and _is_private(name):
                yield name


def _rename(tree: ast.Module, shared: Mapping[str, str]) -> None:
    own: dict[str, str] = {}  # every module counts from _0

    def short(name: str) -> str:
        if not _is_private(name):
            return name
        return shared.get(name) or own.setdefault(name, f"_{len(own)}")

    for node in walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [short(name) for name in node.names]
        for field in _FIELDS:
            if isinstance(name := getattr(node, field, None), str):
                setattr(node, field, short(name))


def _is_private(name: str) -> bool:
    return len(name) > 1 and name[0] == "_" and name[1] != "_"
