"""Random missions. A number seeds every choice, so it gives the same mission everywhere.

Any change to what is drawn here, or to the order, changes the missions that players know by number.
"""

from __future__ import annotations

from engine.dice import seeded
from engine.geometry import MM
from engine.jets.dealt.hangar import courier, deal_squads, transport
from engine.jets.dealt.terrain import deal_terrain
from engine.jets.phases import CLOUD, DESTROY, ESCAPE, HOLD, PEAK
from engine.jets.scenario import make_target
from engine.setup import Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    from engine.jets.fighters import Fighter

    Choice = TypeVar("Choice")

_STREAM = 3  # after those of engine/dice.py
# Terrain keeps so many mm from each player's edge, and further where there are fixed starts.
_MARGIN, _WIDE_MARGIN = 140, 230
_SKIES = ((CLOUD,), (PEAK,), (CLOUD, PEAK), (CLOUD, PEAK))
_NAMES = "Ash Bear Crow Elk Fox Gull Hare Ice Iron Kite Lark Oak Owl Pine Red Salt Star Wolf"
_LOW_PLACES, _HIGH_PLACES = "Bay Cape Fen Isle Lake Sea", "Crag Fell Gap Hill Pass Tor"


def random_mission(number: int) -> tuple[Setup, str]:
    """Return the mission of this number, ready to start, and its briefing."""
    draft = _Draft(number)
    kind, write = draft.pick(_KINDS)
    brief = write(draft)
    setup, sky = draft.finish(), draft.pick(_SKIES)
    setup.terrain = deal_terrain(
        setup, sky, draft.chance, _WIDE_MARGIN if setup.starts else _MARGIN
    )
    places = _HIGH_PLACES if PEAK in sky else _LOW_PLACES
    setup.title = f"{number} {draft.pick(_NAMES.split())} {draft.pick(places.split())} {kind}"
    return setup, brief


class _Draft:
    """A mission being built. A coin toss picks which player is `lead`, and which `foe`."""

    def __init__(self, number: int) -> None:
        self.chance, self.setup = seeded(number, _STREAM), Setup("jets")
        self.lead = self.chance.below(2)
        self.foe = 1 - self.lead
        self._starts: list[tuple[Fighter, int, int, int]] = []
        self._goals: list[tuple[int, int, Sequence[Fighter]]] = []
        self.setup["rules"], self.setup["bump"], self.setup.seats[1] = "advanced", "back", "ace"

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.chance.below(len(choices))]

    def deal(self, lead_size: int, foe_size: int) -> list[list[Fighter]]:
        """Deal the squads. Return the lead's and the foe's, which may still be changed."""
        squads = deal_squads(self.chance, lead_size, foe_size)
        self.setup.squads = [squads[self.lead], squads[self.foe]]
        return squads

    def put(self, player: int, piece: Fighter, x: int, y: int) -> None:
        """Give a piece a fixed start, in mm from its player's own left and edge, facing away."""
        if player:
            x, y = self.setup["table width"] - x, self.setup["table depth"] - y
        self._starts.append((piece, x * MM, y * MM, 180 * player))

    def goal(self, player: int, kind: int, *pieces: Fighter) -> None:
        self._goals.append((player, kind, pieces))

    def tell(self, rounds: int, brief: str) -> str:
        """Set the round limit. Return the briefing, with that and the players' letters put in."""
        self.setup["rounds"] = rounds
        return brief.format(lead="AB"[self.lead], foe="AB"[self.foe], rounds=rounds)

    def finish(self) -> Setup:
        """Number the pieces, now that the squads are whole, and return the setup."""
        setup = self.setup
        pieces = setup.squads[0] + setup.squads[1]
        setup.starts = sorted([(pieces.index(start[0]),) + start[1:] for start in self._starts])
        setup.goals = sorted(
            [
                (player, kind) + tuple([pieces.index(piece) for piece in named])
                for player, kind, named in self._goals
            ]
        )
        return setup


def _dogfight(draft: _Draft) -> str:
    size = draft.pick((1, 2, 2, 3))
    draft.deal(size, size)
    for length in ("table width", "table depth"):
        draft.setup[length] = draft.pick((600, 700, 800) if size == 1 else (800, 900))
    cause = draft.pick(("Patrols meet at dawn.", "The truce is over.", "Who rules this sky?"))
    aim = " Shoot the other side down, or have more HP after {rounds} rounds."
    return draft.tell(draft.pick((10, 12)), cause + aim)


