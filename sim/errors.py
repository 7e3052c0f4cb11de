"""How a command says that its input is wrong."""


class BadInput(Exception):
    """The command prints this message, which names the file, line and cause, and exits 2."""


class Declined(Exception):
    """The players did not agree on the handheld. The command says so, and exits 1."""
