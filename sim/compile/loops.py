"""Writes list comprehensions out as loops. On a board each is a function, with a function's heap.

One is moved only if nothing but names and attributes is read before it in its statement.
"""

import ast
import itertools
from collections.abc import Iterator

from sim.compile.scopes import bound_in
from sim.compile.walking import children, walk

_PLAIN_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return)
_EAGER = (ast.Call, ast.BinOp, ast.Tuple, ast.Subscript, ast.Attribute)  # all parts, in order
_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def write_out_comprehensions(module: ast.Module) -> None:
    for function in walk(module):
        # A generator's variables are in the heap for as long as it waits.
        if isinstance(function, ast.FunctionDef) and not _has(function, ast.Yield, ast.YieldFrom):
            _write_out_in(function, itertools.count())
    ast.fix_missing_locations(module)


def _write_out_in(parent: ast.AST, numbers: Iterator[int]) -> None:
    for field in ("body", "orelse", "finalbody"):
        lines: list[ast.stmt] = []
        for line in getattr(parent, field, ()):
            if isinstance(line, _PLAIN_STATEMENTS):
                lines += _loop_before(line, numbers)
            elif not isinstance(line, ast.FunctionDef | ast.ClassDef):
                _write_out_in(line, numbers)
            lines.append(line)
        if lines:
            setattr(parent, field, lines)


def _loop_before(line: ast.stmt, numbers: Iterator[int]) -> list[ast.stmt]:
    """Changes the statement to use the list that these lines make."""
    found = _first_evaluated(getattr(line, "value", None))
    if not found or any(_has(part, *_SCOPES, ast.NamedExpr) for part in _parts(found)):
        return []
    made = f"made{next(numbers)}"
    first_source = {id(node) for node in walk(found.generators[0].iter)}
    own = bound_in(found)
    for node in walk(found):
        if isinstance(node, ast.Name) and node.id in own and id(node) not in first_source:
            node.id += "_of_" + made
    code, indent = f"{made} = []\n", ""
    for clause in found.generators:
        heads = [f"for {ast.unparse(clause.target)} in {ast.unparse(clause.iter)}"]
        for head in heads + [f"if {ast.unparse(test)}" for test in clause.ifs]:
            code, indent = f"{code}{indent}{head}:\n", indent + " "

    class Replacer(ast.NodeTransformer):
        def visit_ListComp(self, node: ast.ListComp) -> ast.expr:
            return ast.Name(made, ast.Load()) if node is found else node

    Replacer().visit(line)
    return ast.parse(f"{code}{indent}{made}.append({ast.unparse(found.elt)})").body


def _first_evaluated(node: ast.AST | None) -> ast.ListComp | None:
    if isinstance(node, ast.ListComp):
        return node
    if isinstance(node, ast.BoolOp):
        return _first_evaluated(node.values[0])
    for part in _parts(node) if isinstance(node, _EAGER) else ():
        if not _is_only_read(part):
            return _first_evaluated(part)
    return None


def _is_only_read(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute):
        return _is_only_read(node.value)
    return isinstance(node, ast.Name | ast.Constant | ast.operator | ast.expr_context)


def _parts(node: ast.AST) -> list[ast.AST]:
    return list(children(node))


def _has(node: ast.AST, *kinds: type) -> bool:
    return any(isinstance(inner, kinds) for inner in walk(node))
