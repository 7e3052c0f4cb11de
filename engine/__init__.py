"""The rules of every game. Integers only; no hardware, clock, files or screens."""

# build: public

# A game is registered here, by its package's name. Saves hold the index: add at the end.
GAMES = ("jets", "biplanes", "baron", "solo")


class Refused(Exception):
    """The rules do not allow this; the message says why. Nothing was changed."""
