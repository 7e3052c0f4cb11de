"""Why a file will not do as CircuitPython. `tallyho image` and the site both say these words."""

from pathlib import Path

from sim.errors import BadInput

_DAMAGED = "not a whole UF2 file ({}); download it again"
_ADVICE = "; take the .uf2 from {page}"

REFUSALS = {
    "too_large": _DAMAGED.format("it must be a file of at most {megabytes} MB"),
    "part_block": _DAMAGED.format("is not a whole number of 512-byte UF2 blocks"),
    "bad_block": _DAMAGED.format("block {number} has a bad UF2 magic"),
    "two_families": _DAMAGED.format("mixes family ids 0x{first} and 0x{second}"),
    "cut_short": _DAMAGED.format("it is cut short"),
    "other_chip": "not CircuitPython for an RP2040 or RP2350",
    "other_program": "this is not CircuitPython" + _ADVICE,
    "other_board": "this is CircuitPython for another board, not {handheld}" + _ADVICE,
    "named_board": "this is CircuitPython for another board, the {title}, not {handheld}" + _ADVICE,
    "too_old": "CircuitPython {version} is too old: Tallyho needs {oldest} or later" + _ADVICE,
    "reaches_saves": "it holds more than CircuitPython, and reaches the saves" + _ADVICE,
}


def refusal(path: Path, reason: str, **blanks: object) -> BadInput:
    return BadInput(f"{path}: {REFUSALS[reason].format(**blanks)}")
