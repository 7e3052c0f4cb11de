"""The home screen, and the menus that open from it."""
