"""The virtual board, its window, and someone to press its keys."""
