"""Shortens names, and uses the short ones again and again: a board keeps each name for good.

Locals count from `a` in every function, and private names from `_0` in every module. A class's
member has one new name everywhere, so no types need be known. Two members share a name unless
some object could have both.
"""

import ast
import builtins
import errno
import gc
import itertools
import keyword
import os
import string
import symtable
import sys
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from io import FileIO
from socket import socket
from types import GeneratorType

from sim.compile.scopes import bound_in, class_level
from sim.compile.walking import children, walk

_FIELDS = ("id", "attr", "name", "asname", "arg")
_FIRST_SHARED = 1000  # the numbers of private names that another module uses
# What lib/ and engine/ may hold, besides our own objects and what bitmaps and libraries have.
_FOREIGN = (str, bytes, bytearray, memoryview, int, list, dict, set, range, OSError, GeneratorType)
_FOREIGN_MEMBERS = set().union(*map(dir, (*_FOREIGN, array, FileIO, socket, errno, gc, os, sys)))


def shorten_names(
    modules: Sequence[ast.Module],
    unchanged: Sequence[ast.Module] = (),
    inner: Collection[ast.Module] = (),
    drivers: Collection[ast.Module] = (),
) -> None:
    """Rename within `modules`, keeping every name that the `unchanged` ones use.

    Only `inner` modules lose their classes' public members, as no program may import those.
    `drivers` keep their parameters for makers, and every name that they ask of the hardware.
    """
    nodes = [node for tree in (*modules, *unchanged) for node in walk(tree)]
    keywords = {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
    for tree in modules:
        for function in () if tree in drivers else _outermost_functions(tree):
            _shorten_locals(function, {"self", *keywords})
    kept = {name for tree in unchanged for name in _names_in(tree)}
    asked = {name for tree in drivers for name in _names_in(tree) if not _is_private(name)}
    members = _short_members(modules, inner, kept | asked)
    crossing = keywords | {node.name for node in nodes if isinstance(node, ast.alias)}
    numbered = enumerate(sorted(filter(_is_private, crossing)), _FIRST_SHARED)
    shared = {name: f"_{number}" for number, name in numbered}
    kept |= {node.attr for node in nodes if isinstance(node, ast.Attribute)} - members.keys()
    shared |= {name: name for name in kept}
    for tree in modules:
        _number_private_names(tree, shared, _rename_members(tree, members))


def short_names(taken: set[str]) -> Iterator[str]:
    """a to Z, then aa and so on without end."""
    for length in itertools.count(1):
        for name in map("".join, itertools.product(string.ascii_letters, repeat=length)):
            if name not in taken and not keyword.iskeyword(name):
                yield name


# Locals


def _outermost_functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    for child in children(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        else:
            yield from _outermost_functions(child)


def _symbols(scope: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from scope.get_symbols()
    for inner in scope.get_children():
        yield from _symbols(inner)


def _shorten_locals(function: ast.FunctionDef, keep: set[str]) -> None:
    symbols = list(_symbols(symtable.symtable(ast.unparse(function), function.name, "exec")))
    fixed = {
        symbol.get_name()
        for symbol in symbols
        if symbol.is_global()
        or symbol.is_imported()
        or symbol.is_namespace()
        or (symbol.is_parameter() and symbol.get_name() in keep)
    }
    names = dict.fromkeys(symbol.get_name() for symbol in symbols)
    unused = short_names(fixed)
    short = {name: next(unused) for name in names if name not in fixed}
    for node in walk(function):
        if isinstance(node, ast.Name):
            node.id = short.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = short.get(node.arg, node.arg)
        elif isinstance(node, ast.ExceptHandler) and node.name:
            node.name = short.get(node.name, node.name)
        elif isinstance(node, ast.Nonlocal):
            node.names = [short.get(name, name) for name in node.names]


# Private names


def _number_private_names(
    tree: ast.Module, shared: Mapping[str, str], members: set[ast.AST]
) -> None:
    own: dict[str, str] = {}

    def short(name: str) -> str:
        if not _is_private(name):
            return name
        return shared.get(name) or own.setdefault(name, f"_{len(own)}")

    for node in walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [short(name) for name in node.names]
        for field in () if node in members else _FIELDS:
            if isinstance(name := getattr(node, field, None), str):
                setattr(node, field, short(name))


# Members


def _short_members(
    modules: Sequence[ast.Module], inner: Collection[ast.Module], fixed: set[str]
) -> dict[str, str]:
    """Return new names for private members, and for those that only `inner` classes have."""
    nodes = [node for tree in modules for node in walk(tree)]
    families = _families(modules)
    kept = fixed | _FOREIGN_MEMBERS
    kept.update(str(node.value) for node in nodes if isinstance(node, ast.Constant))  # for getattr
    shown = set().union(*map(bound_in, modules))  # a module's names are read as attributes too
    for tree, members in families:
        shown |= set() if tree in inner else members
    wanted = {
        name
        for _, members in families
        for name in members - kept
        if _is_private(name) or not (name in shown or name.startswith("_"))
    }
    anywhere = wanted.intersection(_set_from_outside(nodes))
    rivals = defaultdict[str, set[str]](set)
    for _, members in families:
        for name in members & wanted:
            rivals[name] |= members | anywhere
    for name in anywhere:
        rivals[name] = wanted
    short: dict[str, str] = {}
    reserved = {name[1:] for name in kept if _is_private(name)}
    for name in sorted(wanted, key=lambda name: (-len(rivals[name]), name)):
        taken = {short[rival][1:] for rival in rivals[name] if rival in short}
        short[name] = "_" + next(short_names(taken | reserved))
    return short


def _rename_members(tree: ast.Module, short: Mapping[str, str]) -> set[ast.AST]:
    """Returns every node that names a member, changed or not."""
    found = set[ast.AST]()
    for node in walk(tree):
        if isinstance(node, ast.Attribute):
            found.add(node)
        elif isinstance(node, ast.ClassDef):
            own = bound_in(node)
            found.update(part for part in class_level(node) if own.intersection(_names_of(part)))
    for node in found:
        for field in _FIELDS:
            if (name := getattr(node, field, "")) in short:
                setattr(node, field, short[name])
    return found


def _names_in(tree: ast.AST) -> Iterator[str]:
    for node in walk(tree):
        yield from _names_of(node)


def _is_private(name: str) -> bool:
    return len(name) > 1 and name[0] == "_" and name[1] != "_"


def _names_of(node: ast.AST) -> list[str]:
    return [name for field in _FIELDS if isinstance(name := getattr(node, field, None), str)]


def _is_on_self(node: ast.Attribute) -> bool:
    return getattr(node.value, "id", None) == "self"


def _set_from_outside(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Yield the attributes that are set from outside their class, so could be on any object."""
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield from () if _is_on_self(node) else (node.attr,)


def _families(modules: Sequence[ast.Module]) -> list[tuple[ast.Module, set[str]]]:
    """Each class's module, and its members with all that it may inherit."""
    homes = {
        node: tree for tree in modules for node in walk(tree) if isinstance(node, ast.ClassDef)
    }
    own = {
        kind: bound_in(kind)
        | {
            node.attr
            for node in walk(kind)
            if isinstance(node, ast.Attribute) and _is_on_self(node)
        }
        for kind in homes
    }
    bases = {kind: _bases(kind, tree, homes) for kind, tree in homes.items()}
    families = []
    for kind, tree in homes.items():
        family = [kind]
        for member in family:
            family += [base for base in bases[member] if base not in family]
        families.append((tree, set().union(*(own[member] for member in family))))
    return families


def _bases(
    kind: ast.ClassDef, tree: ast.Module, kinds: Collection[ast.ClassDef]
) -> list[ast.ClassDef]:
    """Every class of the name; or every class, for a base that is not found."""
    imports = [line for line in tree.body if isinstance(line, ast.ImportFrom)]
    aliases = {alias.asname: alias.name for line in imports for alias in line.names}
    found: list[ast.ClassDef] = []
    for base in kind.bases:
        name = ast.unparse(base).rpartition(".")[2]
        named = [other for other in kinds if other.name == aliases.get(name, name)]
        found += named or (() if hasattr(builtins, name) else kinds)
    return found
