"""The firmware as a guest of a program that steps it, such as a web page. No board loads this."""

# build: public

from __future__ import annotations

from engine.setup import RANDOM
from shell.app import naps
from shell.device import Device

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.hardware import Board


class Hosted:
    def __init__(self, board: Board, mission: int = 0) -> None:
        """Start at the home screen, or at the random mission of this number."""
        self._device = Device(board)
        self.main_loop = naps(board, self._device)
        if mission:
            self._device.mission_to_follow = RANDOM, mission - 1

    def game_in_play(self) -> str:
        """Return the game whose match is open, if one is."""
        return self._device.game

    def answer_page(self, method: str, target: str) -> tuple[int, str]:
        """Return the status and the text of the reply to a request of the phones' protocol."""
        assert self._device.phones, 'the board\'s network must be "page"'
        steps = self._device.phones.call(method, target)
        try:
            while True:
                next(steps)
        except StopIteration as done:
            return done.value
