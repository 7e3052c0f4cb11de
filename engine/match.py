"""A match is its setup plus its actions. Undo, history, saves and export all read this log."""

# build: joins engine.referee

from __future__ import annotations

from array import array

from engine.actions import CORRECTIONS, LOOK, ROLL, UNDO
from engine.generic import Generic, S
from engine.packing import pack, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from engine.dice import Chance
    from engine.game import Action, Event, Told
    from engine.setup import Setup

CHECKPOINT_EVERY = 20  # actions; looking back over the recent ones never replays more
_RECENT = 5 * CHECKPOINT_EVERY  # of earlier checkpoints, only one in this many actions stays
_PAGE = 128  # actions kept in one piece: a used heap may have no room for a long log whole
_PADDING = b"\x0f"  # the half-byte after an odd number of dice


class Log:
    """The packed actions, and the counts of undos. It needs no rules, so a save loads into it."""

    # build: overlay engine.starting
    def __init__(self) -> None:
        self._pages: list[bytearray] = []  # of each action: its verb, then its packed arguments
        self._ends: list[array[int]] = []  # for each page: 0, then where each action ends
        self._length = 0
        self.origin: list[int] = []  # a packed state, if the early history is gone
        self.redeal = b""  # dice taken back, to be dealt again in this order
        self.undos = 0  # those past a roll or a reveal
        self.corrections = 0
        self.looks = 0  # at a seat's secrets; no undo takes one back
        self.looked_at = 0  # how many actions came before the last of them
        self.luck: list[int] = []  # engine/luck.py's counts, for the history that is gone
        self.luck_at: tuple[int, list[int]] | None = None  # so many actions, and the counts then

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Action:
        page, at = index // _PAGE, index % _PAGE
        packed, ends = self._pages[page], self._ends[page]
        start, end = ends[at], ends[at + 1]
        if end - start == 2 and (byte := packed[start + 1]) < 0xF0:  # most are; it speeds a replay
            if byte & 15 == 15:
                return packed[start], byte >> 4
            return packed[start], byte >> 4, byte & 15
        return (packed[start],) + tuple(unpack(packed[start + 1 : end]))

    def verb(self, index: int) -> int:
        page = index // _PAGE
        return self._pages[page][self._ends[page][index % _PAGE]]

    # build: overlay engine.rare
    def packed_before(self, length: int) -> Iterator[memoryview]:
        """Yield the bytes of the first `length` actions, a page at a time."""
        for first in range(0, length, _PAGE):
            page = first // _PAGE
            yield memoryview(self._pages[page])[: self._ends[page][min(_PAGE, length - first)]]

    def add(self, verb: int, arguments: bytes) -> None:
        if not self._length % _PAGE:
            self._pages.append(bytearray())
            self._ends.append(array("H", (0,)))
        packed = self._pages[-1]
        packed.append(verb)
        packed.extend(arguments)
        self._ends[-1].append(len(packed))
        self._length += 1
        if verb == ROLL and self.redeal:
            self.redeal = self.redeal[len(unpack(arguments)) :]
        self.corrections += verb in CORRECTIONS

    def note(self, kind: int, payload: bytes) -> None:
        """Add one entry that a referee has saved: an action, an undo or a look."""
        if kind == UNDO:
            steps, counted = unpack(payload)
            self.cut(len(self) - steps, bool(counted))
        elif kind == LOOK:
            self.looks, self.looked_at = self.looks + 1, len(self)
        else:
            self.add(kind, payload)

    # build: overlay engine.rewinding
    def cut(self, length: int, counted: bool) -> None:
        """Take back every action from `length` on."""
        dice = bytearray()
        for index in range(length, len(self)):  # there may be hundreds, so none is unpacked
            page, at = index // _PAGE, index % _PAGE
            packed, ends = self._pages[page], self._ends[page]
            verb = packed[ends[at]]
            if verb == ROLL:
                for pair in range(ends[at] + 1, ends[at + 1]):
                    dice.append(packed[pair] >> 4)
                    dice.append(packed[pair] & 15)
            elif verb in CORRECTIONS:
                self.corrections -= 1
        self.redeal = bytes(dice).replace(_PADDING, b"") + self.redeal
        pages, kept = (length + _PAGE - 1) // _PAGE, length % _PAGE
        del self._pages[pages:], self._ends[pages:]
        if kept:
            self._pages[-1][self._ends[-1][kept] :] = b""
            self._ends[-1][kept + 1 :] = array("H")
        self._length = length
        self.undos += counted
        self.looked_at = min(self.looked_at, length)
        if self.luck_at and self.luck_at[0] > length:
            self.luck_at = None

    # build: overlay engine.rare
    def restart_from(self, origin: list[int]) -> None:
        self._pages, self._ends, self._length, self.origin = [], [], 0, origin
        self.looked_at, self.luck_at = 0, None


