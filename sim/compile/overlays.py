"""Moves the functions marked `# build: overlay MODULE` into that module.

Each leaves a stand-in of 32 bytes, which loads the overlay when it is called. An overlay is
unloaded like any other module. It imports the modules that its functions came from, so one that
mixed two games would load both. The words of refusals are moved too, into a module of their own.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping

from sim.compile.scopes import global_uses
from sim.compile.walking import walk

_LOADING = "engine.loading"
_MOST_FUNCTIONS = 128  # in an overlay, so that one integer says where each is
_STAND_IN = "def {name}(*a, **b): return overlaid({place}, a, b)"
_LOADER = """
_OVERLAYS = {overlays}

def overlaid(place, arguments, named):
    return load(_OVERLAYS[place // {most}]).FUNCTIONS[place % {most}](*arguments, **named)
"""
_REFUSALS, _SHORTEST_MOVED = "engine.refusals", 8


def move_to_overlays(trees: dict[str, ast.Module], overlay_of: Mapping[ast.AST, str]) -> None:
    """Change these stripped modules, and add the overlays to them."""
    overlays = sorted(set(overlay_of.values()))
    moved: dict[str, list[ast.FunctionDef]] = {overlay: [] for overlay in overlays}
    imports: dict[str, dict[str, ast.stmt]] = {overlay: {} for overlay in overlays}
    for module, tree in trees.items():
        marked = [(owner, line) for owner, line in _functions(tree) if line in overlay_of]
        uses = set(global_uses(tree))
        siblings: dict[tuple[str, str], str] = {}  # by overlay and old name
        for owner, function in marked:
            overlay = overlay_of[function]
            index = len(moved[overlay])
            place = overlays.index(overlay) * _MOST_FUNCTIONS + index
            stand_in = ast.parse(_STAND_IN.format(name=function.name, place=place)).body[0]
            owner.body[owner.body.index(function)] = stand_in
            if isinstance(owner, ast.ClassDef):
                uses.update(_name_the_class_to_super(function, owner.name))
            else:
                siblings[overlay, function.name] = f"_moved{index}"
            function.name = f"_moved{index}"
            moved[overlay].append(function)
        for _, function in marked:
            overlay = overlay_of[function]
            for use in [node for node in walk(function) if node in uses]:
                assert isinstance(use, ast.Name)
                name, local = use.id, f"{use.id}_{module.replace('.', '_').upper()}"
                use.id = siblings.get((overlay, name), local)
                if use.id == local:
                    imports[overlay][local] = ast.ImportFrom(module, [ast.alias(name, local)], 0)
        if marked:
            tree.body[:0] = ast.parse(f"from {_LOADING} import overlaid").body
    for overlay, functions in moved.items():
        table = ast.parse(f"FUNCTIONS = ({', '.join(function.name for function in functions)},)")
        trees[overlay] = ast.Module([*imports[overlay].values(), *functions, *table.body], [])
    loader = _LOADER.format(overlays=tuple(overlays), most=_MOST_FUNCTIONS)
    trees[_LOADING].body += ast.parse(loader).body


def move_refusals(trees: dict[str, ast.Module], modules: Iterable[str]) -> None:
    """Move the words that these modules raise into one that only a refusal loads."""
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
        trees[module].body[:0] = ast.parse(f"from {_LOADING} import refusal").body
    trees[_REFUSALS] = ast.parse(f"TEXTS = {texts!r}")
    loader = f"def refusal(number): return load({_REFUSALS!r}).TEXTS[number]"
    trees[_LOADING].body += ast.parse(loader).body


def _functions(tree: ast.Module) -> Iterator[tuple[ast.Module | ast.ClassDef, ast.FunctionDef]]:
    """Yield the module's functions and methods, each with what holds it."""
    owners: list[ast.Module | ast.ClassDef] = [tree]
    owners += [line for line in tree.body if isinstance(line, ast.ClassDef)]
    for owner in owners:
        yield from ((owner, line) for line in owner.body if isinstance(line, ast.FunctionDef))


def _name_the_class_to_super(function: ast.FunctionDef, owner: str) -> Iterator[ast.Name]:
    """Spell out each `super()`, which cannot work outside a class. Yield the new class names."""
    for node in walk(function):
        if isinstance(node, ast.Call) and ast.unparse(node) == "super()":
            kind = ast.Name(owner, ast.Load())
            node.args = [kind, ast.Name(function.args.args[0].arg, ast.Load())]
            yield kind
