"""What a file that the players bring is, and how it goes into the store."""

from __future__ import annotations

import re
from pathlib import Path

from games.catalogue import about
from readers.missions import MOST_MISSIONS, files_in
from saves.setups import fingerprint
from saves.store import Store
from sim.commands.check import is_roster
from sim.errors import BadInput
from sim.handheld.flash import FILE_NAME, Flash
from sim.inputs.files import load_card, load_roster, read_lines
from sim.inputs.missions import load_mission, looks_like_a_mission
from sim.saves.backups import backup_text, describe, is_backup, read_backup
from sim.saves.recognising import adopt_mission
from sim.saves.stores import replace_store
from sim.saves.taking_up import is_in_the_way, read_match, with_match
from sim.saves.transcribing import Logged
from sim.web.desk.matches import OLD_CARDS

_ROSTER, _CARD, _MISSIONS = "fighters.csv", "card.txt", "missions"
_GAME = re.compile(r"\s*game\s+\w+\s*(#|$)", re.I)
_LINE = re.compile(r".*?: line (\d+):")

Report = dict[str, object]


def examine(name: str) -> Report:
    """Read a file. Return its kind, what it holds, and where it goes or what it replaces."""
    path = Path(name)
    if is_backup(path):
        return examine_backup(name)
    if path.suffix.lower() not in (".csv", ".tsv") and _is_a_match(path):
        return _examine_match(path)
    if is_roster(path):
        left_out: list[tuple[int, str]] = []
        holds = f"a roster of {len(load_roster(path, left_out))}"
        notes = [f"Left out, line {line}, {what}" for line, what in sorted(left_out)]
        return {"kind": "roster", "holds": holds, "places": [_ROSTER], "notes": notes}
    card = load_card(path)
    places = [_CARD, f"{OLD_CARDS}/{fingerprint(card)}.txt"]
    return {"kind": "card", "holds": f"a card of {len(card.names)} spaces", "places": places}


def examine_backup(name: str) -> Report:
    holds = describe(read_backup(Path(name)))
    return {"kind": "backup", "holds": holds, "replaces": describe(_flash().image)}


def make_backup() -> str:
    return backup_text(_flash().image)


def restore(name: str) -> Report:
    replace_store(_flash(), read_backup(Path(name)))
    return {}


def take_up(name: str) -> Report:
    """Put a record's match in place of its game's last. Return any notes, and texts to write."""
    record, flash, texts = _read_record(Path(name)), _flash(), {}
    if record.words:
        texts = adopt_mission(
            record.setup, record.words, Path(name), Path(_MISSIONS), _own(_ROSTER)
        )
    image = with_match(flash.image, record, _own(_CARD))  # type: ignore[arg-type]
    if image is None:
        raise BadInput(f"{name}: the store has no room for this match")
    replace_store(flash, image)
    return {"notes": record.notes, "texts": {str(path): text for path, text in texts.items()}}


def _is_a_match(path: Path) -> bool:
    return looks_like_a_mission(path) or any(map(_GAME.match, read_lines(path)))


def _examine_match(path: Path) -> Report:
    """Read it as a mission, or else as a record. If neither will do, blame the later line."""
    try:
        return _examine_mission(path)
    except BadInput as fault:
        as_a_mission = fault
    try:
        record = _read_record(path)
    except BadInput as as_a_record:
        is_record = _line_of(as_a_record) > _line_of(as_a_mission)
        raise as_a_record if is_record else as_a_mission from None
    if record.is_mission:
        raise as_a_mission
    game = record.setup.game
    is_replacing = is_in_the_way(Store(_flash()), game)
    return {"kind": "record", "holds": about(game).TITLE, "replaces": is_replacing}


def _examine_mission(path: Path) -> Report:
    title, place = load_mission(path, _own(_ROSTER)).title, f"{_MISSIONS}/{_listed_name(path)}"
    if len(files_in(_MISSIONS)) >= MOST_MISSIONS and not Path(place).is_file():
        raise BadInput(f"{path}: past the limit of {MOST_MISSIONS} missions")
    return {"kind": "mission", "holds": f'the mission "{title}"', "places": [place]}


def _listed_name(path: Path) -> str:
    """Return a name that the handheld's list of missions will not pass over."""
    return (path.stem.lstrip("._~") or "mission") + ".txt"


def _read_record(path: Path) -> Logged:
    return read_match(path, _own(_ROSTER), _own(_CARD))  # type: ignore[arg-type]


def _line_of(fault: BadInput) -> int:
    found = _LINE.match(str(fault))
    return int(found[1]) if found else 0


def _own(name: str) -> Path | None:
    return Path(name) if Path(name).is_file() else None


def _flash() -> Flash:
    return Flash(Path(FILE_NAME))
