"""The verbs and phases of Jets. Saves hold these numbers, so they never change."""

# PLACE piece x y heading; MOVE piece, and its maneuver if that is revealed late; COLLIDE piece...;
# FIRE target, and its range if players call. In Advanced Jets also FIRE target range weapon cloud.
DIAL = 12  # piece, maneuver
OFF = 13
HITS = 14  # count, in place of an attack or defence roll
REDIAL = 15  # piece, maneuver; a record has only the last of a piece's dials
FIRST = 16  # player, in place of the initiative roll
ESCAPED_OFF = 17  # as OFF, by the edge that is its goal

DEPLOYING, DIALLING, INITIATIVE, ACTIVATING, CALLING, AIMING, ATTACKING, DEFENDING = range(1, 9)
UNKNOWN = 15  # a dial that is not set, or is hidden from the viewer

# Advanced Jets.
A_PEAK = 8  # in COLLIDE, after any pieces
CLOUD, PEAK = range(2)  # terrain
DESTROY, ESCAPE, HOLD = range(3)  # goals
