"""Writes constants into the code that uses them.

On a board every name stays in the heap for good, and every import of one costs a slot in a
module's table. A constant is a module-level name in capitals, assigned once and never a
parameter, whose value is a number or an icon.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from sim.compile.stripping import fill_empty_blocks
from sim.compile.walking import walk

_LONGEST_TEXT = 7  # longer strings would be copied into each place that uses them


def inline_constants(
    modules: dict[str, ast.Module], clients: Iterable[ast.Module] = (), public: Iterable[str] = ()
) -> None:
    """Change these modules, keyed by their dotted names.

    What unchanged `clients` use stays defined, as do the constants of the `public` modules.
    """
    everything = [*modules.values(), *(clients := list(clients))]
    constants = _Constants(modules)
    for name in modules:
        constants.of(name)
    exported = _imported_from(clients)
    for name in public:
        exported[name] |= {each for each in constants.defined[name] if not each.startswith("_")}
    inlined = {}
    for name, tree in modules.items():
        inliner = _Inliner(constants, name, set(_bindings(tree)), exported[name])
        inliner.visit(tree)
        inlined[name] = inliner.modules_read
    # Some are reached through an object, as in `load("games.jets").ICON`.
    reached = [node for tree in everything for node in walk(tree) if type(node) is ast.Attribute]
    attributes = {node.attr for node in reached}
    paths = {(getattr(node.value, "id", None), node.attr) for node in reached}
    imported = _imported_from(everything)
    for name, tree in modules.items():
        unused = set(constants.of(name)) - attributes - exported[name]
        tree.body = [line for line in tree.body if not _defines_only(line, unused)]
        last = name.rpartition(".")[2]
        spent = {each for each in inlined[name] - imported[name] if (last, each) not in paths}
        if spent:
            spent -= {node.id for node in walk(tree) if isinstance(node, ast.Name)}
            _ImportDropper(spent).visit(tree)
        fill_empty_blocks(tree)


def _imported_from(trees: Iterable[ast.Module]) -> defaultdict[str | None, set[str]]:
    names = defaultdict[str | None, set[str]](set)
    for node in (node for tree in trees for node in walk(tree)):
        if isinstance(node, ast.ImportFrom):
            names[node.module].update(alias.name for alias in node.names)
    return names


class _ImportDropper(ast.NodeTransformer):
    """A module that was imported only for its constants need not be loaded at all."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        node.names = [each for each in node.names if (each.asname or each.name) not in self._names]
        return node if node.names else None


def _defines_only(statement: ast.stmt, names: set[str]) -> bool:
    assigned = _assigned(statement)
    return bool(assigned) and names.issuperset(assigned)


def _bindings(tree: ast.Module) -> Counter[str]:
    """How often each name is assigned or made a parameter, in any scope."""
    bindings = Counter[str]()
    for node in walk(tree):
        if isinstance(node, ast.arg):
            bindings[node.arg] += 1
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bindings[node.id] += 1
    return bindings


def _assigned(statement: ast.stmt) -> list[str]:
    if not isinstance(statement, ast.Assign):
        return []
    targets = (node for target in statement.targets for node in walk(target))
    return [node.id for node in targets if isinstance(node, ast.Name)]


class _Constants:
    def __init__(self, modules: dict[str, ast.Module]) -> None:
        self._modules = modules
        self._found: dict[str, dict[str, Any]] = {}
        self.defined = defaultdict[str, set[str]](set)  # by each module, and not imported

    def of(self, module: str | None) -> dict[str, Any]:
        """The constants that a module defines or imports."""
        if module not in self._modules:
            return {}
        if module not in self._found:
            self._found[module] = {}
            self._search(module, self._found[module])
        return self._found[module]

    def _search(self, module: str, found: dict[str, Any]) -> None:
        tree = self._modules[module]
        bindings, whole = _bindings(tree), {}
        for statement in tree.body:
            names = _assigned(statement)
            if isinstance(statement, ast.ImportFrom):
                theirs = self.of(statement.module)
                for alias in statement.names:
                    local = alias.asname or alias.name
                    if local in bindings:
                        continue
                    if alias.name in theirs:
                        found[local] = theirs[alias.name]
                    elif inner := self.of(f"{statement.module}.{alias.name}"):
                        whole[local] = SimpleNamespace(**inner)
            elif names and all(name.isupper() and bindings[name] == 1 for name in names):
                scope = {"__builtins__": {"range": range}, **whole, **found}
                try:
                    exec(ast.unparse(statement), scope)
                except (AttributeError, NameError):  # it needs more than other constants
                    continue
                if all(_is_small(scope[name]) for name in names):
                    found.update({name: scope[name] for name in names})
                    self.defined[module].update(names)


def _is_small(value: object) -> bool:
    return type(value) is int or (isinstance(value, str) and len(value) <= _LONGEST_TEXT)


class _Inliner(ast.NodeTransformer):
    def __init__(
        self, constants: _Constants, module: str, bound: set[str], exported: set[str]
    ) -> None:
        self._constants = constants
        self._bound = bound  # an imported name among these means something else in some scope
        self._exported = exported
        self._values = dict(constants.of(module))
        self._modules: dict[str, dict[str, Any]] = {}  # those imported whole, by their local name
        self.modules_read = set[str]()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """What a function imports is its own."""
        outer = self._values, self._modules
        self._values, self._modules = dict(self._values), dict(self._modules)
        self.generic_visit(node)
        self._values, self._modules = outer
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        theirs = self._constants.of(node.module)
        definitions: list[ast.stmt] = []
        for alias in node.names:
            local = alias.asname or alias.name
            if alias.name in theirs:
                if local not in self._bound:
                    self._values[local] = theirs[alias.name]
                if local in self._bound or local in self._exported:  # the original may be dropped
                    definitions += ast.parse(f"{local} = {theirs[alias.name]!r}").body
            elif local not in self._bound:
                self._modules[local] = self._constants.of(f"{node.module}.{alias.name}")
        node.names = [alias for alias in node.names if alias.name not in theirs]
        return [node, *definitions] if node.names else definitions

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if isinstance(node.ctx, ast.Load) and node.id in self._values:
            return _literal(self._values[node.id])
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = getattr(node.value, "id", "")
        if node.attr not in self._modules.get(owner, ()):
            return self.generic_visit(node)
        self.modules_read.add(owner)
        return _literal(self._modules[owner][node.attr])


def _literal(value: int | str) -> ast.expr:
    if isinstance(value, int) and value < 0:  # a negative Constant is printed without brackets
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    return ast.Constant(value)
