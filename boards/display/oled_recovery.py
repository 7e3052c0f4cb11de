"""Getting the picture back after an error on the I2C bus."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boards.display.oled_panel import Ssd1306Panel

_RETRY_SECONDS = 1


def recover(panel: Ssd1306Panel) -> None:
    """Wait until the panel answers, so that no key acts on a screen that nobody can see."""
    if _restart(panel):
        return
    while not _restart(panel):
        print(f"The display has stopped answering: {panel.error}. Check its wires. Trying again.")
        time.sleep(_RETRY_SECONDS)
    panel.on_recovery()


def _restart(panel: Ssd1306Panel) -> bool:
    """Start the panel afresh, as it may have lost its power. Return whether it answered."""
    panel.error, panel.in_step = None, False
    panel.command(panel.start)
    panel.rotate(panel.rotation)
    panel.dim(panel.brightness)
    panel.paint()
    return not panel.error
