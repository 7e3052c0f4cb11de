"""settings.toml as CircuitPython reads it, which is far less than TOML, and in silence.

`tomllib` reads each of our lines by itself, and these rules say what a board then ignores: all but
the first line that starts `NAME =`, all below a line that starts with `[`, and any value that is
not a whole number or text in double quotes. From CircuitPython 10.2 bare words are text too.
"""

import codecs
import difflib
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from boards import MOST_SEED
from sim.deploy import board_setting, circuitpython
from sim.deploy.circuitpython import Version
from sim.errors import BadInput

STACK, STACK_BYTES = "CIRCUITPY_PYSTACK_SIZE", 4096
_BOARD = "TALLYHO_BOARD"
_PINS = ("SDA", "SCL", "UP", "DOWN", "LEFT", "RIGHT", "A", "B", "BUZZER", "BATTERY")
# The values that each setting takes; None for any.
SETTINGS: dict[str, range | tuple[str, ...] | None] = {
    _BOARD: None,
    "TALLYHO_CARD": None,
    "TALLYHO_DISPLAY": ("ssd1306", "sh1106"),
    "TALLYHO_DISPLAY_ADDRESS": range(0x08, 0x78),
    "TALLYHO_FIGHTERS": None,
    "TALLYHO_LOW_BATTERY": range(5001),
    "TALLYHO_MISSIONS": None,
    "TALLYHO_MOTION": range(2),
    "TALLYHO_PHONES": range(2),
    "TALLYHO_PHONES_PORT": range(1, 65536),
    "TALLYHO_ROTATION": ("0", "180"),
    "TALLYHO_SEED": range(MOST_SEED + 1),
    **{f"TALLYHO_PIN_{role}": None for role in _PINS},
}

_MOST_BYTES = 1 << 20  # more than a Pico's drive holds
_BARE_WORDS_FROM = (10, 2)
_SPACE = " \t\r\v\f"
_ASSIGNMENT = re.compile(r"\s*([\w-]+)\s*=(.*)", re.ASCII)
_OUR_NAME = re.compile(r"(?:TALLYHO|CIRCUITPY)[_-][\w-]+", re.ASCII | re.IGNORECASE)


@dataclass
class Reading:
    """What a board makes of our settings. Others are left out, as they may be passwords."""

    values: dict[str, int | str] = field(default_factory=dict)
    ignored: list[tuple[int, str]] = field(default_factory=list)  # a line or 0, and a sentence
    top_level: dict[str, int] = field(default_factory=dict)  # the first line for each of our names

    @property
    def wiring(self) -> str:
        return str(self.values.get(_BOARD, "")).strip().lower()

    def check_wiring(self, drive: Path | None) -> None:
        """Drop a TALLYHO_BOARD that names no wiring file. Only a drive can show a maker's own."""
        if why := board_setting.why_ignored(self.wiring, drive):
            del self.values[_BOARD]
            self.ignored.append((self.top_level[_BOARD], f"the board will ignore {_BOARD}: {why}"))

    def notes(self, path: Path | str) -> list[str]:
        return [f"{path}{f':{line}' if line else ''}: {why}" for line, why in self.ignored]


def read(content: bytes, version: Version = ()) -> Reading:
    """Return what this CircuitPython, or else the oldest, makes of our settings and its own."""
    if _is_not_plain(content):
        names = dict.fromkeys(_OUR_NAME.findall(content.replace(b"\0", b"").decode("latin-1")))
        lost = ", ".join(["all of this file", *names])
        why = "it is UTF-16, UTF-32 or rich text; save it as plain UTF-8"
        return Reading(ignored=[(0, f"the board will ignore {lost}: {why}")])
    reading, table, seen = Reading(), 0, set()
    for number, line in enumerate(content.decode(errors="surrogateescape").split("\n"), 1):
        if line.lstrip(_SPACE).startswith("["):
            table = table or number
        for index, part in enumerate(line.strip(_SPACE).split("\r")):
            if not (name := _our_name_in(part)):
                continue
            try:
                if table:
                    advice = "the one above that counts" if name in seen else "move it above that"
                    raise ValueError(f"reading stops at the [ on line {table}; {advice}")
                first = reading.top_level.setdefault(name, number)
                if index:
                    raise ValueError("a line must end in LF or CRLF, and not in CR alone")
                value = _value_text(name, part)
                if name in seen:
                    raise ValueError(f"it is already set on line {first}")
                seen.add(name)  # a board looks no further, even if this one is bad
                takes_words = version >= _BARE_WORDS_FROM and name.startswith("TALLYHO_")
                reading.values[name] = _checked(name, _value(value, takes_words))
            except ValueError as error:
                fate = "ignore or misread" if "\\" in part else "ignore"
                reading.ignored.append((number, f"the board will {fate} {name}: {error}"))
    stack = reading.values.get(STACK)
    if isinstance(stack, int) and stack < STACK_BYTES:
        advice = f"Raise {STACK} in settings.toml to {STACK_BYTES}."
        reading.ignored.append((reading.top_level[STACK], advice))
    return reading


