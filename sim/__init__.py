"""The desktop side: the virtual board, its window, and the `tallyho` command."""
