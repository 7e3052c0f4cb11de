"""Keeps a passing module's short strings out of the table of names, which never shrinks.

The compiler makes a name of any string of up to ten bytes. So these are made longer for it, and cut
back in the .mpy, where a string is its length and then its bytes. They go with their module.
"""

import ast
import re

from sim.build.walking import walk

_LONGEST_NAMED = 10
_PADDING = "\x7fnot a name"


def padded(source: str) -> str:
    tree = ast.parse(source)
    for node in walk(tree):
        text = getattr(node, "value", None)
        # A board makes names of single characters anyway.
        if isinstance(text, str) and 1 < len(text.encode()) <= _LONGEST_NAMED:
            node.value = _PADDING + text  # type: ignore[attr-defined]
    return ast.unparse(tree)


def unpadded(compiled: bytes) -> bytes:
    pattern = re.compile(b"(.)" + _PADDING.encode(), re.DOTALL)
    return pattern.sub(lambda found: bytes([found[1][0] - len(_PADDING)]), compiled)
