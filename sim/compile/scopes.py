"""Which names in a module's code are the module's own, and not some function's or class's."""

import ast

from sim.compile.walking import children, walk

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound_in(scope: ast.AST) -> set[str]:
    """The names that a module, class, function or comprehension binds."""
    names = set()
    if isinstance(scope, _FUNCTIONS):
        names = {node.arg for node in walk(scope.args) if isinstance(node, ast.arg)}
    waiting = list(children(scope))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
            names.add(node.name)
        if not isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)):
            waiting += children(node)
    return names


def class_level(kind: ast.ClassDef) -> list[ast.AST]:
    """The nodes of a class's own statements: its methods too, but not what is inside them."""
    found: list[ast.AST] = list(kind.body)
    for node in found:
        if isinstance(node, _FUNCTIONS):
            found += [*getattr(node, "decorator_list", ()), *node.args.defaults]
        elif not isinstance(node, ast.ClassDef):
            found += children(node)
    return found


def global_uses(module: ast.Module) -> list[ast.Name]:
    """Each place where the module reads, sets or deletes one of its own names."""
    own = bound_in(module)
    return [name for name in free_names(module) if name.id in own]


def free_names(module: ast.Module) -> list[ast.Name]:
    """Each use of a name that no function or class around it binds."""
    found: list[ast.Name] = []
    _find_free(module, set(), set(), found)
    return found


def _find_free(node: ast.AST, hidden: set[str], in_class: set[str], found: list[ast.Name]) -> None:
    """`hidden` are the names of the functions around it, `in_class` those of its class body."""
    if isinstance(node, ast.Name):
        if node.id not in hidden and node.id not in in_class:
            found.append(node)
        return
    inner: list[ast.AST] = []
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        inner += node.body
    elif isinstance(node, ast.Lambda):
        inner.append(node.body)
    elif isinstance(node, _COMPREHENSIONS):
        inner += children(node)
    bound = bound_in(node) if inner else set()
    for child in children(node):
        if child not in inner:  # bases, decorators and defaults too
            _find_free(child, hidden, in_class, found)
        elif isinstance(node, ast.ClassDef):
            _find_free(child, hidden, bound, found)
        else:
            _find_free(child, hidden | bound, set(), found)
