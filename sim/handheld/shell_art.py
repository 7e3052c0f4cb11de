"""How the handheld looks in the window."""

from collections.abc import Collection

import pygame

from sim.handheld.hardware.displays import Display
from sim.handheld.hardware.lcd import Lcd
from sim.handheld.hardware.oled import HEIGHT, WIDTH

SIZE = (640, 620)
_ZOOM = 4
_SCREEN = pygame.Rect(64, 76, WIDTH * _ZOOM, HEIGHT * _ZOOM)
BUTTONS = {
    "up": pygame.Rect(140, 386, 56, 56),
    "down": pygame.Rect(140, 498, 56, 56),
    "left": pygame.Rect(84, 442, 56, 56),
    "right": pygame.Rect(196, 442, 56, 56),
    "a": pygame.Rect(482, 398, 76, 76),
    "b": pygame.Rect(378, 446, 76, 76),
}
_POINTS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_CAPTIONS = {"a": ("yes", "A or Enter"), "b": ("back; hold for the menu", "B or Esc")}
_TABLE, _CASE, _RIM, _GLASS = "#1d2126", "#e9dfc6", "#b9ad8f", "#05070a"
_INK, _PAD, _RED, _PRESSED = "#4b4636", "#2f343b", "#c0392b", "#f1b23c"
_GLOW = pygame.Color("#bfeaff")


def draw_handheld(surface: pygame.Surface, oled: Display, down: Collection[str]) -> None:
    surface.fill(_TABLE)
    case = surface.get_rect().inflate(-32, -24)
    pygame.draw.rect(surface, _RIM, case, border_radius=44)
    pygame.draw.rect(surface, _CASE, case.inflate(-8, -10).move(0, -2), border_radius=42)
    for radius, colour in ((15, "#27476e"), (10, "white"), (5, _RED)):
        pygame.draw.circle(surface, colour, (72, 40), radius)
    _write(surface, "T A L L Y H O", 30, (164, 42), _INK)
    _write(surface, "F5: power off and on", 18, (516, 42), _INK)
    pygame.draw.rect(surface, _GLASS, _SCREEN.inflate(28, 28), border_radius=14)
    _draw_screen(surface, oled)
    pygame.draw.rect(surface, _PAD, BUTTONS["left"].union(BUTTONS["right"]), border_radius=8)
    pygame.draw.rect(surface, _PAD, BUTTONS["up"].union(BUTTONS["down"]), border_radius=8)
    _write(surface, "arrow keys", 20, (168, 572), _INK)
    for key, (x, y) in _POINTS.items():
        middle, ahead = pygame.Vector2(BUTTONS[key].center), pygame.Vector2(x, y) * 11
        corners = [middle + ahead.rotate(turn) for turn in (0, 120, 240)]
        pygame.draw.polygon(surface, _PRESSED if key in down else _CASE, corners)
    for key, (meaning, keyboard) in _CAPTIONS.items():
        button = BUTTONS[key]
        pygame.draw.circle(surface, _RIM, button.move(0, 3).center, button.width // 2 + 2)
        pygame.draw.aacircle(surface, _PRESSED if key in down else _RED, button.center, 38)
        _write(surface, key.upper(), 44, button.move(0, 2).center, "white")
        _write(surface, keyboard, 20, (button.centerx, button.bottom + 18), _INK)
        _write(surface, meaning, 18, (button.centerx, button.bottom + 36), _INK)


def _draw_screen(surface: pygame.Surface, oled: Display) -> None:
    glass, is_lcd = oled.glass(), isinstance(oled, Lcd)
    picture = pygame.image.frombytes(glass.convert("RGB").tobytes(), glass.size, "RGB")
    # A panel is still well lit at its lowest contrast.
    brightest = "white" if is_lcd else _GLOW
    glow = pygame.Color(_GLASS).lerp(brightest, 0.4 + 0.6 * (oled.contrast / 255) ** 0.5)
    picture.fill(glow, special_flags=pygame.BLEND_MULT)
    picture.fill(_GLASS, special_flags=pygame.BLEND_MAX)
    picture = pygame.transform.scale_by(picture, _ZOOM // 2 if is_lcd else _ZOOM)
    surface.set_clip(_SCREEN)  # an LCD has black margins, for which there is no room here
    surface.blit(picture, picture.get_rect(center=_SCREEN.center))
    surface.set_clip(None)


def _write(surface: pygame.Surface, text: str, size: int, at: tuple[int, int], colour: str) -> None:
    words = pygame.font.Font(None, size).render(text, True, colour)
    surface.blit(words, words.get_rect(center=at))
