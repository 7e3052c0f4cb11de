"""As `ast.walk` and `ast.iter_child_nodes`, but quicker: a build is mostly walking.

They leave out the nodes that only say which operator or context is meant.
"""

import ast

_MARKS = ("ctx", "op", "ops")
_FIELDS = {
    kind: tuple(field for field in kind._fields if field not in _MARKS)
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
} | {ast.Name: (), ast.Constant: ()}


def children(node: ast.AST) -> list[ast.AST]:
    found: list[ast.AST] = []
    for field in _FIELDS[type(node)]:
        value = getattr(node, field, None)
        if type(value) is list:
            found += [item for item in value if type(item) in _FIELDS]
        elif type(value) in _FIELDS:
            found.append(value)  # type: ignore[arg-type]
    return found


def walk(tree: ast.AST) -> list[ast.AST]:
    found = [tree]
    for node in found:
        if _FIELDS[type(node)]:
            found += children(node)
    return found
