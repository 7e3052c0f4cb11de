"""displayio's groups and tiles, drawn into the canvas: a panel shows nothing but its bitmap."""

# build: joins ui.labels

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Group, Palette, TileGrid

from ui.canvas import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.canvas import Canvas


def draw_group(canvas: Canvas, group: Group, x: int = 0, y: int = 0, scale: int = 1) -> None:
    """Draw a group of tiles. `x`, `y` and `scale` are those of the group that holds it."""
    x, y = x + group.x * scale, y + group.y * scale
    if not hasattr(group, "text"):  # a Label reports the scale of the group inside it
        scale *= group.scale
    for index in range(len(group)):
        layer = group[index]
        if isinstance(layer, Group) and not layer.hidden:
            draw_group(canvas, layer, x, y, scale)
        elif isinstance(layer, TileGrid) and not layer.hidden:
            _draw_tile(canvas, layer, x + layer.x * scale, y + layer.y * scale, scale)


def _draw_tile(canvas: Canvas, tile: TileGrid, x: int, y: int, scale: int) -> None:
    sheet, palette, wide, high = tile.bitmap, tile.pixel_shader, tile.tile_width, tile.tile_height
    if not isinstance(palette, Palette):
        return
    inks = [None if palette.is_transparent(at) else palette[at] for at in range(len(palette))]
    top, left = divmod(tile[0], sheet.width // wide)
    left, top = left * wide, top * high
    for row in range(max(0, -(y // scale)), min(high, (HEIGHT - y) // scale)):
        first = (top + row) * sheet.width + left
        for column in range(max(0, -(x // scale)), min(wide, (WIDTH - x) // scale)):
            ink = inks[sheet[first + column]]  # type: ignore[index]
            if ink is not None:
                at_x, at_y = x + column * scale, y + row * scale
                fill_region(canvas.bitmap, at_x, at_y, at_x + scale, at_y + scale, int(ink > 0))
