"""The desktop side: the virtual board, its window, and the `tallyho` command."""

import sys

from .aliases import Aliases

sys.meta_path.append(Aliases())
