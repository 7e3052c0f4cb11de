"""Referee a record. It keeps the state and no log, so its length costs no memory."""

from __future__ import annotations

from engine import GAMES, Refused
from engine.card import OWN
from engine.loading import load
from engine.record import names, snapshot
from engine.record.words import cite, split
from engine.setup import Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from engine.card import Card
    from engine.game import Action, Event, Game, Summary, Told
    from engine.jets.fighters import Fighter
    from engine.record.header import Header
    from engine.record.notation import Notation

MAX_LINES = 250_000

RESUMED = "The match is taken up in round {}"
TOO_LONG = f"a record may have at most {MAX_LINES} lines"
_OPENING = "a record starts with: game " + "|".join(GAMES)


class Replay:
    """One reading of one record. `state` is None until the header has made a match."""

    def __init__(
        self,
        roster: Sequence[Fighter] = (),
        card: Card | None = None,
        built_in: Callable[[str], Card] | None = None,
    ) -> None:
        """Prepare to read. `built_in` loads a card that the record names; `card` is the default."""
        self._roster, self._card, self._built_in = roster, card, built_in
        self._header: Header | None = None
        self._notation: Notation
        self._keywords: list[str] = []
        self._previous: Action = ()
        self.state: Game | None = None
        self.names = names.Names()

    def calls(self, text: str | Iterable[str]) -> Iterator[tuple[int, Told]]:
        """Yield each event of a text, or of its lines, with its line's number.

        Raises Refused, whose message starts `line N`.
        """
        from engine.wording import spell_all  # which a board's `read` never loads

        for number, state, events in self._statements(text):
            if events is None:
                yield number, (RESUMED, state.round)
            for told in spell_all(self.names.view(state), events) if events else ():
                yield number, told

    def _statements(
        self, text: str | Iterable[str]
    ) -> Iterator[tuple[int, Game, list[Event] | None]]:
        """Yield the line number, state and events of each statement after the header."""
        if isinstance(text, str):
            text = text.replace("\r\n", "\n").replace("\r", "\n")
            if text.count("\n") + (not text.endswith("\n")) > MAX_LINES:
                raise Refused(f"line {MAX_LINES + 1}: {TOO_LONG}")
            text = _lines(text)
        number = last = 1
        try:
            for number, line in enumerate(text, 1):
                if number > MAX_LINES:
                    raise Refused(TOO_LONG)
                words = split(line)
                if words:
                    last = number
                    if self._header:
                        self._header.line = number
                    events = self._read(words)
                    if self.state is not None:
                        yield number, self.state, events
            number = last
            if self._header is None:
                raise Refused("there is no statement; " + _OPENING)
            if self.state is None and self._header.unfinished() is None:
                self.state = self._start(self._header)
        except Refused as refusal:
            blame = self._header.blame if self._header else 0
            aside = f" (see line {blame})" if blame not in (0, number) else ""
            raise Refused(f"line {number}: {refusal}{aside}")

    def read(self, text: str | Iterable[str]) -> Replay:
        """Referee the record without wording its events."""
        for _ in self._statements(text):
            pass
        return self

    def summary(self) -> Summary:
        """Return the public state at the end of the record, with lengths in the engine's units."""
        if self.state is not None:
            return self.state.summary()
        return (self._header and self._header.unfinished()) or {}

    def perform(self, state: Game, action: Action) -> list[Event]:
        """Carry out one statement's action. A subclass can watch the match here."""
        return state.perform(action)

    def _read(self, words: list[str]) -> list[Event] | None:
        """Read one statement, and return its events, or None for a snapshot."""
        keyword, header = words[0].lower(), self._header
        if header is None:
            self._open(keyword, words[1:])
            return []
        if self.state is None:
            if keyword == names.KEYWORD:
                self.names.read(header, words[1:])
                return []
            if keyword in header.keywords():
                header.read(keyword, words[1:])
                if keyword == "card":
                    self._choose_card(header.setup)
                return []
            if keyword not in self._keywords and keyword != snapshot.KEYWORD:
                known = ", ".join(header.keywords() + [names.KEYWORD])
                raise Refused(f"{self._unknown(header, words[0])}; its header takes {known}")
            self.state = self._start(header)
            self._notation = _notation_of(header.setup.game)(self.state)
            if keyword == snapshot.KEYWORD:
                snapshot.read(self._notation, words[1:])
                return None
        if self.state.over:
            raise Refused("the match is over, and nothing may follow its end")
        notation = self._notation
        action: Action = ()
        try:
            if keyword not in self._keywords:
                raise Refused(self._unknown(header, words[0]))
            action = notation.read(keyword, words[1:])
            events = self.perform(self.state, action)
        except Refused as refusal:
            cause = notation.hindsight(self._previous, action)
            raise Refused(f"{cause}{refusal}. Legal here: {notation.advice(words)}")
        self._previous = action
        return events

    def _start(self, header: Header) -> Game:
        state = header.start()
        self.names.seat(header, state)
        return state

    def _choose_card(self, setup: Setup) -> None:
        if setup["card"] == OWN:
            setup.card = self._card
        elif self._built_in:
            setup.card = self._built_in(setup["card"])
        else:
            raise Refused("this reader was given no built-in cards")

    def _open(self, keyword: str, words: list[str]) -> None:
        if keyword != "game":
            raise Refused(f"{_OPENING}, not {cite(keyword)}")
        game = " ".join(words).lower()
        if game not in GAMES:
            raise Refused(f"there is no game {cite(game)}; {_OPENING}")
        setup, notation = Setup(game), _notation_of(game)
        setup.card = self._card
        self._header, self._keywords = notation.HEADER(setup, self._roster), notation.keywords()

    def _unknown(self, header: Header, word: str) -> str:
        if word.lower() == "game":
            return "a record holds one game"
        if word.lower() == snapshot.KEYWORD:
            return "a snapshot comes right after the header"
        if word.lower() in header.keywords() + [names.KEYWORD]:
            return f"{cite(word)} belongs in the header"
        return f"{header.setup.game} has no statement {cite(word)}"


def _lines(text: str) -> Iterator[str]:
    """Yield the lines one by one: a list of them can be many times the size of the text."""
    start = 0
    while start < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        yield text[start:end]
        start = end + 1


def _notation_of(game: str) -> type[Notation]:
    return load(f"engine.{game}.notation").NOTATION
