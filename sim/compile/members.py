"""Gives classes' members short names, used again and again: a board keeps each name for good.

A member has one new name everywhere, so no types need be known. Two share a name unless some
object could have both.
"""

import ast
import builtins
import errno
import gc
import os
import sys
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from io import FileIO
from socket import socket
from types import GeneratorType

from sim.compile.scopes import bound_in, class_level
from sim.compile.shorten import short_names
from sim.compile.walking import walk

_FIELDS = ("id", "attr", "name", "asname", "arg")
# What lib/ and engine/ may hold, besides our own objects and what bitmaps and libraries have.
_FOREIGN = (str, bytes, bytearray, memoryview, int, list, dict, set, range, OSError, GeneratorType)
_FOREIGN_MEMBERS = set().union(*map(dir, (*_FOREIGN, array, FileIO, socket, errno, gc, os, sys)))


def short_members(
    modules: Iterable[ast.Module],
    clients: Iterable[ast.Module] = (),
    inner: Collection[ast.Module] = (),
    fixed: Iterable[str] = (),
) -> dict[str, str]:
    """For private members, and for those that only the classes of `inner` modules have.

    The `fixed` names stay, with those that unchanged `clients` use and that built-in objects have.
    """
    modules = list(modules)
    nodes = [node for tree in modules for node in walk(tree)]
    families = _families(modules)
    kept = {name for tree in clients for name in names_in(tree)}.union(fixed, _FOREIGN_MEMBERS)
    kept.update(str(node.value) for node in nodes if isinstance(node, ast.Constant))  # for getattr
    shown = set().union(*map(bound_in, modules))  # a module's names are read as attributes too
    for tree, members in families:
        shown |= set() if tree in inner else members
    wanted = {
        name
        for _, members in families
        for name in members - kept
        if is_private(name) or not (name in shown or name.startswith("_"))
    }
    anywhere = wanted.intersection(_set_from_outside(nodes))
    rivals = defaultdict[str, set[str]](set)
    for _, members in families:
        for name in members & wanted:
            rivals[name] |= members | anywhere
    for name in anywhere:
        rivals[name] = wanted
    short: dict[str, str] = {}
    reserved = {name[1:] for name in kept if is_private(name)}
    for name in sorted(wanted, key=lambda name: (-len(rivals[name]), name)):
        taken = {short[rival][1:] for rival in rivals[name] if rival in short}
        short[name] = "_" + next(short_names(taken | reserved))
    return short


def rename_members(tree: ast.Module, short: Mapping[str, str]) -> set[ast.AST]:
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


def names_in(tree: ast.AST) -> Iterator[str]:
    for node in walk(tree):
        yield from _names_of(node)


def is_private(name: str) -> bool:
    return len(name) > 1 and name[0] == "_" and name[1] != "_"


def _names_of(node: ast.AST) -> list[str]:
    return [name for field in _FIELDS if isinstance(name := getattr(node, field, None), str)]


def _is_on_self(node: ast.Attribute) -> bool:
    return getattr(node.value, "id", None) == "self"


def _set_from_outside(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Those could be on an object of any class."""
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield from () if _is_on_self(node) else (node.attr,)


def _families(modules: list[ast.Module]) -> list[tuple[ast.Module, set[str]]]:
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