def _with_wiring(content: bytes, wiring: str, version: Version) -> bytes:
    """Return the content with TALLYHO_BOARD set to `wiring`, or unset if that is ""."""
    while str(read(content, version).values.get(_BOARD, "")).lower() != wiring:
        lines, number = content.split(b"\n"), read(content).top_level.get(_BOARD)
        if number and b"\r" not in lines[number - 1].rstrip():  # else other settings share the line
            changed = b"\n".join(lines[: number - 1] + lines[number:])
        else:
            changed = _with_setting(content, _BOARD, f'"{wiring}"')
        if changed == content:
            raise BadInput(
                f"settings.toml: cannot set {_BOARD} in it; `tallyho check` on it says what to mend"
            )
        content = changed
    return content


def _with_setting(content: bytes, name: str, value: str) -> bytes:
    """Return the content with this setting added, if it lacks it and that harms no other line."""
    before = read(content)
    if name in before.values or _is_not_plain(content):
        return content
    line = f"{name} = {value}".encode() + (b"\r\n" if b"\r\n" in content else b"\n")
    if name in before.top_level:  # TOML allows no second
        line = b""
    unmarked = content.removeprefix(codecs.BOM_UTF8)
    if unmarked != content and unmarked.lstrip(b" \t").startswith(b"[") and b"\n" in content:
        # The mark hides this heading from the board, which therefore reads what is under it.
        return content.replace(b"\n", b"\n" + line, 1)
    # It goes first, as there may be a [table]; and a byte-order mark would hide it.
    return line + unmarked if name in read(line + unmarked).values else content


