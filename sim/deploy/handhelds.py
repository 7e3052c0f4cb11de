"""The handhelds that `--board` names, and the builds of CircuitPython that they run."""

import argparse
from dataclasses import dataclass

from boards import FILES

RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59  # UF2 family ids
_KB, _MB = 1 << 10, 1 << 20


@dataclass(frozen=True)
class Build:
    """A CircuitPython build's layout, from its board's folder in ports/raspberrypi/boards."""

    title: str  # as its banner has it
    family: int
    saves_at: int  # in the flash: one sector, after the firmware and before the drive
    flash_bytes: int

    @property
    def drive_at(self) -> int:
        return self.saves_at + 4 * _KB

    @property
    def drive_bytes(self) -> int:
        return self.flash_bytes - self.drive_at


BUILDS = {
    "raspberry_pi_pico": Build("Raspberry Pi Pico", RP2040, 1020 * _KB, 2 * _MB),
    "raspberry_pi_pico_w": Build("Raspberry Pi Pico W", RP2040, 1536 * _KB, 2 * _MB),
    "raspberry_pi_pico2": Build("Raspberry Pi Pico 2", RP2350, 1020 * _KB, 4 * _MB),
    "raspberry_pi_pico2_w": Build("Raspberry Pi Pico 2 W", RP2350, 1536 * _KB, 4 * _MB),
    "adafruit_macropad_rp2040": Build("Adafruit Macropad RP2040", RP2040, 1020 * _KB, 8 * _MB),
    "adafruit_qtpy_rp2040": Build("Adafruit QT Py RP2040", RP2040, 1020 * _KB, 8 * _MB),
    "pajenicko_picopad": Build("Pajenicko PicoPad", RP2040, 1536 * _KB, 2 * _MB),
    "pimoroni_picosystem": Build("Pimoroni PicoSystem", RP2040, 1020 * _KB, 16 * _MB),
}
_PICOS = tuple(board_id for board_id in BUILDS if board_id.startswith("raspberry_pi_pico"))


@dataclass(frozen=True)
class Handheld:
    name: str
    board_ids: tuple[str, ...]  # any of these will do; the simulator is the first
    wiring: str = ""  # for TALLYHO_BOARD, where the board's id does not lead to its file


HANDHELDS = {
    handheld.name: handheld
    for handheld in (
        Handheld("pico", ("raspberry_pi_pico",)),
        Handheld("pico-w", ("raspberry_pi_pico_w",)),
        Handheld("pico2", ("raspberry_pi_pico2",)),
        Handheld("pico2-w", ("raspberry_pi_pico2_w",)),
        Handheld("macropad", ("adafruit_macropad_rp2040",)),
        Handheld("qtpy", ("adafruit_qtpy_rp2040",)),
        Handheld("picopad", ("pajenicko_picopad",)),
        Handheld("picosystem", ("pimoroni_picosystem",)),
        Handheld("waveshare", _PICOS, wiring="waveshare"),
        Handheld("bonnet", ("RASPBERRY_PI_4B",)),
    )
}


def usual_wiring(board_id: str) -> str | None:
    """Return the wiring file that a board takes when TALLYHO_BOARD is not set."""
    return next((name for prefix, name in FILES if board_id.startswith(prefix)), None)


def add_board_option(parser: argparse.ArgumentParser, purpose: str, required: bool = False) -> None:
    names = ", ".join(HANDHELDS)
    parser.add_argument(
        "--board", type=_named, required=required, metavar="NAME", help=f"{purpose}: {names}"
    )


def _named(name: str) -> Handheld:
    """Find a handheld by our name for it or by its board's id, ignoring punctuation."""
    for handheld in HANDHELDS.values():
        if _bare(name) in (_bare(handheld.name), _bare(handheld.board_ids[0])):
            return handheld
    raise argparse.ArgumentTypeError(f"there is no board {name!r}; name {', '.join(HANDHELDS)}")


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
