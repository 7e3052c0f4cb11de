"""The firmware reports a fault and carries on; a test must stop there."""

import sys


def print_exception(error):
    sys.print_exception(error)
    sys.exit(1)
