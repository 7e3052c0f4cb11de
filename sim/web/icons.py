"""The home screen's icon: the handheld's roundel."""

import io

from PIL import Image, ImageDraw

SIZES = (180, 192, 512)
_GROUND = "#e9dfc6"
# Radii, as shares of the side. A launcher may cut away all that is beyond 0.4.
_RINGS = ((0.36, "#27476e"), (0.24, "white"), (0.12, "#c0392b"))
_FINE = 4  # drawn pixels to a finished one


def icon(size: int) -> bytes:
    side = size * _FINE
    image = Image.new("RGB", (side, side), _GROUND)
    for radius, colour in _RINGS:
        near, far = side * (0.5 - radius), side * (0.5 + radius)
        ImageDraw.Draw(image).ellipse((near, near, far, far), colour)
    file = io.BytesIO()
    image.reduce(_FINE).save(file, "PNG")
    return file.getvalue()
