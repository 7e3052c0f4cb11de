"""Jets in a record: its fighters, its statements, and the dials that it must not give away."""

from __future__ import annotations

from engine import Refused
from engine.actions import CLEAR, FIRE, MOVE
from engine.jets.fighters import MANEUVERS, Fighter
from engine.jets.rules import ACTIVATING, DIAL, DIALLING, HITS, OFF, REDIAL, UNKNOWN
from engine.jets.settings import MAX_FIGHTERS, MAX_SQUAD
from engine.jets.spelling import read_maneuvers
from engine.record.header import Header
from engine.record.notation import PlaneNotation
from engine.record.words import cite, quote, read_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Action, Game, Summary
    from engine.jets.rules import State
    from engine.setup import Setup

_LETTERS = "ABCD"
_PIECES = [letter + str(rank + 1) for letter in _LETTERS for rank in range(MAX_SQUAD)]
_STATS = ("hp", "atk", "def", "dial")
_SYNONYMS = {"hull": "hp", "attack": "atk", "defence": "def", "defense": "def"}
_FORM = (
    "write it as: fighter A1 NAME, or fighter A1 NAME hp N atk N def N dial MANEUVER...; "
    "a name with spaces goes in double quotes"
)


class JetsHeader(Header):
    def __init__(self, setup: Setup, roster: Sequence[Fighter] = ()) -> None:
        super().__init__(setup, roster)
        self._fighters: dict[str, Fighter] = {}  # by piece
        self._players = 0  # if stated

    def keywords(self) -> list[str]:
        return super().keywords() + ["fighter"]

    def read(self, keyword: str, words: list[str]) -> None:
        if keyword != "fighter":
            super().read(keyword, words)
            if keyword == "players":
                self._players = self.setup["players"]
            return
        if len(words) < 2:
            raise Refused(_FORM)
        piece, name = words[0].upper(), words[1]
        if piece not in _PIECES:
            raise Refused(f"a fighter is {_PIECES[0]} to {_PIECES[-1]}, not {cite(words[0])}")
        if piece in self._fighters:
            raise Refused(f"there is already a fighter {piece}")
        self._fighters[piece] = _in_full(name, words[2:]) if words[2:] else self._look_up(name)

    def write(self, keyword: str) -> list[str]:
        if keyword != "fighter":
            return super().write(keyword)
        return [
            f"fighter {letter}{rank + 1} {quote(fighter.name)} {_write_stats(fighter)}"
            for letter, squad in zip(_LETTERS, self.setup.squads)
            for rank, fighter in enumerate(squad)
        ]

    def start(self) -> Game:
        missing = self._missing()
        if missing:
            raise Refused(f"the header lacks fighter {missing[0]}")
        self._muster(self._fighters)
        return super().start()

    def unfinished(self) -> Summary | None:
        missing = self._missing()
        if not missing or len(missing) + len(self._fighters) > MAX_FIGHTERS:
            return None
        # Whichever fighters were still to come, the settings must not conflict.
        fighters = {piece: Fighter("", 1, 1, 0, (0,)) for piece in missing}
        fighters.update(self._fighters)
        self._muster(fighters)
        self.setup.check()
        pieces = {
            piece: {"hp": fighters[piece].hp, "flying": True} for piece in sorted(self._fighters)
        }
        return {"over": False, "winner": None, "pieces": pieces}

    def _missing(self) -> list[str]:
        """The pieces that must yet be named for letters and numbers to run without gaps."""
        named = self._fighters
        players = max([self._players, 2] + [_LETTERS.index(piece[0]) + 1 for piece in named])
        return [
            piece
            for piece in _PIECES[: players * MAX_SQUAD]
            if piece not in named
            and (piece[1] == "1" or any(later[0] == piece[0] and later > piece for later in named))
        ]

    def _muster(self, fighters: dict[str, Fighter]) -> None:
        pieces = sorted(fighters)
        squads = [[fighters[piece] for piece in pieces if piece[0] == own] for own in _LETTERS]
        self.setup.squads = squads = [squad for squad in squads if squad]
        if self._players not in (0, len(squads)):
            raise Refused(f"the header says {self._players} players, but has {len(squads)} squads")
        self.setup["players"] = len(squads)

    def _look_up(self, name: str) -> Fighter:
        for fighter in self.roster:
            if fighter.name.lower() == name.lower():
                return fighter
        known = ", ".join([quote(fighter.name) for fighter in self.roster]) or "nothing"
        raise Refused(f"the roster has no fighter {cite(name)}; it has {known}")


