"""The files that makers edit on the drive: they stay source, with their comments and layout."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

_Span = tuple[int, int]  # of bytes


def is_for_makers(path: str, source: bytes) -> bool:
    """code.py, the table of boards, and each board's wiring, which is known by its `make`."""
    if path in ("code.py", "boards/__init__.py"):
        return True
    return path.startswith("boards/") and bool(re.search(rb"(?m)^def make\(", source))


class Text:
    """A source file, for edits that leave the rest of it as it was written."""

    def __init__(self, source: bytes) -> None:
        self.source, self.tree = source, ast.parse(source)
        self._starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]

    def span(self, node: ast.expr | ast.stmt) -> _Span:
        assert node.end_lineno and node.end_col_offset is not None
        start = self._starts[node.lineno - 1] + node.col_offset
        return start, self._starts[node.end_lineno - 1] + node.end_col_offset

    def lines(self, node: ast.stmt) -> _Span:
        """Its whole lines, with the blank line before them."""
        assert node.end_lineno
        first = node.lineno - 1
        if first and not self.source[self._starts[first - 1] : self._starts[first]].strip():
            first -= 1
        return self._starts[first], self._starts[node.end_lineno]

    def edited(self, edits: dict[_Span, bytes]) -> bytes:
        result, done = b"", 0
        for (start, end), new in sorted(edits.items()):
            if start >= done:  # else it lies within an earlier edit
                result, done = result + self.source[done:start] + new, end
        return result + self.source[done:]


def without_types(source: bytes) -> bytes:
    """A board would keep every name in an annotation. Anything unusual ships as it is."""
    text = Text(source)
    spans = [text.lines(line) for line in text.tree.body if _is_only_for_types(line)]
    plain = text.edited(dict.fromkeys([*spans, *_annotations(text)], b""))
    try:
        left = list(ast.walk(ast.parse(plain)))
    except SyntaxError:
        return source
    typed = b"TYPE_CHECKING" in plain or any(isinstance(node, ast.AnnAssign) for node in left)
    return source if typed else plain


def _is_only_for_types(line: ast.stmt) -> bool:
    if isinstance(line, ast.If):
        return ast.unparse(line.test) == "TYPE_CHECKING" and not line.orelse
    return ast.unparse(line) in ("from __future__ import annotations", "TYPE_CHECKING = False")


def _annotations(text: Text) -> Iterator[_Span]:
    for node in ast.walk(text.tree):
        annotation = getattr(node, "returns", None) or getattr(node, "annotation", None)
        if annotation is None or isinstance(node, ast.AnnAssign) and not node.value:
            continue
        mark = b")" if isinstance(node, ast.FunctionDef) else b":"
        start, end = text.span(annotation)
        yield text.source.rindex(mark, 0, start) + (mark == b")"), end
