"""Beside the handheld in the window: the QR code that is on its screen, large enough to share."""

import pygame
from PIL import Image, ImageOps

from sim.handheld.hardware.oled import HEIGHT, Oled

_SIDE, _QUIET_ZONE = 464, 4  # pixels, and modules
_TABLE, _CHALK = "#1d2126", "#e9dfc6"
_HOW = (
    "Phones are on.",
    "",
    "For their codes, choose Phones",
    "in a game's setup,",
    "or hold B in a match.",
)


class CodePanel:
    width = _SIDE + 32

    def draw(self, surface: pygame.Surface, oled: Oled) -> None:
        surface.fill(_TABLE)
        middle = pygame.Vector2(surface.get_rect().center) - (8, 0)
        if code := _code_on(oled.picture()):
            picture = pygame.image.frombytes(code.convert("RGB").tobytes(), code.size, "RGB")
            surface.blit(picture, picture.get_rect(center=middle))
            return
        for row, line in enumerate(_HOW, -len(_HOW) // 2):
            words = pygame.font.Font(None, 30).render(line, True, _CHALK)
            surface.blit(words, words.get_rect(center=middle + (0, 32 * row)))


def _code_on(screen: Image.Image) -> Image.Image | None:
    """Return the screen's QR code, enlarged and with a full margin, or None if it shows none.

    Only a code makes a dark square inside a lit one at the left of the screen.
    """
    square = screen.convert("L").crop((0, 0, HEIGHT, HEIGHT))
    dark = ImageOps.invert(square).getbbox()
    if not dark or dark[0] != dark[1] or dark[2] != dark[3] or not dark[0] or dark[2] == HEIGHT:
        return None
    code = ImageOps.expand(square.crop(dark), 2 * _QUIET_ZONE, "white")
    return code.resize((_SIDE // code.width * code.width,) * 2, Image.Resampling.NEAREST)
