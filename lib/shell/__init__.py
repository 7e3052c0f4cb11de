"""What stays in memory: the main loop, the home screen and the match in play."""
