"""The menus that set up a match."""
