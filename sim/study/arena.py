"""Matches between computer pilots, and what they add up to."""

from __future__ import annotations

import hashlib
import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from engine import Refused
from engine import events as kinds
from engine.actions import ROLL
from engine.dice import DICE_STREAM, PILOT_STREAM, Chance, seeded
from engine.game import NOBODY, Game
from engine.jets import rules as jets
from engine.jets.deployment import places
from engine.loading import load
from engine.setup import Setup, seat_kinds
from sim.study import spotter

if TYPE_CHECKING:
    from engine.game import Event
    from engine.pilots import Decision, Thinking

Pilot = Callable[[Any, Chance], "Thinking"]

PILOTS = ("ace", "veteran", "rookie", "random", "table-ace", "table-rookie")
ROUND_LIMIT = 60


def _at_random(view: Game, chance: Chance) -> Thinking:
    yield
    choices = view.choices()
    return choices[chance.below(len(choices))], "At random"


def pilots_of(game: str) -> list[str]:
    """List those of PILOTS that can play this game."""
    at_table = ["table-rookie", "table-ace"] if game == "jets" else []
    return ["random", *seat_kinds(game)[1:], *at_table]


def load_pilot(game: str, name: str) -> Pilot:
    if name.startswith("table-"):
        return partial(spotter.decide, name.removeprefix("table-"))
    return _at_random if name == "random" else load(f"engine.{game}.{name}").decide


def ask(pilot: Pilot, state: Game, chance: Chance) -> Decision:
    """Return a pilot's action and reason, given only what the player to decide may see."""
    thinking = pilot(state.view(state.turn), chance)
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        return done.value


@dataclass
class Outcome:
    state: Game  # at the end, or where the round limit stopped it
    events: list[Event]
    rounds: int


def play(setup: Setup, pilots: Sequence[Pilot], seed: int, rounds: int = ROUND_LIMIT) -> Outcome:
    """Play one match, with a pilot for each player. Stop it if it outlasts `rounds`."""
    state = setup.start()
    dice, chance = seeded(seed, DICE_STREAM), seeded(seed, PILOT_STREAM)
    events: list[Event] = []
    while not state.over and state.round <= rounds:
        if due := state.dice_due():
            action = (ROLL, *dice.roll(due))
        else:
            _check_place(state)
            action, _ = ask(pilots[state.turn], state, chance)
        events += state.perform(action)
    return Outcome(state, events, min(state.round, rounds))


def _check_place(state: Game) -> None:
    """Refuse to go on if earlier fighters and peaks have left this one no place to deploy."""
    if isinstance(state, jets.State) and state.phase == jets.DEPLOYING:
        piece = state.ready()[0]
        if all(state.misplaced(piece, pose) for pose in places(state, piece)):
            raise Refused(f"{state.names[piece]} has no free place left to deploy")


def match_seed(seed: int, index: int) -> int:
    """Return a match's seed, hashed so that runs with neighbouring seeds share no matches."""
    return int.from_bytes(hashlib.sha256(f"{seed} {index}".encode()).digest()[:4])


def series(
    setup: Setup, pilots: Sequence[Pilot], matches: int, seed: int, rounds: int = ROUND_LIMIT
) -> Iterator[tuple[Outcome, int]]:
    """Yield matches between two pilots who swap seats each time, with the first pilot's seat."""
    for index in range(matches):
        seat = index % 2
        seated = pilots[::-1] if seat else pilots
        yield play(setup, seated, match_seed(seed, index), rounds), seat


def sorties(
    setup: Setup, pilots: Sequence[Pilot], matches: int, seed: int, rounds: int = ROUND_LIMIT
) -> Iterator[tuple[Outcome, int]]:
    """Yield matches as `series` does, but with the first pilot always on A's side."""
    seated = [pilots[side != 0] for side in setup.teams]
    for index in range(matches):
        yield play(setup, seated, match_seed(seed, index), rounds), 0


def wilson(wins: int, total: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval for a share."""
    if not total:
        return 0.0, 1.0
    z = statistics.NormalDist().inv_cdf(0.975)
    middle = (wins + z * z / 2) / (total + z * z)
    spread = z * math.sqrt(wins * (total - wins) / total + z * z / 4) / (total + z * z)
    return middle - spread if wins else 0.0, middle + spread if wins < total else 1.0


@dataclass
class Tally:
    """Results from one side's point of view."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    unfinished: int = 0
    rounds: list[int] = field(default_factory=list)  # of each match
    damage: Counter[str] = field(default_factory=Counter)  # Jets: HP lost by both sides, by cause
    flew_off: int = 0  # Jets: matches in which one of this side's fighters left the table
    own_collisions: int = 0  # Jets: matches in which two pieces of any one player collided

    def add(self, outcome: Outcome, seat: int) -> None:
        state = outcome.state
        if not state.over:
            self.unfinished += 1
        elif state.winner == NOBODY:
            self.draws += 1
        elif state.winner == state.setup.teams[seat]:
            self.wins += 1
        else:
            self.losses += 1
        self.rounds.append(outcome.rounds)
        if isinstance(state, jets.State):
            self._add_jets(state, outcome.events, seat)

    def _add_jets(self, state: jets.State, events: list[Event], seat: int) -> None:
        for event in events:
            if event[0] == kinds.DAMAGED:
                _, _, lost, _, cause = event
                self.damage["shots" if cause == kinds.BY_SHOT else "collisions"] += lost  # or peaks
        flew_off = (event[1] for event in events if event[0] == kinds.FLEW_OFF)
        self.flew_off += any(state.sides[piece] == state.setup.teams[seat] for piece in flew_off)
        collisions = (event[1:] for event in events if event[0] == kinds.COLLIDED)
        self.own_collisions += any(
            state.owners[one] == state.owners[other] for one, other in collisions
        )

    @property
    def decided(self) -> int:
        return self.wins + self.losses

    @property
    def share(self) -> float | None:
        """Return the share of decided matches that were won."""
        return self.wins / self.decided if self.decided else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.decided)

    @property
    def median_rounds(self) -> float:
        return statistics.median(self.rounds)

    @property
    def collision_share(self) -> float:
        """Return the share of all lost HP that was lost to collisions and peaks."""
        return self.damage["collisions"] / max(1, self.damage.total())
