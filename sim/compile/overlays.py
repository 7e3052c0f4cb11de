"""Moves functions that a turn never calls into overlays, as sim/compile/units.py lists them.

Each leaves a stand-in of 32 bytes, which loads its overlay when it is called. Like any module,
the overlay is unloaded when the `borrow` around that call ends. A method that no program can know
of, and that is only ever called, needs none: its callers fetch it themselves.
"""

import ast
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from sim.compile.scopes import bound_in, class_level, global_uses
from sim.compile.shorten import passed_by_name
from sim.compile.walking import walk

_MOST_FUNCTIONS = 128  # in an overlay, so that one integer says where each is
_FETCH = "_fetch_"
_REFUSALS, _SHORTEST_MOVED = "engine.refusals", 8
_LOADER = """
def {name}(place, {given}):
    return fetch(place)({passed})
"""
_FETCHER = """
def fetch(place):
    name = _OVERLAYS[place // {most}]
    return (sys.modules.get(name) or load(name)).FUNCTIONS[place % {most}]
"""
# What each loader takes after the place, and passes on. The first two make no garbage, as a replay
# makes thousands of such calls. With each, a stand-in's code fits one block of the heap.
_LOADERS = {
    "overlaid1": ("first", "first"),
    "overlaid2": ("first, second", "first, second"),
    "overlaid": ("arguments, named", "*arguments, **named"),
}


def move_to_overlays(
    trees: dict[str, ast.Module],
    overlays: Mapping[str, Sequence[str]],
    unknown: Collection[str] = (),
) -> None:
    """Change these stripped modules, and add the overlays. A function is `module:Class.name`.

    `unknown` are the names of members that only these modules use.
    """
    by_name = passed_by_name(trees.values())
    direct = _only_called(trees.values()).intersection(unknown)
    places: dict[str, int] = {}
    for number, (overlay, functions) in enumerate(overlays.items()):
        imports: dict[str, ast.stmt] = {}
        moved = []
        for index, function in enumerate(functions):
            module, _, path = function.partition(":")
            place, name = number * _MOST_FUNCTIONS + index, path.partition(".")[2]
            definition = _cut_out(trees[module], module, path, place, by_name, name in direct)
            places |= {name: place} if name in direct else {}
            definition.name = f"_moved{index}"
            imports |= _take_globals(definition, module, trees[module])
            moved.append(definition)
        table = ast.parse(f"FUNCTIONS = ({', '.join(function.name for function in moved)},)")
        trees[overlay] = ast.Module([*imports.values(), *moved, *table.body], [])
    for tree in trees.values():
        _call_directly(tree, places)
    loader = _FETCHER.format(most=_MOST_FUNCTIONS) + "".join(
        _LOADER.format(name=name, given=given, passed=passed)
        for name, (given, passed) in _LOADERS.items()
    )
    trees["engine"].body += ast.parse(f"_OVERLAYS = {tuple(overlays)}" + loader).body


def move_refusals(trees: dict[str, ast.Module], modules: Sequence[str]) -> None:
    """The words that these modules raise go to one module, which only a refusal loads."""
    texts: list[str] = []

    class Mover(ast.NodeTransformer):
        def visit_Constant(self, node: ast.Constant) -> ast.AST:
            if not isinstance(node.value, str) or len(node.value) < _SHORTEST_MOVED:
                return node
            texts.append(node.value)
            return ast.parse(f"refusal({len(texts) - 1})", mode="eval").body

    for module in modules:
        for node in [node for node in walk(trees[module]) if isinstance(node, ast.Raise)]:
            Mover().visit(node)
        trees[module].body[:0] = ast.parse("from engine import refusal").body
    trees[_REFUSALS] = ast.parse(f"TEXTS = {texts!r}")
    loader = f"def refusal(number): return load({_REFUSALS!r}).TEXTS[number]"
    trees["engine"].body += ast.parse(loader).body


def fetched(nodes: Iterable[ast.AST]) -> Iterator[int]:
    """The number of the overlay of each method that this code fetches for itself."""
    for node in nodes:
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == _FETCH:
            yield ast.literal_eval(node.args[0]) // _MOST_FUNCTIONS