def _last_stand(draft: _Draft) -> str:
    size = draft.pick((1, 2))
    for fighter in draft.deal(size, size + 1)[0]:
        fighter.hp = fighter.hp * (10 if size == 1 else 7) // 4
    aim = " Shoot the other side down, or have more HP after {rounds} rounds."
    return draft.tell(12, "Side {lead} is outnumbered, but has extra HP." + aim)


def _hunt(draft: _Draft) -> str:
    size = draft.pick((2, 3))
    ours, theirs = draft.deal(size, size)
    for player, squad in ((draft.lead, theirs), (draft.foe, ours)):
        squad.sort(key=lambda fighter: (-fighter.hp, fighter.name))
        squad[0].hp += 1
        draft.goal(player, DESTROY, squad[0])
    return draft.tell(12, "A1 and B1 are the leaders. Guard yours, and shoot theirs down to win.")


def _feud(draft: _Draft) -> str:
    name, hp = draft.pick(("Depot", "Hangar", "Airship")), draft.pick((5, 6, 7))
    x, y = draft.pick((250, 350, 450, 550, 650)), draft.pick((150, 180))
    for player, squad in zip((draft.lead, draft.foe), draft.deal(2, 2)):
        squad.append(make_target(name, hp, 1))
        draft.put(player, squad[-1], x, y)
        draft.goal(1 - player, DESTROY, squad[-1])
    aim = f"Both sides raid at once. The first to destroy the other's {name.lower()} wins."
    return draft.tell(12, aim + " Race, or turn and fight?")


def _raid(draft: _Draft) -> str:
    attackers, guards, count, hp, defence = draft.pick(_RAIDS)
    name = "Balloon" if count > 1 else draft.pick(("Radar", "Bridge", "Tower"))
    targets = [make_target(name, hp, defence) for _ in range(count)]
    draft.deal(attackers, guards)[1].extend(targets)
    middle, gap = draft.pick((350, 450, 550)), draft.pick((160, 200))
    for rank, target in enumerate(targets):
        draft.put(draft.foe, target, middle + (2 * rank + 1 - count) * gap // 2, 190)
    draft.goal(draft.lead, DESTROY, *targets)
    draft.goal(draft.foe, HOLD)
    what, kept = ("every balloon", "one") if count > 1 else ("the " + name.lower(), "it")
    aims = "{lead}: destroy " + what + " in {rounds} rounds. {foe}: keep " + kept
    return draft.tell(7, aims + " safe, and stay flying until time is up.")


def _escort(draft: _Draft) -> str:
    escorts, hunters, hp = draft.pick(_ESCORTS)
    mule = transport(hp)
    draft.deal(escorts, hunters)[0].insert(0, mule)
    draft.put(draft.lead, mule, draft.pick((300, 400, 500, 600)), 190)
    draft.goal(draft.lead, ESCAPE, mule)
    draft.goal(draft.foe, DESTROY, mule)
    cargo = draft.pick(("the medicine", "the gold", "a spy", "the queen", "the post"))
    aims = "{lead}: fly it across, and off {foe}'s edge. {foe}: shoot it down first."
    return draft.tell(0, f"The Mule carries {cargo}. " + aims)


def _blockade(draft: _Draft) -> str:
    count, guards, hp = draft.pick(_BLOCKADES)
    couriers = draft.deal(count, guards)[0]
    couriers[:] = [courier(hp) for _ in couriers]
    for one in couriers:
        draft.goal(draft.lead, ESCAPE, one)
    draft.goal(draft.foe, HOLD)
    news = draft.pick(("a secret", "a warning", "a map"))
    aims = "{lead}: get one off {foe}'s edge in {rounds} rounds. {foe}: let nobody through."
    return draft.tell(8, f"The couriers carry {news}. " + aims)


# Each row was tuned until aces won about as often from either side.
_RAIDS = ((2, 1, 3, 3, 0), (2, 2, 2, 3, 0), (2, 2, 1, 5, 0), (3, 2, 1, 8, 1), (2, 1, 1, 9, 1))
_ESCORTS = ((1, 2, 8), (2, 3, 9), (2, 2, 6))
_BLOCKADES = ((2, 2, 4), (3, 2, 2), (2, 3, 5))
# The last word of a title, and what writes that kind of mission.
_KINDS = (
    ("Duel", _dogfight),
    ("Stand", _last_stand),
    ("Hunt", _hunt),
    ("Feud", _feud),
    ("Raid", _raid),
    ("Run", _escort),
    ("Dash", _blockade),
)
