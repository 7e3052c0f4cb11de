"""Small programs for the board, each run as its code.py with its inputs in probe.json."""
