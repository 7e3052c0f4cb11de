"""The rules of solo. The player is the Beagle; the Baron is only a score."""

# build: move refusals

from __future__ import annotations

from engine import Refused, events
from engine.actions import NUDGE, PASS, PLACE, ROLL
from engine.card import BONE, CHANGE_SPACE, LABELS, MUSTACHE, REROLL_SPACE
from engine.cubes import BARON, BEAGLE, END, GO, GOAL, RUSE, Cubes
from engine.solo.settings import LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Action
    from engine.setup import Setup

# PLACE space; GO space face.
KEEP = 15
REROLL = 16  # face...; none for the whole hand at the start of a round
CHANGE = 17  # old face, new face
SPEND = 18  # face; table mode
CROSS = 19  # BONE or MUSTACHE; table mode

OPENING, STARTING, ROLLING, KEEPING, REROLLING, STEPPING, CHANGING, PICKING, WALKING = range(1, 10)
_MOST_SPACES = 64
ON_ARRIVAL = {CHANGE_SPACE: CHANGING, REROLL_SPACE: PICKING}  # the phase, by a space's label


def path_key(one: int, other: int) -> int:
    """Return one number for a path, whichever way it is walked."""
    return min(one, other) * _MOST_SPACES + max(one, other)


class State(Cubes):
    FIELDS = Cubes.FIELDS + ("hand", "walked", "rused", "due")
    PHASES = (
        ("", ()),
        ("the opening roll", (ROLL,)),
        ("the Beagle to pick a start space", (PLACE,)),
        ("the round's roll", (ROLL,)),
        ("the Beagle to keep or reroll the dice", (KEEP, REROLL)),
        ("the reroll", (ROLL,)),
        ("a step, which must be taken while one is possible", (GO,)),
        ("the Beagle to change a die or pass", (CHANGE, PASS)),
        ("the Beagle to reroll dice or pass", (REROLL, PASS)),
        ("the Beagle's walk, or its end", (SPEND, CROSS, RUSE, CHANGE, REROLL, END)),
    )
    SHAPES = {
        PLACE: (1,),
        NUDGE: (2,),
        KEEP: (0,),
        GO: (2,),
        SPEND: (1,),
        CROSS: (1,),
        RUSE: (0,),
        CHANGE: (2,),
        PASS: (0,),
        END: (0,),
    }

    # build: overlay engine.solo.rare
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.hard = setup["level"] == "hard"  # it has no reroll
        self.hand_size = 5 if setup["level"] == "normal" else 4
        self.phase = OPENING
        self.hand: list[int] = []  # sorted
        self.walked: list[int] = []  # the path_key of each path of this round
        self.rused = 0
        self.due = self.hand_size  # dice about to be rolled
        if not self.tracked:
            self._settle()

    def dice_due(self) -> int:
        return 0 if self.over else self.due

    def standing(self) -> list[int]:
        return [BEAGLE]

    # build: overlay engine.solo.rare
    def best_mark(self) -> tuple[int, ...]:
        return LEVEL.values.index(self.setup["level"]), self.score[BARON], self.round

    # build: overlay engine.solo.rare
    def is_foregone(self, action: Action) -> bool:
        if action[0] == GO:
            return len(self.steps()) == 1
        return action[0] == CROSS or (action[0] == END and self.is_spent())

    def is_spent(self) -> bool:
        """Return whether, in table mode, the round's end is all that is left to say."""
        return self.phase == WALKING and bool(self.rused) and not self.hand

    def used_paths(self) -> list[tuple[int, int]]:
        """List the paths walked this round, each as its two spaces, the lesser first."""
        return [divmod(path, _MOST_SPACES) for path in self.walked]

    def steps(self) -> list[Action]:
        """Return every step that the dice in hand allow."""
        here, faces = self.at[BEAGLE], sorted(set(self.hand))
        return [
            (GO, end, face)
            for end in self.card.links[here]
            if path_key(here, end) not in self.walked
            for face in faces
            if self.card.fits(end, face)
        ]

    # build: overlay engine.solo.rare
    def choices(self) -> list[Action]:
        phase, faces = self.phase, sorted(set(self.hand))
        if phase == STARTING:
            return [(PLACE, at) for at, label in enumerate(self.card.labels) if label in faces]
        if phase == KEEPING:
            return [(KEEP,), (REROLL,)]
        if phase == STEPPING:
            return self.steps()
        choices: list[Action] = []
        if phase in (CHANGING, WALKING):
            choices += [(CHANGE, old, new) for old in faces for new in range(1, 7) if new != old]
        if phase in (PICKING, WALKING):
            subsets: list[Action] = [(REROLL,)]
            for face in self.hand:
                subsets += [some + (face,) for some in subsets if some + (face,) not in subsets]
            choices += subsets[1:]
        if phase == WALKING:
            choices += [(SPEND, face) for face in faces]
            return choices + [(CROSS, BONE), (CROSS, MUSTACHE), (RUSE,), (END,)]
        return choices + [(PASS,)] if choices else []

    def _without(self, faces: Sequence[int]) -> list[int]:
        """Return the hand less these dice. Refuse if it lacks one."""
        hand = self.hand[:]
        for face in faces:
            if face not in hand:
                raise Refused(f"there is no {face} left in the hand")
            hand.remove(face)
        return hand

    def _roll(self, *faces: int) -> None:
        self._say(events.THREW, BEAGLE, *faces)
        self._say(events.FACES, BEAGLE, *faces)
        self.hand, self.due = sorted(self.hand + list(faces)), 0
        if self.phase == OPENING:
            self.phase = STARTING
        else:
            self.phase = KEEPING if self.phase == ROLLING and not self.hard else STEPPING

    # build: overlay engine.solo.rare
    def _place(self, space: int) -> None:
        self._check_space(space)
        if (PLACE, space) not in self.choices():
            raise Refused(f"no die shows the label of {self.card.names[space]}")
        self._stand(BEAGLE, space)
        self._start_round()

    def _keep(self) -> None:
        self._say(events.KEPT)
        self.phase = STEPPING

    def _reroll(self, *faces: int) -> None:
        if self.phase == KEEPING:
            if faces and sorted(faces) != self.hand:
                raise Refused("the round's reroll takes all of the dice")
            faces = tuple(self.hand)
        elif not faces:
            raise Refused("name the dice to reroll")
        self.hand = self._without(faces)
        self.phase, self.due = REROLLING, len(faces)
        self._say(events.REROLLS, *faces)

    def _go(self, space: int, face: int) -> None:
        self._check_space(space)
        card, here, name = self.card, self.at[BEAGLE], self.card.names[space]
        mark, label = card.mark_between(here, space), card.labels[space]
        hand = self._without([face])
        if mark is None:
            raise Refused(f"no path joins {card.names[here]} and {name}")
        if path_key(here, space) in self.walked:
            raise Refused(f"the path to {name} has been walked this round")
        if not card.fits(space, face):
            raise Refused(f"a {face} does not fit {name}, which is marked {LABELS[label]}")
        self.hand, self.at[BEAGLE] = hand, space
        self.walked.append(path_key(here, space))
        self._say(events.STEPPED, space, face)
        if mark:
            self._cross(mark)
        if card.sides[here] != card.sides[space]:
            self._ruse()
        if hand:
            self.phase = ON_ARRIVAL.get(label, STEPPING)

    def _spend(self, face: int) -> None:
        self.hand = self._without([face])
        self._say(events.SPENT, face)

    def _cross(self, mark: int) -> None:
        if mark not in (BONE, MUSTACHE):
            raise Refused("a mark is a bone or a mustache")
        self._say(events.CROSSED, mark)
        self._gain(BEAGLE if mark == BONE else BARON, 1)

    def _ruse(self) -> None:
        self.rused = 1
        self._say(events.EXITED)

    def _change(self, old: int, new: int) -> None:
        hand = self._without([old])
        if new == old or not 1 <= new <= 6:
            raise Refused("a die turns to another face, 1 to 6")
        self.hand, self.phase = sorted(hand + [new]), STEPPING
        self._say(events.CHANGED, old, new)

    def _pass(self) -> None:
        self._say(events.PASSED)
        self.phase = STEPPING

    def _end_round(self) -> None:
        self._say(events.ROUND_OVER, self.rused, *self.hand)
        if not self.rused:
            self._gain(BARON, 1)
        if self.score[BARON] < GOAL:
            self._start_round()

    def _start_round(self) -> None:
        self.round += 1
        self.phase, self.due = ROLLING, self.hand_size
        self.hand, self.walked, self.rused = [], [], 0
        self._say(events.NEW_ROUND, self.round)

    # build: overlay engine.solo.rare
    def _concede(self, player: int) -> None:
        if player == BARON:
            raise Refused("only the Beagle can concede a solo game")
        super()._concede(player)

    def _settle(self) -> None:
        if self._finish_at_goal():
            return
        if self.tracked:
            if self.phase == STEPPING and not self.steps():
                self._end_round()
                self._finish_at_goal()
        elif self.phase in (OPENING, STARTING):
            self._start_round()
        elif self.phase in (STEPPING, CHANGING, PICKING):
            self.phase = WALKING

    HANDLERS = {
        ROLL: _roll,
        PLACE: _place,
        KEEP: _keep,
        REROLL: _reroll,
        GO: _go,
        SPEND: _spend,
        CROSS: _cross,
        RUSE: _ruse,
        CHANGE: _change,
        PASS: _pass,
        END: _end_round,
    }
