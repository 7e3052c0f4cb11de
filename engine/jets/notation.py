"""Jets in a record: its statements, and the dials that it must not give away."""

from __future__ import annotations

from engine import Refused
from engine.actions import CLEAR, COLLIDE, FIRE, MOVE
from engine.jets.arms import GUNS, WEAPONS
from engine.jets.fighters import REVERSALS, maneuver_name
from engine.jets.phases import (
    A_PEAK,
    ACTIVATING,
    DIAL,
    DIALLING,
    ESCAPED_OFF,
    FIRST,
    HITS,
    OFF,
    REDIAL,
    UNKNOWN,
)
from engine.jets.record.header import JetsHeader
from engine.jets.record.spelling import read_maneuvers
from engine.record.notation import PlaneNotation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.rules import State

_WEAPONS = [weapon.name for weapon in WEAPONS]
_SHOT = "write it as: fire PIECE, then any of its RANGE, its WEAPON and the word cloud, in order"


class JetsNotation(PlaneNotation):
    state: State
    HEADER = JetsHeader
    FORMS = PlaneNotation.FORMS + (
        ("dial PIECE MANEUVER", DIAL),
        ("first PLAYER", FIRST),
        ("move PIECE", MOVE),
        ("move PIECE MANEUVER", MOVE),
        ("clear", CLEAR),
        ("off", OFF),
        ("escape", ESCAPED_OFF),
        ("fire PIECE", FIRE),
        ("fire PIECE RANGE", FIRE),
        ("hits COUNT", HITS),
    )

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.names["MANEUVER"] = [
            "?" if UNKNOWN <= maneuver < REVERSALS[0] else maneuver_name(maneuver)
            for maneuver in range(REVERSALS[-1] + 1)
        ]

    def read(self, keyword: str, words: list[str]) -> Action:
        last = words[-1].lower() if words else ""
        if keyword == "move" or (keyword == "dial" and words[1:] != ["?"]):
            words = words[:1] + [maneuver_name(one) for one in read_maneuvers(words[1:])]
        elif keyword == "escape":
            self._need_advanced_rules(keyword)
        elif keyword == "collide" and last == "peak":
            self._need_advanced_rules(last)
            return (super().read(keyword, words[:-1]) if words[1:] else (COLLIDE,)) + (A_PEAK,)
        elif keyword == "fire" and (last == "cloud" or last in _WEAPONS[1:]):
            self._need_advanced_rules(last)
            return self._read_shot([word.lower() for word in words])
        return super().read(keyword, words)

    def write(self, action: Action) -> str:
        if action[0] == COLLIDE and action[-1] == A_PEAK:
            return (super().write(action[:-1]) if action[2:] else "collide") + " peak"
        if action[0] != FIRE or len(action) < 4:
            return super().write(action)
        _, target, band, weapon, cloud = action
        plain = super().write((FIRE, target, band) if band else (FIRE, target))
        return plain + (f" {_WEAPONS[weapon]}" if weapon else "") + " cloud" * cloud

    def _read_shot(self, words: list[str]) -> Action:
        cloud = int(words[-1] == "cloud")
        del words[len(words) - cloud :]
        weapon = _WEAPONS.index(words.pop()) if words and words[-1] in _WEAPONS[1:] else GUNS
        if not 1 <= len(words) <= 2 or words[-1] == "cloud":
            raise Refused(_SHOT)
        shot = super().read("fire", words)
        if shot[2:] == (0,):
            raise Refused("a range is 1 to 3")
        return (shot + (0,))[:3] + (weapon, cloud)

    def _need_advanced_rules(self, word: str) -> None:
        if not self.state.advanced:
            raise Refused(f"'{word}' needs 'rules advanced' in the header")

    def hindsight(self, previous: Action, refused: Action) -> str:
        state = self.state
        if previous[:1] != (MOVE,) or refused[:1] != (FIRE,) or state.phase > ACTIVATING:
            return ""
        piece, target = previous[1], refused[1]
        if not state.flying[piece] or target not in state.enemies(piece):
            return ""
        if state.shot_range(piece, target) or state.first_target(piece) == target:
            return f"{state.names[piece]} collided this round, so "
        return f"{state.names[target]} is {state.explain_shot(piece, target).lower()}, so "

    def choices(self) -> list[Action]:
        state = self.state
        if state.phase != DIALLING:
            return state.choices()
        # A record takes the dials in any order, where the device asks one player at a time.
        return [
            (DIAL, piece, maneuver)
            for piece in state.waiting
            for maneuver in state.fighters[piece].dial
        ]

    def conceal(self, actions: list[Action]) -> list[Action]:
        state = self.state
        actions = self._final_dials(actions)
        told, revealed = actions[:], set()  # pieces that move before they dial again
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
        """Return the actions with each REDIAL folded into the DIAL that it replaces."""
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
            numbers += [fighter.weapon, fighter.ability] * self.state.advanced
        setup = self.state.setup
        for items in (sorted(setup.terrain), setup.starts, setup.goals):
            for item in items:
                numbers.extend(item)
        return numbers


NOTATION = JetsNotation
