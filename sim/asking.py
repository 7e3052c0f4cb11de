"""A question at the terminal, before a command replaces something."""

import sys


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def agrees(question: str) -> bool:
    """Ask a question, and return whether the answer is yes. No answer counts as no."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    try:
        return bool(sys.stdin) and sys.stdin.readline().strip().lower() in ("y", "yes")
    except (OSError, ValueError):
        return False
