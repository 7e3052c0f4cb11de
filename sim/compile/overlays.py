"""Moves the functions marked `# build: overlay MODULE` into that module.

Each leaves a stand-in of 32 bytes, which loads the overlay when it is called; a method that no
program can know of needs none, as its callers fetch it themselves. An overlay is unloaded like any
other module. It imports the modules that its functions came from, so one that
mixed two games would load both. The words of refusals are moved too, into a module of their own.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from sim.compile.scopes import global_uses
from sim.compile.walking import walk

Calls = dict[ast.FunctionDef, tuple[str, list[tuple[str, ast.Call]]]]  # its name, and by module

_LOADING = "engine.loading"
_MOST_FUNCTIONS = 128  # in an overlay, so that one integer says where each is
_STAND_IN = "def {name}(*a, **b): return overlaid({place}, a, b)"
_LOADER = """
_OVERLAYS = {overlays}

def fetch_overlaid(place):
    return load(_OVERLAYS[place // {most}]).FUNCTIONS[place % {most}]

def overlaid(place, arguments, named):
    return fetch_overlaid(place)(*arguments, **named)
"""
_REFUSALS, _SHORTEST_MOVED = "engine.refusals", 8


def calls_by_method(trees: Mapping[str, ast.Module]) -> Calls:
    """Return the calls of each method whose name means nothing else, and is only ever called."""
    uses: dict[str, list[tuple[str, ast.Call | None]]] = defaultdict(list)
    methods = []
    for module, tree in trees.items():
        calls = {node.func: node for node in walk(tree) if isinstance(node, ast.Call)}
        for node in walk(tree):
            if isinstance(node, ast.Attribute):
                owner = ast.unparse(node.value) if isinstance(node.value, ast.Name) else ""
                is_bound = not (owner.lstrip("_")[:1].isupper() or _is_super(node.value))
                uses[node.attr].append((module, calls.get(node) if is_bound else None))
            elif isinstance(node, ast.Name):
                uses[node.id].append((module, None))
        methods += [line for _, line in _functions(tree)]
    counts = Counter(method.name for method in methods)
    return {
        method: (method.name, [(module, call) for module, call in uses[method.name] if call])
        for method in methods
        if counts[method.name] == 1 and all(call for _, call in uses[method.name])
    }


def move_to_overlays(
    trees: dict[str, ast.Module], overlay_of: Mapping[ast.AST, str], calls: Calls | None = None
) -> None:
    """Change these stripped modules, and add the overlays to them.

    `calls` are those of `calls_by_method`, from before names were shortened.
    """
    overlays = sorted(set(overlay_of.values()))
    moved: dict[str, list[ast.FunctionDef]] = {overlay: [] for overlay in overlays}
    imports: dict[str, dict[str, ast.stmt]] = {overlay: {} for overlay in overlays}
    places, called_directly = _places(overlay_of), set()
    for method, (old_name, method_calls) in (calls or {}).items():
        if method in places and method.name != old_name:
            called_directly.add(method)
            for module, call in method_calls:
                _call_directly(trees[module], call, places[method])
    for module, tree in trees.items():
        marked = [(owner, line) for owner, line in _functions(tree) if line in overlay_of]
        uses = set(global_uses(tree))
        siblings: dict[tuple[str, str], str] = {}  # by overlay and old name
        for owner, function in marked:
            overlay = overlay_of[function]
            place = places[function]
            index = place % _MOST_FUNCTIONS
            stand_in = ast.parse(_STAND_IN.format(name=function.name, place=place)).body[0]
            is_unneeded = function in called_directly
            owner.body[owner.body.index(function)] = ast.Pass() if is_unneeded else stand_in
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
        names = ", ".join(f"_moved{index}" for index in range(len(functions)))
        table = ast.parse(f"FUNCTIONS = ({names},)")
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


def _places(overlay_of: Mapping[ast.AST, str]) -> dict[ast.AST, int]:
    """Return for each function one number, which says its overlay and its place there."""
    overlays, filled, places = sorted(set(overlay_of.values())), Counter[str](), {}
    for function, overlay in overlay_of.items():
        places[function] = overlays.index(overlay) * _MOST_FUNCTIONS + filled[overlay]
        filled[overlay] += 1
    return places


def _call_directly(tree: ast.Module, call: ast.Call, place: int) -> None:
    """Make `saver.flush()` into `fetch_overlaid(place)(saver)`."""
    assert isinstance(call.func, ast.Attribute)
    call.args.insert(0, call.func.value)
    call.func = ast.parse(f"fetch_overlaid({place})", mode="eval").body
    tree.body[:0] = ast.parse(f"from {_LOADING} import fetch_overlaid").body


def _is_super(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "super"


def _functions(tree: ast.Module) -> Iterator[tuple[ast.Module | ast.ClassDef, ast.FunctionDef]]:
    """Yield the module's functions and methods, each with what holds it."""
    owners: list[ast.Module | ast.ClassDef] = [tree]
    owners += [line for line in tree.body if isinstance(line, ast.ClassDef)]
    for owner in owners:
        yield from ((owner, line) for line in owner.body if isinstance(line, ast.FunctionDef))


def _name_the_class_to_super(function: ast.FunctionDef, owner: str) -> Iterator[ast.Name]:
    """Spell out each `super()`, which cannot work outside a class. Yield the new class names."""
    for node in walk(function):
        if isinstance(node, ast.Call) and _is_super(node) and not node.args:
            kind = ast.Name(owner, ast.Load())
            node.args = [kind, ast.Name(function.args.args[0].arg, ast.Load())]
            yield kind
