"""The `# build:` comments, by which device code tells the build how to lay it out.

    # build: public            programs may import this module or package by its own names
    # build: joins MODULE      this module is always loaded with that one, so link them
    # build: overlay MODULE    an ordinary turn never calls the function below; ship it there
    # build: move refusals     this module stays loaded; ship apart the words that it raises

No mark changes what the code does.
"""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from sim.compile.walking import walk

_MARK = re.compile(r"\s*# build:(.*)")


@dataclass
class Marks:
    public: list[str] = field(default_factory=list)
    refusing: list[str] = field(default_factory=list)
    unit_of: dict[str, str] = field(default_factory=dict)  # by module
    overlay_of: dict[ast.AST, str] = field(default_factory=dict)  # by function

    def is_public(self, module: str) -> bool:
        return any(f"{module}.".startswith(f"{start}.") for start in self.public)


def read_marks(sources: Mapping[str, str], trees: Mapping[str, ast.Module]) -> Marks:
    """Gather the marks of these modules. Raise ValueError for one that means nothing."""
    marks = Marks()
    for module, source in sources.items():
        functions = {
            node.lineno: node
            for node in walk(trees[module])
            if isinstance(node, ast.FunctionDef) and not node.decorator_list
        }
        for number, line in enumerate(source.split("\n"), 1):
            if not (mark := _MARK.match(line)):
                continue
            match mark[1].split():
                case ["public"]:
                    marks.public.append(module)
                case ["move", "refusals"]:
                    marks.refusing.append(module)
                case ["joins", unit]:
                    marks.unit_of[module] = unit
                case ["overlay", overlay] if number + 1 in functions:
                    marks.overlay_of[functions[number + 1]] = overlay
                case _:
                    raise ValueError(f"{module}, line {number}: see sim/compile/marks.py")
    return marks
