"""Which names in a module's code are the module's own, and not some function's or class's."""

import ast
from collections.abc import Iterator

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound_in(scope: ast.AST) -> set[str]:
    """The names that a module, class, function or comprehension binds."""
    names = set()
    if isinstance(scope, _FUNCTIONS):
        names = {node.arg for node in ast.walk(scope.args) if isinstance(node, ast.arg)}
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
            names.add(node.name)
        if not isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)):
            waiting += ast.iter_child_nodes(node)
    return names


def global_uses(module: ast.Module) -> list[ast.Name]:
    """Each place where the module reads, sets or deletes one of its own names."""
    own = bound_in(module)
    return [name for name in free_names(module) if name.id in own]


def free_names(module: ast.Module) -> Iterator[ast.Name]:
    """Each use of a name that no function or class around it binds."""
    return _free_names(module, set(), set())


def _free_names(node: ast.AST, hidden: set[str], in_class: set[str]) -> Iterator[ast.Name]:
    """`hidden` are the names of the functions around it, `in_class` those of its class body."""
    if isinstance(node, ast.Name):
        if node.id not in hidden and node.id not in in_class:
            yield node
        return
    inner: list[ast.AST] = []
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        inner += node.body
    elif isinstance(node, ast.Lambda):
        inner.append(node.body)
    elif isinstance(node, _COMPREHENSIONS):
        inner += ast.iter_child_nodes(node)
    bound = bound_in(node) if inner else set()
    for child in ast.iter_child_nodes(node):
        if not any(child is part for part in inner):  # bases, decorators and defaults too
            yield from _free_names(child, hidden, in_class)
        elif isinstance(node, ast.ClassDef):
            yield from _free_names(child, hidden, bound)
        else:
            yield from _free_names(child, hidden | bound, set())
