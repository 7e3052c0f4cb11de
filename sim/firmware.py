"""The files that go on a board: our sources and Adafruit's, stripped of what only costs heap."""

import ast
from importlib import metadata
from pathlib import Path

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
        return None if ast.unparse(node.targets[0]) == "TYPE_CHECKING" else node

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


def strip(source: str) -> str:
    """The same program in fewer bytes. Licence notices stay."""
    notices = [line for line in source.splitlines() if line.startswith("# SPDX-")]
    lines = []
    for line in ast.unparse(_Stripper().visit(ast.parse(source))).splitlines():
        code = line.lstrip(" ")
        if code:  # a board reads its drive a byte at a time, so indent by one
            lines.append(" " * ((len(line) - len(code)) // 4) + code)
    return "".join(line + "\n" for line in notices + lines)


def _for_board(path: Path) -> bytes:
    if path.suffix != ".py":
        return path.read_bytes()
    return strip(path.read_text(encoding="utf-8")).encode()


def own_files() -> dict[str, bytes]:
    """Our own files, by their path on the drive."""
    paths = [ROOT / "code.py"]
    for folder in ("engine", "lib", "boards"):
        found = (ROOT / folder).rglob("*")
        paths += sorted(path for path in found if path.suffix in (".py", ".txt", ".csv", ".bin"))
    files = {path.relative_to(ROOT).as_posix(): _for_board(path) for path in paths}
    files["lib/licenses/tallyho.txt"] = (ROOT / "LICENSE").read_bytes()
    return files


def library_files() -> dict[str, bytes]:
    """Adafruit's libraries and their licences, from the installed packages."""
    files = {}
    for name, modules in LIBRARIES.items():
        package = metadata.distribution(name)
        for module in modules:
            files[f"lib/{module}"] = _for_board(Path(str(package.locate_file(module))))
        licence = next(file for file in package.files or () if file.name == "LICENSE")
        files[f"lib/licenses/{name}.txt"] = licence.read_binary()
    return files


def copy_sources(folder: Path) -> None:
    """Write our stripped files into a folder, to run them on another Python."""
    for name, content in own_files().items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
