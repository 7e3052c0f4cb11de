"""Shortens local names, since a board keeps every name that it compiles."""

import ast
import itertools
import keyword
import string
import symtable
from collections.abc import Iterable, Iterator

from sim.compile.walking import children, walk

# Programs on a drive have been able to pass these by name, whether or not we still do.
_PUBLIC_KEYWORDS = ("ask", "bottom", "may_leave", "scrub", "skip", "text", "title", "x", "y")


def shorten_locals(modules: Iterable[ast.Module], clients: Iterable[ast.Module] = ()) -> None:
    """Change these modules. Parameters that they or `clients` pass by name keep their names."""
    modules = list(modules)
    kept = {"self", *passed_by_name((*modules, *clients))}
    for tree in modules:
        for function in _outermost_functions(tree):
            _shorten(function, kept)


def passed_by_name(trees: Iterable[ast.Module]) -> set[str]:
    nodes = (node for tree in trees for node in walk(tree))
    used = {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
    return used.union(_PUBLIC_KEYWORDS)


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


def short_names(taken: set[str]) -> Iterator[str]:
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
