"""Rewrites the statements for which a board would make a tuple, only to take it apart again.

`a, b = c, d` makes none, but with the brackets that `ast.unparse` writes, it does.
"""

import ast

from sim.compile.walking import walk

_MOST_SWAPPED = 3  # the compiler assigns up to this many from its stack
_MOST_COMPARED = 3


def without_tuples(source: str) -> str:
    tree = _Rewriter().visit(ast.parse(source))
    lines = ast.unparse(ast.fix_missing_locations(tree)).encode().split(b"\n")
    for node in walk(ast.parse(b"\n".join(lines))):
        if isinstance(node, ast.Assign) and 1 < len(_pairs(node)) <= _MOST_SWAPPED:
            line = lines[node.lineno - 1]
            left, right = (ast.unparse(side)[1:-1] for side in (node.targets[0], node.value))
            lines[node.lineno - 1] = line[: node.col_offset] + f"{left} = {right}".encode()
    return b"\n".join(lines).decode()


def _pairs(line: ast.Assign) -> list[tuple[ast.expr, ast.expr]]:
    """Each target with its value, if both sides are plain tuples."""
    left, right = line.targets[0], line.value
    if len(line.targets) > 1 or not isinstance(left, ast.Tuple) or not isinstance(right, ast.Tuple):
        return []
    if any(isinstance(part, ast.Starred) for part in left.elts + right.elts):
        return []
    return list(zip(left.elts, right.elts, strict=True))


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._has_closures = True  # outside a function, any call may read any name

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self._has_closures
        scopes = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp, ast.Global, ast.Nonlocal)
        self._has_closures = any(isinstance(inner, scopes) for inner in walk(node)[1:])
        self.generic_visit(node)
        self._has_closures = outer
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        pairs = _pairs(node)
        if not pairs or not all(
            self._is_unaffected(value, target)
            for at, (target, _) in enumerate(pairs)
            for _, value in pairs[at + 1 :]
        ):
            return node
        return [ast.Assign([target], value) for target, value in pairs]

    def _is_unaffected(self, value: ast.expr, target: ast.expr) -> bool:
        """Whether it is the same, and cannot tell, if the target is assigned first."""
        is_read = isinstance(value, ast.Name | ast.Constant)
        if isinstance(target, ast.Name) and (is_read or not self._has_closures):
            return all(getattr(node, "id", None) != target.id for node in walk(value))
        return is_read and isinstance(target, ast.Attribute | ast.Subscript)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """`x in (1, 2)` keeps its tuple in the heap, where two comparisons take less."""
        self.generic_visit(node)
        among, kind = node.comparators[0], type(node.ops[0])
        if (
            len(node.ops) > 1
            or kind not in (ast.In, ast.NotIn)
            or not isinstance(node.left, ast.Name)
            or not isinstance(among, ast.Tuple)
            or not 1 < len(among.elts) <= _MOST_COMPARED
            or not all(isinstance(part, ast.Constant | ast.Name) for part in among.elts)
        ):
            return node
        join, test = (ast.Or(), ast.Eq()) if kind is ast.In else (ast.And(), ast.NotEq())
        return ast.BoolOp(join, [ast.Compare(node.left, [test], [part]) for part in among.elts])
