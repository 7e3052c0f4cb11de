"""One module for each command; `run` returns the exit status, or None for 0."""
