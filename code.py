"""Find the board, and run the referee on it."""
