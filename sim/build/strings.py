"""Decides which strings a board makes names of. A name takes half the heap, but takes it for good.

The compiler makes a name of any string of up to ten bytes that is not in a constant tuple.
"""

import ast
import re
from collections.abc import Collection

from sim.build.walking import walk

_LONGEST_NAMED = 10
_PADDING = "\x7fnot a name"


def with_names(source: str, modules: Collection[str]) -> str:
    """For a resident module. A line that never runs names its short strings, and any module's."""
    texts = {node.value for node in walk(ast.parse(source)) if isinstance(node, ast.Constant)}
    mentions = [
        f"from {text} import __name__" if text in modules else f"__name__ = {text!r}"
        for text in sorted(text for text in texts if isinstance(text, str))
        if text in modules or len(text.encode()) <= _LONGEST_NAMED
    ]
    return source + f"\nif not __name__: {'; '.join(mentions)}" * bool(mentions)


def padded(source: str) -> str:
    """For a passing module. Its short strings are made too long for names, until `unpadded`."""
    tree = ast.parse(source)
    for node in walk(tree):
        text = getattr(node, "value", None)
        # A board makes names of single characters anyway.
        if isinstance(text, str) and 1 < len(text.encode()) <= _LONGEST_NAMED:
            node.value = _PADDING + text  # type: ignore[attr-defined]
    return ast.unparse(tree)


def unpadded(compiled: bytes) -> bytes:
    """In a .mpy, a string is its length and then its bytes."""
    pattern = re.compile(b"(.)" + _PADDING.encode(), re.DOTALL)
    return pattern.sub(lambda found: bytes([found[1][0] - len(_PADDING)]), compiled)
