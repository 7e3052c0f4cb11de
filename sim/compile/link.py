"""Joins modules that are always loaded together, as their `# build: joins` marks say.

Besides its code, each module costs a board some 350 bytes of tables and names, and a search of
the drive. A joined module leaves a stub in its place, so a program can still import it by name;
our own code goes straight to the unit, and loads no stub.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter

from sim.compile.names import short_names
from sim.compile.scopes import bound_in, free_names, global_uses
from sim.compile.walking import walk

Symbol = tuple[str, str]  # a module, and a name in it; no name stands for the module itself
Listing = Mapping[str, Sequence[str]]  # names, by module
_ONE_BYTE_NAMES = 126
_BUILTINS = set(dir(builtins))


def link(
    sources: Mapping[str, str],
    unit_of: Mapping[str, str],
    exports: Listing,
    is_public: Callable[[str], bool] = lambda module: True,
    clients: Sequence[ast.Module] = (),
) -> dict[str, str]:
    """Every module's new source, by its dotted name. `exports` are the modules' `__all__`.

    One that is not public keeps only the names that might be looked up as the program runs.
    """
    trees = {name: ast.parse(source) for name, source in sources.items()}
    sought = _sought([*trees.values()], clients)
    linker = _Linker(trees, unit_of, lambda module, name: is_public(module) or name in sought)
    for module, names in exports.items():
        linker.pass_on(module, names)
    return {name: ast.unparse(ast.Module(body, [])) for name, body in linker.run()}


def _sought(trees: Sequence[ast.Module], clients: Sequence[ast.Module]) -> set[str]:
    """Attributes, strings, what `clients` import, and exceptions, which a fault's screen names."""
    found = {node.name for tree in clients for node in walk(tree) if isinstance(node, ast.alias)}
    for node in (node for tree in (*trees, *clients) for node in walk(tree)):
        if isinstance(node, ast.Attribute):
            found.add(node.attr)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.add(node.value)
        elif isinstance(node, ast.ClassDef) and "Exception" in map(ast.unparse, node.bases):
            found.add(node.name)
    return found