def load(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if len(content) > _MOST_BYTES:
        raise BadInput(f"{path}: too big for a board: the limit is {_MOST_BYTES >> 20} MB")
    return content


def check(path: Path) -> None:
    """Print what a board reads, and raise BadInput for what it will ignore."""
    reading, boot_out = read(load(path), version_on(path.parent)), path.with_name("boot_out.txt")
    drive = path.parent if boot_out.is_file() or path.with_name("boards").is_dir() else None
    reading.check_wiring(drive)
    ours = {name: value for name, value in reading.values.items() if name in (*SETTINGS, STACK)}
    print(f"A board reads {len(ours)} of Tallyho's settings here")
    for name, value in ours.items():
        print(f"{name} = {value!r}")
    board_id = circuitpython.of_boot_out(load(boot_out)).board_id if boot_out.is_file() else ""
    if doubt := board_setting.doubt(reading.wiring, drive, board_id):
        print(f"Warning: {doubt}.")
    if reading.ignored:
        raise BadInput("\n".join(reading.notes(path)))
    if STACK not in ours:
        print(f"`tallyho deploy` will add {STACK} = {STACK_BYTES}, which the firmware needs.")


def _is_not_plain(content: bytes) -> bool:
    marks = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, b"{\\rtf"
    return b"\0" in content or content.startswith(marks)


def _our_name_in(line: str) -> str | None:
    """Return the setting that this line was meant for, however it is written."""
    found = _OUR_NAME.search(re.split("[#=]", line)[0])
    if not found or line[: found.start()][-1:] == "_":  # MY_TALLYHO_NOTE is another program's
        return None
    return found[0].upper().replace("-", "_")


def _value_text(name: str, line: str) -> str:
    if line.startswith("\ufeff"):
        raise ValueError("a byte-order mark (BOM) hides the first line; save it as UTF-8 without")
    found = _ASSIGNMENT.fullmatch(line)
    if not found or found[1] != name:
        odd = "" if line.partition("=")[0].isascii() else ", and only plain spaces"
        raise ValueError(f"the line must start `{name} =`, in capitals and with no quotes{odd}")
    return found[2].strip(_SPACE)


def _value(text: str, takes_words: bool) -> int | str:
    if re.search("[\udc80-\udcff]", text := re.sub(r'#[^"]*$', "", text)):
        raise ValueError("its text is not UTF-8; save the file as UTF-8")
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        value = tomllib.loads(f"value = {text}")["value"]
        if type(value) is int or (type(value) is str and not text.startswith(("'", '"""'))):
            return value
    words = text.partition("#")[0].strip(_SPACE)
    is_bare = bool(words) and words[0] not in "\"'‘’“”„"
    if is_bare and takes_words:
        return words
    if "\\" in text:
        raise ValueError("a \\ begins a character's code; write a path with /")
    raise ValueError(
        'it must be a whole number with no 0 before it, or text in plain "double quotes"'
        + " (only CircuitPython 10.2 and later read bare words)" * is_bare
    )


def _checked(name: str, value: int | str) -> int | str:
    if name == STACK and isinstance(value, str):
        raise ValueError("it must be a number, with no quotes")
    if name.startswith("TALLYHO_") and name not in SETTINGS:
        likely = difflib.get_close_matches(name, SETTINGS, 1, 0.8)
        raise ValueError("Tallyho has no such setting" + "".join(f"; is it {it}?" for it in likely))
    allowed, text = SETTINGS.get(name), str(value).strip().lower()
    if isinstance(allowed, tuple) and text not in allowed:
        raise ValueError(f"it must be {' or '.join(allowed)}, not {value}")
    if isinstance(allowed, range) and text and _number(text) not in allowed:
        raise ValueError(f"it must be a number from {allowed[0]} to {allowed[-1]}, not {value}")
    return value


def _number(text: str) -> int:
    """Parse a number as boards/settings.py does. Return -1 if it is not one."""
    try:
        return int(text, 16 if text.startswith("0x") else 10)
    except ValueError:
        return -1


def wiring_on(drive: Path) -> str:
    """Return what TALLYHO_BOARD says on this drive, or ""."""
    return read(_content_on(drive), version_on(drive)).wiring


def prepare(drive: Path, wiring: str | None = None) -> tuple[bytes | None, list[str]]:
    """Return settings.toml as a deploy needs it (None if unchanged), and notes for the user."""
    old = _content_on(drive)
    wired = old if wiring is None else _with_wiring(old, wiring, version_on(drive))
    new = _with_setting(wired, STACK, str(STACK_BYTES))
    return None if new == old else new, list(_notes(drive, old, new))


def version_on(drive: Path) -> Version:
    path = drive / "boot_out.txt"
    return circuitpython.of_boot_out(load(path)).version if path.is_file() else ()


def _content_on(drive: Path) -> bytes:
    path = drive / "settings.toml"
    return load(path) if path.exists() else b""


def _notes(drive: Path, old: bytes, new: bytes) -> Iterator[str]:
    version = version_on(drive)
    reading = read(new, version)
    if old.startswith(codecs.BOM_UTF8) and not new.startswith(codecs.BOM_UTF8):
        yield "settings.toml: removed its byte-order mark (BOM), which hides a line from the board"
    if (wiring := reading.values.get(_BOARD)) != read(old, version).values.get(_BOARD):
        yield (
            f'settings.toml: set {_BOARD} = "{wiring}"'
            if wiring
            else f"settings.toml: unset {_BOARD}"
        )
    reading.check_wiring(drive)
    yield from reading.notes("settings.toml")
    if STACK not in reading.values:
        yield (
            f"settings.toml was left as it is, but Tallyho needs {STACK} = {STACK_BYTES} "
            "there: mend it, and deploy again."
        )
    if (drive / "settings.toml.txt").exists():
        yield "The board will ignore settings.toml.txt: move its lines into settings.toml."
