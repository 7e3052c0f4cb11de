"""Fixed-point plane geometry. No float, and no intermediate outside +-2**30.

Lengths are in 1/1024 mm, and a vector may be up to 4 m long. A heading is whole degrees
clockwise from +y. A box is (x, y, heading, half its width, half its length).
"""

# build: joins engine.planes

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    Point = tuple[int, int]
    Pose = tuple[int, int, int]
    Box = tuple[int, int, int, int, int]

MM = 1024
TOUCH = MM // 4  # a smaller gap is a touch, and a smaller overhang is still inside
_FURTHEST = 16_000 * MM  # more than any gap

# sin(0..90 degrees) * 2**18
# fmt: off
_SINES = (
    0, 4575, 9149, 13720, 18286, 22847, 27402, 31947, 36483, 41008, 45521, 50019, 54503, 58970,
    63418, 67848, 72257, 76643, 81007, 85346, 89659, 93944, 98201, 102428, 106624, 110787, 114916,
    119011, 123069, 127090, 131072, 135014, 138915, 142774, 146589, 150360, 154084, 157762, 161392,
    164973, 168503, 171982, 175409, 178782, 182101, 185364, 188571, 191720, 194811, 197843, 200814,
    203724, 206572, 209358, 212079, 214736, 217327, 219852, 222311, 224701, 227023, 229276, 231459,
    233572, 235613, 237583, 239480, 241305, 243056, 244733, 246335, 247862, 249314, 250690, 251989,
    253212, 254357, 255425, 256416, 257328, 258161, 258917, 259593, 260190, 260708, 261146, 261505,
    261785, 261984, 262104, 262144,
)
# fmt: on


def to_mm(length: int) -> int:
    return (length + MM // 2) // MM


def rotate(right: int, ahead: int, heading: int) -> Point:
    """Return the table's (x, y) for a step right and ahead of something with this heading."""
    heading %= 360
    if heading >= 180:
        right, ahead, heading = -right, -ahead, heading - 180
    if heading >= 90:
        right, ahead, heading = ahead, -right, heading - 90
    if not heading:
        return right, ahead
    sine, cosine = _SINES[heading], _SINES[90 - heading]
    # Whole millimetres and their fractions are multiplied apart, to stay within 30 bits.
    right_mm, ahead_mm = right >> 10, ahead >> 10
    right, ahead = right & 1023, ahead & 1023
    x = right_mm * cosine + ahead_mm * sine + ((right * cosine + ahead * sine) >> 10)
    y = ahead_mm * cosine - right_mm * sine + ((ahead * cosine - right * sine) >> 10)
    return (x + 128) >> 8, (y + 128) >> 8


def hypot(x: int, y: int) -> int:
    """Return the length of (x, y), to within one unit."""
    x, y = abs(x), abs(y)
    if not x or not y:
        return x + y
    shift = 0
    while (x | y) >> shift >= 1 << 14:
        shift += 1
    high_x, high_y = x >> shift, y >> shift
    square = high_x * high_x + high_y * high_y
    root = high_x + high_y
    while root * root > square:
        root = (root + square // root) >> 1
    # One more Newton step brings back the low bits that the square had no room for.
    low = (1 << shift) - 1
    rest = ((square - root * root) << shift) + 2 * (high_x * (x & low) + high_y * (y & low))
    return (root << shift) + (rest + root) // (2 * root)


def bearing(x: int, y: int) -> int:
    """Return the whole heading, 0-359, nearest to the direction of (x, y)."""
    across, along = abs(x), abs(y)
    low, high = 0, 90
    while high - low > 1:
        middle = (low + high) // 2
        if rotate(across, along, -middle)[0] > 0:
            low = middle
        else:
            high = middle
    angle = low if rotate(across, along, -low)[0] <= -rotate(across, along, -high)[0] else high
    if y < 0:
        angle = 180 - angle
    return -angle % 360 if x < 0 else angle


def strip(x: int, y: int, heading: int, width: int, length: int) -> Box:
    """Return the box that runs `length` from (x, y) along the heading; a line if its width is 0."""
    step_x, step_y = rotate(0, length // 2, heading)
    return x + step_x, y + step_y, heading, width // 2, length // 2


def _corner_gap(box: Box, other: Box, nearest: int) -> tuple[int, bool]:
    """Return the distance from `box` to the nearest corner of `other`, or `nearest` if less.

    Also return whether `other` lies wholly beyond one of the sides of `box`.
    """
    x, y, heading, half_width, half_length = box
    x, y = rotate(other[0] - x, other[1] - y, -heading)
    side_x, side_y = rotate(other[3], 0, other[2] - heading)
    nose_x, nose_y = rotate(0, other[4], other[2] - heading)
    is_apart = (
        abs(x) > half_width + abs(side_x) + abs(nose_x)  # to the left or right
        or abs(y) > half_length + abs(side_y) + abs(nose_y)  # ahead or behind
    )
    for to_x, to_y in ((side_x + nose_x, side_y + nose_y), (side_x - nose_x, side_y - nose_y)):
        for _ in (0, 1):  # both ends of this diagonal
            out_x, out_y = abs(x + to_x) - half_width, abs(y + to_y) - half_length
            if out_x <= 0 or out_y <= 0:
                nearest = min(nearest, max(out_x, out_y, 0))
            elif (out_x >> 10) ** 2 + (out_y >> 10) ** 2 < ((nearest >> 10) + 1) ** 2:
                nearest = min(nearest, hypot(out_x, out_y))  # slow, so whole millimetres came first
            to_x, to_y = -to_x, -to_y
    return nearest, is_apart


def gap(box: Box, other: Box) -> int:
    """Return the shortest distance between two boxes; 0 if they overlap."""
    nearest, is_apart = _corner_gap(box, other, _FURTHEST)
    nearest, is_other_apart = _corner_gap(other, box, nearest)
    return nearest if is_apart or is_other_apart else 0


def touches(box: Box, other: Box) -> bool:
    reach = other[3] + other[4] + TOUCH
    x, y = other[0] - box[0], other[1] - box[1]
    far = box[3] + box[4] + reach
    if not (-far <= x <= far and -far <= y <= far):
        return False
    x, y = rotate(x, y, -box[2])
    x, y = abs(x) - box[3], abs(y) - box[4]
    if x > reach or y > reach:
        return False
    return (x <= 0 and y <= 0) or gap(box, other) < TOUCH


def inside(square: Box, left: int, near: int, right: int, far: int) -> bool:
    """Return whether a square lies within these bounds."""
    x, y = square[0], square[1]
    if min(x - left, right - x, y - near, far - y) >= 2 * square[3]:
        return True
    return overhang(square, left, near, right, far) < TOUCH


def overhang(square: Box, left: int, near: int, right: int, far: int) -> int:
    """Return how far a square reaches past these bounds; negative if it stops short of them."""
    x, y, heading, half, _ = square
    corner_x, corner_y = rotate(half, half, heading)
    return max(abs(corner_x), abs(corner_y)) - min(x - left, right - x, y - near, far - y)
