"""Drops what only the type checker and the reader need: on a board it would cost heap."""

import ast

from sim.compile.walking import walk

_TYPING_MODULE = "engine.generic"  # what it offers as a base class does nothing at run time


class _Stripper(ast.NodeTransformer):
    """Drops docstrings, annotations, type arguments, and the imports that only they need."""

    def __init__(self, typing_names: set[str]) -> None:
        self._typing_names = typing_names

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        branches = {"TYPE_CHECKING": node.orelse, "not TYPE_CHECKING": node.body}
        return branches.get(ast.unparse(node.test), node)

    def visit_Try(self, node: ast.Try) -> ast.AST | None:
        # Adafruit's idiom: on a board the first import fails, and the rest is never reached.
        first = node.body[0]
        if isinstance(first, ast.ImportFrom) and first.module == "typing":
            return None
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        unneeded = getattr(node.targets[0], "id", "") in ("TYPE_CHECKING", "__all__", "__repo__")
        return None if unneeded else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.copy_location(
            ast.Assign([node.target], self.visit(node.value)), node
        )

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        bases = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
        node.bases = [base for base in bases if ast.unparse(base) not in self._typing_names]
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """What a board makes of an f-string, whose braces cannot hold all that CPython's can."""
        arguments: list[ast.expr] = []
        template = self._template(node, arguments)
        return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), arguments, [])

    def _template(self, node: ast.JoinedStr, arguments: list[ast.expr]) -> str:
        template = ""
        for part in node.values:
            if isinstance(part, ast.Constant):
                template += str(part.value).replace("{", "{{").replace("}", "}}")
            elif isinstance(part, ast.FormattedValue):
                arguments.append(self.visit(part.value))
                template += "{" + ("!" + chr(part.conversion) if part.conversion > 0 else "")
                if isinstance(part.format_spec, ast.JoinedStr):
                    template += ":" + self._template(part.format_spec, arguments)
                template += "}"
        return template


def parse(source: str) -> ast.Module:
    """The stripped program."""
    tree = ast.parse(source)
    imports = [
        line
        for line in tree.body
        if isinstance(line, ast.ImportFrom) and line.module == _TYPING_MODULE
    ]
    _Stripper({alias.asname or alias.name for line in imports for alias in line.names}).visit(tree)
    if imports:
        used = {node.id for node in walk(tree) if isinstance(node, ast.Name)}
        for line in imports:
            line.names = [alias for alias in line.names if (alias.asname or alias.name) in used]
            if not line.names:
                tree.body.remove(line)
    return fill_empty_blocks(tree)


def fill_empty_blocks(tree: ast.Module) -> ast.Module:
    for node in walk(tree):
        if getattr(node, "body", None) == [] and node is not tree:
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
            node.finalbody = [ast.Pass()]
    return tree


def unparse(tree: ast.Module) -> str:
    lines = []
    for line in ast.unparse(tree).splitlines():
        code = line.lstrip(" ")
        if code:  # a board reads its drive a byte at a time, so indent by one
            lines.append(" " * ((len(line) - len(code)) // 4) + code + "\n")
    return "".join(lines)


def unparse_on_own_lines(tree: ast.Module) -> str:
    """With each statement on the line that it came from, so that a traceback fits the checkout."""
    text = unparse(tree)
    wanted = {
        new.lineno: getattr(old, "lineno", 0)
        for old, new in zip(_statements(tree), _statements(ast.parse(text)), strict=True)
    }
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        lines += [""] * (wanted.get(number, 0) - 1 - len(lines)) + [line]
    return "\n".join(lines)


def _statements(tree: ast.Module) -> list[ast.stmt]:
    return [node for node in walk(tree) if isinstance(node, ast.stmt)]


def strip(source: str) -> str:
    """The same program in fewer bytes, with the same names. Licence notices stay."""
    notices = [line + "\n" for line in source.splitlines() if line.startswith("# SPDX-")]
    return "".join(notices) + unparse(parse(source))
