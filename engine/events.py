"""What can happen in a match. An event is a tuple of integers: its kind, then what is noted here.

No event holds a secret. engine/wording.py puts them in words. Lengths are whole millimetres.
"""

# build: joins engine.referee

# In any game.
ROLLED = 0  # player, face
THREW = 1  # player, face...
STARTS = 2  # player
NEW_ROUND = 3  # round
CONCEDED = 4  # player
UNTRACKED = 5
WON = 6  # player, or the first of a side
DRAWN = 7

# On a table.
PLACED = 8  # piece, x, y, heading
HP_SET = 9  # piece, HP
OVERRULED = 10
FLEW_CLEAR = 11  # piece
COLLIDED = 12  # piece, other piece
HELD_FIRE = 13  # piece

# Jets.
DIALLED = 14  # piece
FLEW = 15  # piece, maneuver
MOVED = 16  # piece
FLEW_OFF = 17  # piece
FIRED = 18  # piece, target, range
VOLLEY = 19  # piece, face...
KEYED_HITS = 20  # piece, count
UNHARMED = 21  # piece
DAMAGED = 22  # piece, HP lost, HP left, BY_SHOT, BY_COLLISION or BY_PEAK
DESTROYED = 23  # piece

# Biplanes.
SWUNG = 24  # piece, angle
BARREL_ROLLED = 25  # piece, side
SHOT_AT = 26  # piece, target
SHOWED = 27  # piece, colour, face or 0
DODGED = 28  # piece
LOST_BARREL = 29  # piece, barrels left
CRASHED = 30  # piece
NO_BARREL = 57  # piece, which is hit with none left to lose

# On the card.
STANDS = 31  # player, space
SCORED = 32  # player, points, score
SCORE_SET = 33  # player, score
RUSED = 34  # player

# The duel.
JAMMED = 35  # player
OUTFLOWN = 36  # player
BLOCKED = 37  # player
WENT = 38  # player, space
WENT_ON = 39  # player
PAID = 40  # dice
DIVED = 41  # player
COUNTERED = 42  # player
DECLARED = 43  # player
FIRED_FROM = 44  # player, distance
MISSED = 45
EVADED = 46  # player
ENDED = 47  # player

# Solo.
KEPT = 48
REROLLS = 49  # face...
STEPPED = 50  # space, face
SPENT = 51  # face
CROSSED = 52  # mark
EXITED = 53
CHANGED = 54  # old face, new face
PASSED = 55
ROUND_OVER = 56  # whether it had a ruse, each face left in hand...

# House rules.
SLID_BACK = 60  # piece, how far
SLID_ON = 61  # piece, how far
TIME_UP = 62  # round
USED_WEAPON = 63  # piece, weapon, shots left
HIT_PEAK = 64  # piece
ARMOUR_HELD = 65  # piece
ESCAPED = 66  # piece
GOAL_MET = 67  # side, kind of goal, then `quarry.how_lost` if the side did not shoot it down

# Why a call went as it did. From here on, `Game.apply` leaves them out.
FIRST_REASON = 100
CAN_HIT = 100  # piece, target; its measurement follows
NO_SHOT = 101  # piece, the nearest enemy; likewise
IN_RANGE = 102  # range, distance
OUT_OF_RANGE = 103  # by how far
OUT_OF_ARC = 104  # by how far
OFF_THE_LINE = 105  # by how far
PAST_THE_EDGE = 106  # by how far
RAMMED = 107  # piece, which therefore has no shot
WEIGHED = 108  # the duel's shot: face, distance, strength, its target, the least face that evades

# Why a piece cannot stand somewhere.
OFF_TABLE = 109  # piece
OUT_OF_ZONE = 110  # piece
TOUCHING = 111  # piece, other piece
ASKEW = 112
ON_PEAK = 113  # piece

# Why a shot of Advanced Jets has its dice, or there is none.
ATTACK_DIE = 114  # 1 or -1, an index into `arms.REASONS`
DEFENCE_DIE = 115  # likewise
UNSEEN = 116  # range: the measurement of a shot that stealth forbids

# Counts, which are drawn or added up but never told.
HITS_MADE = 120  # count
BLOCKS_MADE = 121  # hits, blocks
FACES = 122  # player, face...
ATTACKED = 123  # player, damage really done, then the terms of `Game.expected`
KILLED = 124  # player

BY_SHOT, BY_COLLISION, BY_PEAK = range(3)
