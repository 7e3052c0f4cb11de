"""Spares our imports the garbage collection with which CircuitPython ends each one.

That takes 10 to 20 ms in a match, much longer than the loading. It comes only after a module
that returns, so each of ours ends by raising itself to `engine.load`, which registers it as the
import would have. A module that was not asked for by `load` returns in the usual way.

The package `engine` does not hold what `load` brings, but looks it up when asked. Everything leads
to that package, so the collector would meet a game's classes with its stack of 64 half full. When
that stack overflows it goes over the whole heap again, which takes twice the time.
"""

import ast
from collections.abc import Collection, Mapping

_HOME, _LOAD = "engine", "_load_"
_ENDING = f"\n__import__({_HOME!r}).has_run(__name__)"
_LOADER = """
class HasRun(Exception):
    pass

asked_for = []

def load(name):
    module = sys.modules.get(name)
    if module is None:
        package, _, child = name.rpartition(".")
        package = package and load(package)
        asked_for.append(name)
        try:
            __import__(name)
        except HasRun as end:
            sys.modules[name] = end.args[0]
            if package:
                setattr(package, child, end.args[0])
        finally:
            asked_for.pop()
        module = sys.modules[name]
        if package and package.__name__ == __name__:
            delattr(package, child)
    return module

def __getattr__(child):
    try:
        return sys.modules[__name__ + "." + child]
    except KeyError:
        raise AttributeError(child)

def has_run(name):
    if name in asked_for[-1:]:
        raise HasRun(sys.modules[name])
"""


def replace_loader(engine: ast.Module) -> None:
    """Before linking, as this code is shortened with the rest."""
    engine.body = [line for line in engine.body if getattr(line, "name", "") != "load"]
    engine.body += ast.parse(_LOADER).body


def import_by_loader(linked: Mapping[str, str], staying: Collection[str]) -> dict[str, str]:
    """Each module's new source. Those that are `staying` keep their collection, to lie packed."""
    ours = {name for name in linked if name.partition(".")[0] != "boards"} - {_HOME}
    if unknown := set(staying) - ours:
        raise ValueError(f"sim/compile/units.py names no such module: {sorted(unknown)}")
    sources = dict(linked)
    for name in ours:
        ending = "" if name in staying else _ENDING
        sources[name] = _rewritten(linked[name], ours) + ending
    return sources


def _rewritten(source: str, ours: Collection[str]) -> str:
    wanted: set[str] = set()

    def loading(module: str) -> str:
        wanted.add(module)
        return f"{_LOAD}({module!r})"

    class Rewriter(ast.NodeTransformer):
        def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
            return [
                _bind(alias, loading(alias.name)) if alias.name in ours else ast.Import([alias])
                for alias in node.names
            ]

        def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
            lines: list[ast.stmt] = []
            for alias in node.names:
                if (child := f"{node.module}.{alias.name}") in ours:
                    lines.append(_bind(alias, loading(child)))
                elif node.module in ours:
                    lines.append(_bind(alias, f"{loading(str(node.module))}.{alias.name}"))
                else:
                    lines.append(ast.ImportFrom(node.module, [alias], 0))
            return lines

    tree = Rewriter().visit(ast.parse(source))
    if wanted:
        at = int(isinstance(tree.body[0], ast.If))  # after any line that numbers the names
        tree.body[at:at] = ast.parse(f"from {_HOME} import load as {_LOAD}").body
    return ast.unparse(tree)


def _bind(alias: ast.alias, value: str) -> ast.stmt:
    return ast.parse(f"{alias.asname or alias.name} = {value}").body[0]