class Match(Generic[S]):
    # build: overlay engine.starting
    def __init__(self, setup: Setup, log: Log | None = None, is_checked: bool = False) -> None:
        """Start a new match, or one whose log `catch_up` will replay."""
        self.setup = setup
        self.log = Log() if log is None else log
        self.state: S = setup.start(is_checked)  # type: ignore[assignment]
        if self.log.origin:
            self.state.unpack(self.log.origin)
        self.played = 0  # actions of the log that `state` reflects
        self.checkpoints = {0: pack(self.state.pack())}  # by the actions before them

    # build: overlay engine.starting
    def catch_up(self, all_but: int = 0, hear: Callable[[list[Event]], None] | None = None) -> None:
        """Replay all but the log's last `all_but` actions. If one fails, `played` is its index."""
        log, perform = self.log, self.state.perform
        for index in range(self.played, len(log) - all_but):
            happened = perform(log[index])
            if hear:
                hear(happened)
            self._count_action()

    def perform(self, action: Action, measuring: bool = False) -> list[Event]:
        happened = self.state.perform(action, measuring)
        self.log.add(action[0], pack(action[1:]))
        self._count_action()
        return happened

    # build: overlay engine.rare
    def play(self, action: Action) -> list[Told]:
        """Perform and log an action, and return its events as sentences for `tell`."""
        from engine.wording import spell_all

        return spell_all(self.state, self.perform(action))

    def deal(self, chance: Chance) -> Action:
        """Return the roll that is due, using dice that were taken back before fresh ones."""
        due = self.state.dice_due()
        again = list(self.log.redeal[:due])
        return (ROLL,) + tuple(again + chance.roll(due - len(again)))

    # build: overlay engine.rewinding
    def state_at(self, length: int) -> S:
        """Return the state after the first `length` actions."""
        first = max([kept for kept in self.checkpoints if kept <= length])
        state = self.state.copy()
        state.unpack(unpack(self.checkpoints[first]))
        for index in range(first, length):
            state.perform(self.log[index])
            if (index + 1) % _RECENT == 0:  # a resume may have skipped it
                self.checkpoints[index + 1] = pack(state.pack())
        return state

    # build: overlay engine.rewinding
    def bookmark(self, length: int) -> None:
        """Keep a checkpoint here, in place of the last bookmark."""
        packed = pack(self.state_at(length).pack())
        for mark in [kept for kept in self.checkpoints if kept % CHECKPOINT_EVERY]:
            del self.checkpoints[mark]
        self.checkpoints[length] = packed

    # build: overlay engine.rewinding
    def reveals_since(self, length: int) -> bool:
        """Return whether going back to `length` passes a roll, a reveal or a look."""
        log, reveals = self.log, self.state.REVEALS
        return log.looked_at > length or any(
            log.verb(index) in reveals for index in range(length, len(log))
        )

    # build: overlay engine.rewinding
    def rewind(self, length: int, counted: bool) -> None:
        self.state = self.state_at(length)
        self.played = length
        for later in [first for first in self.checkpoints if first > length]:
            del self.checkpoints[later]
        self.log.cut(length, counted)

    # build: overlay engine.rare
    def forget_history(self) -> None:
        """Make the present state the start of the log."""
        origin = self.state.pack()
        self.log.restart_from(origin)
        self.played = 0
        self.checkpoints = {0: pack(origin)}

    def _count_action(self) -> None:
        self.played = played = self.played + 1
        if played % CHECKPOINT_EVERY:
            return
        if played % _RECENT == 0 or len(self.log) - played <= _RECENT:
            self.checkpoints[played] = pack(self.state.pack())
        if played % _RECENT:
            self.checkpoints.pop(played - _RECENT, None)
