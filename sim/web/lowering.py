"""Makes the desktop's Python fit for MicroPython, so that the browser need not repeat it.

Only what the browser reaches is taken, a definition at a time, since the rest of a module may
need libraries that MicroPython lacks. `desk/standins` has the few that the reached code needs.
"""

import ast
from collections import defaultdict
from collections.abc import Collection

from sim.compile.stripping import parse, unparse
from sim.entry import ROOT

_PRELUDE = "from collections import OrderedDict\n"


def lowered(module: str, name: str, replaced: Collection[str]) -> dict[str, str]:
    """Return by module the source of one name, and of all in `sim` that it needs but `replaced`."""
    trees: dict[str, ast.Module] = {}
    needed: dict[str, set[str]] = defaultdict(set)
    waiting = [(module, name)]
    while waiting:
        module, name = waiting.pop()
        if not module.startswith("sim.") or module in replaced or name in needed[module]:
            continue
        needed[module].add(name)
        if module not in trees:
            trees[module] = _read(module)
        for line in trees[module].body:
            if name in _bound_by(line) and isinstance(line, ast.ImportFrom):
                waiting.append((line.module or "", name))
            elif name in _bound_by(line):
                waiting += [(module, it.id) for it in ast.walk(line) if isinstance(it, ast.Name)]
    return {module: _PRELUDE + unparse(_only(needed[module], trees[module])) for module in trees}


def _read(module: str) -> ast.Module:
    source = (ROOT / module.replace(".", "/")).with_suffix(".py").read_text("utf-8")
    return parse(ast.unparse(ast.fix_missing_locations(_Lowerer().visit(ast.parse(source)))))


def _bound_by(line: ast.stmt) -> set[str]:
    if isinstance(line, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in line.names}
    if isinstance(line, ast.FunctionDef | ast.ClassDef):
        return {line.name}
    targets = [node for target in getattr(line, "targets", ()) for node in ast.walk(target)]
    return {node.id for node in targets if isinstance(node, ast.Name)}


def _only(names: set[str], tree: ast.Module) -> ast.Module:
    tree.body = [line for line in tree.body if _bound_by(line) & names]
    for line in tree.body:
        if isinstance(line, ast.Import | ast.ImportFrom):
            line.names = [alias for alias in line.names if (alias.asname or alias.name) in names]
    return tree


def _call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


class _Lowerer(ast.NodeTransformer):
    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """List a dataclass's fields, as MicroPython keeps no annotations."""
        if "dataclass" in map(ast.unparse, node.decorator_list):
            fields = [ast.unparse(it.target) for it in node.body if isinstance(it, ast.AnnAssign)]
            node.body += ast.parse(f"FIELDS = {fields}").body
        return self.generic_visit(node)

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        """Have a dictionary that starts empty remember the order in which it is filled."""
        return self.generic_visit(node) if node.keys else _call("OrderedDict")

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        pair = ast.Tuple([node.key, node.value], ast.Load())
        return self.generic_visit(_call("OrderedDict", ast.ListComp(pair, node.generators)))

    def visit_List(self, node: ast.List | ast.Tuple) -> ast.AST:
        """Turn `[a, *b]` into `sum([[a], list(b)], [])`."""
        self.generic_visit(node)
        has_star = any(isinstance(item, ast.Starred) for item in node.elts)
        if not (has_star and isinstance(node.ctx, ast.Load)):
            return node
        parts: list[ast.expr] = [
            _call("list", it.value) if isinstance(it, ast.Starred) else ast.List([it], ast.Load())
            for it in node.elts
        ]
        joined = _call("sum", ast.List(parts, ast.Load()), ast.List([], ast.Load()))
        return joined if isinstance(node, ast.List) else _call("tuple", joined)

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        return self.visit_List(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Drop zip's `strict`, and give `reversed` a list, as it takes no view of a dictionary."""
        self.generic_visit(node)
        if ast.unparse(node.func) == "zip":
            node.keywords = []
        elif ast.unparse(node.func) == "reversed":
            node.args = [_call("list", *node.args)]
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        node.cause = None
        return self.generic_visit(node)
