"""The files that go on a board: our sources and Adafruit's, stripped of what only costs heap."""

import ast
from importlib import metadata
from pathlib import Path

from sim.build.inline import inline_constants
from sim.build.shorten import shorten_locals, shorten_private_names
from sim.entry import ROOT

# What the device imports from each of Adafruit's packages.
LIBRARIES = {
    "adafruit-circuitpython-display-text": (
        "adafruit_display_text/__init__.py",
        "adafruit_display_text/label.py",
    ),
    "adafruit-circuitpython-displayio-ssd1306": ("adafruit_displayio_ssd1306.py",),
    "adafruit-circuitpython-displayio-sh1106": ("adafruit_displayio_sh1106.py",),
}


class _Stripper(ast.NodeTransformer):
    """Drops docstrings, annotations, and the imports that only annotations need."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)

    def visit_Try(self, node: ast.Try) -> ast.AST | None:
        # Adafruit's idiom: on a board the first import fails, and the rest is never reached.
        first = node.body[0]
        if isinstance(first, ast.ImportFrom) and first.module == "typing":
            return None
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if ast.unparse(node.targets[0]) in ("TYPE_CHECKING", "__all__") else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if getattr(node, "body", None) == [] and not isinstance(node, ast.Module):
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        return node


def _parse(source: str) -> ast.Module:
    return _Stripper().visit(ast.parse(source))


def _unparse(tree: ast.Module) -> str:
    lines = []
    for line in ast.unparse(tree).splitlines():
        code = line.lstrip(" ")
        if code:  # a board reads its drive a byte at a time, so indent by one
            lines.append(" " * ((len(line) - len(code)) // 4) + code + "\n")
    return "".join(lines)


def strip(source: str) -> str:
    """The same program in fewer bytes, with the same names. Licence notices stay."""
    notices = [line + "\n" for line in source.splitlines() if line.startswith("# SPDX-")]
    return "".join(notices) + _unparse(_parse(source))


def own_files(shrink: bool = True) -> dict[str, bytes]:
    """Our files, by their path on the drive. Makers edit boards/ there, so it stays readable."""
    paths = [ROOT / "code.py"]
    for folder in ("engine", "lib", "boards"):
        found = (ROOT / folder).rglob("*")
        paths += sorted(path for path in found if path.suffix in (".py", ".txt", ".csv", ".bin"))
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    trees = {name: _parse(data.decode()) for name, data in files.items() if name.endswith(".py")}
    if shrink:
        ours = {name: tree for name, tree in trees.items() if not name.startswith("boards/")}
        boards = [tree for name, tree in trees.items() if name not in ours]
        inline_constants({_module_name(name): tree for name, tree in ours.items()}, boards)
        shorten_locals(ours.values())
        shorten_private_names(ours.values())
    files |= {name: _unparse(tree).encode() for name, tree in trees.items()}
    files["lib/licenses/tallyho.txt"] = (ROOT / "LICENSE").read_bytes()
    return files


def _module_name(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def library_files() -> dict[str, bytes]:
    """Adafruit's libraries and their licences, from the installed packages."""
    files = {}
    for name, modules in LIBRARIES.items():
        package = metadata.distribution(name)
        for module in modules:
            source = Path(str(package.locate_file(module))).read_text(encoding="utf-8")
            files[f"lib/{module}"] = strip(source).encode()
        licence = next(file for file in package.files or () if file.name == "LICENSE")
        files[f"lib/licenses/{name}.txt"] = licence.read_binary()
    return files


def copy_sources(folder: Path, shrink: bool = True) -> None:
    """Write our stripped files into a folder, to run them on another Python."""
    for name, content in own_files(shrink).items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
