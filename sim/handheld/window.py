"""The handheld in a window, played by keyboard or mouse."""

import os
import sys
from array import array
from typing import Any

from sim.errors import BadInput
from sim.handheld.machine import Machine

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame  # noqa: E402

from sim.handheld.shell_art import BUTTONS, SIZE, draw_handheld  # noqa: E402

_KEYBOARD = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_a: "a",
    pygame.K_RETURN: "a",
    pygame.K_KP_ENTER: "a",
    pygame.K_SPACE: "a",
    pygame.K_b: "b",
    pygame.K_BACKSPACE: "b",
    pygame.K_ESCAPE: "b",
}
_FRAMES_A_SECOND = 60
_SAMPLE_RATE = 22050
_NO_SCREEN = "there is no screen to open a window on; use --keys FILE to play without one"


class Window:
    def __init__(self, panel: Any = None) -> None:
        """Open the window. A `panel`, with `width` and `draw(surface, oled)`, goes at its right."""
        self._panel = panel
        try:
            pygame.display.init()
            # With no screen SDL falls back on a driver that draws nowhere.
            unseen = pygame.display.get_driver() in ("dummy", "offscreen")
            if unseen and not os.environ.get("SDL_VIDEODRIVER"):
                raise BadInput(_NO_SCREEN)
            self.surface = pygame.display.set_mode(
                (SIZE[0] + (panel.width if panel else 0), SIZE[1])
            )
        except pygame.error as error:
            raise BadInput(f"{_NO_SCREEN} ({error})") from error
        pygame.display.set_caption("Tallyho")
        pygame.font.init()
        self._speaker = _Speaker()
        self._down: set[str] = set()
        self._clicked: str | None = None

    def play(self, machine: Machine) -> None:
        clock, shown = pygame.time.Clock(), None
        while all(self._handle(event, machine) for event in pygame.event.get()):
            machine.run(min(100, clock.tick(_FRAMES_A_SECOND)))
            self._speaker.sound(machine.chip.tones[-1] if machine.chip.tones else 0)
            del machine.chip.tones[:-1]
            oled = machine.oled
            look = bytes(oled.ram), oled.lit, oled.contrast, set(self._down)
            if look != shown:
                shown = look
                draw_handheld(self.surface.subsurface((0, 0), SIZE), oled, self._down)
                if panel := self._panel:
                    panel.draw(self.surface.subsurface(SIZE[0], 0, panel.width, SIZE[1]), oled)
            pygame.display.flip()
            if serial := machine.serial.getvalue():
                print(serial, end="", file=sys.stderr)
                machine.serial.seek(0)
                machine.serial.truncate()
        pygame.quit()

    def _handle(self, event: pygame.event.Event, machine: Machine) -> bool:
        """Act on one event, and return whether to carry on."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _KEYBOARD:
            self._switch(machine, _KEYBOARD[event.key], event.type == pygame.KEYDOWN)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F5:
            machine.press("power")
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            under = [key for key, area in BUTTONS.items() if area.collidepoint(event.pos)]
            self._clicked = under[0] if under else None
            self._switch(machine, self._clicked, True)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._switch(machine, self._clicked, False)
        return event.type != pygame.QUIT

    def _switch(self, machine: Machine, key: str | None, closed: bool) -> None:
        if key:
            (self._down.add if closed else self._down.discard)(key)
            machine.switch(key, closed)
            # A press and its release can come in one frame, and the firmware must see both.
            machine.run(30)


class _Speaker:
    """The buzzer's square wave; silent on a machine with no sound."""

    def __init__(self) -> None:
        self._hertz = 0
        try:
            pygame.mixer.init(_SAMPLE_RATE, -16, 1, 256, allowedchanges=0)
        except pygame.error:
            pygame.mixer.quit()

    def sound(self, hertz: int) -> None:
        if hertz == self._hertz or not pygame.mixer.get_init():
            return
        self._hertz = hertz
        pygame.mixer.stop()
        if hertz:
            half = round(_SAMPLE_RATE / hertz / 2)
            pygame.mixer.Sound(buffer=array("h", ([1500] * half + [-1500] * half) * 40)).play(-1)
