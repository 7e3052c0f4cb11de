"""The verbs that games share. An action is a tuple of integers: a verb, then its arguments.

Saves hold these numbers, so they never change. A game numbers its own verbs from 12 to 23,
and then from 128 to 255, which take two bytes more to save.
"""

# build: joins engine.referee

ROLL = 0  # face, ...

# Corrections, legal at any point of a match.
ADJUST = 1  # piece, hit points or score
NUDGE = 2  # piece, then x, y, heading on a table or a space on a card
CONCEDE = 3  # player
UNTRACK = 4
OVERRULE = 5  # only before a move
CORRECTIONS = (ADJUST, NUDGE, UNTRACK, OVERRULE)

# Their arguments are each game's own.
PLACE = 6
MOVE = 7
CLEAR = 8
COLLIDE = 9
FIRE = 10
PASS = 11

# Not actions: the referee saves these beside them, so that a log can be rebuilt.
UNDO = 24  # how many actions, and whether it is counted
LOOK = 26  # somebody has seen a seat's secrets
