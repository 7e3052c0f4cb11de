"""The verbs and phases of Jets. Saves hold these numbers, so they never change."""

# PLACE piece x y heading; MOVE piece; COLLIDE piece...; FIRE target, and its range if players call.
DIAL = 12  # piece, maneuver
OFF = 13
HITS = 14  # count, in place of an attack or defence roll
REDIAL = 15  # piece, maneuver; a record has only the last of a piece's dials

DEPLOYING, DIALLING, INITIATIVE, ACTIVATING, CALLING, AIMING, ATTACKING, DEFENDING = range(1, 9)
UNKNOWN = 15  # a dial that is not set, or not for these eyes
