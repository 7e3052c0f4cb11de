"""The main program: the loop, the memory, and the match in play."""
