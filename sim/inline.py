"""Writes constants into the code that uses them.

On a board every name stays in the heap for good, and every import of one costs a slot in a
module's table. A constant is a module-level name in capitals, assigned once, whose value is a
number or an icon.
"""

import ast
from collections import Counter
from typing import Any

_LONGEST_TEXT = 3  # longer strings would be copied into each place that uses them


def inline_constants(modules: dict[str, ast.Module]) -> None:
    """Change these modules, which are keyed by their dotted names."""
    constants = _Constants(modules)
    for name in modules:
        constants.of(name)
    for name, tree in modules.items():
        _Inliner(constants, name).visit(tree)
    # Some are reached through an object, as in `load("games.jets").ICON`.
    reached = {
        node.attr
        for tree in modules.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute)
    }
    for name, tree in modules.items():
        unused = set(constants.of(name)) - reached
        tree.body = [line for line in tree.body if not unused.issuperset(_assigned(line) or "?")]


def _assigned(statement: ast.stmt) -> list[str]:
    if not isinstance(statement, ast.Assign):
        return []
    return [node.id for node in ast.walk(statement.targets[0]) if isinstance(node, ast.Name)]


class _Constants:
    def __init__(self, modules: dict[str, ast.Module]) -> None:
        self._modules = modules
        self._found: dict[str, dict[str, Any]] = {}

    def of(self, module: str | None) -> dict[str, Any]:
        """The constants that a module defines or imports."""
        if module not in self._modules:
            return {}
        if module not in self._found:
            self._found[module] = {}
            self._search(self._modules[module], self._found[module])
        return self._found[module]

    def _search(self, tree: ast.Module, found: dict[str, Any]) -> None:
        stores = Counter(
            node.id
            for node in ast.walk(tree)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        )
        for statement in tree.body:
            names = _assigned(statement)
            if isinstance(statement, ast.ImportFrom):
                theirs = self.of(statement.module)
                for alias in statement.names:
                    if alias.name in theirs:
                        found[alias.asname or alias.name] = theirs[alias.name]
            elif names and all(name.isupper() and stores[name] == 1 for name in names):
                scope = {"__builtins__": {"range": range}, **found}
                try:
                    exec(ast.unparse(statement), scope)
                except NameError:  # it needs more than other constants
                    continue
                if all(_is_small(scope[name]) for name in names):
                    found.update({name: scope[name] for name in names})


def _is_small(value: object) -> bool:
    return type(value) is int or (isinstance(value, str) and len(value) <= _LONGEST_TEXT)


class _Inliner(ast.NodeTransformer):
    def __init__(self, constants: _Constants, module: str) -> None:
        self._constants = constants
        self._values = dict(constants.of(module))
        self._modules: dict[str, dict[str, Any]] = {}  # those imported whole, by their local name

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        theirs = self._constants.of(node.module)
        for alias in node.names:
            local = alias.asname or alias.name
            if alias.name in theirs:
                self._values[local] = theirs[alias.name]
            else:
                self._modules[local] = self._constants.of(f"{node.module}.{alias.name}")
        node.names = [alias for alias in node.names if alias.name not in theirs]
        return node if node.names else None

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if isinstance(node.ctx, ast.Load) and node.id in self._values:
            return _literal(self._values[node.id])
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        values = self._modules.get(node.value.id, {}) if isinstance(node.value, ast.Name) else {}
        return _literal(values[node.attr]) if node.attr in values else self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """An f-string's braces cannot hold a backslash, so this spells out what a board does."""
        template, arguments = "", []
        for part in node.values:
            if isinstance(part, ast.Constant):
                template += str(part.value).replace("{", "{{").replace("}", "}}")
            elif isinstance(part, ast.FormattedValue):
                conversion = "!" + chr(part.conversion) if part.conversion > 0 else ""
                form = ":" + ast.unparse(part.format_spec)[2:-1] if part.format_spec else ""
                template += "{" + conversion + form + "}"
                arguments.append(self.visit(part.value))
        return ast.Call(ast.Attribute(ast.Constant(template), "format"), arguments, [])


def _literal(value: int | str) -> ast.expr:
    if isinstance(value, int) and value < 0:  # a negative Constant is printed without brackets
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    return ast.Constant(value)
