"""A small game, written against release 2d00f7d as its architecture page says. Never update it."""