def _in_full(name: str, words: list[str]) -> Fighter:
    given: dict[str, list[str]] = {}
    stat = ""
    for word in words:
        label = _SYNONYMS.get(word.lower(), word.lower())
        if label in _STATS and label not in given:
            stat, given[label] = label, []
        elif stat:
            given[stat].append(word)
        else:
            raise Refused(_FORM)
    if len(given) < len(_STATS) or any(len(given[stat]) != 1 for stat in _STATS[:3]):
        raise Refused(_FORM)
    hp, attack, defence = [read_whole(given[stat][0], stat, signed=True) for stat in _STATS[:3]]
    return Fighter(name, hp, attack, defence, read_maneuvers(given["dial"]))


def _write_stats(fighter: Fighter) -> str:
    dial = " ".join([MANEUVERS[maneuver] for maneuver in fighter.dial])
    return f"hp {fighter.hp} atk {fighter.attack} def {fighter.defence} dial {dial}"


class JetsNotation(PlaneNotation):
    state: State
    HEADER = JetsHeader
    FORMS = PlaneNotation.FORMS + (
        ("dial PIECE MANEUVER", DIAL),
        ("move PIECE", MOVE),
        ("clear", CLEAR),
        ("off", OFF),
        ("fire PIECE", FIRE),
        ("fire PIECE RANGE", FIRE),
        ("hits COUNT", HITS),
    )

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.names["MANEUVER"] = MANEUVERS + ("?",)  # at index UNKNOWN

    def read(self, keyword: str, words: list[str]) -> Action:
        if keyword == "dial" and words[1:] not in ([], ["?"]):
            words = words[:1] + [MANEUVERS[maneuver] for maneuver in read_maneuvers(words[1:])]
        return super().read(keyword, words)

    def hindsight(self, previous: Action, refused: Action) -> str:
        state = self.state
        if previous[:1] != (MOVE,) or refused[:1] != (FIRE,) or state.phase > ACTIVATING:
            return ""
        piece, target = previous[1], refused[1]
        if not state.flying[piece] or target not in state.enemies(piece):
            return ""
        if state.shot_range(piece, target):
            return f"{state.names[piece]} collided this round, so "
        return f"{state.names[target]} is {state.explain_shot(piece, target).lower()}, so "

    def choices(self) -> list[Action]:
        state = self.state
        if state.phase != DIALLING:
            return state.choices()
        # A record takes the dials in any order, where the device asks one player at a time.
        return [(DIAL, own, turn) for own in state.waiting for turn in state.fighters[own].dial]

    def conceal(self, actions: list[Action]) -> list[Action]:
        state = self.state
        actions = self._final_dials(actions)
        told, revealed = actions[:], set()  # pieces whose next word, from here on, is a move
        for index in range(len(actions) - 1, -1, -1):
            action = actions[index]
            if action[0] == MOVE:
                revealed.add(action[1])
            elif action[0] == DIAL:
                if action[1] not in revealed:
                    told[index] = (DIAL, action[1], UNKNOWN)
                revealed.discard(action[1])
        for piece, flying in enumerate(state.flying):
            moved = state.phase >= ACTIVATING and flying and piece not in state.waiting
            if not (moved or piece == state.active or piece in revealed):
                state.dials[piece] = UNKNOWN
        return told

    def _final_dials(self, actions: list[Action]) -> list[Action]:
        """Each dial that was replaced, as it was left."""
        final: list[Action] = []
        set_at: dict[int, int] = {}
        for action in actions:
            if action[0] == DIAL:
                set_at[action[1]] = len(final)
            if action[0] != REDIAL:
                final.append(action)
            elif action[1] in set_at:
                final[set_at[action[1]]] = (DIAL,) + action[1:]
            else:  # it was first set before the snapshot
                self.state.dials[action[1]] = action[2]
        return final

    def fingerprint(self) -> list[int]:
        numbers = super().fingerprint()
        for owner, fighter in zip(self.state.owners, self.state.fighters):
            numbers += [owner, fighter.hp, fighter.attack, fighter.defence] + list(fighter.dial)
        return numbers


NOTATION = JetsNotation
