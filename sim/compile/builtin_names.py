"""Gives each module its own name for the built-ins that it calls most.

A board looks for a built-in among the module's names first. Their table is nearly full, so a miss
steps through most of it, with a division at each step: up to 50 microseconds for a `len`.
"""

import ast

from sim.compile.scopes import bound_in, free_names
from sim.compile.walking import walk

_BUSIEST = "abs enumerate getattr hasattr int isinstance len list max min next ord setattr sum zip"


def with_builtins(source: str) -> str:
    tree = ast.parse(source)
    functions = [node for node in walk(tree) if isinstance(node, ast.FunctionDef)]
    inside = {node for function in functions for node in walk(function)}
    used = {name.id for name in free_names(tree) if name in inside} - bound_in(tree)
    lines = [f"{name} = {name}" for name in _BUSIEST.split() if name in used]
    at = int(bool(lines) and isinstance(tree.body[0], ast.If))  # after any that numbers the names
    tree.body[at:at] = ast.parse("\n".join(lines)).body
    return ast.unparse(tree)
