"""Events in words. Nothing else makes a sentence of one, but for a shot's measurements."""

from __future__ import annotations

from engine import events as kinds
from engine.game import tell
from engine.measurements import MEASUREMENTS, in_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event, Game, Told

# Each slot takes the event's next integer. {n} shows it, {faces} shows all that are left,
# {team} names a side's players, and the others are names that `Game.name_of` gives.
SENTENCES = {
    kinds.ROLLED: "{player} rolls {n}",
    kinds.THREW: "{player} rolls {faces}",
    kinds.STARTS: "{player} goes first",
    kinds.NEW_ROUND: "Round {n}",
    kinds.CONCEDED: "{player} concedes",
    kinds.UNTRACKED: "Tracking stops",
    kinds.WON: "{team} wins",
    kinds.DRAWN: "A draw",
    kinds.PLACED: "{piece} stands at {n}, {n}, heading {n}",
    kinds.HP_SET: "{piece} is set to {n} HP",
    kinds.OVERRULED: "The table calls this move",
    kinds.FLEW_CLEAR: "{piece} flies clear",
    kinds.COLLIDED: "{piece} collides with {piece}",
    kinds.HELD_FIRE: "{piece} holds fire",
    kinds.DIALLED: "{piece} sets a dial",
    kinds.FLEW: "{piece} flies {maneuver}",
    kinds.MOVED: "{piece} moves",
    kinds.FLEW_OFF: "{piece} leaves the table",
    kinds.FIRED: "{piece} fires at {piece}, range {n}",
    kinds.VOLLEY: "{piece} rolls {faces}",
    kinds.KEYED_HITS: "{piece} rolls {n} of 4+",
    kinds.UNHARMED: "{piece} is unharmed",
    kinds.DAMAGED: "{piece} loses {n} HP, {n} left",
    kinds.DESTROYED: "{piece} is destroyed",
    kinds.SWUNG: "{piece} flies at {n} degrees",
    kinds.BARREL_ROLLED: "{piece} barrel-rolls {side}",
    kinds.SHOT_AT: "{piece} fires at {piece}",
    kinds.SHOWED: "{piece} rolls {colour}",
    kinds.DODGED: "{piece} evades",
    kinds.LOST_BARREL: "{piece} loses a barrel, {n} left",
    kinds.NO_BARREL: "{piece} has no barrel left to lose",
    kinds.CRASHED: "{piece} crashes",
    kinds.STANDS: "{player} stands on {space}",
    kinds.SCORED: "{player} scores {n}, now {n}",
    kinds.SCORE_SET: "{player}'s score is set to {n}",
    kinds.RUSED: "{player} pulls a ruse",
    kinds.JAMMED: "{player} stays put, guns jammed",
    kinds.OUTFLOWN: "{player} is outflown, turn over",
    kinds.BLOCKED: "{player} has no route",
    kinds.WENT: "{player} flies to {space}",
    kinds.WENT_ON: "{player} flies",
    kinds.PAID: "Marks cost {n} in reserve",
    kinds.DIVED: "{player} dives",
    kinds.COUNTERED: "{player} counters",
    kinds.DECLARED: "{player} will move",
    kinds.FIRED_FROM: "{player} fires at distance {n}",
    kinds.MISSED: "The shot falls short",
    kinds.EVADED: "{player} evades",
    kinds.ENDED: "{player} ends the turn",
    kinds.KEPT: "Beagle keeps the dice",
    kinds.REROLLS: "Beagle rerolls {faces}",
    kinds.STEPPED: "Beagle steps to {space} with a {n}",
    kinds.SPENT: "Beagle spends a {n}",
    kinds.CROSSED: "Beagle crosses a {mark}",
    kinds.EXITED: "Beagle pulls a ruse",
    kinds.CHANGED: "Beagle turns a {n} to a {n}",
    kinds.PASSED: "Beagle leaves the dice",
    kinds.ROUND_OVER: "The round is over",
    kinds.SLID_BACK: "{piece} slides back {n} mm",
    kinds.SLID_ON: "{piece} slides forwards {n} mm",
    kinds.TIME_UP: "Round {n} was the last",
    kinds.USED_WEAPON: "{piece} uses its {weapon}",
    kinds.HIT_PEAK: "{piece} scrapes a peak",
    kinds.ARMOUR_HELD: "{piece}'s armour holds",
    kinds.ESCAPED: "{piece} escapes",
    kinds.GOAL_MET: "{team} {goal}",
    kinds.CAN_HIT: "{piece} can hit {piece}",
    kinds.NO_SHOT: "{piece} has no shot at {piece}",
    kinds.OFF_THE_LINE: "Off the line by {n} mm",
    kinds.PAST_THE_EDGE: "Past the edge by {n} mm",
    kinds.RAMMED: "{piece} was rammed: no shot",
    kinds.WEIGHED: "{n} - {n} = {n}. {player} needs {n}+",
    kinds.OFF_TABLE: "{piece} would be off the table",
    kinds.OUT_OF_ZONE: "{piece} would be outside its zone",
    kinds.TOUCHING: "{piece} would touch {piece}",
    kinds.ASKEW: "a fighter is deployed at a multiple of 45 degrees",
    kinds.ON_PEAK: "{piece} would touch a peak",
    kinds.ATTACK_DIE: "{change} attack die: {reason}",
    kinds.DEFENCE_DIE: "{change} defence die: {reason}",
}

# For a corner of the screen where the piece is plain to see.
_BRIEFLY = {
    kinds.OFF_TABLE: "off the table",
    kinds.OUT_OF_ZONE: "outside its zone",
    kinds.TOUCHING: "touch {piece}",
    kinds.ON_PEAK: "touch a peak",
}


def briefly(state: Game, event: Event) -> str:
    """Say why a piece cannot stand somewhere, without naming the piece."""
    if event[0] not in _BRIEFLY:
        return words(state, event)
    return tell(_spell(state, _BRIEFLY[event[0]], event[1:]))


def words(state: Game, event: Event) -> str:
    """Put an event into words, or return an empty string if it is only a count."""
    if event[0] in MEASUREMENTS:
        return in_words(event)
    return tell(spell(state, event)) if event[0] in SENTENCES else ""


def sentences(state: Game, events: list[Event], *wanted: int) -> list[str]:
    """Return the words of all these events, or of those of the wanted kinds."""
    told = [words(state, event) for event in events if not wanted or event[0] in wanted]
    return [sentence for sentence in told if sentence]


def spell_all(state: Game, events: list[Event]) -> list[Told]:
    """Return `spell` of each event, leaving out the reasons and the counts."""
    return [spell(state, event) for event in events if event[0] < kinds.FIRST_REASON]


def spell(state: Game, event: Event) -> Told:
    """Return the event's sentence with {} for each slot, then what fills them."""
    return _spell(state, SENTENCES[event[0]], event)


def _spell(state: Game, pattern: str, event: Event) -> Told:
    runs = pattern.split("{")
    sentence = runs[0]
    parts: list[object] = []
    for at in range(1, len(runs)):
        slot, _, rest = runs[at].partition("}")
        sentence += "{}" + rest
        if slot == "faces":
            parts.append(event[at:])
        elif slot == "team":
            seated = zip(state.players, state.setup.teams)
            parts.append("+".join([name for name, side in seated if side == event[at]]))
        else:
            parts.append(state.name_of(slot, *event[at:]) if slot != "n" else event[at])
    return (sentence,) + tuple(parts)
