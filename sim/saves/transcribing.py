"""A record as the device would have logged it: a setup, perhaps a snapshot, and actions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from engine import Refused
from engine.card import Card
from engine.jets.fighters import Fighter
from engine.jets.record.header import JetsHeader
from engine.record import snapshot
from engine.record.reader import Replay
from engine.setup import Setup
from games.catalogue import about
from readers.missions import Mission
from sim.errors import BadInput
from sim.inputs.files import built_in_card, read_lines
from sim.inputs.records import read_record_lines

if TYPE_CHECKING:
    from engine.game import Action, Event, Game


@dataclass
class Logged:
    setup: Setup
    end: Game  # the state where the record stops
    origin: list[int]  # its snapshot, if it has one
    actions: list[Action]
    round_start: int  # how many of them came before the last round
    taken_back: list[Action] = field(default_factory=list)  # rolls, to be dealt again
    notes: list[str] = field(default_factory=list)  # what the players should be told
    names: dict[int, str] = field(default_factory=dict)  # by player
    words: Mission | None = None  # of a Jets record: its briefing and tips

    @property
    def is_mission(self) -> bool:
        """Return whether the record is only a header, with a mission's words or its scenario."""
        words, setup = self.words, self.setup
        if not words or self.actions or self.origin:
            return False
        return any((words.title, words.brief, words.tips, setup.terrain, setup.starts, setup.goals))


class _Transcriber(Replay):
    def __init__(self, roster: Sequence[Fighter], card: Card) -> None:
        super().__init__(roster, card, built_in_card)
        self.origin: list[int] = []
        self.actions: list[Action] = []
        self.round_start = 0

    def _read(self, words: list[str]) -> list[Event] | None:
        before = self.state.round if self.state else None
        events = super()._read(words)
        if self.state and words[0].lower() == snapshot.KEYWORD:
            self.origin = self.state.pack()
        elif self.state:
            self.actions.append(self._previous)
            if before not in (None, self.state.round):
                self.round_start = len(self.actions)
        return events


def transcribe(path: Path, roster: Sequence[Fighter], card: Card) -> Logged:
    reader = _Transcriber(roster, card)
    try:
        end = reader.read(read_record_lines(path)).state
    except Refused as refusal:
        raise BadInput(f"{path}: {refusal}") from refusal
    if end is None:
        last = sum(1 for _ in read_lines(path))
        raise BadInput(f"{path}: line {last}: the record stops before all the fighters are named")
    setup = end.setup
    if about(setup.game).READS != "card" or setup["mode"] != "tracked":
        setup.card = None
    record = Logged(setup, end, reader.origin, reader.actions, reader.round_start)
    record.names = reader.names.by_player
    if isinstance(header := reader._header, JetsHeader):
        record.words = Mission(setup.title, header.brief, header.tips)
    return record
