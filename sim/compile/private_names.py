"""Numbers the private names of modules and functions. Every module counts from _0."""

import ast
from collections.abc import Iterable, Mapping

from sim.compile.members import is_private, names_in, rename_members, short_members
from sim.compile.walking import walk

_FIELDS = ("id", "name", "asname", "arg")
_FIRST_SHARED = 1000  # the numbers of names that another module uses


def shorten_private_names(
    modules: Iterable[ast.Module],
    clients: Iterable[ast.Module] = (),
    members: Mapping[str, str] | None = None,
) -> None:
    """Change these modules, keeping the names that unchanged `clients` use.

    `members` are as `short_members` gives them; by default, the private ones alone.
    """
    modules, clients = list(modules), list(clients)
    members = short_members(modules, clients) if members is None else members
    nodes = [node for tree in modules for node in walk(tree)]
    crossing = {node.name for node in nodes if isinstance(node, ast.alias)}
    crossing |= {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
    numbered = enumerate(sorted(filter(is_private, crossing)), _FIRST_SHARED)
    shared = {name: f"_{number}" for number, name in numbered}
    kept = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - members.keys()
    shared |= {name: name for name in kept.union(*map(names_in, clients))}
    for tree in modules:
        _number(tree, shared, rename_members(tree, members))


def _number(tree: ast.Module, shared: Mapping[str, str], members: set[ast.AST]) -> None:
    own: dict[str, str] = {}

    def short(name: str) -> str:
        if not is_private(name):
            return name
        return shared.get(name) or own.setdefault(name, f"_{len(own)}")

    for node in walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [short(name) for name in node.names]
        for field in () if node in members else _FIELDS:
            if isinstance(name := getattr(node, field, None), str):
                setattr(node, field, short(name))
