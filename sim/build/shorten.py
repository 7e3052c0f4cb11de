"""Shortens local and private names, since a board keeps every name that it compiles."""

import ast
import itertools
import keyword
import string
import symtable
from collections.abc import Iterable, Iterator


def shorten_locals(modules: Iterable[ast.Module], clients: Iterable[ast.Module] = ()) -> None:
    """Change these modules. Parameters that they or `clients` pass by name keep their names."""
    modules = list(modules)
    nodes = (node for tree in (*modules, *clients) for node in ast.walk(tree))
    passed_by_name = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    for tree in modules:
        for function in _outermost_functions(tree):
            _shorten(function, {"self", *filter(None, passed_by_name)})


def shorten_private_names(modules: Iterable[ast.Module]) -> None:
    """Change these modules. Members are renamed alike in all, since subclasses share them."""
    modules = list(modules)
    members = set()
    for node in (node for tree in modules for node in ast.walk(tree)):
        if isinstance(node, ast.Attribute):
            members.add(node.attr)
        elif isinstance(node, ast.ClassDef):
            members |= {part.name for part in node.body if isinstance(part, ast.FunctionDef)}
        elif isinstance(node, ast.ImportFrom):
            members |= {alias.name for alias in node.names}
    shared = {
        name: "_" + short
        for name, short in zip(
            sorted(filter(_is_private, members)), _short_names(set()), strict=False
        )
    }
    for tree in modules:
        _rename_private(tree, shared)


def _rename_private(tree: ast.Module, shared: dict[str, str]) -> None:
    own: dict[str, str] = {}  # every module counts from _0, so they all use the same few names

    def short(name: str) -> str:
        if not _is_private(name):
            return name
        return shared.get(name) or own.setdefault(name, f"_{len(own)}")

    for node in ast.walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [short(name) for name in node.names]
        for field in ("id", "attr", "name", "asname", "arg"):
            if isinstance(name := getattr(node, field, None), str):
                setattr(node, field, short(name))


def _is_private(name: str) -> bool:
    return len(name) > 1 and name[0] == "_" and name[1] != "_"


def _outermost_functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        else:
            yield from _outermost_functions(child)


def _symbols(scope: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from scope.get_symbols()
    for inner in scope.get_children():
        yield from _symbols(inner)


def _short_names(taken: set[str]) -> Iterator[str]:
    """a to Z, then aa and so on without end."""
    for length in itertools.count(1):
        for name in map("".join, itertools.product(string.ascii_letters, repeat=length)):
            if name not in taken and not keyword.iskeyword(name):
                yield name


def _shorten(function: ast.FunctionDef, keep: set[str]) -> None:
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
    unused = _short_names(fixed)
    short = {name: next(unused) for name in names if name not in fixed}
    for node in ast.walk(function):
        if isinstance(node, ast.Name):
            node.id = short.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = short.get(node.arg, node.arg)
        elif isinstance(node, ast.ExceptHandler) and node.name:
            node.name = short.get(node.name, node.name)
        elif isinstance(node, ast.Nonlocal):
            node.names = [short.get(name, name) for name in node.names]
