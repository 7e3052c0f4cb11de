"""The menus of a match in play, and its result."""