def _only_called(trees: Iterable[ast.Module]) -> set[str]:
    """The methods whose names mean nothing else, and that are never taken without being called."""
    nodes = [node for tree in trees for node in walk(tree)]
    in_classes = [
        part for node in nodes if isinstance(node, ast.ClassDef) for part in class_level(node)
    ]
    methods = Counter(node.name for node in in_classes if isinstance(node, ast.FunctionDef))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    taken = {node.id for node in in_classes if isinstance(node, ast.Name)} | {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute)
        and (node not in called or ast.unparse(node.value) == "super()" or _is_class(node.value))
    }
    return {name for name, count in methods.items() if count == 1} - taken


def _is_class(node: ast.expr) -> bool:
    return getattr(node, "id", getattr(node, "attr", "")).lstrip("_")[:1].isupper()


def _call_directly(tree: ast.Module, places: Mapping[str, int]) -> None:
    """`crew.rest(3)` becomes `fetch(place)(crew, 3)`."""
    is_changed = False
    for node in walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in places:
            assert isinstance(node.func, ast.Attribute)
            node.args.insert(0, node.func.value)
            node.func = ast.parse(f"{_FETCH}({places[node.func.attr]})", mode="eval").body
            is_changed = True
    if is_changed:
        tree.body[:0] = ast.parse(f"from engine import fetch as {_FETCH}").body


def _cut_out(
    tree: ast.Module, module: str, path: str, place: int, by_name: set[str], is_direct: bool
) -> ast.FunctionDef:
    owner_name, _, name = path.rpartition(".")
    owners: list[ast.Module | ast.ClassDef] = [
        tree,
        *(line for line in tree.body if isinstance(line, ast.ClassDef)),
    ]
    for owner in owners:
        for at, line in enumerate(owner.body if getattr(owner, "name", "") == owner_name else ()):
            if isinstance(line, ast.FunctionDef) and line.name == name and not line.decorator_list:
                _name_the_class_to_super(line, owner_name)
                if is_direct:
                    owner.body[at] = ast.Pass()
                    return line
                loader, taken = _stand_in_shape(line, by_name)
                call = f"{loader}({place}, {taken.replace('*', '')})"
                owner.body[at] = ast.parse(f"def {name}({taken}): return {call}").body[0]
                if loader not in bound_in(tree):
                    tree.body[:0] = ast.parse(f"from engine import {loader}").body
                return line
    raise ValueError(f"sim/compile/units.py names no plain function {module}:{path}")


def _stand_in_shape(function: ast.FunctionDef, by_name: set[str]) -> tuple[str, str]:
    """Its loader, and its parameters."""
    given = function.args
    is_plain = not (given.defaults or given.vararg or given.kwarg or given.kwonlyargs)
    loader = f"overlaid{len(given.args)}"
    if is_plain and loader in _LOADERS and not any(each.arg in by_name for each in given.args):
        return loader, _LOADERS[loader][0]
    return "overlaid", "*arguments, **named"


def _name_the_class_to_super(function: ast.FunctionDef, owner: str) -> None:
    for node in walk(function):
        if isinstance(node, ast.Call) and ast.unparse(node) == "super()":
            node.args = [ast.Name(name, ast.Load()) for name in (owner, function.args.args[0].arg)]


def _take_globals(function: ast.FunctionDef, module: str, tree: ast.Module) -> dict[str, ast.stmt]:
    """Imports for the names that it used in its module, which it now knows by longer ones."""
    inside = {id(node) for node in walk(function)}
    imports = {}
    for use in global_uses(ast.Module([*tree.body, function], [])):
        if id(use) in inside:
            name, use.id = use.id, f"{use.id}_{module.replace('.', '_').upper()}"
            imports[use.id] = _import_of(name, use.id, module, tree)
    return imports


def _import_of(name: str, local: str, module: str, tree: ast.Module) -> ast.stmt:
    """From where the module has it, so that constants can still be written in."""
    for line in tree.body:
        for alias in line.names if isinstance(line, ast.Import | ast.ImportFrom) else ():
            if (alias.asname or alias.name) == name:
                renamed = [ast.alias(alias.name, local)]
                if isinstance(line, ast.ImportFrom):
                    return ast.ImportFrom(line.module, renamed, 0)
                return ast.Import(renamed)
    return ast.ImportFrom(module, [ast.alias(name, local)], 0)