class _Linker:
    def __init__(
        self,
        trees: dict[str, ast.Module],
        unit_of: Mapping[str, str],
        is_sought: Callable[[str, str], bool],
    ) -> None:
        self._trees = trees
        self._unit_of = {name: unit_of.get(name, name) for name in trees}
        if unknown := set(unit_of.values()) - trees.keys():
            raise ValueError(f"`# build: joins` names no such module: {sorted(unknown)}")
        self._imported = {name: dict(self._imports(tree.body)) for name, tree in trees.items()}
        self._defined = {
            name: bound_in(tree) - self._imported[name].keys() for name, tree in trees.items()
        }
        self._members: dict[str, list[str]] = {name: [] for name in self._unit_of.values()}
        needs = {name: self._needs(name) for name in sorted(trees)}
        for name in TopologicalSorter(needs).static_order():
            self._members[self._unit_of[name]].append(name)
        self._refuse_cycles(needs)
        self._is_sought = is_sought
        self._passed_on: dict[str, list[tuple[Symbol, str]]] = {name: [] for name in trees}
        self._unused = {unit: self._unused_names(unit) for unit in self._members}
        self._names: dict[str, dict[Symbol, str]] = {unit: {} for unit in self._members}
        for name in sorted(trees):
            unit = self._unit_of[name]
            for defined in sorted(self._defined[name]):
                is_kept = name == unit and not defined[1:].isdigit() and is_sought(name, defined)
                self._names[unit][name, defined] = defined if is_kept else next(self._unused[unit])

    def pass_on(self, module: str, names: Sequence[str]) -> None:
        """Keep what a module imports for others under its own name. A stub does so anyway."""
        for name in names if self._unit_of[module] == module else ():
            if name in self._imported[module]:
                self._passed_on[module].append(((module, name), name))

    def run(self) -> Iterator[tuple[str, list[ast.stmt]]]:
        for unit, members in self._members.items():
            for member in members:
                if member != unit:
                    yield member, self._stub(member)
            code = [line for member in members for line in self._code(member)]
            self._keep_dependencies(unit)
            foreign = [item for item in self._names[unit].items() if not self._is_in(item[0], unit)]
            for symbol, name in self._passed_on[unit]:
                if self._is_in(self._origin(symbol), unit):
                    code += ast.parse(f"{name} = {self._name_in(unit, symbol)}").body
                else:
                    foreign.append((symbol, name))
            yield unit, _commonest_names_first(self._import_lines(foreign) + code)

    def _keep_dependencies(self, unit: str) -> None:
        """What only an overlay uses must still outlast it, as the source says."""
        for member in self._members[unit]:
            for symbol in self._imported[member].values():
                needed = self._unit_of.get(self._origin(symbol)[0])
                if needed and needed not in {self._unit_of.get(at) for at, _ in self._names[unit]}:
                    self._name_in(unit, symbol)

    def _imports(self, body: Sequence[ast.stmt]) -> Iterator[tuple[str, Symbol]]:
        for line in body:
            for alias in line.names if isinstance(line, ast.Import | ast.ImportFrom) else ():
                symbol = (alias.name, "")
                if isinstance(line, ast.ImportFrom):
                    child = f"{line.module}.{alias.name}"
                    symbol = (child, "") if child in self._trees else (str(line.module), alias.name)
                elif "." in alias.name and not alias.asname:
                    raise ValueError(f"write `from ... import ...`, not `import {alias.name}`")
                yield alias.asname or alias.name, symbol

    def _needs(self, module: str) -> list[str]:
        return sorted({name for name, _ in self._imported[module].values() if name in self._trees})

    def _refuse_cycles(self, needs: Mapping[str, list[str]]) -> None:
        between = {
            unit: {self._unit_of[other] for name in members for other in needs[name]} - {unit}
            for unit, members in self._members.items()
        }
        TopologicalSorter(between).prepare()

    def _unused_names(self, unit: str) -> Iterator[str]:
        """The same series as private attributes have, so that a board interns no more names."""
        inner: set[str] = set()
        for member in self._members[unit]:
            inner |= bound_in(self._trees[member])
            for node in walk(self._trees[member]):
                if isinstance(
                    node, ast.FunctionDef | ast.Lambda | ast.ClassDef | ast.comprehension
                ):
                    inner |= bound_in(node)
        return (name for name in map("_{}".format, short_names(set())) if name not in inner)

    def _origin(self, symbol: Symbol) -> Symbol:
        """Where it is defined, if this module only passes it on."""
        passed_on = self._imported.get(symbol[0], {}).get(symbol[1])
        return self._origin(passed_on) if passed_on else symbol

    def _is_in(self, symbol: Symbol, unit: str) -> bool:
        return self._unit_of.get(symbol[0]) == unit and symbol[1] in self._defined[symbol[0]]

    def _name_in(self, unit: str, symbol: Symbol) -> str:
        names, symbol = self._names[unit], self._origin(symbol)
        if symbol not in names:
            names[symbol] = next(self._unused[unit])
        return names[symbol]

    def _import_lines(self, wanted: Sequence[tuple[Symbol, str]]) -> list[ast.stmt]:
        """Statements that bind each symbol to a name."""
        lines: list[ast.stmt] = []
        aliases: dict[str, list[ast.alias]] = {}
        for symbol, local in wanted:
            module, name = symbol = self._origin(symbol)
            if not name:
                module, _, name = module.rpartition(".")
            elif name in self._defined.get(module, ()):
                module, name = self._unit_of[module], self._names[self._unit_of[module]][symbol]
            if module:
                aliases.setdefault(module, []).append(ast.alias(name, local))
            else:
                lines.append(ast.Import([ast.alias(name, local)]))
        return lines + [ast.ImportFrom(module, names, 0) for module, names in aliases.items()]

    def _stub(self, module: str) -> list[ast.stmt]:
        names = sorted(self._defined[module] | self._imported[module].keys())
        public = [((module, name), name) for name in names if not name.startswith("_")]
        public = [(symbol, name) for symbol, name in public if self._is_sought(module, name)]
        return self._import_lines(public)

    def _code(self, module: str) -> list[ast.stmt]:
        """Its statements, in the names of its unit."""
        unit, tree = self._unit_of[module], ast.parse(ast.unparse(self._trees[module]))
        uses = {id(name) for name in global_uses(tree)}
        dropped = (ast.Import, ast.ImportFrom)
        tree.body = [line for line in tree.body if not isinstance(line, dropped)]
        for line in tree.body:
            if isinstance(line, ast.FunctionDef | ast.ClassDef):
                line.name = self._name_in(unit, (module, line.name))
        linker, renamed = self, list[ast.Name]()

        class Renamer(ast.NodeTransformer):
            def visit_Name(self, node: ast.Name) -> ast.AST:
                if id(node) in uses:
                    node.id = linker._name_in(unit, (module, node.id))
                    renamed.append(node)
                return node

            def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
                if isinstance(node.value, ast.Name) and id(node.value) in uses:
                    other, name = linker._origin((module, node.value.id))
                    if other in linker._trees and not name and isinstance(node.ctx, ast.Load):
                        new = linker._name_in(unit, (other, node.attr))
                        renamed.append(ast.Name(new, ast.Load()))
                        return renamed[-1]
                return self.generic_visit(node)

            def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
                return linker._import_lines([(at, name) for name, at in linker._imports([node])])

        tree = Renamer().visit(tree)
        if hidden := {name.id for name in set(renamed) - set(free_names(tree))}:
            raise ValueError(f"in {module}, a local name would hide {unit}'s {sorted(hidden)}")
        for line in tree.body:
            if isinstance(line, ast.ClassDef):  # a board keeps them in its table, and never looks
                line.body[:0] = ast.parse("del __module__, __qualname__").body
        return tree.body


def _commonest_names_first(body: list[ast.stmt]) -> list[ast.stmt]:
    """Bytecode numbers names as it meets them, and the first ones take a byte less at each use.

    So they are met in a line that never runs, which a board frees with the rest of the top level.
    """
    tree = ast.Module(body, [])
    uses = Counter(name.id for name in global_uses(tree))
    uses.update(node.attr for node in walk(tree) if isinstance(node, ast.Attribute))
    uses.update(node.arg for node in walk(tree) if isinstance(node, ast.arg))
    uses.update(
        node.id for node in walk(tree) if isinstance(node, ast.Name) and node.id in _BUILTINS
    )
    if len(uses) <= _ONE_BYTE_NAMES:
        return body
    commonest = [name for name, _ in uses.most_common(_ONE_BYTE_NAMES)]
    line = "if not __name__: " + "; ".join(f"__name__.{name}" for name in commonest)
    return ast.parse(line).body + body
